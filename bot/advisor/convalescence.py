"""Forecasts a rest until healed, by playing it many times with the real rules."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.advisor.rehearsal import attempt
from bot.rules.dice import Roller
from bot.rules.downtime import game_time, hospital
from bot.rules.events import Passage
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table

MOST_TRIALS = 200
_FEWEST_TRIALS = 10
MOST_DICE = 8000  # for a whole party, since the table waits meanwhile


class Forecast(NamedTuple):
    """The times are in seconds, of the trials in which they mend. They are None if that is under half."""

    usual: int | None
    long: int | None  # one in ten takes longer
    worse: float  # the chance of that at some time
    dies: float
    trials: int


class _Trial(NamedTuple):
    seconds: int | None  # None if they never mend
    worse: bool
    dies: bool


def forecast(
    scene: AnyScene, name: str, outdoors: bool, in_hospital: bool = False, most_dice: int = MOST_DICE
) -> Forecast:
    """For one patient, who rests alone and never stops for a roll."""
    patient = replace(scene[name], owner="", side="party", aboard="", token=None, offstage=False)
    old = scene.table
    table = Table(old.edition, old.options, old.gravity, clock=old.clock, combatants={name: patient}, house=old.house)
    trials: list[_Trial] = []
    rolled = 0
    while len(trials) < _FEWEST_TRIALS or (len(trials) < MOST_TRIALS and rolled < most_dice):
        dice = Roller(Random(len(trials)))
        trials.append(_play(Scene(table, scene.edition, dice), name, outdoors, in_hospital))
        rolled += len(dice.rolled)
    times = sorted(trial.seconds for trial in trials if trial.seconds is not None)
    mostly_mends = 2 * len(times) >= len(trials)
    return Forecast(
        usual=times[len(times) // 2] if mostly_mends else None,
        long=times[len(times) * 9 // 10] if mostly_mends else None,
        worse=sum(trial.worse for trial in trials) / len(trials),
        dies=sum(trial.dies for trial in trials) / len(trials),
        trials=len(trials),
    )


def can_be_helped(scene: AnyScene, name: str) -> bool:
    """Whether the rules allow a hospital to treat them now."""
    return attempt(scene, [hospital.care_for(scene, name)]) is not None


def _play(trial: AnyScene, name: str, outdoors: bool, in_hospital: bool) -> _Trial:
    start = trial.table.clock
    at_first = trial.severity(trial[name])
    if in_hospital:
        trial.rules.treat(trial, hospital.care_for(trial, name))
    severities = [trial.severity(trial[name])]
    if game_time.ailing(trial):
        game_time.rest_until_well(trial, outdoors=outdoors)
    for passage in (event for event in trial.events if isinstance(event, Passage)):
        severities += (severity for course in passage.courses for _, severity in course.steps)
    dies = trial.dead(trial[name])
    mends = not (dies or game_time.ailing(trial))
    return _Trial(trial.table.clock - start if mends else None, worse=max(severities) > at_first, dies=dies)
