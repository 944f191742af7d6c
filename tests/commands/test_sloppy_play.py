"""What hurried people type, and what they expect of it."""

import pytest

from bot.rules.events import Check, Hit, Passage
from bot.rules.obstacles import TooFarToStrike
from tests.table import mods


async def face(table, check):
    """What the die showed for a check of the latest command."""
    (entry,) = await table.game.store.recent("1", 1)
    return entry.dice[check.die].face


async def test_what_a_player_settles_for_an_npc_is_marked_in_public(party):
    """The dice show the same each time, so only the mark can tell the replies apart."""
    await party.say("/char Thug1 open")
    texts = set()
    for entered, dice in (("", [1, 5, 5, 100]), ("location=5", [1, 5, 100]), ("pain=100", [1, 5, 5])):
        said = await party.say(f"/attack Thug1 {entered}", "amy", dice)
        assert said.one(Hit, location="chest").pain.qr == 10
        texts.add(said.text)
        await party.say("/undo")
    assert len(texts) == 3


async def test_what_a_player_settles_for_an_opponent_is_marked_in_public(party):
    await party.say("/char Thug2 open")
    rolled = await party.say("/roll stealth vs Thug2 PC -3 roll=1", "amy", [30])
    entered = await party.say("/roll stealth vs Thug2 PC -3 roll=1 roll=30", "amy")
    assert [said.every(Check)[1].qr for said in (rolled, entered)] == [4, 4]
    assert entered.text != rolled.text
    assert "-3" in entered
    await party.refused("/roll stealth vs Thug2 PC 1", "amy")


async def test_a_fix_after_a_refusal_mends_the_refused_line(party):
    await party.say("/attack Thug1 roll=60 location=1", "amy")
    await party.refused("/attack Thug2 range=100 location=1", "amy")
    await party.say("/fix range=10", "amy")
    assert [(await party.who(name)).wound for name in ("Thug 1", "Thug 2")] == [1, 4]


async def test_a_hit_with_no_target_uses_only_the_strength_on_its_line(party):
    await party.setup("/char Thug1 ST16", "/fight start", "/next Thug1")
    assert (await party.say("/hit sword QR1 chest")).one(Hit).dc == 5
    hit = (await party.say("/hit sword QR1 chest ST16")).one(Hit)
    assert hit.dc == 8
    assert hit.pain_due
    await party.refused("/hit DC8 CO15")
    roll = (await party.say("/roll 68%")).roll
    assert (await face(party, roll), roll.chance.sc) == (1, 68)


async def test_a_party_is_as_quiet_as_its_loudest(party):
    said = await party.say("/roll stealth party vs Thug1 PC", dice=[1, 100, 50])
    assert said.noted("wins", who="Thug 1", qr=4, against=10)
    assert [check.chance.who for check in (await party.say("/roll search npcs")).every(Check)] == ["Thug 1", "Thug 2"]


@pytest.mark.parametrize(
    ("line", "word", "named"),
    [
        ("/roll pistol range=30", "range", "range"),
        ("/roll pistol head", "head", "head"),
        ("/table option realistic-damage on", "realistic-damage", "1986"),
        ("/act hold fire", "fire", "1986"),
        ("/char new Doc medicine 15", "medicine", "/lookup medicine"),
        ("/lookup -1", "-1", "-1"),
        ("/lookup +2 intelligence", "+2", "+2"),
    ],
)
async def test_a_known_word_in_the_wrong_place_is_not_called_unknown(party, line, word, named):
    unknown = (await party.refused("/wound Amy xyzzy")).first
    assert "xyzzy" in unknown
    said = await party.refused(line)
    assert named in said
    assert unknown.replace("xyzzy", word) not in said


async def test_natural_lines_about_a_hits_armor(party):
    assert (await party.say("/hit Amy DC8 QR1 chest no armor")).one(Hit).damage == 4
    assert [armor.dc for armor in (await party.say("/hit DC8 QR1 chest armor=3")).one(Hit).protection] == [3]


async def test_natural_lines_about_worn_armor(party):
    await party.say("/char Bob kevlar:chest,head")
    (vest,) = (await party.who("Bob")).armor
    assert (vest.name, vest.locations) == ("Ballistic Vest", ("chest", "head"))
    await party.say("/char Bob armor=mail:arms+head+padded")
    mail, padded = (await party.who("Bob")).armor
    assert (mail.name, mail.locations, padded.name) == ("Mail", ("left arm", "right arm", "head"), "Padded / Gambeson")


@pytest.mark.parametrize(
    ("line", "wounded"),
    [("/wound Amy and Bob +1", ["Amy", "Bob"]), ("/wound thu 2 +1", ["Thug 2"]), ("/wound thu2 +1", ["Thug 2"])],
)
async def test_natural_lines_that_name_people(party, line, wounded):
    await party.say(line)
    assert [name for name, who in (await party.state()).combatants.items() if who.wound] == wounded


async def test_natural_lines_that_change_a_sheet(party):
    await party.setup("/act kneel as=Bob", "/char set Amy WP12", "/npc new Wolf parry", '/npc "Attack Dog"')
    people = (await party.state()).combatants
    assert people["Bob"].has("kneeling")
    assert (people["Amy"].scores["WP"], people["Amy"].scores["Firearms"]) == (12, 17)
    assert people["Wolf"].defend == "parry"
    assert "Attack Dog" in people


async def test_natural_lines_that_attack(party):
    said = await party.say("/attack Thug 1 with my pistol at 10m in the head as=Amy")
    assert said.one(Hit, who="Thug 1", location="head")
    assert (await party.say("/attack Amy as=Bob range=30")).noted(TooFarToStrike, who="Bob")


async def test_a_natural_line_that_passes_time(party):
    assert (await party.say("/time 3 days of rest")).one(Passage, seconds=3 * 86_400, resting=True)


async def test_a_tie_between_bare_scores_says_which_is_higher(party):
    assert (await party.say("/roll 12 vs 14 roll=91 roll=91")).noted("second score is higher")


@pytest.mark.parametrize(("line", "same"), [("/npc list", "/party"), ("/npc help", "/help npc")])
async def test_natural_lines_that_mean_another_page(party, line, same):
    assert (await party.say(line)).text == (await party.say(same)).text


@pytest.mark.parametrize(("line", "named"), [("/help 1986", "1986"), ("/lookup ucdc", "Unarmed combat")])
async def test_natural_lines_that_ask_for_a_page(party, line, named):
    assert named in await party.say(line)


async def test_a_defence_outside_a_fight_can_be_rolled_fixed_or_left_to_next(party):
    await party.say("/attack Bob fist as=Thug1")
    assert await face(party, (await party.say("/act parry roll=20", "bob")).roll) == 20
    assert (await party.say("/fix dodge", "bob")).roll.chance.kind == "dodge"
    await party.setup("/attack Bob fist as=Thug1", "/next")
    assert not (await party.state()).waiting


async def test_a_joining_word_hides_no_name_and_ends_no_line(party):
    await party.setup('/npc "The Boss"', '/npc "Stormtrooper 9"')
    await party.setup("/wound the bo +1", "/char Amy ST9", "amy: /wound me +1")
    boss, amy = await party.who("The Boss"), await party.who("Amy")
    assert (boss.wound, amy.scores["ST"], amy.wound) == (1, 9, 1)
    await party.refused("/attack Thug1 with", "amy")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/char new zoe jones WP11", '"Zoe Jones"'),
        ("/char new Amy WP12", "/char Amy WP12"),
        ("/char Amy hidden", "player=none"),
        ("/npc Clear", "Clear"),
    ],
)
async def test_an_error_shows_the_way_on(party, line, expected):
    assert expected in await party.refused(line)


async def test_a_side_is_cleared_away_with_its_dead(party):
    await party.setup("/wound Thug1 =6", "/char remove npcs")
    assert list((await party.state()).combatants) == ["Amy", "Bob"]


async def test_a_reset_keeps_the_edition(modern):
    await modern.setup("/table edition 86", "/npc Thug", "/table reset", "/table yes")
    assert ((await modern.state()).edition, (await modern.state()).combatants) == ("1986", {})


async def test_the_dead_do_not_collect_themselves(party):
    await party.setup("/mark Amy stunned", "/wound Amy =6")
    said = await party.say("/time 1 day")
    assert not said.noted("collects themselves")
    assert said.one(Passage).courses == ()


@pytest.fixture
async def old_party(classic):
    await classic.setup("amy: /char new Amy handguns=18 hero=9 pistol knife smg", "/npc Guard like=soldier knife")
    return classic


async def test_drawing_what_is_in_hand_says_so(old_party):
    assert (await old_party.refused("/act draw pistol", "amy")).stopped_by("in hand already", weapon="SL Pistol")


async def test_a_defender_cannot_replace_the_attackers_die(old_party):
    await old_party.say("/attack Amy as=Guard roll=1")
    assert (await old_party.say("/act take roll=99", "amy")).roll.qr == 1


async def test_hero_points_are_spent_on_top_of_a_best_of_two(old_party):
    await old_party.setup("amy: /roll pistol hero roll=90 roll=40", "amy: /fix hero QR2")
    assert await face(old_party, (await old_party.say("/fix hero QR1", "amy")).roll) == 40
    assert (await old_party.who("Amy")).stats["hero"] == 6


async def test_outside_a_fight_weapons_are_swapped_and_thrown(old_party):
    await old_party.say("/attack Guard knife roll=97", "amy")
    assert "off hand" not in mods((await old_party.say("/attack Guard pistol roll=97", "amy")).roll.chance.mods)
    throw = (await old_party.say("/attack Guard throw knife roll=97", "amy")).roll
    assert "Dagger" in throw.label
    assert throw.chance.kind == "fire"


async def test_area_fire_does_not_find_a_hidden_npc(old_party):
    await old_party.setup("/npc Sniper hidden prone", "/map new 9x9", "/map place Amy B2 SE Sniper F4 N")
    occupied = await old_party.say("/attack F4 smg burst", "amy")
    await old_party.setup("/undo", "/map place Sniper F5 N")
    vacant = await old_party.say("/attack F4 smg burst", "amy")
    assert occupied.every(Hit, who="Sniper")
    assert not vacant.every(Hit)
    assert occupied.text == vacant.text


async def test_a_failed_dive_into_water_still_counts_as_the_book_has_it(old_party):
    hit = (await old_party.say("/hazard Amy fall 20m water swimming roll=99")).one(Hit)
    assert {mod.name: mod.dc for mod in hit.dc_mods}["Swimming"] == -1


async def test_a_vehicle_that_is_only_on_the_line_has_nobody_in_it(classic):
    await classic.setup("/npc Guard")
    said = await classic.say("/hit DC12I QR2 DT3 vehicle location=10")
    assert said.noted("hits nobody")
    assert not said.every(Hit, who="Guard")
