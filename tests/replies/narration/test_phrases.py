"""The notes that the code makes, against the phrases that word them."""

import ast
from string import Formatter

import pytest

from bot.replies.narration.phrases import PHRASES, UNSEEN
from bot.rules.events import Fact, Obstacle
from bot.rules.obstacles import BadlyPlaced
from tests.test_literal_names import BOT, Source

MAKERS = ("scene.note", "scene.breach", "Note", "LostTurn", "DefenceAsked", "NoHit", "Impossible")
# The keys that reach a call from another function, by the call's file.
PASSED_IN = {
    "commands/table/undo.py": ["undid", "redid"],
    "commands/rolls/plain_dice.py": ["multiplies", "repeats", "counts", "rerolls once"],
}


def calls():
    """Each call that makes a note, as its place, the keys that it can give, and the names of its fields."""
    for path in BOT.rglob("*.py"):
        name = path.relative_to(BOT).as_posix()
        source = Source(path.read_text(encoding="utf-8"))
        for node in ast.walk(source.tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("call.") in MAKERS:
                keys = [key for key in source.strings(node.args[0]) if key] or PASSED_IN.get(name)
                fields = {keyword.arg for keyword in node.keywords} - {"who", "other"}
                if keys or fields - {None}:  # or else it is given an obstacle, or hands a note on
                    yield f"{name}:{node.lineno}", keys or [], fields


@pytest.fixture(scope="module")
def made():
    return list(calls())


def test_the_keys_in_use_are_those_that_have_a_phrase(made):
    in_use = {key for _, keys, _ in made for key in keys} | {"remark"}  # which a program's own commands use
    assert in_use == {key for key in PHRASES if isinstance(key, str)}


def test_each_call_gives_exactly_the_fields_of_its_phrase(made):
    """A call that chooses between keys gives the fields of them all."""
    wrong = [
        place for place, keys, fields in made if fields != {name for key in keys for name in fields_of(PHRASES[key])}
    ]
    assert wrong == []


def test_a_phrase_that_stands_in_for_another_needs_no_more_fields():
    for key, phrase in UNSEEN.items():
        assert fields_of(phrase) <= fields_of(PHRASES[key])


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
