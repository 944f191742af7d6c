import re

import pytest

from bot.commands.rolls import fight_odds


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(fight_odds, "PATIENCE", 600)


@pytest.fixture
async def duel(modern):
    """Any hit is fatal, and each hits 99 times in 100."""
    await modern.setup("amy: /char new Amy firearms=30 ray=DC999B", "/npc Thug firearms=30 ray=DC999B")
    return modern


def figures(said):
    """The party's chance, its margin, and the number of fights."""
    wins, margin = re.search(r"(\d+)%\D+(\d+)", said.text).groups()
    return int(wins), int(margin), int(re.search(r"From (\d+)", said.text)[1])


async def test_surprise_decides_a_duel_and_is_named(duel):
    ahead = await duel.say("/odds fight surprised=npcs Amy=+9")
    behind = await duel.say("/odds fight surprised=party Thug=+9")
    assert figures(ahead)[0] > 85
    assert figures(behind)[0] < 15
    assert "the party surprised" in behind


async def test_it_stops_at_five_points_and_repeats_itself(duel):
    said = await duel.say("/odds fight surprised=npcs Amy=+9")
    _, margin, fights = figures(said)
    assert margin == 5
    assert fights < 200
    assert (await duel.say("/odds fight surprised=npcs Amy=+9")).text == said.text


@pytest.mark.parametrize("running", [False, True])
async def test_bystanders_and_prisoners_are_not_counted(duel, running):
    await duel.setup("/npc Barman side=neutral", "/npc Lookout", "/fight start", "/mark Lookout surrendered")
    await duel.setup("/char Thug firearms=1", "/next Barman", *([] if running else ["/fight end"]))
    said = await duel.say("/odds fight")
    assert "Counted: Amy against Thug\n" in said
    assert "Left out: Barman (neutral), Lookout (surrendered)" in said
    assert "undecided" not in said


async def test_terms_start_a_running_fight_afresh(duel):
    await duel.setup("/npc Boss", "/fight start")
    said = await duel.say("/odds fight Amy Thug surprised=npcs Amy=+9")
    assert "Left out: Boss" in said
    await duel.refused("/odds fight surprised=law")


async def test_with_no_time_it_says_so(duel, monkeypatch):
    monkeypatch.setattr(fight_odds, "PATIENCE", 0)
    assert (await duel.attempt("/odds fight")).failed
