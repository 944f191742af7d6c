"""For a spell that the bot cannot apply: the prompt, and the GM's form."""

from bot.commands.table.start import form
from bot.controls import MOST_OPTIONS, Box, Button, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies import control_lines
from bot.replies.control_lines import joined
from bot.replies.reply import Reply
from bot.replies.words import capital, count
from bot.rules.events import Check, SpellResisted
from bot.rules.spells import Casting, Spell

_NAMELESS = "the spell"
_MODIFIERS = (-3, -2, -1, 1, 2, 3)
_WOUNDS = (1, 2, 3, -1, -2)
_CONDITIONS = ("prone", "shaken", "stunned", "unconscious", "faltering", "off balance")


def prompt(call: Call, casting: Casting, parts: list[Spell], since: int) -> None:
    """If a spell has been woven that changes no figure, say so, and offer the form. Its events start at `since`."""
    scene = call.scene
    events = scene.events[since:]
    is_woven = any(isinstance(event, Check) and not event.minor and event.passed for event in events)
    resisted = {event.who for event in events if isinstance(event, SpellResisted)}
    affected = [name for name in casting.targets or (casting.caster,) if name not in resisted]
    if not (is_woven and affected) or any(part.harms or part.conjures for part in parts):
        return
    scene.note("the GM applies it", casting.caster, spell=parts[0].name if parts else "this spell")
    spell = f'"{parts[0].name}"' if parts and not scene[casting.caster].out_of_sight else ""
    target = next((name for name in affected if not scene[name].out_of_sight), "")
    line = joined("/cast effect", spell, control_lines.who(scene, target))
    call.outcome.buttons.append(Button("GM: apply it", line))


def _effects() -> tuple[Option, ...]:
    modifiers = (Option(f"{ef:+} to every roll", f"modifier {ef:+}") for ef in _MODIFIERS)
    conditions = (Option(capital(name), f"condition {name}") for name in _CONDITIONS)
    wounds = (
        Option(f"{'Deals' if amount > 0 else 'Heals'} {count(abs(amount), 'wound')}", f"wound {amount:+}")
        for amount in _WOUNDS
    )
    return (*modifiers, *conditions, *wounds)


@command(
    "cast effect",
    "Apply a spell's effect in a form",
    syntax=Syntax(names=(kinds.SPELL, kinds.COMBATANT)),
    gm=True,
    form=True,
)
async def effect(call: Call) -> Reply | Order:
    spell = call.terms.one(kinds.SPELL, "")
    target = call.targets.one_named()
    if answers := call.answers(3):
        return call.run(_line(spell or _NAMELESS, *answers))
    people = sorted(call.targets.present(), key=lambda who: who is not target)[:MOST_OPTIONS]
    if not people:
        raise NotAllowed("Nobody is here for it to affect.")
    options = tuple(Option(who.name, control_lines.who(call.scene, who.name)) for who in people)
    return form(
        f"What does {spell or _NAMELESS} do?",
        joined("/cast effect", f'"{spell}"' if spell else ""),
        '/mark Thug1 "slowed" -2 for 3 rounds',
        Box("On whom", options[0].value, options=options),
        Box("Effect", "modifier -1", options=_effects()),
        Box("For how long", placeholder="3 rounds. Leave it empty for no end"),
    )


def _line(spell: str, who: str, effect: str, lasts: str) -> str:
    kind, _, what = effect.partition(" ")
    duration = f"for {lasts.removeprefix('for ')}" if lasts else ""
    if kind == "wound" and lasts:
        raise UserError("Wounds last until they heal, so leave the time empty.")
    if kind == "wound":
        return f"/wound {who} {what} # {spell}"
    if kind == "condition":
        return joined("/mark", who, what, duration, f"# {spell}")
    return joined("/mark", who, f'"{spell}"', what, duration)
