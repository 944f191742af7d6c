import re

import pytest

from bot.errors import Incomplete
from bot.rules.events import Check, Hit, Status, Thrown
from tests.table import mods


async def test_with_no_sheet_a_score_is_assumed(empty):
    said = await empty.say("/roll pistol +2", "new")
    assert (said.roll.chance.sc, said.roll.chance.score, said.roll.chance.assumed) == (60, 10, True)


async def test_the_first_scene(modern):
    await modern.setup("amy: /char new Amy WP11 firearms=17 pistol kevlar")
    said = await modern.say("/roll pistol +2 roll=37", "amy")
    chance = said.roll.chance
    assert (chance.who, said.roll.label, said.roll.qr) == ("Amy", "Pistol (9mm)", 3)
    assert (chance.sc, chance.score, chance.ef, chance.bef, mods(chance.mods)) == (102, 17, 6, 4, {"": 2})
    hit = (await modern.say("/hit Amy DC8 QR3 left leg pain=71")).one(Hit)
    assert (hit.who, hit.location, hit.damage, hit.severity) == ("Amy", "left leg", 2, 2)
    assert (await modern.who("Amy")).conditions == ("stunned", "prone")
    assert re.search(r"medium wound.*\n2 of 6 wounds · EF -2", (await modern.say("/party")).text)
    assert (await modern.say("/roll pistol +2", "amy")).roll.chance.sc == 68
    assert (await modern.say("/undo")).every(Status, who="Amy")
    assert (await modern.who("Amy")).wound == 0


@pytest.mark.parametrize(
    ("line", "dice", "total"),
    [
        ("3d6+2", [1, 2, 6], 11),
        ("d%", [73], 73),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("2D20KL1 − 1", [17, 4], 3),
        ("(d4+1)*3-d6/2", [2, 5], 7),
        ("2d6x10", [3, 4], 70),
        ("d20-d4", [3, 4], -1),
        ("-d6 + 10.", [4], 6),
    ],
)
async def test_plain_dice(empty, line, dice, total):
    assert (await empty.say(f"/roll {line}", dice=dice)).one(Thrown).total == total


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("1001d6", ["1,000"]),
        ("600d6+600d6", ["1,000"]),
        ("d1000001", ["1,000,000"]),
        ("(" * 21 + "d6" + ")" * 21, ["20"]),
        ("d6" + "+1" * 101, ["100"]),
        ("2d6kh3", ["2d6kh3"]),
        ("3d6+", ["3d6+"]),
        ("3d6 stealth +2", ["+2"]),
        ("10 # " + "x" * 1000, ["1,000"]),
        ("stealth search", ["stealth", "search"]),
        ("17 18", ["17", "18"]),
        ("68% +2", ["+2"]),
        ("10 secret blind", ["secret", "blind"]),
    ],
)
async def test_a_bad_roll_names_the_fault_or_the_limit(empty, line, named):
    said = await empty.refused(f"/roll {line}")
    assert said.private
    assert [word for word in named if word in said] == named


async def test_a_roll_cannot_divide_by_zero(empty):
    said = await empty.refused("/roll d6/0")
    assert said.private
    assert said.stopped_by("division by zero")


async def test_a_roll_needs_something_to_roll(empty):
    said = await empty.refused("/roll")
    assert said.private
    assert isinstance(said.problem, Incomplete)


async def test_opposed(party):
    said = await party.say("/roll stealth vs Thug1 PC", "amy", [2, 50])
    assert said.noted("wins", who="Amy", qr=1, against=4)
    assert (await party.say("/roll 10 vs 12", "eve", [40, 40])).noted("standoff", qr=4)


async def test_party(party):
    said = await party.say("/roll search party", "amy", [99, 10])
    assert said.noted("best of party", who="Bob", qr=2, label="Search")
    assert [check.chance.who for check in said.every(Check)] == ["Amy", "Bob"]


async def test_random_qr_and_location(empty):
    assert "QR2" in (await empty.say("/roll qr", dice=[2])).first
    assert "head" in (await empty.say("/roll location", dice=[10])).first


async def test_an_unused_die_is_mentioned(empty):
    assert (await empty.say("/hit DC1 QR4 chest pain=80")).noted("unused dice", dice="pain=80")


async def test_again_rolls_new_dice_even_if_they_were_entered(party):
    first = await party.say("/roll pistol roll=37", "amy")
    again = await party.say(first.buttons["Again"], "amy", [12])
    assert (first.roll.qr, again.roll.qr) == (4, 2)  # against SC 68


async def test_a_carried_weapon_wins(modern):
    await modern.setup("amy: /char new Amy assault rifle")
    assert (await modern.say("/roll rifle", "amy")).roll.label == "Assault Rifle"
    assert (await modern.say("/roll battle rifle", "amy")).roll.label.startswith("Battle Rifle")


@pytest.mark.parametrize(("privacy", "readers"), [("secret", {"amy", "gm"}), ("blind", {"gm"})])
async def test_private_rolls(party, privacy, readers):
    note = await party.say(f"/roll stealth {privacy} # past the dog", "amy")
    assert "@amy" in note
    assert privacy in note
    assert not re.search(r"\d|stealth|dog|success|fail", note.text.lower())
    assert note.reply.tone == "plain"
    for line in (note.buttons["Show"], "/log"):
        assert {user for user in ("amy", "bob", "gm") if "QR1" in await party.attempt(line, user)} == readers
