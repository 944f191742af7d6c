import io

import pytest
from PIL import Image


async def test_a_check_in_words_and_as_a_chart(party):
    before = await party.state()
    said = await party.say("/odds pistol +2", "amy")
    assert said.private
    assert said.first == "Amy · Pistol (9mm) · 99% to succeed"
    assert "QR1 brilliant (10%) · QR2 good (15%) · QR3 solid (26%) · QR4 scraping (48%) · QR7 failure (1%)" in said
    assert Image.open(io.BytesIO(said.files["odds.png"])).width == 720
    assert "QR3 solid (26%)" in said.reply.files[0].alt
    assert await party.state() == before


async def test_a_hit(empty):
    # QR1 to QR4 come 10, 10, 30 and 50% of the time, and deal 4, 3, 2 and 1.
    said = await empty.say("/odds DC8 left arm", "eve")
    assert "Light (50%) · Medium (30%) · Heavy (10%) · Incapacitated (10%)" in said


async def test_an_opposed_roll(empty):
    # SC 100 against SC 0: only a 100 fails, and then ties 90 times in 100.
    assert "99.1% to win" in await empty.say("/odds 100% vs 0%", "eve")


async def test_the_better_of_two(classic):
    await classic.setup("amy: /char new Amy hero=1")
    assert "75% to succeed" in await classic.say("/odds 10 hero", "amy")


async def test_a_player_sees_only_their_own_roll_against_an_npc(party):
    for line in ("/odds attack Thug1", "/odds stealth vs Thug1 PC"):
        said = await party.say(line, "amy")
        assert "only the GM sees" in said
        assert "Wound" not in said
        assert "Win" not in said
    await party.refused("/odds Thug1 DC8", "amy")
    await party.refused("/odds attack Amy as=Thug1", "amy")
    assert "death" in await party.say("/odds attack Thug1 as=Amy")


@pytest.mark.parametrize("line", ["1000d1000", "100d100kh50", "d1000*d1000", "d6/(d2-1)", "pistol roll=5"])
async def test_what_cannot_be_counted_is_refused(empty, line):
    assert (await empty.refused(f"/odds {line}")).private


async def test_a_1986_grenade_at_three_is_within_the_budget(classic):
    await classic.setup("/npc Gunner frag", "/npc 3 Rat")
    assert "Rat 3 · wound" in await classic.say("/odds attack frag Rat1=0 Rat2=2 Rat3=4 as=Gunner")
