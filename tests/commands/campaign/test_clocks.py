import pytest

from bot.engine import pinned_board
from bot.rules.campaign.clocks import ClockFills


async def clocks(table):
    return {clock.name: (clock.filled, clock.size) for clock in (await table.state()).clocks}


async def test_a_clock_is_made_moved_undone_and_removed(either):
    await either.setup("/party pin", "/clock Alarm 6", "/clock alarm +2", "/clock Alarm +1", "/undo")
    assert await clocks(either) == {"Alarm": (2, 6)}
    assert "Alarm ▰▰▱▱▱▱ 2 of 6" in (await pinned_board.current(either.game, either.channel))[1].text
    assert (await either.say("/clock Alarm +9")).one(ClockFills).clock.filled == 6
    await either.say("/clock Alarm remove")
    assert await clocks(either) == {}


@pytest.mark.parametrize(
    "line",
    [
        "/clock Alarm 3",
        "/clock Bell +1",
        "/clock Bell 0",
        "/clock Bell 101",
        "/clock Bell",
    ],
)
async def test_an_unclear_line_changes_nothing(modern, line):
    await modern.say("/clock Alarm 6")
    await modern.refused(line)


async def test_only_the_gm_sets_one_and_a_table_has_eight(either):
    await either.setup(*(f"/clock {name} 4" for name in ("Ash", "Elm", "Fir", "Oak", "Yew", "Box", "Bay", "Fig")))
    await either.refused("/clock Ash +1", "amy")
    assert (await either.refused("/clock Gum 4")).stopped_by("too many clocks")


async def test_it_ticks_with_rounds_and_with_time(either):
    await either.setup('/clock "Rising water" 5 every round', "/clock Dawn 8 every hour", "/npc Goon", "/fight start")
    await either.setup("/next round", "/next round", "/clock rising water +1")
    assert await clocks(either) == {"Rising water": (3, 5), "Dawn": (0, 8)}
    await either.setup("/fight end", "/time 90 minutes", "/time 90 minutes")
    assert await clocks(either) == {"Rising water": (5, 5), "Dawn": (3, 8)}


async def last_turn_of_a_round(table, clock):
    await table.setup(clock, "/fight start Amy Bob", "/next Bob", "/next Amy")
    return await table.say("/next", "amy")


async def test_the_gm_is_pinged_when_a_players_turn_fills_it(party):
    assert "gm" in (await last_turn_of_a_round(party, "/clock Alarm 1 every round")).pings


async def test_a_secret_one_is_told_once_with_the_gms_next_command(party):
    said = await last_turn_of_a_round(party, "/clock Okapi 1 every round secret")
    seen = [said, *[await party.say(line, "amy") for line in ("/clock", "/party", "/fight", "/log", "/log search ka")]]
    assert "okapi" not in " ".join(one.full for one in seen).lower()
    for times_told in (1, 0):
        private = [part for part in (await party.say("/party")).reply.then if part.private]
        assert sum("Okapi is full" in part.text for part in private) == times_told
    assert (await party.say("/clock Okapi -1")).private
    assert (await party.say("/clock Okapi remove")).private


async def test_by_taps(either):
    await either.say("/clock")
    await either.tap("New clock")
    await either.tap("fill Name=The ritual; Steps=2")
    await either.tap("+1")
    await either.tap("+1")
    assert await clocks(either) == {"The ritual": (2, 2)}
    await either.tap("Remove")
    assert await clocks(either) == {}


async def test_removing_no_clock_asks_which(modern):
    assert "Which clock?" in await modern.refused("/clock remove")
