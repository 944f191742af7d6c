import re

import pytest

from bot.books import printed
from bot.replies.pages.book_tables import TOPICS


def holds(text, figures):
    """Whether the text has each of these as a whole, so that 2 is not found in 12 or in 2.5."""
    return all(re.search(rf"(?<![\w.]){re.escape(figure)}(?!\w|\.\d)", text) for figure in figures)


@pytest.mark.parametrize(
    ("edition", "line", "figures"),
    [
        ("modern", "shotgun", ["DC 10", "Impact", "Firearms", "10 m", "40 m"]),
        ("modern", "kevlar", ["Impact", "3A"]),
        ("modern", "shaken", ["-2"]),
        ("1986", "shotgun", ["2×6", "Impact"]),
        ("1986", "heavy reliable submachinegun", ["99*"]),
        ("modern", "grenade", ["2 hexes"]),
        ("1986", "frag grenade", ["1 DC", "2 m"]),
        ("1986", "he grenade", ["1 DC", "1 m"]),
        ("1986", "smoke grenade", ["3 m"]),
        ("1986", "dodge", ["2", "turn"]),
    ],
)
async def test_entries(modern, edition, line, figures):
    await modern.say(f"/table edition {edition}")
    assert holds((await modern.say(f"/lookup {line}", "eve")).text, figures)


@pytest.mark.parametrize(
    ("edition", "line", "row"),
    [
        ("modern", "damage table", ["8", "4", "3", "2", "1"]),
        ("1986", "damage", ["8", "4", "4", "3", "2"]),
        ("1986", "wound levels", ["3", "Heavy", "30 days"]),
    ],
)
async def test_tables(modern, edition, line, row):
    await modern.say(f"/table edition {edition}")
    said = await modern.say(f"/lookup {line}", "eve")
    assert row in [re.findall(r"Heavy|\d+(?: days)?", text) for text in said.text.splitlines()]


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_every_name_in_the_book_can_be_typed_and_has_an_entry(modern, edition):
    await modern.say(f"/table edition {edition}")
    names = printed(edition).book.names()
    for name in (name for kind in names.keys() - {"group", "track"} for name in names[kind]):
        assert "\n" in await modern.say(f"/lookup {name}"), name
    assert sum([not (await modern.attempt(f"/lookup {topic}")).failed for topic in TOPICS]) >= 14
