import re
from pathlib import Path

import pytest

from bot.console.terminal import Console
from tools import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run python -m tools.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link.partition("#")[0]).exists()] == []


async def test_the_readmes_exchange_is_real(empty):
    empty.game.host = "gm"
    console = Console(empty.game)
    await console.say("amy: /char new Amy WP11 firearms=17 pistol kevlar")
    for exchange in (
        (ROOT / "README.md").read_text(encoding="utf-8").split("```\n>")[1].partition("```")[0].strip().split("\n\n")
    ):
        typed, _, shown = exchange.partition("\n")
        assert (await console.say(typed.lstrip("> "))).startswith(shown + "\n[")


@pytest.mark.parametrize(("page", "edition"), [("rules-modern.md", "modern"), ("rules-1986.md", "1986")])
async def test_every_term_on_a_rules_page_is_known(modern, page, edition):
    await modern.setup(f"/table edition {edition}", "/char new Amy", "/npc Thug", "/npc 2 Thug", "/npc Guard")
    for line in re.findall(r"`(/[^`]+)`", (ROOT / "docs" / page).read_text(encoding="utf-8")):
        assert not re.search("don't know|is not a command|is part of the", (await modern.attempt(line)).text), line
