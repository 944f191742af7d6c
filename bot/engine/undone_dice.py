"""Gives a player the same dice after their own undo, so that undoing is no way to roll again."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.call import Call
from bot.rules.table import Table
from bot.store.journal import Entry, UndoneDice


def _turn(table: Table) -> int:
    return table.fight.turn if table.fight else 0


def _current(call: Call, table: Table) -> dict[str, UndoneDice]:
    """What the caller has undone at this moment of the game, by command."""
    own = call.seats.undone.get(call.user, ())
    return {kept.command: kept for kept in own if (kept.clock, kept.turn) == (table.clock, _turn(table))}


def _save(call: Call, current: dict[str, UndoneDice]) -> None:
    call.seat(undone=call.seats.undone | {call.user: tuple(current.values())})


def keep(call: Call, entries: Sequence[Entry]) -> None:
    """Call it once an undo has taken these entries back. The GM's undo gives new dice."""
    if call.rights.gm or not call.rights.gms:
        _forget(call, entries)
        return
    current = _current(call, call.table)
    for entry in (entry for entry in entries if entry.dice):
        earlier = current.get(entry.command)
        lent = earlier.dice if earlier and earlier.used_by == entry.number else ()  # even if others were entered
        fresh = Counter(die for die in entry.dice if not die.entered) - Counter(lent)
        dice = (*lent, *(die for die in entry.dice if die in fresh))
        current[entry.command] = UndoneDice(entry.command, call.table.clock, _turn(call.table), dice)
    _save(call, current)


def _forget(call: Call, entries: Sequence[Entry]) -> None:
    """The dice of these commands, and no others of the same players."""
    taken_back = {(entry.user, entry.command) for entry in entries}
    undone = {}
    for user, own in call.seats.undone.items():
        if left := tuple(kept for kept in own if (user, kept.command) not in taken_back):
            undone[user] = left
    call.seat(undone=undone)


def _owed(call: Call) -> UndoneDice | None:
    kept = _current(call, call.start).get(call.line.command)
    return kept if kept and not kept.used_by else None


def lend(call: Call) -> None:
    """Have the line that has just been read roll them again."""
    if (kept := _owed(call)) and not call.order.kept_dice:
        call.roller.kept = list(kept.dice)


def use_up(call: Call) -> None:
    if (kept := _owed(call)) and call.scene.dice.rolled:
        _save(call, _current(call, call.start) | {kept.command: replace(kept, used_by=call.scene.number)})
