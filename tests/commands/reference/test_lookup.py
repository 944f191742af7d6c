import pytest

from bot.books import printed
from bot.replies.tables import TOPICS


@pytest.mark.parametrize(
    ("edition", "line", "expected"),
    [
        ("modern", "shotgun", "DC 10 Impact · Firearms · short 10 m, long 40 m"),
        ("modern", "kevlar", "Impact 3A"),
        ("modern", "shaken", "EF -2"),
        ("modern", "damage table", "`   8|   4|   3|   2|   1`"),
        ("1986", "damage", "`   8|   4|   4|   3|   2`"),
        ("1986", "shotgun", "DC 2×6 Impact"),
        ("1986", "heavy reliable submachinegun", "jam 99*"),
        ("modern", "grenade", "within 2 hexes"),
        ("1986", "frag grenade", "loses 1 DC for each 2 m"),
        ("1986", "he grenade", "loses 1 DC for each 1 m"),
        ("1986", "smoke grenade", "cloud reaches 3 m"),
        ("1986", "dodge", "2 in a pulse"),
        ("1986", "wound levels", "3 · Heavy · a roll every 30 days"),
    ],
)
async def test_entries(modern, edition, line, expected):
    await modern.say(f"/table edition {edition}")
    assert expected in await modern.say(f"/lookup {line}", "eve")


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_every_name_in_the_book_can_be_typed_and_has_an_entry(modern, edition):
    await modern.say(f"/table edition {edition}")
    names = printed(edition).book.names()
    for name in (name for kind in names.keys() - {"group", "track"} for name in names[kind]):
        assert "\n" in await modern.say(f"/lookup {name}"), name
    assert sum([not (await modern.attempt(f"/lookup {topic}")).failed for topic in TOPICS]) >= 14
