"""What the benchmarks share: some tables, and a way to time a line."""

import time
from itertools import count

from bot.engine.request import Place, Request

SERIAL = count(10**18)  # like Discord's ids, these only grow
MODERN = ["/char new Amy firearms=17 melee=15 pistol sword kevlar", "/npc 11 Thug pistol kevlar"]
MODERN += ["/npc Knight melee=14 sword plate shield defend=parry"]
CLASSIC = ["/table edition 1986", "/char new Amy handguns=17 pistol shotgun", "/npc 11 Thug kevlar", "/map new 30x30"]
CLASSIC += ["/map cover half C4:H9", "/map cover blocked M3-M25", "/map cover mud P20:Z28", "/map cover smoke T8"]
CLASSIC += ["/map place Amy A30 " + " ".join(f"Thug{n} B{2 * n}" for n in range(1, 12))]
MAZE = ["/table edition 1986", "/char new Amy", "/map new 52x52", "/map place Amy A1", "/map cover blocked AA1:AA50"]
SKIRMISH = ["/npc 4 Ranger firearms=15 pistol kevlar side=party", "/npc 6 Thug firearms=12 pistol"]


def request(line, table, user="gm", upload=None):
    return Request(line, user, Place(str(table)), str(next(SERIAL)), user, upload=upload)


async def send(game, line, table=0, user="gm", upload=None):
    """Play a line to its finished reply, with any slow work run as the Discord front end runs it."""
    reply = await game.handle(request(line, table, user, upload))
    if reply.later:
        reply = await game.slow_jobs.run(user, reply.later)
    if reply.picture:
        await game.slow_jobs.run(user, reply.picture)
    return reply


async def say(game, line, table=0, user="gm"):
    """The same, for a line that must work."""
    reply = await send(game, line, table, user)
    assert reply.tone != "error", (line, reply.text)


async def timed(action):
    """In milliseconds."""
    start = time.perf_counter()
    await action
    return 1000 * (time.perf_counter() - start)
