"""Works out which modifiers a roll gets: from conditions, from the rules, and from the line."""

from collections.abc import Iterable

from bot.rules.book import AnyBook, Modifier
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Impossible
from bot.rules.values import Asked, Mod

NOTHING = Asked()
_NOT_ROLLS = ("speed", "ucdc")


def _row(book: AnyBook, kind: str, key: str) -> Modifier | None:
    row = book.modifier_index.get((kind, key))
    if row is None and kind not in _NOT_ROLLS:
        return book.modifier_index.get(("any", key))
    return row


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
    """Collect a roll's modifiers from conditions, the rules and the line.

    `found` is what the rules noticed: a row's name, or a modifier that they worked out. Within a group the worst one
    counts, unless the line names one.
    """
    automatic = _automatic(book, kind, who, target, found)
    named = _from_line(book, kind, asked, automatic) if asked.named else []
    overruled = {*asked.cancelled, *(row.name for row in named), *(row.group for row in named if row.group)}
    chosen: dict[str, Mod] = {}
    for mod, group in automatic:
        slot = group or mod.name
        if mod.name in overruled or slot in overruled:
            continue
        if slot not in chosen or mod.ef < chosen[slot].ef:
            chosen[slot] = mod
    return (*asked.numbers, *(_mod(row) for row in named if row.name not in asked.cancelled), *chosen.values())


def _automatic(
    book: AnyBook, kind: str, who: Combatant, target: Combatant, found: Iterable[str | Mod]
) -> list[tuple[Mod, str]]:
    """What conditions and rules bring, each with its group."""
    mods = []
    keys = [*(f"self {name}" for name in who.conditions), *(f"target {name}" for name in target.conditions)]
    for key in keys:
        row = _row(book, kind, key)
        # A condition's key can equal a row's name ("target prone"), and must bring the row in only through `when`.
        if row and row.when == key:
            mods.append((_mod(row), row.group))
    for item in found:
        if isinstance(item, str):
            if row := _row(book, kind, item):
                mods.append((_mod(row), row.group))
        elif item.ef or item.dc:
            row = _row(book, kind, item.name)
            mods.append((item, row.group if row else ""))
    return mods


def _from_line(book: AnyBook, kind: str, asked: Asked, automatic: list[tuple[Mod, str]]) -> list[Modifier]:
    """The rows that the line names. One that has no number stands only for what a rule has worked out."""
    named = [_named(book, kind, name) for name in asked.named]
    worked_out = {mod.name for mod, _ in automatic}
    for row in named:
        if row.ef is None and row.name not in worked_out:
            raise Impossible("modifier has no number", modifier=row.name)
    numbered = [row for row in named if row.ef is not None]
    for row in numbered:
        for rival in numbered:
            if row.group and rival.group == row.group and rival is not row:
                raise Impossible("modifiers clash", first=row.name, second=rival.name)
    return numbered


def _named(book: AnyBook, kind: str, name: str) -> Modifier:
    row = _row(book, kind, name)
    if row is None and kind == "any":
        row = next(row for row in book.modifiers if row.name == name)
    if row is None:
        raise Impossible("modifier does not apply", modifier=name)
    return row


def total(mods: Iterable[Mod]) -> int:
    """The sum of their steps of ease factor."""
    return sum(mod.ef for mod in mods)


def applied(mods: Iterable[Mod], name: str) -> bool:
    """Whether a modifier of that name is among them."""
    return any(mod.name == name for mod in mods)
