"""Levels, fields, quirks, points, and weapons of a sheet's own."""

import json
from pathlib import Path

import pytest

from bot.rules.characters.sheet_copies import SHEET
from bot.rules.combatant import Combatant
from bot.rules.events import Hit
from tests.table import Table, mods

MARA = json.loads((Path(__file__).parents[2] / "fixtures" / "character.json").read_text())


def upload(*documents):
    return json.dumps(list(documents)).encode()


async def test_a_level_follows_its_attributes_and_a_typed_score_does_not(party):
    await party.setup("/char Amy stealth=+4", "/char Amy CO+4 firearms+1")
    amy = await party.who("Amy")
    assert (amy.scores["Stealth"], amy.scores["Firearms"]) == ((12 + 8) // 2 + 4, 18)


async def test_the_edit_form_leaves_untouched_levels_as_levels(party):
    await party.setup("/char Amy stealth=+4", "/char replace Amy CO12 stealth=12")
    assert (await party.who("Amy")).scores["Stealth"] == 14


async def test_an_import_keeps_the_whole_sheet_and_balances_its_points(modern):
    await modern.say("/import", upload=upload(MARA))
    career = (await modern.who("Mara Voss")).career
    assert career.fields == {"First Aid": 1, "Tactics": 1}
    assert (career.familiarities, career.quirks) == (("Night harbors",), ("Hums when nervous",))
    assert career.backgrounds == ("Human", "Coast Guard")
    assert career.about["Concept"] == "Harbor patrol pilot"
    # A grant of 30 and an award of 10. CO +1 and WP -1 cancel. Firearms 4×2, Boats 3+6, Archery 6, a field 4.
    assert career.points == 30 + 10 - 8 - 9 - 6 - 4


@pytest.mark.parametrize(("answer", "wound", "ammo", "loot"), [("Update", 3, 2, ("a map",)), ("Replace", 1, 15, ())])
async def test_a_newer_file(modern, answer, wound, ammo, loot):
    await modern.say("/import", upload=upload(MARA))
    await modern.setup("/wound Mara =3", '/char Mara ammo=2 +"a map"')
    await modern.say("/import", upload=upload(MARA | {"skills": {"Firearms": {"level": 5}}}))
    await modern.tap(answer)
    mara = await modern.who("Mara Voss")
    assert (mara.wound, mara.weapons[0].ammo, mara.belongings, mara.scores["Firearms"]) == (wound, ammo, loot, 9 + 7)


@pytest.mark.parametrize(
    ("lines", "firearms", "points"),
    [
        ([], 4, 13),
        (["/char buy Mara field=Law"], 4, 13 - 4),  # she keeps the field, and its price stays paid
        (["/char Mara points+20", "/char buy Mara CO", "/char buy Mara firearms"], 4, 13 + 20),
        ([], 6, 13 - 2 * 2),  # two levels at 2 each, bought in the Builder
        (["/char Mara points+20", "/char buy Mara firearms"], 5, 13 + 20 - 2),  # the same level, bought in both
    ],
)
async def test_an_update_neither_makes_points_nor_loses_any(modern, lines, firearms, points):
    await modern.say("/import", upload=upload(MARA))
    await modern.setup(*lines)
    await modern.say("/import", upload=upload(MARA | {"skills": MARA["skills"] | {"Firearms": {"level": firearms}}}))
    await modern.tap("Update")
    assert (await modern.who("Mara Voss")).career.points == points


SOLDIER = {"name": "Soldier", "grant": 0, "attrs": {"ST": 1}, "skills": {"Stealth": 2}}


async def test_an_update_charges_nothing_for_what_a_background_gives_and_can_be_repeated(modern):
    await modern.say("/import", upload=upload(MARA))
    await modern.setup("/char Mara points+20", "/char buy Mara field=Law")
    for _ in range(2):
        await modern.say("/import", upload=upload(MARA | {"bfs": [*MARA["bfs"], SOLDIER]}))
        await modern.tap("Update")
        assert (await modern.who("Mara Voss")).career.points == 13 + 20 - 4


async def test_an_update_from_another_table_pays_for_what_was_bought_there(party, store):
    await party.setup("/char Amy points+20", "amy: /char save Amy")
    await Table(store, channel="other").setup(
        "amy: /char load Amy", "amy: /char buy CO", "amy: /char save Amy", "amy: /table yes"
    )
    await party.say("/char load Amy", "amy")
    await party.tap("Update", "amy")
    assert (await party.who("Amy")).career.points == 20 - 10


async def test_an_update_that_gives_points_back_takes_back_the_hero_points_that_they_bought(classic):
    await classic.setup("amy: /char new Amy", "/char Amy points+100", "amy: /char save Amy", "amy: /char buy hero 4")
    await classic.say("/char load Amy", "amy")
    await classic.tap("Update", "amy")
    amy = await classic.who("Amy")
    assert (amy.career.points, amy.stats.get("hero", 0)) == (100, 0)


async def test_each_handed_out_character_is_taken_once(modern):
    await modern.say("/import", upload=upload(MARA, MARA | {"name": "Ezekiel"}))
    await modern.tap("Hand out")
    await modern.tap("Ezekiel", "amy")
    assert (await modern.who("Ezekiel")).owner == "amy"
    assert "Ezekiel" in await modern.refused("/char claim Ezekiel", "bob")


@pytest.mark.parametrize(
    ("sheet", "line", "modifier"),
    [
        ("field=Medicine", "medicine", 0),
        ("field=Medicine", "surgery", -1),
        ("field=Medicine", "physics", -2),
        ("ltf=Tracking ltf=Woods", "tracking woods", 1),
        ("quirk=Striking", "striking", 2),
        ("quirk=Striking", "against striking", -2),
        ("quirk=Striking quirk=Plain", "striking plain", 3),
        ("quirk=Sprinter quirk=Hardy", "sprinter hardy", 1),
        ("quirk=Stiff", "stiff", -1),
        ("", "toolkit medscanner", 2),
    ],
)
async def test_what_a_line_names_changes_the_roll(party, sheet, line, modifier):
    await party.setup(f"/char Amy theory=10 {sheet}")
    assert (await party.say(f"/roll theory {line}", "amy")).roll.chance.sc == 10 * (5 + modifier)


async def test_a_quirk_that_needs_no_naming(party):
    await party.setup("/char Amy quirk=Hardened")
    hit = (await party.say("/hit Amy DC1 QR1 left leg pain=1")).one(Hit)
    assert mods(hit.pain.chance.mods)["Hardened"] == 1


async def test_care_uses_the_best_medical_field(party):
    await party.setup("/wound Bob +1", "/char Amy theory=10 field=Tactics")
    assert (await party.say("/treat Bob roll=99", "amy")).roll.chance.sc == 30
    await party.setup("/char Amy field=Surgery")
    assert (await party.say("/treat Bob roll=99", "amy")).roll.chance.sc == 50


@pytest.mark.parametrize(
    ("bought", "price"), [("CO", 10), ("ST", 20), ("firearms", 2), ("archery", 6), ("field=Law", 4), ("search", 4)]
)
async def test_modern_prices(party, bought, price):
    await party.setup("/char Amy ST12 firearms=10", "/char party points+30", f"amy: /char buy {bought}")
    assert (await party.who("Amy")).career.points == 30 - price


@pytest.mark.parametrize(
    ("bought", "price"),
    [
        ("ST with points", 220),
        ("handguns with points", 2 * 3),
        ("stealth with points", 10),
        ("stealth alone with points", 20),
        ("gravity", 45),
        ("environment", 18),
        ("hero", 20),
    ],
)
async def test_1986_prices(classic, bought, price):
    await classic.setup("amy: /char new Amy handguns=12", "/char Amy EP=300", f"amy: /char buy {bought}")
    assert (await classic.who("Amy")).career.points == 300 - price


async def test_a_player_needs_the_gm_to_award_overspend_or_pass_a_cap(party):
    await party.refused("/char points+5", "amy")
    assert "Ask the GM" in (await party.refused("/char buy CO", "amy")).buttons
    await party.setup("/char Amy points=99 stealth=+8")
    assert (await party.refused("/char buy stealth", "amy")).stopped_by("at the top level")


async def test_a_cap_that_falls_trims_and_refunds_levels(party):
    await party.setup("/char Amy confidence=+8", "/char sell Amy IN")
    career = (await party.who("Amy")).career
    assert (career.levels["Confidence"], career.points) == (7, 10 + 2)


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_claws_have_their_own_dc_and_travel_with_the_sheet(empty, edition):
    await empty.setup(
        "/table gm me", f"/table edition {edition}", "/npc Troll ST18 claws=DC8M", "/npc 2 Ogre like=Troll"
    )
    assert (await empty.say("/attack Troll claws 20 as=Ogre2 roll=1")).one(Hit, dc=8, type="M")


async def test_an_improvised_attack_rolls_any_ability(party):
    said = await party.say("/attack Bob WP DC6B roll=1", "amy")
    assert said.roll.chance.sc == 77
    assert said.one(Hit, dc=6, type="B")


async def test_belongings_come_and_go_up_to_a_limit(party):
    await party.setup('amy: /char +"rope" +"map" money=200', 'amy: /char -"Rope"', "amy: /char money-50")
    amy = await party.who("Amy")
    assert (amy.belongings, amy.career.money) == (("map",), 150)
    fifty_kinds = " ".join(f'+"nail {size}"' for size in range(50))
    assert (await party.refused(f"/char {fifty_kinds}", "amy")).stopped_by("too many things", kinds=50)


async def test_a_new_name_reaches_everything_that_held_the_old(party):
    await party.setup("/map new 8x8", "/map place Thug2 B2 Amy B3", "/fight start", "/next Thug2")
    await party.setup("/attack Amy knife roll=1", '/mark Bob "dazed" until Thug2', '/char rename Thug2 "Black Jack"')
    assert "Thug 2" not in repr(await party.state())
    assert [waiting.attack.attacker for waiting in (await party.state()).waiting] == ["Black Jack"]
    assert (await party.say("/act take", "amy")).one(Hit).who == "Amy"
    assert await party.up() == (1, "Black Jack")


def test_every_field_of_a_combatant_is_either_copied_or_known_to_stay_behind():
    remade = {"name", "side", "weapons", "hands", "conditions"}
    standing = {"rank", "owner", "visibility", "aboard", "token", "offstage", "kept_place"}
    hurt = {"wound", "injuries", "abdomen_wounds", "grazed", "worst", "treated", "barred_healers", "exhaustion"}
    fighting = {"effects", "riders", "schedule", "beat", "pulse", "queued", "secrets", "secret_note", "noted_at"}
    assert set(Combatant.__struct_fields__) == {*SHEET, *remade, *standing, *hurt, *fighting}


async def test_the_odds_of_a_roll_with_a_quirk_that_the_sheet_lacks(party):
    assert (await party.refused("/odds Amy charm striking")).stopped_by("has no quirk", who="Amy")


async def test_the_odds_of_what_the_book_forbids_are_still_given(party):
    await party.setup("/npc Turret machine", "/wound Turret =4")
    said = await party.say("/odds attack Thug1 as=Amy using=Turret")
    assert said.noted("is wrecked", who="Turret")
    assert "%" in said
