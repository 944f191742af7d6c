"""Works out which modifiers a roll gets: from conditions, from the rules, and from the line."""

from collections.abc import Iterable

from bot.rules.book import AnyBook, Modifier
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Impossible
from bot.rules.values import Asked, Mod

NOTHING = Asked()
_NOT_ROLLS = ("speed", "ucdc")


def _row(book: AnyBook, kind: str, key: str) -> Modifier | None:
    index = book.modifier_index
    return index.get((kind, key)) or (None if kind in _NOT_ROLLS else index.get(("any", key)))


def _mod(row: Modifier) -> Mod:
    return Mod(row.name, row.ef or 0, row.dc)


def gather(
    book: AnyBook,
    kind: str,
    who: Combatant,
    target: Combatant = NOBODY,
    asked: Asked = NOTHING,
    found: Iterable[str | Mod] = (),
) -> tuple[Mod, ...]:
    """`found` is what the rules noticed: a row's name, or a modifier that they worked out.

    Within a group the worst one counts, unless the line names one.
    """
    keys = [*(f"self {name}" for name in who.conditions), *(f"target {name}" for name in target.conditions)]
    # A condition's key can equal a row's name ("target prone"), and must bring the row in only through `when`.
    automatic = [(_mod(row), row.group) for key in keys if (row := _row(book, kind, key)) and row.when == key]
    for item in found:
        row = _row(book, kind, item if isinstance(item, str) else item.name)
        if isinstance(item, str):
            automatic += [(_mod(row), row.group)] if row else []
        elif item.ef or item.dc:
            automatic.append((item, row.group if row else ""))

    named = [_named(book, kind, name) for name in asked.named]
    named = [row for row in named if row.ef is not None or all(mod.name != row.name for mod, _ in automatic)]
    if vague := next((row for row in named if row.ef is None), None):
        raise Impossible("modifier has no number", detail=vague.name)
    for row in named:
        if rival := next((other for other in named if other.group == row.group != "" and other is not row), None):
            raise Impossible("modifiers clash", detail=f"{row.name} and {rival.name}")
    overruled = {*asked.cancelled, *(row.name for row in named), *(row.group for row in named if row.group)}
    chosen: dict[str, Mod] = {}
    for mod, group in automatic:
        slot = group or mod.name
        if mod.name not in overruled and slot not in overruled and (slot not in chosen or mod.ef < chosen[slot].ef):
            chosen[slot] = mod
    return (*asked.numbers, *(_mod(row) for row in named if row.name not in asked.cancelled), *chosen.values())


def _named(book: AnyBook, kind: str, name: str) -> Modifier:
    row = _row(book, kind, name)
    if row is None and kind == "any":
        row = next(row for row in book.modifiers if row.name == name)
    if row is None:
        raise Impossible("modifier does not apply", detail=name)
    return row


def total(mods: Iterable[Mod]) -> int:
    return sum(mod.ef for mod in mods)


def applied(mods: Iterable[Mod], name: str) -> bool:
    return any(mod.name == name for mod in mods)
