"""Whom a public reply pings."""

from bot.books import edition_of
from bot.engine import held_actions
from bot.engine.call import Call
from bot.markup import person
from bot.replies.blocks import Mention
from bot.replies.cards.calls import who_must_act
from bot.rules.combatant import Combatant
from bot.rules.events import LostTurn
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table


def turn_changed(call: Call) -> bool:
    """Whether the command has begun or ended a turn."""
    return _turn(call.saved.table) != _turn(call.table)


def _turn(table: Table) -> int | tuple[int, bool] | None:
    """What tells one turn from the next."""
    if table.chase:
        return table.chase.round, table.chase.quarry_is_up
    return table.fight.turn if table.fight else None


def asked(call: Call) -> list[str]:
    """The players who have a new attack to answer."""
    new = (waiting for waiting in call.table.waiting if waiting.number == call.scene.number)
    return [call.scene[waiting.attack.target].owner for waiting in new]


def _unanswered(table: Table) -> set[int]:
    return {waiting.number for waiting in table.waiting}


def _must_act(call: Call, gms: tuple[str, ...]) -> tuple[str, ...]:
    return who_must_act(call.scene, gms, holders=held_actions.holding_things_up(call.scene, call.seats))


def calls_anew(call: Call) -> bool:
    """Whether the table now waits for something else: another turn, another answer or another person."""
    table = call.saved.table
    if turn_changed(call) or _unanswered(table) != _unanswered(call.table):
        return True
    before: AnyScene = Scene(table, edition_of(table), call.scene.dice)
    held_up = held_actions.holding_things_up(before, call.saved.seats)
    if bool(held_up) != bool(held_actions.holding_things_up(call.scene, call.seats)):
        return True
    return not set(_must_act(call, gms=())) <= set(who_must_act(before, gms=(), holders=held_up))


def awaited(call: Call) -> tuple[str, ...]:
    """The users for whom the table has just begun to wait. A GM who goes from NPC to NPC needs no ping."""
    if call.outcome.reminds:
        return _must_act(call, call.rights.gms)
    if not calls_anew(call):
        return ()
    return _must_act(call, gms=() if call.rights.is_gm(call.request.user) else call.rights.gms)


def _affected(call: Call) -> dict[str, str]:
    """What has befallen each player's character, by player. An undo hurts nobody."""
    lost_turns = (call.scene[event.who] for event in call.scene.events if isinstance(event, LostTurn))
    befallen = {who.owner: f"{who.name} has lost a turn" for who in lost_turns}
    if call.outcome.stands_in_for:
        absent = call.scene[call.outcome.stands_in_for]
        befallen[absent.owner] = f"the GM has had {absent.name} play without you"
    if call.table.combatants is not call.start.combatants and not call.outcome.outside_undo:
        hurt = (who for who in call.table.combatants.values() if who.owner and _worse(call, who))
        befallen |= {who.owner: f"{who.name} is hurt" for who in hurt}
    return {user: what for user, what in befallen.items() if user not in ("", call.request.user)}


def concerned(call: Call) -> tuple[str, ...]:
    """The users whom the story concerns, other than the caller."""
    if call.outcome.private:
        return ()
    users = call.line.whispers if call.line.privacy else (*_affected(call), *asked(call), *call.outcome.pings)
    return tuple(user for user in dict.fromkeys(users) if user)


def mentions(call: Call, users: tuple[str, ...]) -> list[Mention]:
    """For a card that carries the pings of the story above it."""
    befallen = _affected(call)
    return [Mention(f"{person(user)}: {befallen.get(user, 'this concerns you')}. See above.") for user in users]


def _worse(call: Call, who: Combatant) -> bool:
    before = call.start.combatants.get(who.name, who)
    gained = set(who.conditions) - set(before.conditions)
    return who.wound > before.wound or any(call.scene.book.conditions[name].group == "stun" for name in gained)
