"""Exact odds, by running the real rules once for each way that the dice can be read."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot import pacing
from bot.rules.dice import Die
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table

T = TypeVar("T")
Spread = list[tuple[T, Fraction]]

MAX_RUNS = 15_000


class Search:
    """What the runs of one question share."""

    def __init__(self) -> None:
        self.runs = 0
        self.readings: dict[tuple[object, int], Spread[Any]] = {}
        self.steps: dict[tuple[object, bytes, bytes], list[tuple[bytes, Table, Fraction]]] = {}


class _Branching:
    """Dice that walk a tree of readings: each run replays the path so far, and then takes the first branches."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []
        self.path: list[tuple[Spread[Any], int, Fraction]] = []  # the branches, the one taken, the chance to here
        self.depth = 0

    def roll(self, name: str, sides: int, read: Callable[[int], T]) -> T:
        def branches() -> Spread[T]:
            if (read, sides) not in self.search.readings:
                faces = Counter(map(read, range(1, sides + 1)))
                self.search.readings[read, sides] = [(seen, Fraction(count, sides)) for seen, count in faces.items()]
            return self.search.readings[read, sides]

        return self.choose(branches)

    def choose(self, branches: Callable[[], Spread[T]]) -> T:
        if self.depth == len(self.path):
            self._take(branches(), taken=0)
        options, taken, _ = self.path[self.depth]
        self.depth += 1
        chosen: T = options[taken][0]
        return chosen

    def _take(self, options: Spread[Any], taken: int) -> None:
        self.path.append((options, taken, self.chance * options[taken][1]))

    @property
    def chance(self) -> Fraction:
        return self.path[-1][2] if self.path else Fraction(1)

    def advance(self) -> bool:
        self.depth = 0
        while self.path:
            options, taken, _ = self.path.pop()
            if taken + 1 < len(options):
                self._take(options, taken + 1)
                return True
        return False


def _key(table: Table) -> bytes:
    """Tables are the same for the odds if they differ only in where the wounds are and when they will heal."""
    people = table.combatants.values()
    return msgspec.msgpack.encode([replace(who, injuries={}, schedule=()) for who in people])


class _MergingScene(Scene[Any]):
    dice: _Branching

    def each(self, step: Callable[[AnyScene, T], None], items: Iterable[T]) -> None:
        self.table = self.dice.choose(lambda: self._spread(step, list(items)))

    def draw(self, roll: Callable[[AnyScene], T], effect: Callable[[T], Hashable] = lambda value: value) -> T:
        def branches() -> Spread[tuple[Table, T]]:
            examples: dict[Hashable, tuple[Table, T]] = {}
            chances: dict[Hashable, Fraction] = {}
            for scene, value, chance in _runs(self.dice.search, self, self.table, roll):
                change = None if scene.table is self.table else _key(scene.table)  # a key is slow to make
                key = (change, effect(value))
                if key in examples:
                    chances[key] += chance
                else:
                    examples[key] = (scene.table, value)
                    chances[key] = chance
            return [(example, chances[key]) for key, example in examples.items()]

        self.table, value = self.dice.choose(branches)
        return value

    def _spread(self, step: Callable[[AnyScene, T], None], items: Sequence[T]) -> Spread[Table]:
        states = [(_key(self.table), self.table, Fraction(1))]
        for item in items:
            states = _merged(
                (key, table, chance * further)
                for start, before, chance in states
                for key, table, further in self._after(step, item, start, before)
            )
        return [(table, chance) for _, table, chance in states]

    def _after(
        self, step: Callable[[AnyScene, T], None], item: T, key: bytes, table: Table
    ) -> list[tuple[bytes, Table, Fraction]]:
        search = self.dice.search
        memo = (step, msgspec.msgpack.encode(item), key)
        if memo not in search.steps:
            runs = _runs(search, self, table, lambda scene: step(scene, item))
            search.steps[memo] = _merged((_key(scene.table), scene.table, chance) for scene, _, chance in runs)
        return search.steps[memo]


def _merged(states: Iterable[tuple[bytes, Table, Fraction]]) -> list[tuple[bytes, Table, Fraction]]:
    found: dict[bytes, tuple[bytes, Table, Fraction]] = {}
    for key, table, chance in states:
        if key in found:
            _, _, earlier = found[key]
            chance += earlier
        found[key] = (key, table, chance)
    return list(found.values())


def _runs(
    search: Search, like: AnyScene, table: Table, play: Callable[[AnyScene], T]
) -> Iterator[tuple[AnyScene, T, Fraction]]:
    dice = _Branching(search)
    while True:
        pacing.give_way()
        search.runs += 1
        if search.runs > MAX_RUNS:
            raise Impossible("odds too hard", most=MAX_RUNS)
        scene = _MergingScene(table, like.edition, dice)
        result = play(scene)
        yield scene, result, dice.chance
        if not dice.advance():
            return


def odds(scene: AnyScene, play: Callable[[AnyScene], T], search: Search | None = None) -> dict[T, Fraction]:
    """The chance of each value that `play` returns, from the scene's table. Parts of one question share a search."""
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for _, result, chance in _runs(search or Search(), scene, scene.table, play):
        chances[result] += chance
    return dict(chances)
