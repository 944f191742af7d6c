import ast
from pathlib import Path
from string import Formatter

import pytest

from bot.replies.narration.phrases import PHRASES
from bot.rules.events import Fact, Obstacle
from bot.rules.obstacles import BadlyPlaced

SOURCE = [
    ast.parse(path.read_text(encoding="utf-8"))
    for path in (Path(__file__).parents[3] / "bot").rglob("*.py")
    if "phrases" not in str(path)
]


def choices(node):
    """The strings that an expression such as `"a" if b else {1: "c"}.get(d, "e")` can come to."""
    match node:
        case ast.Constant(value=str()):
            return [node.value]
        case ast.IfExp():
            return choices(node.body) + choices(node.orelse)
        case ast.Subscript(value=ast.Dict() as table) | ast.Call(func=ast.Attribute(value=ast.Dict() as table)):
            return [text for value in (*table.values, *getattr(node, "args", [])[1:]) for text in choices(value)]
    return []


def test_every_note_has_a_phrase():
    calls = (node for tree in SOURCE for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args)
    makers = ("note", "breach", "Note", "LostTurn", "DefenceAsked", "NoHit", "Impossible")
    used = {
        key
        for call in calls
        if getattr(call.func, "attr", getattr(call.func, "id", "")) in makers
        for key in choices(call.args[0])
    }
    assert len(used) > 150
    assert used - PHRASES.keys() == set()


def fields_of(phrase):
    """The names in its braces, apart from the people, whom every note has."""
    names = set()
    for _, name, way, _ in Formatter().parse(phrase):
        if name:
            names |= {name, *fields_of(way)}
    return names - {"who", "other", "player"}


def facts(kind=Fact):
    for below in kind.__subclasses__():
        yield below
        yield from facts(below)


@pytest.mark.parametrize("kind", [kind for kind in facts() if kind not in (Obstacle, BadlyPlaced)])
def test_every_fact_has_a_phrase_that_its_fields_fill(kind):
    assert fields_of(PHRASES[kind]) <= set(kind.__struct_fields__)
