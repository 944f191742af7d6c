"""/mark: conditions, exhaustion and timed effects."""

from bot.commands import arguments
from bot.commands.characters import mark_terms
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.rules.combatant import Combatant
from bot.rules.events import Status
from bot.rules.scene import AnyScene


@command(
    "mark",
    "Set or clear conditions, exhaustion and timed effects",
    "/mark Amy prone",
    "/mark Amy not stunned",
    "/mark Thug1 half cover",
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
    if terms.flag("dead"):
        _kill(scene, chosen)
    else:
        mark_terms.put_on(call, chosen)
    return None


def _kill(scene: AnyScene, chosen: list[Combatant]) -> None:
    for who in chosen:
        scene.rules.set_wound(scene, who.name, scene.rules.fatal_wound(scene.book, who) or 1)
        scene.events.append(Status(who.name))
