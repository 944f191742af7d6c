"""The author's worked examples, and the rulings on rolls."""

import pytest


@pytest.mark.parametrize(
    ("sheet", "line", "expected"),
    [
        ("CO12 PC10", "firearms", "Score 11 × EF 2: base 4, untrained -2"),
        ("CO5 PC5", "archery", "Score 3 ×"),
        ("", "stealth", "EF 3: base 5, untrained -2"),
        ("", "search", "SC 40 (Score 8 × EF 5)"),
        ("", "17 BEF4 -2 -2 +1 +2 +1", "SC 68 (Score 17 × EF 4"),
        ("", "10 BEF6 +10 -4", "EF 12"),
        ("", "13 EF 1/4", "SC 3 (Score 13 × EF 1/4"),
        ("", "15 +1", "SC 90"),
        ("", "WP", "SC 56 (WP 8 × EF 7)"),
        ("", "26", "SC 140 (Score 20 × EF 7"),
        ("", "10 +20", "SC 150"),
        ("", "10 near impossible", "SC 0"),
        ("athletics=10", "athletics task=1/3", "tasks -2"),
        ("athletics=10", "athletics task=2/3", "tasks -3"),
        ("athletics=10", "athletics task=3/3", "tasks -4"),
        ("firearms=25", "firearms x2", "SC 80 (Score 20 × EF 4"),
        ("firearms=10", "firearms x5", "SC 5 (Score 10 × EF 1/2"),
        ("repair=10", "repair after=QR1", "SC 90"),
        ("repair=10", "repair against=QR2", "SC 20"),
        ("melee=10 plate helmet", "melee", "SC 40"),
        ("plate helmet", "search", "SC 24"),
        ("plate", "ST", "SC 56"),
        ("firearms=10 sniper rifle", "rifle", "SC 60"),
        ("firearms=10 shaken", "firearms", "SC 20"),
    ],
)
async def test_rolls(modern, sheet, line, expected):
    await modern.say(f"/char new Amy {sheet}", "amy")
    assert expected in await modern.say(f"/roll {line}", "amy")


async def test_other_tracks_count_half_outside_their_own_tasks(modern):
    await modern.setup("amy: /char new Amy melee=10 incantation=10", "/char Amy fatigue=3 mana=3")
    assert "exhaustion -5" in await modern.say("/roll sword", "amy")
    assert "exhaustion -6" in await modern.say("/roll incantation", "amy")


async def test_a_caster_pushes_for_a_level_of_mana(modern):
    await modern.setup("amy: /char new Amy incantation=10")
    assert "SC 90" in await modern.say("/roll incantation push", "amy")
    assert (await modern.who("Amy")).exhaustion == {"mana": 1}
