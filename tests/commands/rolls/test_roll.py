import pytest


async def test_no_sheet_is_said_plainly(empty):
    said = await empty.say("/roll pistol +2", "new")
    assert "SC 60" in said
    assert "used Score 10" in said


async def test_the_first_scene(modern):
    await modern.setup("amy: /char new Amy WP11 firearms=17 pistol kevlar")
    said = await modern.say("/roll pistol +2 roll=37", "amy")
    assert said.text.splitlines() == [
        "Amy · Pistol (9mm) · QR3 solid success",
        "Rolled 37 against SC 102 (Score 17 × EF 6: base 4, +2) · entered",
    ]
    said = await modern.say("/hit Amy DC8 QR3 left leg pain=71")
    assert said.first == "Amy · left leg · 2 wounds · now Medium · Stunned, prone"
    assert "2 of 6 Medium, -2" in await modern.say("/party")
    assert "SC 68" in await modern.say("/roll pistol +2", "amy")
    assert "Amy · Healthy" in await modern.say("/undo")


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
    assert (await empty.say(f"/roll {line}", dice=dice)).first.endswith(f" · {total}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("(" * 21 + "d6" + ")" * 21, "20 brackets"),
        ("d6" + "+1" * 101, "100 operations"),
        ("d6/0", "zero"),
        ("2d6kh3", "keep no more"),
        ("3d6+", "not finished"),
        ("3d6 stealth +2", "“+2”"),
        ("10 # " + "x" * 1000, "1,000 characters"),
        ("stealth search", "contradict"),
        ("17 18", "contradict"),
        ("68% +2", "“+2”"),
        ("10 secret blind", "contradict"),
        ("", "What do you roll?"),
    ],
)
async def test_bad_rolls(empty, line, cause):
    said = await empty.refused(f"/roll {line}")
    assert said.private
    assert cause in said


async def test_opposed(party):
    assert (await party.say("/roll stealth vs Thug1 PC", "amy", [2, 50])).first == "Amy wins · QR1 against QR4"
    assert (await party.say("/roll 10 vs 12", "eve", [40, 40])).first == "Standoff · QR4 each"


async def test_party(party):
    said = await party.say("/roll search party", "amy", [99, 10])
    assert said.first == "Search · the best is Bob, with QR2"
    assert "Thug" not in said


async def test_random_qr_and_location(empty):
    assert "QR2" in (await empty.say("/roll qr", dice=[2])).first
    assert "head" in (await empty.say("/roll location", dice=[10])).first


async def test_an_unused_die_is_mentioned(empty):
    assert "Not used: pain=80" in await empty.say("/hit DC1 QR4 chest pain=80")


async def test_again_rolls_new_dice_even_if_they_were_entered(party):
    first = await party.say("/roll pistol roll=37", "amy")
    assert "Rolled 12 " in await party.say(first.buttons["Again"], "amy", [12])


async def test_a_carried_weapon_wins(modern):
    await modern.setup("amy: /char new Amy assault rifle")
    assert "Assault Rifle" in await modern.say("/roll rifle", "amy")
    assert "Battle Rifle" in await modern.say("/roll battle rifle", "amy")


@pytest.mark.parametrize(("privacy", "readers"), [("secret", {"amy", "gm"}), ("blind", {"gm"})])
async def test_private_rolls(party, privacy, readers):
    note = await party.say(f"/roll stealth {privacy} # past the dog", "amy")
    assert note.text == f"@amy made a {privacy} roll."
    assert note.reply.tone == "plain"
    for line in (note.buttons["Show"], "/log"):
        assert {user for user in ("amy", "bob", "gm") if "QR1" in await party.attempt(line, user)} == readers
