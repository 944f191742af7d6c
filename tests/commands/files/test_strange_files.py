"""A file is read as what it is, or refused by name."""

import json
import re

import pytest

from bot.rules.events import Note


def upload(document):
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("row", "what"),
    [
        ({"name": "Harpoon", "kind": "melee", "damage": "6 M"}, ["weapons"]),
        ({"name": "Vest", "protection": "3"}, ["armor"]),
        ({"name": "Car", "cruise": 90}, ["vehicles"]),
        ({"name": "left-pad", "version": "1.0"}, []),
    ],
)
async def test_a_list_of_something_else_is_named(modern, row, what):
    said = await modern.refused("/import", upload=upload([row]))
    assert re.findall("weapons|armor|vehicles", said.text)[:1] == what


@pytest.mark.parametrize(
    "item", ["a second set of plates", "dinner plate", "leather wallet", "20 crossbow bolts", "no knife"]
)
async def test_prose_is_kept_as_text(modern, item):
    said = await modern.say("/import", upload=upload({"name": "Ann", "base": {}, "gear": f"{item}, a rusty sword"}))
    ann = await modern.who("Ann")
    assert ([weapon.name for weapon in ann.weapons], ann.armor, ann.belongings) == (["Sword"], (), (item,))
    assert "Sword" in repr(said.every(Note, what="import remark"))


async def test_utf16_json_is_told_its_fault(modern):
    assert "UTF-8" in await modern.refused("/import", upload='{"name": "Ann"}'.encode("utf-16"))


@pytest.mark.parametrize("price", ['"1,200"', "$45", "n/a"])
async def test_a_price_as_people_write_it_refuses_no_file(modern, price):
    await modern.say("/import", upload=f"name,kind,skill,dc,type,price\nHarpoon,melee,Melee,6,M,{price}\n".encode())
    assert [weapon.name for weapon in (await modern.state()).house.weapons] == ["Harpoon"]


async def test_a_players_import_is_public_and_cannot_fill_the_table(modern):
    crowd = [{"name": f"Clone{n}", "base": {}} for n in range(196)]
    assert "10" in await modern.refused("/import", "amy", upload=upload(crowd))
    assert not (await modern.say("/import", "amy", upload=upload(crowd[:2]))).private
