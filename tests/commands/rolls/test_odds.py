import io
import re

import pytest
from PIL import Image


def chances(text, outcome):
    """The percentage that follows each outcome that fits the pattern."""
    return {name: int(percent) for name, percent in re.findall(rf"({outcome})[^\d\n]*(\d+)%", text)}


async def test_a_check_in_words_and_as_a_chart(party):
    before = await party.state()
    said = await party.say("/odds pistol +2", "amy")
    assert said.private
    assert re.search(r"Amy.*Pistol.*\b99%", said.first)
    expected = {"QR1": 10, "QR2": 15, "QR3": 26, "QR4": 48, "QR7": 1}
    assert chances(said.text, r"QR\d+") == expected
    assert Image.open(io.BytesIO(said.files["odds.png"])).width == 720
    assert chances(said.reply.files[0].alt, r"QR\d+") == expected
    assert await party.state() == before


async def test_a_hit(empty):
    # QR1 to QR4 come 10, 10, 30 and 50% of the time, and deal 4, 3, 2 and 1.
    said = await empty.say("/odds DC8 left arm", "eve")
    expected = {"Light": 50, "Medium": 30, "Heavy": 10, "Incapacitated": 10}
    assert chances(said.text, "|".join(expected)) == expected


async def test_an_opposed_roll(empty):
    # SC 100 against SC 0: only a 100 fails, and then ties 90 times in 100.
    assert "99.1%" in (await empty.say("/odds 100% vs 0%", "eve")).first


async def test_the_better_of_two(classic):
    await classic.setup("amy: /char new Amy hero=1")
    assert "75%" in (await classic.say("/odds 10 hero", "amy")).first


async def test_a_player_sees_only_their_own_roll_against_an_npc(party):
    async def pages(user):
        lines = ("/odds attack Thug1 as=Amy", "/odds Amy stealth vs Thug1 PC")
        return [(await party.say(line, user)).text for line in lines]

    players, gms = await pages("amy"), await pages("gm")
    await party.say("/char Thug1 PC16 plate")
    assert await pages("amy") == players
    assert set(await pages("gm")).isdisjoint(gms)
    await party.refused("/odds Thug1 DC8", "amy")
    await party.refused("/odds attack Amy as=Thug1", "amy")


@pytest.mark.parametrize("line", ["1000d1000", "100d100kh50", "d1000*d1000", "d6/(d2-1)", "pistol roll=5"])
async def test_what_cannot_be_counted_is_refused(empty, line):
    assert (await empty.refused(f"/odds {line}")).private


async def test_a_1986_grenade_at_three_is_within_the_budget(classic):
    await classic.setup("/npc Gunner frag", "/npc 3 Rat")
    said = await classic.say("/odds attack frag Rat1=0 Rat2=2 Rat3=4 as=Gunner")
    assert re.search(r"Rat 3.*\d%", said.text)
