"""Checks and hits in words: the outcome first, and then arithmetic that a player can check against the book."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.markup import code
from bot.replies.narration.notes import tell_note
from bot.replies.viewer import Viewer
from bot.replies.words import DAMAGE_TYPES, QR_WORDS, capital, count, dots, figure
from bot.rules import innate_weapons
from bot.rules.book import AnyBook
from bot.rules.checks import quality
from bot.rules.dice import Die
from bot.rules.events import NO_EFFECT, Adjustment, Chance, Check, Hit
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
    working = f"{score} {chance.score} × EF {chance.ef}"
    # A wound's own penalty is on the line above it.
    plain = all(not mod.ef or (brief and mod.name == "wounds") for mod in chance.mods)
    if not plain:
        working += ": " + ", ".join([f"base {chance.bef}", *_listed(chance.mods)])
    return f"SC {chance.sc} ({working})"


def outcome_of(qr: int, passed: bool) -> str:
    if passed:
        return f"QR{qr} {QR_WORDS[qr]} success"
    return "QR10 fumble, a bad failure" if qr == 10 else f"QR{qr} failure"


def verdict(check: Check) -> str:
    if check.needs < check.qr <= 4:
        return f"QR{check.qr} failure, needs QR{check.needs}"
    return outcome_of(check.qr, check.passed)


def _attack(check: Check, viewer: Viewer, outcome: str) -> str:
    """Such as "Amy shoots Thug 2 · QR3 · 2 wounds"."""
    verb = "attacks"
    if check.chance.kind == "fire":
        verb = "throws at" if check.label.endswith("thrown") else "shoots"
    elif check.chance.kind == "spell":
        verb = f"casts {check.label} at"
    quality = "QR10 fumble" if check.qr == 10 else f"QR{check.qr}"
    actors = f"{viewer.name(check.chance.who)} {verb} {viewer.name(check.target)}"
    return dots(actors, quality, outcome or "success")


def _rolled(check: Check, book: AnyBook, die: Die, brief: bool = False) -> str:
    return f"rolled {die.face} against {arithmetic(check.chance, book, brief)}"


def _entered(die: Die) -> str:
    return "entered" if die.entered else ""


def _no_sheet(chance: Chance) -> str:
    line = f"No sheet, so I used Score {chance.score}."
    if chance.ability:
        example = code(f"/char new Name {chance.ability.lower()}=14")
        line += f" Add your Score to the line, or keep it on a sheet: {example}"
    return line


def tell_check(check: Check, viewer: Viewer, book: AnyBook, dice: Sequence[Die], outcome: str = "") -> list[str]:
    who = check.chance.who
    if not viewer.knows(who):
        visible = check.target and viewer.knows(check.target)
        return [_attack(check, viewer, outcome)] if visible else []
    if check.secret and not viewer.sees_secrets(who):
        return []
    die = dice[check.die]
    numbers = viewer.sees_numbers(who)
    if numbers:
        working = dots(_rolled(check, book, die), _entered(die))
    else:
        if innate := innate_weapons.named(check.label):
            check = replace(check, label=innate.label)  # its DC shows once it hits
        working = dots(*_listed(mod for mod in check.chance.mods if not mod.name), _entered(die))
    if check.target:
        return [_attack(check, viewer, outcome), dots(check.label, working)]
    headline = dots(who, check.label, verdict(check), outcome)
    if check.minor or not numbers:
        return [dots(headline, working)]
    lines = [headline, capital(working)]
    if check.chance.assumed:
        lines.append(_no_sheet(check.chance))
    return lines


def harm(damage: int, machine: bool = False) -> str:
    if damage == NO_EFFECT:
        return "no effect"
    if machine:
        return f"{damage or 'no'} damage"
    return count(damage, "wound") if damage else "no wound"


def _result(damage: int, book: AnyBook) -> str:
    return "nothing" if damage == NO_EFFECT else str(damage or book.stun_result)


def _step(step: Adjustment, book: AnyBook) -> str:
    return f"{_STEPS[step.why].format(amount=step.amount)} → {_result(step.result, book)}"


def _gross_dc(hit: Hit) -> str:
    text = f"DC {hit.dc} {DAMAGE_TYPES[hit.type]}"
    for mod in hit.dc_mods:
        sign = "+" if mod.dc > 0 else "−"
        text += f" {sign} {abs(mod.dc)} {mod.name}"
    return text


def _net_dc(hit: Hit) -> str:
    text = _gross_dc(hit)
    for layer in hit.protection:
        name = "armor" if layer.name[0].isdigit() else layer.name
        text += f" − {layer.dc} {name}"
    if hit.pierce:
        text += f" + {hit.pierce} pierced"
    if hit.protection or hit.dc_mods:
        text += f" = {hit.net}"
    return text


def _formula(hit: Hit, book: AnyBook) -> str:
    if hit.raw is None:
        return f"QR{hit.qr}"
    text = f"{hit.net} × {hit.share}% (QR{hit.qr}) ÷ 2 = {figure(hit.raw)}"
    if hit.raw != hit.rounded or not hit.raw:
        text += f" → {_result(hit.rounded, book)}"
    return text


def _working(hit: Hit, viewer: Viewer, book: AnyBook) -> str:
    if not viewer.sees_numbers(hit.who):
        return dots(
            "" if hit.dc_is_the_targets else _gross_dc(hit), f"QR{hit.qr}", "armor as typed" if hit.armor_given else ""
        )
    steps = (_step(step, book) for step in hit.steps)
    bypassed = (tell_note(note, viewer) for note in hit.bypassed)
    return dots(_net_dc(hit), _formula(hit, book), *steps, *bypassed)


def state_after(hit: Hit, book: AnyBook) -> str:
    if hit.damage <= 0 and hit.severity != DEAD:
        return ""
    state = book.state(hit.severity, hit.machine)
    if not hit.who:
        return state
    return f"now {state}" if hit.severity else f"still {state}"


def _hit_headline(hit: Hit, viewer: Viewer, book: AnyBook) -> str:
    place = hit.location if hit.who else capital(hit.location)
    outcome = harm(hit.damage, hit.machine)
    if hit.pain_due:
        outcome += ", pain roll due"
    effects = capital(", ".join(tell_note(effect, viewer) for effect in hit.effects))
    return dots(hit.who, place, outcome, state_after(hit, book), effects)


def _pain(pain: Check, book: AnyBook, die: Die, numbers: bool) -> str:
    rolled = _rolled(pain, book, die, brief=True) if numbers else ""
    qr = quality(die.face, pain.chance.sc, book.good_divisor) if pain.rough else pain.qr
    return "Pain: " + dots(rolled, f"QR{qr}", _entered(die))


def tell_hit(hit: Hit, viewer: Viewer, book: AnyBook, dice: Sequence[Die]) -> list[str]:
    if not viewer.knows(hit.who):
        return []
    lines = [_hit_headline(hit, viewer, book), _working(hit, viewer, book)]
    if hit.pain:
        lines.append(_pain(hit.pain, book, dice[hit.pain.die], numbers=viewer.sees_numbers(hit.who)))
    elif due := hit.pain_due:
        lines.append(f"Pain: roll {due.ability} at EF {due.ef}, or add {code('WP10')} to roll it here")
    if hit.assumed_type:
        lines.append(f"A DC with no letter is Melee. For a bullet, use {code(f'DC{hit.dc}I')}.")
    return lines
