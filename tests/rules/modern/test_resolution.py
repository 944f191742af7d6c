"""The author's worked examples, and the rulings on rolls."""

from fractions import Fraction

import pytest

from tests.table import mods


@pytest.mark.parametrize(
    ("sheet", "line", "expected"),
    [
        ("CO12 PC10", "firearms", {"score": 11, "ef": 2, "bef": 4, "untrained": -2}),
        ("CO5 PC5", "archery", {"score": 3}),
        ("", "stealth", {"ef": 3, "bef": 5, "untrained": -2}),
        ("", "search", {"sc": 40, "score": 8, "ef": 5}),
        ("", "17 BEF4 -2 -2 +1 +2 +1", {"sc": 68, "score": 17, "ef": 4}),
        ("", "10 BEF6 +10 -4", {"ef": 12}),
        ("", "13 EF 1/4", {"sc": 3, "score": 13, "ef": Fraction(1, 4)}),
        ("", "15 +1", {"sc": 90}),
        ("", "WP", {"sc": 56, "score": 8, "ef": 7}),
        ("", "26", {"sc": 140, "score": 20, "ef": 7}),
        ("", "10 +20", {"sc": 150}),
        ("", "10 near impossible", {"sc": 0}),
        ("athletics=10", "athletics task=1/3", {"tasks": -2}),
        ("athletics=10", "athletics task=2/3", {"tasks": -3}),
        ("athletics=10", "athletics task=3/3", {"tasks": -4}),
        ("firearms=25", "firearms x2", {"sc": 80, "score": 20, "ef": 4}),
        ("firearms=10", "firearms x5", {"sc": 5, "score": 10, "ef": Fraction(1, 2)}),
        ("repair=10", "repair after=QR1", {"sc": 90}),
        ("repair=10", "repair against=QR2", {"sc": 20}),
        ("melee=10 plate helmet", "melee", {"sc": 40}),
        ("plate helmet", "search", {"sc": 24}),
        ("plate", "ST", {"sc": 56}),
        ("firearms=10 sniper rifle", "rifle", {"sc": 60}),
        ("firearms=10 shaken", "firearms", {"sc": 20}),
    ],
)
async def test_rolls(modern, sheet, line, expected):
    await modern.say(f"/char new Amy {sheet}", "amy")
    chance = (await modern.say(f"/roll {line}", "amy")).roll.chance
    figures = {"sc": chance.sc, "score": chance.score, "ef": chance.ef, "bef": chance.bef, **mods(chance.mods)}
    assert {name: figures[name] for name in expected} == expected


async def test_other_tracks_count_half_outside_their_own_tasks(modern):
    await modern.setup("amy: /char new Amy melee=10 incantation=10", "/char Amy fatigue=3 mana=3")
    assert mods((await modern.say("/roll sword", "amy")).roll.chance.mods)["exhaustion"] == -5
    assert mods((await modern.say("/roll incantation", "amy")).roll.chance.mods)["exhaustion"] == -6


async def test_a_caster_pushes_for_a_level_of_mana(modern):
    await modern.setup("amy: /char new Amy incantation=10")
    assert (await modern.say("/roll incantation push", "amy")).roll.chance.sc == 90
    assert (await modern.who("Amy")).exhaustion == {"mana": 1}
