"""Every page, and whatever its controls lead to, within Discord's limits."""

import pytest
from discord import ui

from bot.controls import LONGEST_LINE, picked
from bot.discord_app import markdown, pages
from bot.replies.blocks import Prose, Row
from bot.replies.reply import page

STARTS = ("/help", "/char", "/table", "/library")
PARTS = ("/help", "/char view", "/table view", "/table maps", "/table rest", "/library view")


def texts(view):
    return [item.content for item in view.walk_children() if isinstance(item, ui.TextDisplay)]


def long_name(number):
    return f"{'*W_' * 12}{number}"


async def crowd(table, edition):
    """A full table, a sheet with long lists, and more in the library than a menu holds."""
    await table.setup(
        f"/table edition {edition}", f'/char new "{long_name(0)}" like={"spy" if edition == "modern" else "medic"}'
    )
    await table.say(f'/npc 199 "{"_M*" * 11}"')
    for weapon in ("pistol", "shotgun", "spear", "crossbow", "revolver", "quarterstaff", "dagger"):
        await table.say(f"/char +{weapon}")
    for number in range(30):
        await table.say(f'/char "{long_name(number)}q"=12 +"{long_name(number) * 2}"')
        await table.say(f"/roll save r{'o' * 35}{'abcdefghij'[number % 10]}{'klm'[number // 10]} WP")
    await table.say("/char save")


async def every_page(table, user):
    waiting, seen = list(STARTS), set(STARTS)
    while waiting:
        reply = (await table.attempt(line := waiting.pop(), user)).reply
        assert reply.page or line in STARTS, line
        yield line, reply
        picks = (picked(menu.line, [option.value]) for menu in reply.menus for option in menu.options)
        onward = {line for line in (*(button.line for button in reply.buttons), *picks) if line.startswith(PARTS)}
        waiting += sorted(onward - seen)
        seen |= onward


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_every_page_fits_and_keeps_its_controls(modern, edition):
    await crowd(modern, edition)
    visited = 0
    async for line, reply in every_page(modern, "gm"):
        view, _ = pages.layout(reply, "…")
        items = list(view.walk_children())
        assert len(items) <= 40, line
        assert sum(map(markdown.length, texts(view))) <= 4000, line
        assert sum(isinstance(item, ui.Button) for item in items) == len(reply.buttons), line
        assert sum(isinstance(item, ui.Select) for item in items) == len(reply.menus), line
        assert sum(button.primary for button in reply.buttons) <= 1, line
        assert all(len(button.line) <= LONGEST_LINE for button in reply.buttons), line
        assert all(0 < len(menu.options) <= 25 for menu in reply.menus), line
        assert line in STARTS or reply.envelope.in_place, line
        visited += 1
    assert visited > 80


def test_users_text_stays_text():
    view, _ = pages.layout(page([Prose("# **big** <@1> [a](b)")]), "…")
    assert texts(view) == [r"\# \*\*big\*\* \<@1\> \[a\](b)"]


def test_a_text_that_is_too_long_comes_whole_as_a_file():
    view, (file,) = pages.layout(page([Row(f"{number} " + "x" * 100) for number in range(60)]), "More")
    assert (len(list(view.walk_children())) <= 40, texts(view)[-1].endswith("More")) == (True, True)
    assert len(file.content.splitlines()) == 60
