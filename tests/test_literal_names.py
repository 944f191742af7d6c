"""Names that mypy cannot check: those that the code gives as strings, and those that link the rows of data/."""

import ast
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import is_typeddict

import pytest

import bot.rules
from bot.books import EDITIONS, printed
from bot.formats.faults import Fault, Flaw, tell_fault
from bot.formats.validation import row_faults
from bot.rules.classic import actions as classic_actions
from bot.rules.combatant import Carried, Combatant
from bot.rules.modern import actions as modern_actions
from bot.rules.table import Table

BOT = Path(bot.rules.__file__).parents[1]
MODERN = printed("modern").book
CLASSIC = printed("1986").book

# For each function: the kind of name that it takes, and in which of its arguments.
TAKERS = {
    "has": ("condition", slice(0, None)),
    "mark": ("condition", slice(1, 2)),
    "unmark": ("condition", slice(1, None)),
    "stun": ("stun", slice(2, 3)),
    "daze": ("stun", slice(2, 3)),
    "option": ("option", slice(0, 1)),
    "stat": ("stat", slice(1, 2)),
    "checks.check": ("ability", slice(2, 3)),
    "checks.rate": ("ability", slice(2, 3)),
    "checks.score": ("ability", slice(2, 3)),
    "checks.level": ("ability", slice(2, 3)),
    "checks.best": ("ability", slice(2, None)),
    "tire": ("track", slice(2, 3)),
}


def known(book, kind):
    if kind == "stun":
        return {row.name for row in book.conditions.values() if row.group == "stun"}
    if kind == "stat":
        return {*book.stats, "bought DT"}  # which only /buy writes
    return set(book.names().get(kind, ()))


class Source:
    """One file, read for the names that it gives as literals."""

    def __init__(self, text):
        self.tree = ast.parse(text)
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def names(self):
        """Each as its kind, its text and its line."""
        for node in ast.walk(self.tree):
            for kind, expression in self._uses(node):
                for text in self.strings(expression):
                    if text:
                        yield kind, text, node.lineno

    def _uses(self, node):
        match node:
            case ast.Call(func=function) if taker := _taker(ast.unparse(function)):
                kind, places = taker
                return [(kind, argument) for argument in node.args[places]]
            case ast.Compare(left=left, comparators=[ast.Attribute(attr="conditions")]):
                return [("condition", left)]
            case ast.Compare(left=ast.Attribute(attr="condition"), comparators=[right]):
                return [("condition", right)]
        return []

    def strings(self, node, keys=True, seen=()):
        """What an expression can come to, or can hold. A dict gives its keys unless it is being looked up in."""
        parts = []
        match node:
            case ast.Constant(value=str()):
                return [node.value]
            case ast.IfExp():
                parts = [node.body, node.orelse]
            case ast.Tuple() | ast.List() | ast.Set():
                parts = node.elts
            case ast.Dict():
                parts = node.keys if keys else node.values
            case ast.BinOp():
                parts = [node.left, node.right]
            case ast.Starred() | ast.NamedExpr():
                parts = [node.value]
            case ast.Subscript():
                return self.strings(node.value, keys=False, seen=seen)
            case ast.Call(func=ast.Attribute(attr="get", value=table)):
                parts = [table, *node.args[1:]]
                keys = False
            case ast.Name() if node not in seen:
                parts = self._values_of(node)
                seen = (*seen, node)
        return [text for part in parts for text in self.strings(part, keys, seen)]

    def _values_of(self, name):
        """What a variable is given by the nearest loop, function or module that binds it."""
        scope = name
        while scope := self.parents.get(scope):
            loops = [scope] if isinstance(scope, ast.For) else getattr(scope, "generators", [])
            values = [loop.iter for loop in loops if _binds(loop.target, name)]
            if isinstance(scope, ast.FunctionDef):
                values = _assigned(ast.walk(scope), name)
            elif isinstance(scope, ast.Module):
                values = _assigned(scope.body, name)
            if values:
                return values
        return []


def _taker(function):
    if function.endswith("terms.has"):  # it asks about a line, and not about a combatant
        return None
    return TAKERS.get(function) or TAKERS.get(function.rpartition(".")[2])


def _binds(target, name):
    return isinstance(target, ast.Name) and target.id == name.id


def _assigned(nodes, name):
    values = []
    for node in nodes:
        match node:
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) | ast.NamedExpr(target=target):
                if _binds(target, name):
                    values.append(node.value)
    return values


def books_for(path):
    if "modern" in path.parts:
        return [MODERN]
    if "classic" in path.parts:
        return [CLASSIC]
    return [MODERN, CLASSIC]


def unknown_names(path, text):
    books = books_for(path)
    return [
        f"{path.as_posix()}:{line}: {kind} {name}"
        for kind, name, line in Source(text).names()
        if not any(name in known(book, kind) for book in books)
    ]


@pytest.fixture(scope="module")
def sources():
    return {path.relative_to(BOT): path.read_text(encoding="utf-8") for path in BOT.rglob("*.py")}


def test_every_name_in_the_code_is_in_its_book(sources):
    assert [fault for path, text in sources.items() for fault in unknown_names(path, text)] == []


def test_the_search_still_finds_the_calls(sources):
    """After a rename, TAKERS would otherwise find nothing and pass."""
    kinds = [kind for text in sources.values() for kind, _, _ in Source(text).names()]
    assert set(kinds) == {kind for kind, _ in TAKERS.values()}
    assert kinds.count("condition") > 100


@pytest.mark.parametrize(
    ("path", "text", "fault"),
    [
        ("rules/fights.py", 'who.has("stuned")', "condition stuned"),
        ("rules/fights.py", 'scene.unmark(name, "prone", "stuned")', "condition stuned"),
        ("rules/fights.py", 'state = "prone" if low else "stuned"; scene.mark(name, state)', "condition stuned"),
        ("rules/fights.py", '[name for name in ("prone", "stuned") if who.has(name)]', "condition stuned"),
        ("rules/fights.py", 'terrain.condition == "lo cover"', "condition lo cover"),
        ("rules/fights.py", 'PAIN = {7: "stuned"}; stun(scene, name, PAIN.get(qr))', "stun stuned"),
        ("rules/classic/damage.py", 'daze(scene, name, "prone")', "stun prone"),
        ("rules/classic/damage.py", 'who.has("shaken")', "condition shaken"),
        ("rules/modern/damage.py", 'scene.option("critical")', "option critical"),
    ],
)
def test_a_wrong_name_is_caught(path, text, fault):
    assert unknown_names(Path(path), text) == [f"{path}:1: {fault}"]


def shared_links(book):
    """Each as the row that holds it, the name that it gives, and the names that it may give."""
    abilities = known(book, "ability")
    yield "unarmed", book.unarmed, book.weapons
    for name in book.fleeting:
        yield "fleeting", name, book.conditions
    for name in book.optional_attributes:
        yield "optional attributes", name, book.attributes
    for row in book.aliases:
        yield row, row.name, known(book, row.kind)
    for row in book.modifiers:
        if row.when:
            yield row, row.when.split()[0], ("self", "target")
            yield row, row.condition, book.conditions
        if row.tires:
            yield row, row.tires, book.tracks
    for row in book.skills.values():
        for name in row.attributes.split():
            yield row, name, abilities
        for name in row.familiarities.split():
            yield row, name, book.stats
    for row in book.templates.values():
        for name in row.sheet:
            yield row, name, abilities
    for row in book.weapons.values():
        yield row, row.ability, book.skills
    for row in book.actions.values():
        for name in row.postures.split():
            yield row, name, ("standing", *book.conditions)


def classic_links(book):
    # Both editions read terrain.csv, but standing in terrain counts as a condition only in 1986.
    for row in book.terrain.values():
        if row.condition:
            yield row, row.condition, book.conditions
    for row in book.weapons.values():
        if row.selects:
            yield row, row.selects, book.weapons
    for row in book.adjectives:
        for use in row.uses.split():
            yield row, use, {weapon.use for weapon in book.weapons.values()}
    for row in book.sources.values():
        yield row, row.hazard, book.hazards
    for row in book.treatment.values():
        yield row, row.name, book.severities
    for row in book.vehicles.values():
        if not row.dt.isdigit():
            yield row, row.dt, book.damage_tracks
    for row in book.finding_cover:
        for place in (row.qr1, row.qr2, row.qr3, row.qr4):
            if place.startswith("in "):
                yield row, place.removeprefix("in "), book.conditions


def test_every_link_in_the_data_leads_somewhere():
    links = [*shared_links(MODERN), *shared_links(CLASSIC), *classic_links(CLASSIC)]
    assert [(row, name) for row, name, allowed in links if name not in allowed] == []


def test_actions_are_declared_for_the_rows_that_need_a_rule():
    defences = {"parry", "dodge", "take"}
    doors = {"push door", "pull door", "close door", "force door"}  # which only cost their time
    assert modern_actions.RULES.keys() == MODERN.actions.keys() - defences
    assert classic_actions.RULES.keys() == CLASSIC.actions.keys() - defences - doors


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_books_gear_would_pass_as_house_gear(edition):
    book = printed(edition).book
    rows = (*book.weapons.values(), *book.armor.values())
    assert [fault for row in rows for fault in row_faults(book, row)] == []


@pytest.mark.parametrize("kind", Flaw)
def test_every_flaw_has_words(kind):
    assert "Amy" in tell_fault(Fault(kind, "x", sheet="Amy"))


# What identifies a value, and so is changed only by making another.
FIXED = {Combatant: {"name"}, Carried: {"name"}, Table: {"edition"}}


def typed_fields():
    """Each TypedDict called ...Fields, with the struct that it is named after."""
    for found in walk_packages(bot.rules.__path__, prefix="bot.rules."):
        names = vars(import_module(found.name))
        for name, fields in names.items():
            if name.endswith("Fields") and is_typeddict(fields) and fields.__module__ == found.name:
                yield fields, names[name.removesuffix("Fields")]


def test_typed_fields_are_exactly_the_changeable_ones():
    pairs = list(typed_fields())
    assert {struct for _, struct in pairs} >= FIXED.keys()
    for fields, struct in pairs:
        assert set(fields.__annotations__) == set(struct.__struct_fields__) - FIXED.get(struct, set()), fields
