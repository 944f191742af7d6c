"""/odds fight."""

import time
from functools import partial

from bot.advisor import simulation, win_chance
from bot.advisor.simulation import FightResult, Lineup
from bot.commands.combat import opening_terms
from bot.engine.call import Call
from bot.engine.registry import command
from bot.replies.pages.fight_odds import fight_odds
from bot.replies.reply import Reply, Trials

PATIENCE = 3.9  # seconds, after which fewer fights have to do, so that the answer is out within 4


@command(
    "odds fight",
    "Play this fight out many times, to see how deadly it is",
    "/odds fight",
    "/odds fight surprised=party",
    "/odds fight party Thug1 brawl",
    "modern: /odds fight ambush=npcs",
    syntax=opening_terms.SYNTAX,
    gm=True,
)
async def odds_of_fight(call: Call) -> Reply:
    """A running fight is played on from where it stands, unless the line says how another would start."""
    goes_on = call.table.fight is not None and not call.terms.left
    opening = None if goes_on else opening_terms.read_opening(call, or_those_waiting=True)
    call.terms.finish()
    lineup = simulation.lineup(call.scene, opening)
    trials = Trials(
        play=partial(_play, lineup),
        is_enough=win_chance.is_enough,
        report=partial(fight_odds, call.scene, lineup),
        seconds=PATIENCE,
    )
    return Reply(private=True, later=trials.run, trials=trials)


def _play(lineup: Lineup, number: int, deadline: float) -> FightResult | None:
    return simulation.play_out(lineup, number, time_is_up=lambda: time.monotonic() > deadline)
