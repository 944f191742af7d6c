"""Checks and hits in words: the outcome first, and then arithmetic that a player can check against the book."""

from collections.abc import Iterable, Sequence

from bot.markup import code
from bot.replies.notes import tell_note
from bot.replies.viewer import Viewer
from bot.replies.words import DAMAGE_TYPES, QR_WORDS, capital, count, dots, figure
from bot.rules.book import AnyBook
from bot.rules.checks import quality
from bot.rules.dice import Die
from bot.rules.events import NO_EFFECT, Chance, Check, Hit, Step
from bot.rules.values import DEAD, Mod

_STEPS = {
    "absorbed": "absorbed {amount}",
    "scale": "÷ scale {amount}",
    "head": "head +1",
    "extra": "extra point +1",
    "critical": "critical +1",
    "limb": "limb −{amount}",
    "under the floor": "too slight",
}


def _listed(mods: Iterable[Mod]) -> list[str]:
    return [f"{mod.name} {mod.ef:+}".strip() for mod in mods if mod.ef]


def arithmetic(chance: Chance, book: AnyBook, brief: bool = False) -> str:
    if chance.ef < 0:
        return f"SC {chance.sc}"
    score = chance.ability if chance.ability in book.attributes and not chance.assumed else "Score"
    parts = ", ".join([f"base {chance.bef}", *_listed(chance.mods)])
    # A wound's own penalty is on the line above it.
    plain = all(not mod.ef or (brief and mod.name == "wounds") for mod in chance.mods)
    return f"SC {chance.sc} ({score} {chance.score} × EF {chance.ef}{'' if plain else ': ' + parts})"


def verdict(check: Check) -> str:
    short = check.needs < check.qr <= 4
    return f"QR{check.qr} " + (f"not enough, needs QR{check.needs}" if short else QR_WORDS[check.qr])


def _rolled(check: Check, book: AnyBook, dice: Sequence[Die], brief: bool = False) -> tuple[str, str]:
    die = dice[check.die]
    return f"rolled {die.face} against {arithmetic(check.chance, book, brief)}", "entered" * die.entered


def tell_check(check: Check, viewer: Viewer, book: AnyBook, dice: Sequence[Die], outcome: str = "") -> list[str]:
    who = check.chance.who
    if not viewer.knows(who):
        visible = check.target and viewer.knows(check.target)
        return [dots(f"Someone → {check.target}", verdict(check), outcome)] if visible else []
    if check.secret and not viewer.sees_secrets(who):
        return []
    actor = f"{who} → {viewer.name(check.target)}" if check.target else who
    headline = dots(actor, check.label, verdict(check), outcome)
    rolled, entered = _rolled(check, book, dice)
    if not viewer.sees_numbers(who):
        return [dots(headline, *_listed(mod for mod in check.chance.mods if not mod.name), entered)]
    if check.minor:
        return [dots(headline, rolled, entered)]
    lines = [headline, dots(capital(rolled), entered)]
    if check.chance.assumed:
        sheet = f"/char new Name {check.chance.ability.lower()}=14"
        hint = f"Add your Score to the line, or keep it on a sheet: {code(sheet)}" if check.chance.ability else ""
        lines.append(f"No sheet, so I used Score {check.chance.score}. {hint}".strip())
    return lines


def harm(damage: int) -> str:
    return "no effect" if damage == NO_EFFECT else count(damage, "wound") if damage else "no wound"


def _result(damage: int, book: AnyBook) -> str:
    return "nothing" if damage == NO_EFFECT else str(damage or book.stun_result)


def _step(step: Step, book: AnyBook) -> str:
    return f"{_STEPS[step.why].format(amount=step.amount)} → {_result(step.result, book)}"


def _working(hit: Hit, viewer: Viewer, book: AnyBook) -> str:
    dc = f"DC {hit.dc} {DAMAGE_TYPES[hit.type]}"
    dc += "".join(f" {'+' if mod.dc > 0 else '−'} {abs(mod.dc)} {mod.name}" for mod in hit.dc_mods)
    if not viewer.sees_numbers(hit.who):
        return dots(dc, f"QR{hit.qr}", "armor as typed" * hit.armor_given)
    dc += "".join(f" − {layer.dc} {'armor' if layer.name[0].isdigit() else layer.name}" for layer in hit.protection)
    dc += f" + {hit.pierce} pierced" * bool(hit.pierce) + f" = {hit.net}" * bool(hit.protection or hit.dc_mods)
    formula = f"QR{hit.qr}"
    if hit.raw is not None:
        formula = f"{hit.net} × {hit.share}% (QR{hit.qr}) ÷ 2 = {figure(hit.raw)}"
        formula += f" → {_result(hit.rounded, book)}" * (hit.raw != hit.rounded or not hit.raw)
    bypassed = (tell_note(note, viewer) for note in hit.bypassed)
    return dots(dc, formula, *(_step(step, book) for step in hit.steps), *bypassed)


def tell_hit(hit: Hit, viewer: Viewer, book: AnyBook, dice: Sequence[Die]) -> list[str]:
    if not viewer.knows(hit.who):
        return []
    state = ("now " if hit.severity else "still ") * bool(hit.who) + book.severities[hit.severity]
    effects = capital(", ".join(tell_note(effect, viewer) for effect in hit.effects))
    outcome = harm(hit.damage) + ", pain roll due" * bool(hit.pain_due)
    place = hit.location if hit.who else capital(hit.location)
    lines = [dots(hit.who, place, outcome, state * (hit.damage > 0 or hit.severity == DEAD), effects)]
    lines.append(_working(hit, viewer, book))
    if pain := hit.pain:
        rolled, entered = _rolled(pain, book, dice, brief=True)
        qr = quality(dice[pain.die].face, pain.chance.sc, book.good_divisor) if pain.rough else pain.qr
        lines.append("Pain: " + dots(viewer.sees_numbers(hit.who) and rolled, f"QR{qr}", entered))
    elif due := hit.pain_due:
        lines.append(f"Pain: roll {due.ability} at EF {due.ef}, or add {code('WP10')} to roll it here")
    if hit.assumed_type:
        lines.append(f"A DC with no letter is Melee. For a bullet, use {code(f'DC{hit.dc}I')}.")
    return lines
