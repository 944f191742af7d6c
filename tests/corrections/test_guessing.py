"""An error offers what was meant as a button, and nothing is done until the tap."""

import re
from random import Random

import pytest

from bot.books import listed
from bot.corrections.intents import Intent
from bot.engine.registry import COMMANDS, find
from tests.world import HIDDEN, cast, random_sentence

ATTRIBUTES = ("intelligence", "perception", "agility", "strength", "willpower")
CAST = (
    "amy: /char new Amy pistol=15 knife money=100",
    "bob: /char new Bob sword",
    "/npc 3 Bandit pistol",
    "/npc Troll club hidden",
    "/wound Bob =2",
)


@pytest.fixture
async def ford(modern):
    await modern.setup(*CAST)
    return modern


async def offered(table, line, user):
    ways = [way for way in (await table.refused(line, user)).buttons if way.startswith("/")]
    for way in ways[:1]:
        await table.tap(way, user)
    return ways


@pytest.mark.parametrize(
    ("line", "ways"),
    [
        ("/attack Bandit1 knife I lunge low", ["/attack Bandit1 knife # I lunge low"]),
        ("/attack bandit", ["/attack Bandit 1", "/attack Bandit 2", "/attack Bandit 3"]),
        ("/attack I shoot bandut two in the leg!", ["/attack Bandit 2 leg"]),
        ("/attack Bandit1 twice", ["/attack Bandit1 x2"]),
        ("/attack pistol -t Bandit1 at 12 yards", ["/attack pistol at Bandit1 at 12m"]),
        ("/roll stelth hrad", ["/roll Stealth hard"]),
        ("/roll strength to kick the wall in", ["/roll strength # to kick the wall in"]),
        ("/roll persuade the guard +1", ["/roll persuade +1 # the guard"]),
        ("/roll juggling", [f"/roll {attribute} # juggling" for attribute in ATTRIBUTES]),
        ("/roll attack Bandit1", ["/attack Bandit1"]),
        ("/roll first aid on Bob", ["/treat Bob"]),
        ("/roll 4d6 drop lowest", ["/roll 4d6dl1"]),
        ("/roll d100 vs 55", ["/roll d100<=55"]),
        ("/hit Bandit1 pistol", ["/attack Bandit1 pistol"]),
        ("/act grapple Bandit1", ["/roll fighting vs Bandit1 # grapple"]),
        ("/act drink a potion", ["/act improvise # drink a potion"]),
        ("/act duck behind the crates", ["/mark half cover"]),
        ("/char Carl", ["/char new Carl"]),
        ("/char Sniper", ["/char +Sniper", "/char new Sniper"]),
        ("/char new Big Jim ST12", ['/char new "Big Jim" ST12']),
        ("/char alchemy=14", ['/char "alchemy"=14']),
        ("/char add 50 gp", ["/char money+50"]),
        ("/char give Bob $50", ["/char give Bob money=50"]),
        ("/char Amy picks up a shotgun and 2 torches", ['/char Amy +shotgun +"2 torches"']),
        ("/char gear medkit, torch, 20m rope", ['/char +"medkit" +"torch" +"20m rope"']),
        ("/char Amy gets 3 knives", ["/char Amy +knife x3"]),
        ("/char pistol 55%", ["/char pistol=11"]),
        ("/char new Eve spot hidden 60%, dodge 30%", ["/char new Eve Search=12 # dodge=6"]),
        ("/roll pistol at Bandit1 range=20", ["/attack pistol Bandit1 20m"]),
        ("/roll jump 3m", ["/roll jump # 3m"]),
        ("/roll stealth hexes=3", ["/roll stealth # hexes=3"]),
        ("/attack Bandit1 dist=20", ["/attack Bandit1 range=20"]),
        ("/char raise stealth to 18", ["/char stealth=18"]),
        ("/char add 3 torches", ['/char +"3 torches"']),
        ("/char add Big Jim ST12", ['/char add "Big Jim" ST12']),
        ("/char edit ST=12", ["/char ST=12"]),
        ("/char Amy picks up a bat", ["/char Amy +Mace / Club"]),
        ("/roll search Bob's pockets", ["/roll search # search Bob's pockets"]),
        ("/travel 4.3 light years", ["/travel 4.3 LY"]),
        ("/library weapons", ["/lookup weapons"]),
        ("/wound Amy 2", ["/wound Amy +2", "/wound Amy =2"]),
    ],
)
async def test_a_players_line(ford, line, ways):
    assert await offered(ford, line, "amy") == ways


@pytest.mark.parametrize(
    ("line", "ways"),
    [
        ("/attack The troll swings his club at Bob", ["/attack club Bob as=troll"]),
        ("/attack Amy is shot by Bandit 2", ["/attack Amy as=Bandit 2"]),
        ("/attack Bandit 1 and Bandit 2 shoot Bob", ["/attack Bob as=Bandit 1", "/attack Bob as=Bandit 2"]),
        ("/hit Bandit 2 takes 6 damage", ["/hit Bandit 2 DC6"]),
        ("/hit Bob 2d6+4", ["/hit Bob DC11", "/roll 2d6+4"]),  # 2 × 3.5 + 4
        ("/treat Amy bandages Bob", ["/treat Bob as=Amy"]),
        ("/char Bob takes Amy's knife", ["/char give knife Bob as=Amy"]),
        ("/attack Troll > Bob -1 for smoke", ["/attack Bob -1 as=Troll # for smoke"]),
        ("/char Amy credits +200", ["/char Amy money+200"]),
        ("/char Amy raise stealth by 1", ["/char Amy stealth+1"]),
        ("/log Shaft Nine fell in", ["/log note Shaft Nine fell in"]),
        ("/time set 06:00", ["/time 6 hours"]),
        ("/party split $601", ["/char party money+300"]),
        ("/npc two more bandits with shotguns show up", ["/npc 2 Bandit shotgun"]),
        ("/mark Bob is blinded 3 rounds", ['/mark Bob for 3 rounds "blinded"']),
        ("/npc Guide knife on our side", ["/npc Guide knife side=party"]),
        ("/npc Bandit 1 flees", ["/char remove Bandit 1 # flee"]),
        ("/npc Bandit 3 dies", ["/mark Bandit 3 dead"]),
        ("/party loot 1200 credits", ["/char party money+600", "/char party money+1200"]),
        ("/fight start the bandits are surprised", ["/fight start surprised=npcs", "/fight start surprised=party"]),
        ("/travel 3 days", ["/time 3 days"]),
        ("/time they wait a couple of hours", ["/time 2 hours # they wait"]),
    ],
)
async def test_a_gms_line(ford, line, ways):
    assert await offered(ford, line, "gm") == ways


async def test_each_edition_gets_its_own_way(classic):
    await classic.setup(*CAST)
    assert await offered(classic, "/act Bob grapples Bandit 1", "gm") == ["/attack Bandit 1 grapple as=Bob"]


@pytest.mark.parametrize(
    ("line", "way"),
    [
        ("/map place Bob 3,4", "/map place Bob C4"),
        ("/map put Bob next to Amy", "/map place Bob C8"),
        ("/map Bob 5 hexes north of Amy", "/map place Bob C4"),
        ("/map Bob 5m east of Amy", "/map place Bob H9"),
        ("/map Bob B3", "/map place Bob B3"),
        ("/map wall from E1 to E3", "/map wall E1-E3"),
        ("/time skip to 8:30pm", "/time 20 hours 30 minutes"),
        ("/map add crates at 5,5", "/map cover half E5"),
        ("/char Bob first aid=15 diagnose=13", '/char Bob "first aid"=15 diagnose=13'),
        ("/char Bob DEX 60% handgun 45%", "/char Bob DX=12 handgun=9"),
        ("/char Bob rifle 12, brawling 14", "/char Bob rifle=12 Unarmed Combat=14"),
    ],
)
async def test_other_games_ways_with_maps_and_sheets(classic, line, way):
    await classic.setup(*CAST, "/map new 12x12", "/map place Amy C9")
    assert await offered(classic, line, "gm") == [way]


async def test_a_poison_that_is_not_named_is_offered(classic):
    await classic.setup(*CAST)
    assert await offered(classic, "/hazard Bob poison", "gm") == [f"/hazard Bob poison {kind}" for kind in "ABCDE"]


@pytest.mark.parametrize("line", ["/mark Amy remove poison", "/mark Amy -poison"])
async def test_a_poison_shows_until_it_is_stopped(classic, line):
    await classic.setup(*CAST)
    await classic.say("/hazard Amy poison E", dice=[80])
    assert "Poison" in await classic.say("/wound Amy 0")
    assert await offered(classic, line, "gm") == ["/hazard Amy poison stop"]
    assert "Poison" not in await classic.say("/party")


async def test_a_belonging_is_not_taken_for_the_weapon_in_its_name(ford):
    await ford.say('/char +"silver dagger"', "amy")
    assert await offered(ford, "/char give Bob silver dagger", "amy") == ['/char give "silver dagger" Bob']
    assert (await ford.who("Bob")).belongings == ("silver dagger",)


@pytest.mark.parametrize("name", ["Gear", "Money", "Skill", "$900"])
async def test_char_add_makes_a_character_of_any_name_and_says_so(ford, name):
    assert "a thing to carry" in await ford.say(f"/char add {name} ST12", "amy")
    assert name in (await ford.state()).combatants


async def test_a_new_character_with_no_name_is_offered_the_form(ford):
    assert "Make a character" in (await ford.refused("/char create", "eve")).buttons


async def test_the_first_few_of_a_crowd_are_offered(ford):
    await ford.say("/npc 8 Goblin")
    assert await offered(ford, "/attack goblin", "amy") == [f"/attack Goblin {number}" for number in range(1, 6)]


async def test_some_of_a_stack_can_be_dropped(ford):
    await ford.say("/char frag x3", "amy")
    assert await offered(ford, "/char drop 1 grenade", "amy") == ["/char -grenade x1"]
    assert (await ford.who("Amy")).carried("Hand Grenade").count == 2


async def test_scores_below_the_untrained_can_be_made_levels(classic):
    await classic.say("/char new Amy DX12 PC12 handguns=6", "amy")
    await classic.tap("I meant levels", "amy")
    assert (await classic.who("Amy")).scores["Handguns"] == 12 + 6


async def test_all_of_a_kind_that_is_not_here_is_not_everyone(ford):
    assert await offered(ford, "/char remove all goblins", "gm") == []


@pytest.mark.parametrize(("whom", "left"), [("all", []), ("Everyone", []), ("all but Troll", ["Troll"])])
async def test_everyone_on_an_npc_line_spares_the_party(ford, whom, left):
    await ford.say(f"/npc remove {whom}")
    assert list((await ford.state()).combatants) == ["Amy", "Bob", *left]


async def test_ending_a_turn_is_not_turning_round(ford):
    await ford.say("/fight start")
    assert await offered(ford, "/act end my turn", "gm") == ["/next"]


async def test_cover_ends_with_the_fight(ford):
    await ford.setup("/fight start", "/mark Amy half cover", "/fight end")
    assert not (await ford.who("Amy")).has("half cover")


async def test_a_remark_is_not_the_headline(ford):
    assert (await ford.say("/char stealth 3", "amy")).first.startswith("Amy")


async def test_what_was_understood_and_cannot_be_done_is_not_improvised(classic):
    await classic.setup(*CAST)
    said = await classic.refused("/act Amy draws the pistol")
    assert "in hand already" in said
    assert not said.buttons


@pytest.mark.parametrize(
    "line", ["/attack Trol", "/char Mara +500 credits", "/char Amy drop rifle", "/travel 30 km on foot", "/undo 77"]
)
async def test_no_button_is_better_than_a_wrong_one(ford, line):
    assert await offered(ford, line, "amy") == []


@pytest.mark.parametrize("line", ["/char Amy renamed", "/char Amy clomb=3", "/char Bov", "/attack more cut"])
async def test_a_bad_guess_is_not_made(ford, line):
    assert not re.search("renade|club|Bow|Sword", (await ford.refused(line, "amy")).text)


async def test_a_word_of_somebodys_name_is_no_cue(ford):
    await ford.say('/npc "Charge Hand"')
    assert await offered(ford, "/attack I shoot Charge Hand", "amy") == ["/attack Charge Hand"]


async def test_a_fix_is_mended_by_the_terms_of_what_it_fixes(ford):
    await ford.say("/attack Bandit1 range=10", "amy")
    assert await offered(ford, "/fix range 20 not 10", "amy") == ["/fix range 20"]


def test_every_intent_names_real_commands():
    for row in listed("intents", Intent):
        assert set(row.commands.split()) <= COMMANDS.keys()
        assert row.why or all(find(pattern) for pattern in row.patterns)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("/roll listen 40", "read as a Score"),
        ("/roll swim vs 12", "opponent's Score"),
        ("/roll everyone spot", "NPCs too"),
        ("/mark clear stunned", "cleared every mark"),
        ("/char add rope", "a thing to carry"),
        ("/char stealth 3", "below the untrained"),
    ],
)
async def test_a_line_that_other_games_read_otherwise_says_how_it_was_read(ford, line, remark):
    assert remark in await ford.say(line, "gm" if "everyone" in line else "amy")


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_whatever_is_offered_is_understood(empty, edition):
    random = Random(edition)
    await empty.setup(*cast(edition))
    taps = 0
    for _ in range(150):
        user = random.choice(["gm", "amy"])
        said = await empty.attempt(random_sentence(random), user)
        assert user == "gm" or HIDDEN not in f"{said.text} {said.buttons}"
        for line in [label for label in said.buttons if label.startswith("/")][:1]:
            taps += 1
            tapped = await empty.attempt(said.buttons[line], user, table=empty.channel)
            assert "I don't know" not in tapped, line
            assert "has no use" not in tapped, line
    assert taps > 30
