import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.books import printed
from bot.console.terminal import Console
from bot.errors import NotAllowed
from bot.rules.events import Hit, Note
from tests.table import Table

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHARACTER = json.loads((FIXTURES / "character.json").read_text())
WEAPONS = (FIXTURES / "weapons.csv").read_text(encoding="utf-8")


def as_json(document):
    return json.dumps(document).encode()


def remarks(said):
    """All that an import has remarked on, to look for names in."""
    return repr(said.every(Note, what="import remark"))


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
    initiative = (await empty.say("/roll initiative", "amy")).roll.chance
    stealth = (await empty.say("/roll stealth", "amy")).roll.chance
    assert (initiative.score, initiative.ef) == (8, 4)
    assert (stealth.score, stealth.ef) == (9, 2)


async def test_a_blank_attribute_is_reported(empty):
    blank = {"name": "Amy", "base": {"ST": None, "CO": 9}}
    assert "ST" in remarks(await empty.say("/import", "amy", upload=as_json(blank)))
    assert (await empty.who("Amy")).scores["ST"] == 5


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
    assert all(name in remarks(said) for name in ("Juggling", "Melee", "rope", "pistol ammo"))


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
    await party.say("/char Amy +gauss rifle")
    assert (await party.say("/attack Bob gauss", "amy")).one(Hit, dc=13, type="I")


async def test_house_armor_in_1986(classic):
    await classic.say("/import", upload=(FIXTURES / "armor-1986.csv").read_bytes())
    assert (await classic.say("/hit DC8 QR1 chest armor=chitin")).one(Hit).damage == 2


@pytest.mark.parametrize(
    ("upload", "named"),
    [
        (WEAPONS.replace("13", "lots"), ["2", "lots", "dc"]),
        (WEAPONS.replace("Melee,3", "Fencing,3"), ["3", "Fencing"]),
        (WEAPONS.replace("ranged", ""), ["2", "kind"]),
        (WEAPONS.replace(",", ";").replace("600", "1.200"), ["2", "1.200"]),
        (WEAPONS.replace("Épée", "Gauss Rifle"), ["Gauss Rifle"]),
        (WEAPONS.replace("Épée", "chest"), ["3", "chest"]),
        (WEAPONS.encode("cp1252"), ["UTF-8"]),
        ((FIXTURES / "armor-1986.csv").read_text(), ["1986"]),
        ("", ["JSON", "CSV"]),
        (" " * 1_000_001, ["1 MB"]),
        ('{"format": 1, "combatants": [{"name": "A", "wound": -1}]}', ["wound"]),
        ('{"format": 1, "combatants": [{"name": "Ann", "weapons": [{"name": "Wand"}]}]}', ["Wand", "Ann"]),
        ('{"hello": 1}', ["Character Builder"]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else type(value).__name__,
)
async def test_a_bad_file_names_its_row_and_cause_and_changes_nothing(party, upload, named):
    said = await party.refused("/import", upload=upload if isinstance(upload, bytes) else upload.encode())
    assert [name for name in named if not re.search(rf"\b{re.escape(name)}\b", said.text)] == []


async def test_faults_with_nothing_to_name_are_told_apart(party):
    uploads = {
        "empty": b"",
        "cut short": b'{"name": ',
        "too deep": b"[" * 100_000,
        "too new": b'{"format": 99}',
        "unprintable": as_json({"format": 1, "combatants": [{"name": "A\x04"}]}),
        "something else": b'{"hello": 1}',
        "a player's export": (await party.say("/export", "amy")).files["table.json"],
    }
    errors = {(await party.refused("/import", upload=upload)).text for upload in uploads.values()}
    assert len(errors) == len(uploads)


async def test_tables_and_gear_are_for_the_gm_and_a_players_export_is_refused(party):
    whole, partial = [(await party.say("/export", user)).files["table.json"] for user in ("gm", "amy")]
    await party.refused("/import", "amy", upload=whole)
    await party.refused("/import", "amy", upload=WEAPONS.encode())
    await party.refused("/import", upload=partial)
    await party.say("/import", upload=whole)


async def test_the_console_uses_paths_and_overwrites_nothing(empty, tmp_path):
    empty.game.host = "gm"
    console, path = Console(empty.game), tmp_path / "my table.json"
    await console.say(f"/import {FIXTURES / 'character.json'}")
    await console.say(f'/export "{path}"')
    assert "my table-2.json" in await console.say(f"/export {path}")
    await console.say("/char remove Mara")
    assert not (await empty.state("console")).combatants
    await console.say(f"/import {path}")
    assert list((await empty.state("console")).combatants) == ["Mara Voss"]
    assert "nowhere.json" in await console.say("/import nowhere.json")


async def test_a_misspelt_field_is_reported(modern):
    upload = as_json({"format": 1, "combatants": [{"name": "Ghost", "visiblity": "hidden"}]})
    assert "visiblity" in remarks(await modern.say("/import", upload=upload))


async def test_an_imported_attack_keeps_its_number_to_itself(party):
    await party.say("/attack Bob fist as=Thug1")
    other = Table(party.game.store, channel="2")
    await other.say("/table gm me")
    await other.say("/import", upload=(await party.say("/export")).files["table.json"])
    for _ in range(4):
        take = (await other.say("/attack Amy fist as=Thug1")).buttons["Take it"]
        assert (await other.say(take)).one(Hit).who == "Amy"
        await other.say("/undo")


async def test_a_file_that_has_waited_too_long_is_refused(party):
    question = await party.say("/import", "amy", upload=as_json({**CHARACTER, "name": "Amy"}))
    await party.say("/wound Bob +1")
    said = await party.refused(question.buttons["Replace"], "amy")
    assert isinstance(said.problem, NotAllowed)


async def test_a_bare_header_is_read_as_the_tables_own_edition(classic):
    said = await classic.refused("/import", upload=b"name;dc\nZapper;4")
    assert {"use", "kind"} & set(re.findall(r"\w+", said.text)) == {"use"}  # 1986's column, and not the modern one


async def built(table, **document):
    said = await table.say("/import", "amy", upload=as_json({"name": "Zoe", "base": {"CO": 10, "PC": 10}, **document}))
    return await table.who("Zoe"), remarks(said)


async def test_a_dropped_skill_is_not_learned_and_costs_nothing(modern):
    background = {"name": "Soldier", "grant": 20, "skills": {"Firearms": 3}}
    zoe, _ = await built(modern, bfs=[background], skills={"Firearms": {"level": 2, "dropped": True}})
    assert ("Firearms" in zoe.scores, zoe.career.conferred, zoe.career.points) == (False, {}, 20)


async def test_a_part_of_a_year_and_an_old_attribute_are_remarked_on(modern):
    zoe, said = await built(modern, field=[{"name": "Law", "years": 1.5}], base={"CO": 10, "AP": 12})
    assert zoe.career.fields == {"Law": 1}
    assert "Law 1.5" in said
    assert "AP 12" in said


async def test_gear_is_read_as_its_writer_means_it(modern):
    zoe, _ = await built(modern, gear="- 1,200 credits\n• Ballistic Vest (left at home)\n* pistol (2 mags)\n3) rope")
    assert zoe.belongings == ("1,200 credits", "Ballistic Vest (left at home)", "rope")
    assert ([weapon.name for weapon in zoe.weapons], zoe.armor) == (["Pistol (9mm)"], ())


async def test_a_dash_or_n_a_in_a_csv_is_none(modern):
    await modern.say("/import", upload="name,locations,m,i,b,absorb,gap,tl\nCoat,chest,2,—,n/a,–,N/A,-".encode())
    (coat,) = (await modern.state()).house.armor
    assert (coat.m, coat.i, coat.b, coat.absorb, coat.gap) == (2, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"name,kind,skill,type\nZap,ranged,Firearms,B", "The header in row 1 lacks “dc”"),
        (b"Name,ST,CO,Weapon\nOrc,12,9,axe", "NPCs come in with"),
        (b'{"name": "Zoe",\n "base": {"ST": 9,}\n}', "line 2"),
        (as_json({"name": "Zoe", "bfs": [{"name": "Spy", "grant": "lots"}]}), "“bfs > Spy > grant” must be a whole"),
        (as_json({"format": 2, "combatants": [{"name": "Big\u202eJim"}]}), "“BigJim” holds the odd character U+202E"),
    ],
)
async def test_a_refusal_names_the_cause_and_the_place(modern, upload, cause):
    assert cause in await modern.refused("/import", upload=upload)


async def test_a_no_break_space_in_an_export_is_a_space(party):
    export = (await party.say("/export")).files["table.json"].decode().replace(" ", "\N{NO-BREAK SPACE}")
    other = Table(party.game.store, channel="2")
    await other.say("/table gm me")
    await other.say("/import", upload=export.encode())
    assert await other.state() == await party.state()


async def test_a_replacement_keeps_the_figures_of_the_columns_that_it_lacks(modern):
    printed_row = printed("modern").book.weapons["Pistol (9mm)"]
    await modern.say("/import", upload=b"name,kind,skill,dc,type\nPistol (9mm),ranged,Firearms,9,I\n")
    await modern.tap("Replace")
    assert (await modern.state()).house.weapons == (replace(printed_row, dc=9),)
