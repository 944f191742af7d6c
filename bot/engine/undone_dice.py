"""Gives a player the same dice after their own undo, so that undoing is no way to roll again."""

from collections.abc import Sequence

from bot.engine.call import Call
from bot.rules.table import Table
from bot.store.journal import Entry, UndoneDice


def _turn(table: Table) -> int:
    return table.fight.turn if table.fight else 0


def keep(call: Call, entries: Sequence[Entry]) -> None:
    """Call it once an undo has taken these entries back, the newest first. The GM's undo gives new dice."""
    kept = call.seats.undone
    rolled = [entry for entry in reversed(entries) if entry.dice]
    if call.rights.gm or not call.rights.gms:
        senders = {entry.user for entry in entries}
        call.seat(undone={user: dice for user, dice in kept.items() if user not in senders})
    elif rolled:
        dice = tuple(die for entry in rolled for die in entry.dice if not die.entered)
        call.seat(undone=kept | {call.user: UndoneDice(rolled[0].command, call.table.clock, _turn(call.table), dice)})


def _owed(call: Call) -> UndoneDice | None:
    kept = call.seats.undone.get(call.user)
    now = (call.line.command, call.start.clock, _turn(call.start))
    return kept if kept and (kept.command, kept.clock, kept.turn) == now else None


def lend(call: Call) -> None:
    """Have the line that has just been read roll them again."""
    if (kept := _owed(call)) and not call.order.kept_dice:
        call.roller.kept = list(kept.dice)


def use_up(call: Call) -> None:
    if _owed(call) and call.scene.dice.rolled:
        call.seat(undone={user: dice for user, dice in call.seats.undone.items() if user != call.user})
