"""Whom a public reply pings."""

from bot.engine.call import Call
from bot.rules.combatant import Combatant
from bot.rules.events import LostTurn


def everyone(call: Call) -> tuple[str, ...]:
    """The users whom the reply pings, starting with the one for whom the table waits."""
    if call.outcome.private:
        return ()
    others = call.line.whispers if call.line.privacy else (*affected(call), *call.outcome.pings)
    return tuple(user for user in dict.fromkeys((awaited(call), *others)) if user)


def turn_changed(call: Call) -> bool:
    """Whether the command has begun or ended a turn."""
    before, after = (table.fight.turn if table.fight else None for table in (call.saved.table, call.table))
    return before != after


def asked(call: Call) -> list[str]:
    """The players who have a new attack to answer."""
    new = (waiting for waiting in call.table.waiting if waiting.number == call.scene.number)
    return [call.scene[waiting.attack.target].owner for waiting in new]


def awaited(call: Call) -> str:
    """The player for whom the table has just begun to wait."""
    if answering := asked(call):
        return answering[0]
    fight = call.table.fight
    return call.scene[fight.up].owner if fight and turn_changed(call) else ""


def affected(call: Call) -> tuple[str, ...]:
    """Players other than the caller who are hurt, stunned, passed over or asked. An undo hurts nobody."""
    users = asked(call)
    if call.table.combatants is not call.start.combatants and not call.outcome.outside_undo:
        users += [who.owner for who in call.table.combatants.values() if who.owner and _worse(call, who)]
    users += [call.scene[event.who].owner for event in call.scene.events if isinstance(event, LostTurn)]
    return tuple(user for user in dict.fromkeys(users) if user not in ("", call.request.user))


def _worse(call: Call, who: Combatant) -> bool:
    before = call.start.combatants.get(who.name, who)
    gained = set(who.conditions) - set(before.conditions)
    return who.wound > before.wound or any(call.scene.book.conditions[name].group == "stun" for name in gained)
