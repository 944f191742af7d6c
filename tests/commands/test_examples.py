"""Every example in a declaration works as it is written."""

import pytest

from bot.engine.registry import COMMANDS
from tests.world import cast

FIGHT = ["/fight start Amy Bob Thug1 Thug2", "/next Amy"]
MAP = ["/map new 12x10", "/map place Amy C6 Thug1 C5 Thug2 C3"]
# What must come first, by the start of the example.
NEEDS = {
    "/fight start": [],
    "/fight load": ["/fight save Ford"],
    "/library remove": ["/fight save Ford"],
    "/char load": ["/char save Amy"],
    '/char give "rope"': ['/char Bob +"rope"'],
    "/act queue": ["/fight start Amy Bob Thug1 Thug2", "/next Bob"],
    '/mark Amy "dazzled"': FIGHT,
    "/char buy": ["/char Amy money=100"],
    "/clock Ritual": ["/clock Ritual 4"],
    "/chase Amy": [],
    "/chase": ["/chase Amy after Thug1"],
    "/fight": FIGHT,
    "/next": FIGHT,
    "/act move D3": MAP,
    "/act pick up": [*FIGHT, "/act discard"],
    "/act turn": MAP,
    "/act": FIGHT,
    "/attack C4": MAP,
    "/map": MAP,
    "/undo redo": ["/wound Amy +1", "/undo"],
    "/roll again": ["/roll 10"],
    "/fix armor": ["/hit DC8 armor=kevlar"],
    "/fix": ["/roll 10 roll=40"],
    "/time continue": ["/wound Amy =5", "/time 2 hours"],
    "/table yes": ["/table reset"],
    "/turn auto Amy": FIGHT,
    "/turn auto": [*FIGHT, "/next Thug1"],
    "/turn": FIGHT,
    "/table allow": ["bob: /attack Amy shotgun", "bob: /table ask"],
    "/log remove": [f"/log note {number}" for number in range(4)],
    "/log reveal": ["/roll d6 secret"] * 4,
}
# These need a file, an empty table or another channel, and have tests of their own.
ELSEWHERE = ("/import", "/table edition", "/table separate", "/table join", "/table ask", "/fight practice")

EXAMPLES = [
    (edition, example)
    for edition in ("modern", "1986")
    for command in COMMANDS.values()
    for example in command.examples_for(edition)
    if not example.startswith(ELSEWHERE)
]


@pytest.mark.parametrize(("edition", "example"), EXAMPLES)
async def test_example(empty, edition, example):
    await empty.setup(*cast(edition), "/char Amy player=me")
    for line in next((lines for start, lines in NEEDS.items() if example.startswith(start)), []):
        user, _, text = line.rpartition(": /")
        await empty.attempt(text, user or "gm")
    assert (await empty.say(example)).text
