"""The figures of checks and hits, which a player can check against the book."""

import re
from collections.abc import Iterable

from bot.replies.narration.notes import tell_note
from bot.replies.narration.sheet_text import spelled_out
from bot.replies.viewer import Viewer
from bot.replies.words import DAMAGE_TYPES, count, dots, figure
from bot.rules import checks
from bot.rules.book import AnyBook
from bot.rules.events import NO_EFFECT, Adjustment, Chance, Check, Hit
from bot.rules.scene import AnyScene
from bot.rules.values import Mod

_MOTION = re.compile(r"^moved\b")  # the book's name does not say who has
_STEPS = {
    "absorbed": "absorbed {amount}",
    "scale": "÷ scale {amount}",
    "head": "head +1",
    "extra": "extra point +1",
    "critical": "critical +1",
    "limb": "limb −{amount}",
    "under the floor": "too slight",
}


def listed(mods: Iterable[Mod]) -> list[str]:
    """Such as "-2 wounds", for each modifier that changes anything."""
    return [f"{mod.ef:+} {_MOTION.sub('target moved', mod.name)}".strip() for mod in mods if mod.ef]


def arithmetic(chance: Chance, book: AnyBook, brief: bool = False) -> str:
    """Such as "SC 120 = Score 20 × EF 6 (5, +1 mastery)"."""
    if chance.ef < 0:
        return f"SC {chance.sc}"
    is_an_attribute = chance.ability in book.attributes and not chance.assumed
    ability = spelled_out(chance.ability) if is_an_attribute else "Score"
    working = f"SC {chance.sc} = {ability} {chance.score} × EF {chance.ef}"
    # A wound's own penalty is on the line above it.
    if all(not mod.ef or (brief and mod.name == "wounds") for mod in chance.mods):
        return working
    return f"{working} ({', '.join([str(chance.bef), *listed(chance.mods)])})"


def needed(check: Check, book: AnyBook) -> int:
    """The highest face that would have passed."""
    return checks.passing_faces(book, check.chance.sc, check.needs)


def entered(scene: AnyScene, check: Check) -> str:
    return "entered" if scene.dice.rolled[check.die].entered else ""


def rolled(scene: AnyScene, check: Check, viewer: Viewer) -> str:
    """Such as "rolled 61, needed 14". Blank for a viewer who may not see the roller's numbers."""
    if not viewer.sees_numbers(check.chance.who):
        return ""
    return f"rolled {scene.dice.rolled[check.die].face}, needed {needed(check, scene.book)}"


def whole_chance(scene: AnyScene, check: Check, viewer: Viewer) -> str:
    """The arithmetic, or else only the modifiers that were typed."""
    if viewer.sees_numbers(check.chance.who):
        return arithmetic(check.chance, scene.book)
    return dots(*listed(mod for mod in check.chance.mods if not mod.name))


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


def _damage_class(hit: Hit, viewer: Viewer) -> str:
    if viewer.sees_numbers(hit.who):
        return _net_dc(hit)
    return dots("" if hit.dc_is_the_targets else _gross_dc(hit), "armor as typed" if hit.armor_given else "")


def hit_in_full(hit: Hit, viewer: Viewer, book: AnyBook) -> str:
    """Each step from the damage class to the wounds."""
    result = harm(hit.damage, hit.machine)
    if not viewer.sees_numbers(hit.who):
        return dots(_damage_class(hit, viewer), f"QR{hit.qr}", result)
    steps = (_step(step, book) for step in hit.steps)
    bypassed = (tell_note(note, viewer) for note in hit.bypassed)
    return dots(_net_dc(hit), _formula(hit, book), *steps, result, *bypassed)


def hit_in_brief(hit: Hit, viewer: Viewer, with_qr: bool) -> str:
    return dots(_damage_class(hit, viewer), f"QR{hit.qr}" if with_qr else "", harm(hit.damage, hit.machine))


def pain_in_full(scene: AnyScene, pain: Check, viewer: Viewer) -> str:
    book = scene.book
    face = scene.dice.rolled[pain.die].face
    qr = checks.quality(face, pain.chance.sc, book.good_divisor) if pain.rough else pain.qr
    chance = arithmetic(pain.chance, book, brief=True) if viewer.sees_numbers(pain.chance.who) else ""
    return "Pain: " + dots(rolled(scene, pain, viewer), f"QR{qr}", chance, entered(scene, pain))
