"""/odds fight."""

import time
from random import Random

from bot.advisor import simulation
from bot.engine.call import Call
from bot.engine.registry import command
from bot.replies.pages.fight_odds import fight_odds
from bot.replies.reply import Reply

MOST_FIGHTS = 400
PATIENCE = 8  # seconds, after which fewer fights have to do
_TOO_SLOW = f"I could not finish even one such fight in {PATIENCE} seconds. Try fewer fighters, or a smaller map."


@command("odds fight", "Play this fight out many times, to see how deadly it is", "/odds fight", gm=True)
async def odds_of_fight(call: Call) -> Reply:
    scene = call.scene
    table = simulation.lineup(scene)
    party = [who.name for who in table.combatants.values() if who.side == "party"]

    def work() -> Reply:
        deadline = time.monotonic() + PATIENCE

        def time_is_up() -> bool:
            return time.monotonic() > deadline

        random = Random(0)  # never the table's own dice
        results: list[simulation.FightResult] = []
        while len(results) < MOST_FIGHTS and (result := simulation.play_out(scene, table, random, time_is_up)):
            results.append(result)
        if not results:
            return Reply(_TOO_SLOW, private=True, tone="error")
        return fight_odds(results, party)

    return Reply(private=True, later=work)
