"""An NPC with distinctive numbers: none of them reaches a player."""

import re

import pytest

SHEETS = {
    "modern": "WP737 PC737 CO737 firearms=737 melee=737 initiative=737 scale=3",
    "1986": "WP737 PC737 AG737 handguns=737 melee=737 initiative=737 PR=737 fatigue=737",
}
GM_LINES = [
    "/roll Ogre PC",
    "/roll Ghost PC # boo",
    "/hit Ogre DC900I QR4 chest",
    "/hit Ghost DC8",
    "/attack Amy as=Ogre",
    "/attack Amy as=Ghost",
    "/char Ogre ammo=737",
    "/mark Ogre fatigue +1",
    "/mark Ghost prone for 2 rounds",
    "/fight start",
    "/next Ghost",
    "/act aim Amy",
    "/next",
    "/undo",
    "/wound Ghost +1",
    "/fix +1",
    "/undo",
]
PLAYER_LINES = [
    "/roll stealth vs Ogre PC",
    "/attack Ogre",
    "/attack Ogre fist parry",
    "/char Ogre",
    "/char Ogre WP3",
    "/roll Ogre PC",
    "/attack Ghos",
    "/attack Gost",
    "/party",
    "/party secret",
    "/fight",
    "/fight secret",
    "/table",
    "/export",
    "/log",
    "/log file",
    *(f"/log {number}" for number in range(1, 30)),
    *(f"/roll again {number}" for number in range(1, 15)),
]


def everything(said):
    return " ".join(
        [said.full, *said.buttons.values(), *(content.decode(errors="ignore") for content in said.files.values())]
    )


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_players_get_no_numbers_and_no_hidden_name(modern, edition):
    table, seen = modern, []
    await table.setup(f"/table edition {edition}", "amy: /char new Amy pistol")
    for line in (f"/npc Ogre {SHEETS[edition]} pistol armor=737", "/npc Ghost pistol hidden", *GM_LINES):
        said = await table.say(line)
        seen += [] if said.private else [said.text, *said.buttons.values()]
    seen += [everything(await table.attempt(line, "amy")) for line in PLAYER_LINES]
    assert not [text for text in seen if re.search(r"\b73[67]|Ghost|boo", text)]
    assert "737" in await table.say("/char Ogre")


async def test_an_open_npc_shows_everything_and_a_revealed_one_appears(party):
    await party.setup("/npc Dummy WP13 open", "/npc Ghost hidden")
    assert "13" in await party.say("/char Dummy", "amy")
    assert "91" in await party.say("/roll Dummy WP")
    assert not (await party.say("/char Ghost reveal")).private
    assert "Ghost" in await party.say("/party", "amy")


async def test_a_tie_does_not_show_how_a_players_score_compares_with_an_npcs(party):
    texts, details = [], []
    for score, higher, lower in ((12, "Amy", "Thug 1"), (20, "Thug 1", "Amy")):
        await party.say(f"/char Thug1 firearms={score}")
        said = await party.say("/roll firearms vs Thug1", "amy", dice=[1, 1])
        assert said.noted("higher score", who=higher, other=lower)
        texts.append(said.text)
        details.append((await party.tap("Details", "gm")).text)
    assert texts[0] == texts[1]
    assert details[0].count("Amy") > details[1].count("Amy")  # the GM is told whose is higher
