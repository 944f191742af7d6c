"""Every word has a job, or the line changes nothing."""

import pytest

from bot.language.lexer import MAX_STEPS
from bot.language.reader import MAX_CLAUSES
from tests.twins import outcome, seated, split

BLOW = "QR2 left leg"
AWKWARD = ("/char new Isabel", "/npc Orc", "/npc Forrest", "/npc Guard ST9")


@pytest.mark.parametrize(
    ("setup", "typed", "meant"),
    [
        # A value belongs to its clause.
        ((), "/wound Amy +2 Bob +3", ["/wound Amy +2", "/wound Bob +3"]),
        ((), "/wound +2 Amy +3 Bob", ["/wound Amy +2", "/wound Bob +3"]),
        ((), "/wound +2 for Amy, +1 for Bob", ["/wound Amy +2", "/wound Bob +1"]),
        ((), "/mark Amy prone Bob stunned", ["/mark Amy prone", "/mark Bob stunned"]),
        ((), "/char Amy ST10 Bob CO12", ["/char Amy ST10", "/char Bob CO12"]),
        ((), "/roll Amy WP +2, Bob WP -2", ["/roll WP +2 as=Amy", "/roll WP -2 as=Bob"]),
        ((), "/wound Amy Bob +2", ["/wound Amy +2", "/wound Bob +2"]),
        ((), "/hit Amy DC8 Bob QR3 chest", ["/hit Amy DC8 QR3 chest", "/hit Bob DC8 QR3 chest"]),
        # A group can be narrowed.
        (["/wound Thug1 =6"], "/char remove dead thugs", ["/char remove Thug1"]),
        ((), "/wound party but not Amy +1", ["/wound Bob +1"]),
        ((), "/mark thugs stunned apart from 3", ["/mark Thug1 Thug2 stunned"]),
        ((), "/mark Thug 2 and 3 prone", ["/mark Thug2 Thug3 prone"]),
        ((), "/mark the second thug prone", ["/mark Thug2 prone"]),
        (["/wound Thug3 =2"], "/wound wounded thugs -1", ["/wound Thug3 =1"]),
        # A small word is not the start of a name.
        (AWKWARD, "/mark Orc is dead", ["/mark Orc dead"]),
        (AWKWARD, "/char remove a Guard", ["/char remove Guard"]),
        (AWKWARD, f"/hit Orc for DC6 {BLOW}", [f"/hit Orc DC6 {BLOW}"]),
        # A preposition or a verb gives a role.
        ((), f"/hit Amy with Thug1 DC6 {BLOW}", [f"/hit Amy DC6 {BLOW}"]),
        ((), f"/hit Bob from Thug1 DC6 {BLOW}", [f"/hit Bob DC6 {BLOW}"]),
        ((), f"/hit Bob with Thug 1's pistol {BLOW}", [f"/hit Bob pistol {BLOW}"]),
        ((), f"/hit Thug 1 shot Amy DC6 {BLOW}", [f"/hit Amy DC6 {BLOW}"]),
        ((), "/attack Thug 2 shoots Amy in the head", ["/attack Amy head as=Thug2"]),
        ((), "/roll charm vs Thug1 WP as=Amy", ["/roll Amy charm vs Thug1 WP"]),
        ((), "/char Bob takes Amy's knife", ["/char Amy -knife", "/char Bob +knife"]),
        # A verb gives a number or a thing its sign.
        (["/wound Bob =3"], "/wound Bob heals 2", ["/wound Bob =1"]),
        (["/wound Bob =3"], "/wound Bob gets back 1", ["/wound Bob =2"]),
        (["/wound Bob =3"], "/wound Bob takes 1 from the fall", ["/wound Bob =4"]),
        (["/mark Bob prone"], "/mark Bob gets back on his feet", ["/mark Bob not prone"]),
        (["/mark Bob prone stunned"], "/mark clear stunned Bob", ["/mark Bob not stunned"]),
        ((), "/mark Bob fell down", ["/mark Bob prone"]),
        ((), "/mark Bob ends up prone", ["/mark Bob prone"]),
        ((), "/char Amy loses 5 xp", ["/char Amy points-5"]),
        ((), "/char Bob gets paid $20", ["/char Bob money=70"]),
        ((), "/char Amy drops to WP 9", ["/char Amy WP9"]),
        ((), "/char Bob swaps his sword for a shotgun", ["/char Bob -sword +shotgun"]),
        ((), "/char Bob replace sword with shotgun", ["/char Bob -sword +shotgun"]),
        (["/wound Bob =3"], "/wound Bob back to full health", ["/wound Bob =0"]),
        (["/char Thug1 frag x3"], "/char Thug1 drops a frag", ["/char Thug1 -frag x1"]),
        # A verb chooses the weapon.
        (["/char Thug1 +knife"], "/attack Thug 1 stabs Amy", ["/attack Amy knife as=Thug1"]),
        ((), "/attack thugs 1 and 2 fire at Amy", ["/attack Amy pistol as=Thug1-2"]),
        ((), f"/hit Thug 1 punches Amy {BLOW}", [f"/hit Amy punch {BLOW} as=Thug1"]),
        # A wound and a mark can share a line.
        ((), "/wound Amy +2 stunned", ["/wound Amy +2", "/mark Amy stunned"]),
        # Numbers and names are as people write them.
        ((), "/char Amy money=1,200", ["/char Amy money=1200"]),
        ((), "/wound Thug-2 +1", ["/wound Thug2 +1"]),
        ((), "/wound Bob +2 thanks to Thug 1", ["/wound Bob +2"]),
        (["/mark Amy prone"], "/mark Amy remove prone add stunned", ["/mark Amy not prone", "/mark Amy stunned"]),
        (["/wound Amy =2"], "/roll Amy stealth ignoring wounds", ["/roll Amy stealth no wounds"]),
        ((), "/roll Amy pistol -3 from the moving boat", ["/roll Amy pistol -3"]),
        ((), "/char Bob finds 2 frag grenades", ["/char Bob +frag x2"]),
        ((), "/char replace Bob sword WITH shotgun", ["/char Bob -sword +shotgun"]),
        ((), "/time 1h30", ["/time 90 minutes"]),
        ((), "/roll Amy pistol +2 braced", ["/roll Amy pistol +3"]),
        ((), "/roll Amy pistol -2, half cover", ["/roll Amy pistol -4"]),
        ((), "/time forty minutes", ["/time 40 minutes"]),
        ((), "/roll Amy firearms with a +2 bonus", ["/roll Amy firearms +2"]),
        ((), "/char new skill stealth 12 Bob", ["/char Bob stealth=12"]),
        ((), "/time an hour and a half", ["/time 90 minutes"]),
        ((), "/npc The Duke ST12 sword", ['/npc "The Duke" ST12 sword']),
        ((), "/npc Dr. Finch IN14", ['/npc "Dr. Finch" IN14']),
        ((), "/fight start against the thugs", ["/fight start Amy Bob thugs"]),
        ((), "/npc two wolves", ["/npc 2 Wolf"]),
        (["/npc Will charm=12"], "/roll Will charm", ['/roll charm as="Will"']),
        (["/char Thug1 frag x3"], "/char give frag x2 to Amy as=Thug1", ["/char Thug1 -frag x2", "/char Amy frag x2"]),
        (["/fight start", "/next Amy"], "/fight end turn", ["/next"]),
    ],
)
async def test_a_line_does_what_was_meant(store, setup, typed, meant):
    assert await outcome(await seated(store, *setup), typed) == await outcome(await seated(store, *setup), *meant)


@pytest.mark.parametrize(
    "line",
    [
        "/wound Amy +2 Bob +3 Thug1",
        "/wound Thug1-2",
        "/wound Bob is not dead",
        "/wound Bob killed Thug 1",
        "/wound Amy takes 2 for Bob",
        "/wound Amy instead of Bob +2",
        "/wound Bob takes -2",
        "/wound Bob down 2",
        "/wound Bob -1 medkit",
        "/wound is Bob dead?",
        "/wound Bob takes no wounds",
        "/wound Bob heals 1, Amy 2",
        "/wound Bob hit in the back 2 back",
        "/hit Amy DC8 x2 QR3",
        "/time 1d4 hours",
        "/time 2 days travel THEN rest",
        "/time 2 days travel then 1 day rest",
        "/char remove Amy's gear",
        "/char Amy gets a rifle for $50",
        "/char Amy -pistol and knife",
        "/char Amy buys WP 12",
        "/wound Thug 1 dead, Amy shot him",
        "/wound Amy +2, Bob is ok",
        "/wound Thug 1 dead, thanks Bob",
        "/wound Amy +2 from Thug 1, Bob too",
        "/wound Bob falls on Amy, both +1",
        "/wound Bob took 2 instead of 3",
        "/wound Bob is fully awake",
        "/wound Bob should have 1 less",
        "/roll Amy ST to push",
        "/roll d20+5 without advantage",
        "/roll d20+5 advantge",
        "/roll three d6",
        "/mark clear tired from Amy",
        "/roll Amy PC +2 with binoculars",
        "/roll Amy charm 2 times",
        "/roll Amy pistol at the moving car",
        "/npc thugs WP12",
        "/npc madd Cop pistol",
        "amy: /char rename Amy Chen",
        "/mark Bob exhausted",
        "/mark Bob not prone, Amy is",
        "/mark Bob no longer tired +1",
        "/mark everyone fatigue +1",
        "/roll Amy pistol -1 moving",
        "/roll Amy pistol -2 for half cover",
        "/mark Bob stands down",
        "/mark Bob knocked out Thug 1",
        "/mark Amy afraid of Thug 1",
        "/mark Bob takes cover behind Amy",
        "/mark Bob stops, prone",
        "/mark Bob does not stand up",
        "/char Amy auto",
        "/char add $900",
        "/npc Thug1 WP12",
        "/npc Sniper hiden",
        "/npc load Troll",
        "/fight start Amy first",
        "/roll stealth for both runners",
        "amy: /roll stealth 3",
        *(f"/roll {notation}" for notation in ("6d10 t7f1", "4d6 ie", "3d6 e", "4d20 k2d1", "+d20", "4d6k>3")),
    ],
)
async def test_a_line_that_may_mean_something_else_changes_nothing(store, line):
    said = await (await seated(store)).refused(*split(line))
    assert said.private


@pytest.mark.parametrize(
    ("first", "fix", "meant"),
    [
        ("/wound Amy +1", "/fix +1", "/wound Amy +2"),
        ("/wound Amy +1", "/fix +3 instead", "/wound Amy +3"),
        ("/wound Amy +1", "/fix Bob", "/wound Bob +1"),
        ("/wound Amy +1", "/fix Bob too", "/wound Amy Bob +1"),
        ("/wound Amy Thug1 +1", "/fix Bob not Amy", "/wound Bob Thug1 +1"),
        ("/mark Amy prone", "/fix stunned instead", "/mark Amy stunned"),
    ],
)
async def test_a_fix_says_whether_it_adds_or_replaces(store, first, fix, meant):
    fixed, twin = await seated(store, first, fix), await seated(store, meant)
    assert (await fixed.state()).combatants == (await twin.state()).combatants


async def test_several_clauses_are_one_change(store):
    table = await seated(store)
    before = (await table.state()).combatants
    await table.say("/wound Amy +2 Bob +3")
    await table.say("/undo")
    assert (await table.state()).combatants == before


async def test_a_clause_that_is_refused_stops_the_others(store):
    await (await seated(store)).refused("/wound Amy +1 Bob +1", "amy")


async def test_a_reason_is_the_comment(store):
    table = await seated(store)
    assert "# from the crash" in await table.say("/wound Amy +2 from the crash")
    assert (await table.who("Amy")).wound == 2


async def test_a_long_line_is_refused_at_its_limits(store):
    table = await seated(store)
    await table.say("/wound " + "Amy +0 " * MAX_CLAUSES)
    await table.refused("/wound " + "Amy +0 " * (MAX_CLAUSES + 1))
    assert str(MAX_STEPS) in await table.refused("/mark " + "the " * MAX_STEPS + "Amy prone")


async def test_a_map_keeps_its_walls_when_it_is_resized(store):
    table = await seated(store, "/map new 10x10", "/map cover wall B2", "/map place Amy C3 Bob J9")
    walls = (await table.state()).map.terrain
    said = await table.attempt("/map resize 5x5")
    assert "Bob" in said
    state = await table.state()
    assert (state.map.columns, state.map.terrain) == (5, walls)
    assert state.combatants["Amy"].token
    assert not state.combatants["Bob"].token


async def test_armor_worn_all_over_can_stand_before_other_terms(classic):
    await classic.setup("/npc Goon kevlar:all PC14 pistol", "/npc Twin pistol PC14 kevlar:all")
    assert (await classic.who("Goon")).armor == (await classic.who("Twin")).armor


async def test_a_turkish_i_starts_no_hex(party):
    await party.refused("/odds İ8 armor=kevlar")
