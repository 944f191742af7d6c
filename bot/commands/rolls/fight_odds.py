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


@command("odds fight", "Play this fight out many times, to see how deadly it is", "/odds fight", gm=True)
async def odds_of_fight(call: Call) -> Reply:
    scene = call.scene
    table = simulation.lineup(scene)
    party = [who.name for who in table.combatants.values() if who.side == "party"]

    def work() -> Reply:
        deadline = time.monotonic() + PATIENCE
        random = Random(0)  # never the table's own dice
        results = [simulation.play_out(scene, table, random)]
        while len(results) < MOST_FIGHTS and time.monotonic() < deadline:
            results.append(simulation.play_out(scene, table, random))
        return fight_odds(results, party, scene.book.round_name.lower())

    return Reply(private=True, later=work)
