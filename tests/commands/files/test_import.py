import json
from pathlib import Path

import pytest

from bot.console import Console
from tests.table import Table

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHARACTER = json.loads((FIXTURES / "character.json").read_text())
WEAPONS = (FIXTURES / "weapons.csv").read_text(encoding="utf-8")


def as_json(document):
    return json.dumps(document).encode()


async def test_the_sample_character(empty):
    await empty.say("/import", "amy", upload=as_json(CHARACTER))
    mara = await empty.who("Mara Voss")
    assert mara.scores == {
        "ST": 9,
        "CO": 10,
        "IN": 7,
        "PC": 8,
        "WP": 9,
        "Firearms": 15,
        "Boats": 15,
        "Melee": 10,
        "Archery": 5,
    }
    assert (mara.owner, mara.wound, mara.hands, mara.armor[0].name) == ("amy", 1, ("Pistol (9mm)",), "Ballistic Vest")
    assert "Score 8 × EF 4" in await empty.say("/roll initiative", "amy")
    assert "Score 9 × EF 2" in await empty.say("/roll stealth", "amy")


async def test_a_blank_attribute_is_reported(empty):
    blank = {"name": "Amy", "base": {"ST": None, "CO": 9}}
    assert "blank in the file, and taken as 5: ST" in await empty.say("/import", "amy", upload=as_json(blank))


async def test_an_odd_character_is_taken_and_reported(empty):
    odd = {
        "name": "Old",
        "base": {"ST": "9", "EN": 12, "AP": 7},
        "skills": {"Juggling": {"level": 2}, "Melee": {"level": "12"}},
        "wound": 8,
        "gear": "2 hand grenades\nrusty sword and rope; pistol ammo",
    }
    said = await empty.say("/import", "amy", upload=as_json(odd))
    old = await empty.who("Old")
    assert (old.scores, old.wound) == ({"ST": 9, "CO": 5, "IN": 5, "PC": 5, "WP": 5, "EN": 12, "Melee": 19}, 6)
    assert [(weapon.name, weapon.count) for weapon in old.weapons] == [("Hand Grenade", 2), ("Sword", 1)]
    assert all(part in said for part in ("Juggling", "cap, and kept so: Melee", "rope, pistol ammo"))


async def test_a_party_asks_before_replacing_and_undoes_as_one(party):
    before, upload = await party.state(), as_json([CHARACTER, {**CHARACTER, "name": "amy"}])
    await party.refused("/import", "bob", upload=upload)
    question = await party.say("/import", "amy", upload=upload)
    assert await party.state() == before
    assert not (await party.say(question.buttons["Replace"], "amy")).private
    assert [(await party.who(name)).scores["Firearms"] for name in ("Amy", "Mara Voss")] == [15, 15]
    await party.say("/undo", "amy")
    assert await party.state() == before


@pytest.mark.parametrize(
    "saved",
    [
        WEAPONS,
        "\ufeff" + WEAPONS.replace("\n", "\r\n"),
        WEAPONS.replace(",", ";").replace(".", ","),
        WEAPONS.replace(",", "\t"),
        "My weapons,,\n\n" + WEAPONS.replace("\n", "\n,,,\n").replace(",", " , "),
        WEAPONS.replace("name,kind,skill", "Name,KIND,Skill")
        .replace("add_ucdc", "Add UCDC")
        .replace("ranged,Firearms", "Ranged,firearms"),
        WEAPONS.replace(",0,I,2,1,", ",no,i,2,+1,").replace("-1", "−1").replace("0.75", ".75"),
    ],
)
async def test_house_weapons_as_people_save_them(party, saved):
    await party.say("/import", upload=saved.encode())
    gauss, epee = (await party.state()).house.weapons
    assert (gauss.name, gauss.dc, gauss.type, gauss.pm, gauss.kg) == ("Gauss Rifle", 13, "I", 1, 4.5)
    assert (epee.name, epee.add_ucdc, epee.pm, epee.kg) == ("Épée", True, -1, 0.75)
    await party.say("/char Amy +gauss")
    assert "DC 13 Impact" in await party.say("/attack Bob gauss", "amy")


async def test_house_armor_in_1986(classic):
    await classic.say("/import", upload=(FIXTURES / "armor-1986.csv").read_bytes())
    assert "2 wounds" in await classic.say("/hit DC8 QR1 chest armor=chitin")


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (WEAPONS.replace("13", "lots"), "Row 2: “lots” is not a whole number that fits the column “dc”"),
        (WEAPONS.replace("Melee,3", "Fencing,3"), "Row 3: I don't know the skill “Fencing”"),
        (WEAPONS.replace("ranged", ""), "Row 2: the column “kind” needs a value"),
        (WEAPONS.replace(",", ";").replace("600", "1.200"), "could be thousands"),
        (WEAPONS.replace("Épée", "Gauss Rifle"), "twice"),
        (WEAPONS.replace("Épée", "chest"), "Row 3"),
        (WEAPONS.encode("cp1252"), "UTF-8"),
        ((FIXTURES / "armor-1986.csv").read_text(), "1986 edition"),
        ("", "neither JSON nor a CSV"),
        ('{"name": ', "broken"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 1_000_001, "1 MB"),
        ('{"format": 99}', "newer"),
        ('{"format": 1, "combatants": [{"name": "A", "wound": -1}]}', "damaged"),
        ('{"format": 1, "combatants": [{"name": "A", "weapons": [{"name": "Wand"}]}]}', "weapon “Wand” for A"),
        ('{"format": 1, "combatants": [{"name": "A\\u0004"}]}', "cannot be shown"),
        ('{"hello": 1}', "not from the Character Builder"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
async def test_a_bad_file_names_its_cause_and_changes_nothing(party, upload, cause):
    assert cause in await party.refused("/import", upload=upload if isinstance(upload, bytes) else upload.encode())


async def test_tables_and_gear_are_for_the_gm_and_a_players_export_is_refused(party):
    whole, partial = [(await party.say("/export", user)).files["table.json"] for user in ("gm", "amy")]
    await party.refused("/import", "amy", upload=whole)
    await party.refused("/import", "amy", upload=WEAPONS.encode())
    assert "player's export" in await party.refused("/import", upload=partial)


async def test_the_console_uses_paths_and_overwrites_nothing(empty, tmp_path):
    empty.game.host = "gm"
    console, path = Console(empty.game), tmp_path / "my table.json"
    await console.say(f"/import {FIXTURES / 'character.json'}")
    await console.say(f'/export "{path}"')
    assert "my table-2.json" in await console.say(f"/export {path}")
    await console.say("/char remove Mara")
    assert "1 combatant" in await console.say(f"/import {path}")
    assert "Cannot read" in await console.say("/import nowhere.json")


async def test_a_misspelt_field_is_reported(modern):
    upload = as_json({"format": 1, "combatants": [{"name": "Ghost", "visiblity": "hidden"}]})
    assert "Fields left out: visiblity" in await modern.say("/import", upload=upload)


async def test_an_imported_attack_keeps_its_number_to_itself(party):
    await party.say("/attack Bob fist as=Thug1")
    other = Table(party.game.store, channel="2")
    await other.say("/table gm me")
    await other.say("/import", upload=(await party.say("/export")).files["table.json"])
    for _ in range(4):
        take = (await other.say("/attack Amy fist as=Thug1")).buttons["Take it"]
        assert (await other.say(take)).first.startswith("Amy")
        await other.say("/undo")


async def test_a_file_that_has_waited_too_long_says_so(party):
    question = await party.say("/import", "amy", upload=as_json({**CHARACTER, "name": "Amy"}))
    await party.say("/wound Bob +1")
    assert "Import it again" in await party.refused(question.buttons["Replace"], "amy")


async def test_a_bare_header_is_read_as_the_tables_own_edition(classic):
    assert "“use”" in await classic.refused("/import", upload=b"name;dc\nZapper;4")
