"""/mark: conditions, exhaustion and timed effects."""

from bot.advisor import morale, opponents
from bot.commands import arguments
from bot.commands.characters import mark_terms
from bot.commands.combat.after_action import move_on
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.rules import fights
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.events import Status
from bot.rules.scene import AnyScene


@command(
    "mark",
    "Set or clear conditions, exhaustion and timed effects",
    "/mark Amy prone",
    "/mark Amy not stunned",
    "/mark Thug1 half cover",
    "/mark Thug1 surrendered",
    "/mark Amy fatigue +1",
    '/mark Thug1 "blinded" -3 for 2 rounds',
    '/mark Amy "blessed" +2 stealth for 3 rounds',
    '/mark Guard "regen" wound -1 every round',
    '/mark Amy "dazzled" -2 until Bob',
    "/mark party clear",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.CONDITION, kinds.TRACK, kinds.TEXT, kinds.ABILITY, kinds.DURATION),
        words=("clear", "dead", "hidden", mark_terms.OWN_TURN),
        keys=(keys.FOR, keys.UNTIL, keys.WOUND, keys.EVERY),
        verbs="mark",
        whole=(kinds.CONDITION, kinds.TRACK, kinds.TEXT, kinds.WORD),
        takes_a_cause=True,
    ),
    text="required",
    quick=True,
)
async def mark(call: Call) -> Order | None:
    scene = call.scene
    terms = call.terms
    if hidden := terms.peek(kinds.WORD, "hidden"):
        terms.use(*terms.left)
        return call.run(f"/char {call.line.text.replace(hidden[0].text, 'reveal' if hidden[0].sign < 0 else 'hidden')}")
    if revived := terms.peek(kinds.WORD, "dead", sign=-1):
        raise UserError(f"{quote(revived[0].text)} does not say how they are. Set their wounds, as in /wound Bob =3.")
    if terms.has(kinds.TRACK):
        arguments.require_party_or_all(call)
    chosen = call.targets.subjects()
    if _is_for_a_closed_sheet(call, chosen):
        names = [f'"{who.name}"' for who in chosen]
        facts = [f"{'-' if term.sign < 0 else '+'}{term.value}" for term in terms.take(kinds.CONDITION)]
        return call.run(f"/char {' '.join([*names, *facts])}")
    if terms.flag("dead"):
        _kill(scene, chosen)
    else:
        mark_terms.put_on(call, chosen)
        _go_on_without(call, [who.name for who in chosen if not giving_up.takes_no_turns(who)])
    return None


def _is_for_a_closed_sheet(call: Call, chosen: list[Combatant]) -> bool:
    """Whether the line only says that NPCs are fearless or ruthless, which /char tells to the GM alone."""
    left = call.terms.left
    only_those = all(term.kind == kinds.CONDITION and term.value in ("fearless", "ruthless") for term in left)
    return bool(left) and only_those and not any(who.owner for who in chosen)


def _go_on_without(call: Call, names: list[str]) -> None:
    """Pass on the turn of somebody who has given up, or offer to end the fight if any of these have decided it."""
    scene = call.scene
    gone = [scene[name] for name in names if fights.fighting(scene, name) and giving_up.takes_no_turns(scene[name])]
    is_seen = any(not who.out_of_sight for who in gone)
    if morale.pass_the_turn(scene) or (is_seen and opponents.decided(scene)):
        move_on(call)


def _kill(scene: AnyScene, chosen: list[Combatant]) -> None:
    for who in chosen:
        scene.rules.set_wound(scene, who.name, scene.rules.fatal_wound(scene.book, who) or 1)
        scene.events.append(Status(who.name))
