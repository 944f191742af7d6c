import pytest

from bot.console.terminal import Console
from bot.engine.autocomplete import suggest
from bot.engine.registry import slash_commands


async def offered(table, line, user="amy"):
    return await suggest(table.game, table.request(line, user))


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_a_new_user_reaches_a_hit_by_first_letters(modern, edition):
    await modern.say(f"/table edition {edition}")
    line = ""
    for term in ("DC8", "QR3", "chest", "armor=kevlar"):
        choices = await offered(modern, f"/hit {line} {term[0].lower()}".replace("  ", " "), "new")
        line = f"{line} {term}".strip()
        assert line in choices


async def test_the_callers_own_weapons_and_skills_come_first(party):
    assert (await offered(party, "/roll s", "bob"))[0] == "Sword"
    assert (await offered(party, "/roll "))[:2] == ["pistol", "Firearms"]


async def test_an_empty_box_offers_the_callers_recent_lines(party):
    await party.setup("amy: /roll stealth hard", "bob: /roll 3d6", "amy: /roll WP -1")
    choices = await offered(party, "/roll ")
    assert choices[:2] == ["WP -1", "stealth hard"]
    assert "3d6" not in choices[:3]


@pytest.mark.parametrize(
    "line", ["/roll pistol", "/roll WP", "/attack Thug 1", "/roll 1", "/char Amy", "/roll stealth # s"]
)
async def test_the_first_keeps_a_complete_line_as_it_is(party, line):
    assert (await offered(party, line))[0] == line.partition(" ")[2]


async def test_a_bare_command_keeps_its_meaning(party):
    first = (await offered(party, "/party ", "gm"))[0]
    assert (await party.say(f"/party {first}")).text == (await party.say("/party")).text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/roll sleight o", "Sleight of Hand"),
        ("/attack Thug1 ra", "Thug1 range=25"),
        ("/hit Am", "Amy DC8"),
        ("/hit DC8 armor=ma", "DC8 armor=Mail"),
        ("/char Amy +kn", "Amy +knife"),
        ("/table e", "edition modern"),
        ("/table option d", "option deadly-headshots on"),
        ("/act re", "reload"),
        ("/help at", "attack"),
        ("/fix ha", "hard"),
    ],
)
async def test_completions(party, line, expected):
    await party.setup("/table gm @amy", "amy: /roll 10")
    assert expected in await offered(party, line)


async def test_every_suggestion_works_and_reveals_nothing_hidden(party):
    await party.setup("/npc Ghost hidden", "amy: /roll 10")
    before = await party.state()
    lines = [f"/{command.name} {start}" for command in slash_commands() for start in ("", "g", "Thug1 ")]
    choices = {line: await offered(party, line) for line in lines}
    assert await party.state() == before
    assert "Ghost" in await offered(party, "/char g", "gm")
    for line, texts in choices.items():
        assert len(texts) <= 25
        assert not [text for text in texts if "Ghost" in text or len(text) > 100]
        for text in texts[:4] if not line.startswith(("/undo", "/fix")) else ():
            said = await party.attempt(f"{line.split()[0]} {text}", "amy")
            assert not said.failed or "Ask the GM" in said.buttons, (line, text)
            if await party.state() != before:
                await party.say("/undo")


async def test_the_console_completes_from_the_same_source(party):
    console = Console(party.game)
    assert await console.complete("/ro") == ["/roll "]
    assert "amy: /roll Stealth" in await console.complete("amy: /roll ste")
