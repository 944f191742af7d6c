"""/cast and /odds cast."""

from typing import Any

from bot.advisor import forecasts
from bot.commands import arguments
from bot.commands.combat import spell_effect
from bot.commands.combat.after_action import move_on
from bot.commands.combat.attack import no_target
from bot.commands.rolls.odds import STOPS_HERE, later
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import newest
from bot.replies import control_lines
from bot.replies.cards import cast_panel as panel
from bot.replies.chance_bars import percent
from bot.replies.narration.arithmetic import arithmetic
from bot.replies.pages import odds as panels
from bot.replies.reply import Reply
from bot.replies.words import dots
from bot.rules import checks, fights
from bot.rules.actions import Ladder
from bot.rules.edition import Magic
from bot.rules.spells import Casting

_MOST_PARTS = 8
_RESISTANCE: dict[str | None, bool] = {"resisted": True, "willing": False}

SYNTAX = Syntax(
    names=(kinds.COMBATANT, kinds.SPELL, kinds.MODIFIER, kinds.LOCATION, kinds.HEX, kinds.DISTANCE),
    words=("snap", "resisted", "willing"),
    often_secret=True,
    keys=(
        keys.INTENSITY,
        keys.RITUAL,
        keys.COMPLEXITY,
        keys.COST,
        keys.FOR,
        keys.RANGE,
        keys.AS,
        keys.TASK,
        keys.ARMOR,
        keys.AFTER,
        keys.SCORE,
        keys.ROLL,
        keys.MANA,
        keys.RESIST,
        *keys.HIT_DICE,
    ),
    verbs="cast",
    first=kinds.SPELL,
    numbered_names=True,
    needs=kinds.SPELL,
    lacking="This edition has no magic. Spells are a part of the modern one.",
)


def _magic(call: Call) -> Magic[Any]:
    assert call.scene.edition.magic is not None  # the syntax has seen to it
    return call.scene.edition.magic


def _tie(call: Call, name: str) -> str:
    return control_lines.on_card(call.scene, name, call.stamp) if call.line.on_card else f"by={call.scene[name].rank}"


def _read(call: Call, name: str) -> Casting:
    terms = call.terms
    parts = tuple(dict.fromkeys(term.value for term in newest(terms.take(kinds.SPELL, given=False))))
    named = call.targets.named()
    places = arguments.hexes(terms)
    if len(parts) > _MOST_PARTS or len(places) > 1 or any((term.given or 0) < 0 for term in named):
        raise UserError(f"A spell has up to {_MOST_PARTS} parts, and one hex or each target's metres from its centre.")
    casting = Casting(
        caster=name,
        parts=parts,
        targets=tuple(term.value for term in named),
        distances=tuple(term.given or 0 for term in named) if any(term.given is not None for term in named) else (),
        centre=places[0] if places else None,
        metres=terms.one(keys.RANGE),
        intensity=terms.one(keys.INTENSITY) if parts else None,
        complexity=terms.one(keys.COMPLEXITY),
        cost=terms.one(keys.COST),
        lasts=terms.one(keys.FOR),
        resisted=_RESISTANCE.get(terms.choice("resisted", "willing")),
        ritual=terms.one(keys.RITUAL, 0),
        snap=terms.flag("snap"),
        score=arguments.own_score(terms),
        asked=arguments.asked(terms),
        ladder=terms.one(keys.TASK, Ladder()),
        locations=arguments.locations(terms),
        armor=arguments.armor(call),
    )
    terms.finish()
    arguments.require_own_dice_on_a_map(call)
    if casting.ritual and casting.snap:
        raise UserError("“ritual” and “snap” contradict each other. Keep one.")
    if not parts and None in (casting.complexity, casting.cost):
        raise Incomplete("Which spell? Name one, or give both complexity= and cost=.")
    return casting


def _enter_mana_roll(call: Call) -> None:
    """The second roll= on the line is for that."""
    entered = call.scene.dice.entered
    rolls = [place for place, (name, _) in enumerate(entered) if name == keys.ROLL]
    if len(rolls) > 1:
        entered[rolls[1]] = (str(keys.MANA), entered[rolls[1]][1])


@command(
    "cast",
    "Cast a spell: the weave, resistance, the effect and the mana roll",
    "modern: /cast bolt of fire Thug1",
    "modern: /cast slow Thug1 push",
    "modern: /cast ball of fire Thug1=0 Thug2=2 intensity=4",
    "modern: /cast quicken + lesser extension Amy ritual=10min",
    "modern: /cast slow Thug1 snap",
    "modern: /cast complexity=3 cost=2 # a bridge of ice",
    "modern: /cast",
    syntax=SYNTAX,
)
async def cast(call: Call) -> Reply | None:
    name = call.targets.acting().name
    if not call.terms.left:
        call.only_look()
        return panel.repertoire(call.scene, _magic(call), name, _tie(call, name)).addressed(in_place=True)
    _enter_mana_roll(call)
    casting = _read(call, name)
    parts = _magic(call).parts_of(call.scene.book, casting)
    if parts and parts[0].harms and not (casting.targets or casting.centre):
        raise no_target(call, name)
    told = len(call.scene.events)
    _magic(call).cast(call.scene, casting)
    spell_effect.prompt(call, casting, parts, since=told)
    if fights.fighting(call.scene, name):
        move_on(call)
    return None


@command("cast choose", "Choose a spell's target", syntax=SYNTAX)
async def choose(call: Call) -> Reply:
    call.only_look()
    magic = _magic(call)
    name = call.targets.acting().name
    casting = _read(call, name)
    if len(casting.parts) != 1:
        raise NotAllowed("Choose one spell.")
    (spell,) = magic.parts_of(call.scene.book, casting)
    shown = panel.targets(call.scene, magic, name, spell, push="push" in casting.asked.named, tie=_tie(call, name))
    return shown.addressed(in_place=True)


@command("odds cast", "Exact chances for a spell", "modern: /odds cast bolt of fire Thug1", syntax=SYNTAX)
async def odds(call: Call) -> Reply:
    call.only_look()
    scene = call.scene
    magic = _magic(call)
    casting = _read(call, call.targets.acting().name)
    chance = magic.weave(scene, casting)
    parts = magic.parts_of(scene.book, casting)
    open_to_caller = all(call.viewer().sees_numbers(name) for name in casting.targets)

    def work() -> Reply:
        qrs = forecasts.quality(scene, chance)
        label = " + ".join(part.name for part in parts)
        told = [
            dots(casting.caster, label, f"{percent(panels.success(qrs, 4))} to weave"),
            arithmetic(chance, scene.book),
        ]
        told.append(f"{percent(checks.success(scene.book, magic.payment(scene, casting).sc))} to pass the mana roll")
        shown = [panels.quality_panel(qrs, 4)]
        if not open_to_caller:
            return panels.odds_reply([*told, STOPS_HERE], shown)
        for name, (affected, fates) in forecasts.spell(scene, casting).items():
            if any(part.harms for part in parts):
                told.append(dots(name, panels.harm_summary(fates)))
                shown += panels.fate_panels(fates, scene.book, name)
            else:
                told.append(dots(name, f"{percent(affected)} to be affected"))
        return panels.odds_reply(told, shown)

    return later(call, work)
