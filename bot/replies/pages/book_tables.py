"""The book's tables, worked out by the rules themselves so that they cannot drift."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from bot.markup import code
from bot.replies.pages.lookup import modifier
from bot.replies.words import QR_WORDS, span
from bot.rules.dice import LOCATIONS
from bot.rules.events import NO_EFFECT
from bot.rules.scene import AnyScene
from bot.rules.values import QRS

_LISTS = {
    "weapons": "weapon",
    "armor": "armor",
    "gear": "gear",
    "skills": "ability",
    "conditions": "condition",
    "actions": "action",
    "special attacks": "special",
    "hazards": "hazard",
    "templates": "template",
    "vehicles": "vehicle",
    "modifications": "adjective",
    "terrain": "terrain",
    "options": "option",
    "glossary": "term",
}


def _grid(rows: Iterable[Sequence[object]]) -> list[str]:
    return [code("|".join(f"{cell!s:>4}" for cell in row)) for row in rows]


def _damage(scene: AnyScene) -> list[str]:
    def cell(dc: int, qr: int) -> object:
        result = scene.rules.damage_result(scene.book, dc, qr)
        if result == NO_EFFECT:
            return "-"
        return result or "S"

    rows = [[dc, *(cell(dc, qr) for qr in QRS[:4])] for dc in range(21)]
    key = "Wounds by net DC, before absorb. S is only a pain roll."
    return [key, *_grid([["DC", "QR1", "QR2", "QR3", "QR4"], *rows])]


def _quality(scene: AnyScene) -> list[str]:
    limits = zip(QRS, ("SC ÷ 10", f"SC ÷ {scene.book.good_divisor}", "SC ÷ 2", "SC"), strict=False)
    lines = [f"QR{qr} {QR_WORDS[qr]}: up to {limit}, yield {scene.book.yields[qr]}%" for qr, limit in limits]
    failures = ["QR7 failure: over SC", "QR10 fumble: over SC, and a multiple of 10"]
    return [*lines, *failures, f"99 is at best QR4, and 100 at best QR7. EF stops at {scene.book.top_ef}."]


def _locations(scene: AnyScene) -> list[str]:
    runs = groupby(range(1, 11), lambda face: LOCATIONS[face - 1])
    return [f"{', '.join(map(str, faces))}: {location}" for location, faces in runs]


def _wounds(scene: AnyScene) -> list[str]:
    times = scene.book.healing_times
    rolls = {level: f" · a roll every {span(seconds)}" for level, seconds in times.items()}
    return [f"{level} · {state}{rolls.get(level, '')}" for level, state in enumerate(scene.book.severities)]


def _modifiers(scene: AnyScene) -> list[str]:
    return list(dict.fromkeys(f"{row.name}: {modifier(row)}" for row in scene.book.modifiers if row.ef or row.dc))


def _blocking(scene: AnyScene) -> list[str]:
    blocking = scene.rules.blocking_table()
    rows = [[f"QR{attack}", *(qr or "x" for qr in results.values())] for attack, results in blocking.items()]
    return [
        "The attack's QR down the side, and the defence's along the top. x is blocked.",
        *_grid([["", *QRS], *rows]),
    ]


def _tracks(scene: AnyScene) -> list[str]:
    def cell(level: int | None) -> object:
        if level is None:
            return ""
        return level or "S"

    rows = [[track, *map(cell, levels)] for track, levels in scene.rules.damage_tracks(scene.book).items()]
    return _grid([["DT", "Lt", "Med", "Hvy", "Inc4", "Inc5", "Dead"], *rows])


_TABLES: dict[str, Callable[[AnyScene], list[str]]] = {
    "damage table": _damage,
    "quality ratings": _quality,
    "hit locations": _locations,
    "wound levels": _wounds,
    "modifiers": _modifiers,
    "blocking table": _blocking,
    "damage tracks": _tracks,
}
ALIASES = {
    "damage": "damage table",
    "QR": "quality ratings",
    "locations": "hit locations",
    "hit location": "hit locations",
    "armour": "armor",
    "wounds": "wound levels",
    "healing": "wound levels",
    "blocking": "blocking table",
    "DT": "damage tracks",
}
TOPICS = (*_TABLES, *_LISTS)


def topics(scene: AnyScene) -> list[str]:
    """Those that this edition has."""
    absent = "damage tracks" if scene.rules.blocking_table() else "blocking table"
    names = scene.book.names()
    return [topic for topic in TOPICS if topic != absent and (topic in _TABLES or names.get(_LISTS[topic]))]


def table(scene: AnyScene, topic: str) -> list[str]:
    if topic in _TABLES:
        return _TABLES[topic](scene)
    return [", ".join(scene.book.names()[_LISTS[topic]])]
