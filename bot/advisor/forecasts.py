"""The questions that /odds can ask of the rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from bot import pacing
from bot.advisor.exact_odds import Search, odds
from bot.advisor.rehearsal import held_defence
from bot.rules import checks, wounds
from bot.rules.actions import Attack, Blow
from bot.rules.dice import Roller
from bot.rules.events import Chance, Check, SpellResisted, SpellWorks
from bot.rules.map import map_attacks
from bot.rules.scene import AnyScene, Luck, Scene
from bot.rules.spells import Casting
from bot.rules.values import Frozen

TRIALS = 2500


class Fate(Frozen):
    """What is left of a target."""

    wounds: int  # taken now
    severity: int
    stun: str


def quality(scene: AnyScene, chance: Chance, luck: Luck | None = None) -> dict[int, Fraction]:
    def play(branch: AnyScene) -> int:
        branch.luck = luck
        return checks.throw(branch, chance, label="").qr

    return odds(scene, play)


def contest(first: dict[int, Fraction], second: dict[int, Fraction]) -> tuple[Fraction, Fraction, Fraction]:
    """Win, standoff and loss."""
    pairs = [(own - other, a * b) for own, a in first.items() for other, b in second.items()]
    win = sum((chance for lead, chance in pairs if lead < 0), Fraction(0))
    tie = sum((chance for lead, chance in pairs if lead == 0), Fraction(0))
    return win, tie, 1 - win - tie


def _cast(scene: AnyScene, names: Sequence[str]) -> AnyScene:
    """Only those involved, and none of them waits for a player."""
    cast = {name: replace(scene[name], owner="") for name in names}
    return Scene(replace(scene.table, combatants=cast, waiting=()), scene.edition, Roller(Random(0)))


def _cast_of(scene: AnyScene, attack: Attack) -> AnyScene:
    """The same for an attack, whose target uses what they hold."""
    cast = _cast(scene, [attack.attacker, *attack.targets])
    if held := held_defence(scene, attack):
        cast.change(attack.target, defend=held)
    return cast


def _fates(
    scene: AnyScene, targets: Sequence[str], happen: Callable[[AnyScene], None], search: Search | None = None
) -> list[dict[Fate, Fraction]]:
    def play(branch: AnyScene) -> tuple[Fate, ...]:
        happen(branch)
        return tuple(_fate(branch, name, scene[name].wound) for name in targets)

    fates: list[dict[Fate, Fraction]] = [{} for _ in targets]
    for outcome, chance in odds(scene, play, search).items():
        for own, fate in zip(fates, outcome, strict=True):
            own[fate] = own.get(fate, 0) + chance
    return fates


def _fate(scene: AnyScene, name: str, before: int) -> Fate:
    who = scene[name]
    stuns = (state for state in who.conditions if scene.book.conditions[state].group == "stun")
    stun = "" if scene.dead(who) else next(stuns, "")
    return Fate(wounds=who.wound - before, severity=scene.severity(who), stun=stun)


def hit(scene: AnyScene, blow: Blow) -> dict[Fate, Fraction]:
    targets = [blow.target]
    return _fates(_cast(scene, targets), targets, lambda branch: wounds.strike(branch, blow))[0]


def attack_roll(scene: AnyScene, attack: Attack) -> Check | None:
    """The attack's first roll, from one trial, for its arithmetic. None if the attack does not get that far yet."""
    trial = _cast(scene, [attack.attacker, *attack.targets])
    trial.edition.fight.make_attack(trial, attack)
    rolls = (event for event in trial.events if isinstance(event, Check) and not event.minor)
    return next((roll for roll in rolls if roll.chance.who == attack.attacker), None)


def attack_fates(scene: AnyScene, attack: Attack) -> list[dict[Fate, Fraction]]:
    parts = _split_blast(scene, attack) if scene.book.weapon(attack.weapon).grenade else [attack]
    search = Search()
    return [fates for part in parts for fates in _attack(scene, part, search)]


def _split_blast(scene: AnyScene, attack: Attack) -> list[Attack]:
    """A blast meets each target separately, so each is counted alone and their fates do not multiply."""
    aim = map_attacks.aim_point(scene, attack)
    blast = replace(attack, targets_only=True)
    if aim and not attack.area:
        blast = replace(blast, area=(aim,))
    distances = attack.distances
    if aim is None and not distances:
        distances = (0,) * len(attack.targets)
    return [replace(blast, targets=(name,), distances=distances[at : at + 1]) for at, name in enumerate(attack.targets)]


def _attack(scene: AnyScene, attack: Attack, search: Search) -> list[dict[Fate, Fraction]]:
    cast = _cast_of(scene, attack)
    return _fates(cast, attack.targets, lambda branch: branch.edition.fight.make_attack(branch, attack), search)


def spell(scene: AnyScene, casting: Casting) -> dict[str, tuple[Fraction, dict[Fate, Fraction]]]:
    """For each target alone: the chance that it takes hold, and what is left of them."""
    distances = [casting.distances[at : at + 1] for at in range(len(casting.targets))]
    alone = zip(casting.targets, distances, strict=True)
    return {name: _spell(scene, replace(casting, targets=(name,), distances=own), name) for name, own in alone}


def _spell(scene: AnyScene, casting: Casting, target: str) -> tuple[Fraction, dict[Fate, Fraction]]:
    magic = scene.edition.magic
    assert magic is not None
    cast = _cast(scene, [casting.caster, target])

    def play(branch: AnyScene) -> tuple[bool, Fate]:
        magic.cast(branch, casting)
        works = any(isinstance(event, SpellWorks) for event in branch.events)
        resisted = any(isinstance(event, SpellResisted) for event in branch.events)
        return works and not resisted, _fate(branch, target, cast[target].wound)

    affected = Fraction(0)
    fates: dict[Fate, Fraction] = {}
    for (takes_hold, fate), chance in odds(cast, play).items():
        fates[fate] = fates.get(fate, 0) + chance
        if takes_hold:
            affected += chance
    return affected, fates


def sampled_fates(scene: AnyScene, attack: Attack) -> list[dict[Fate, Fraction]]:
    """For an attack with too many ways to count. The dice are seeded, so the same question gets the same answer."""
    cast = _cast_of(scene, attack)
    random = Random(0)
    tallies = [Counter[Fate]() for _ in attack.targets]
    for _ in range(TRIALS):
        pacing.give_way()
        trial: AnyScene = Scene(cast.table, cast.edition, Roller(random))
        trial.edition.fight.make_attack(trial, attack)
        for tally, name in zip(tallies, attack.targets, strict=True):
            tally[_fate(trial, name, cast[name].wound)] += 1
    return [{fate: Fraction(times, TRIALS) for fate, times in tally.items()} for tally in tallies]
