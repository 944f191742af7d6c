"""Hits in words: where they landed, what they did, and why if they did nothing."""

from collections.abc import Sequence

from bot.markup import code
from bot.replies.blocks import Block, Heading, Headline, Prose, Working
from bot.replies.narration.arithmetic import harm, hit_in_brief, hit_in_full, pain_in_full, rolled
from bot.replies.narration.notes import tell_note
from bot.replies.narration.status_line import bar, icon_of, wound_level, wound_penalty
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots, listing
from bot.rules.events import Drops, Hit, Note
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD

_BEFALLS = {"prone": "falls", "fainted": "faints from the pain", "unconscious": "passes out from the pain"}


def wounding(hits: Sequence[Hit]) -> list[Hit]:
    return [hit for hit in hits if hit.damage > 0]


def kills(hits: Sequence[Hit]) -> bool:
    return any(hit.severity == DEAD for hit in hits)


def places(hits: Sequence[Hit]) -> str:
    """Where they wounded, or else where they landed."""
    return listing(dict.fromkeys(hit.location for hit in wounding(hits) or hits if hit.location))


def stopping_armor(hits: Sequence[Hit], viewer: Viewer) -> str:
    """What kept hits from wounding, if that was armor and the viewer may know it."""
    layers = [layer for hit in hits for layer in hit.protection if layer.dc > 0]
    if not (layers and viewer.sees_numbers(hits[0].who)):
        return ""
    name = max(layers, key=lambda layer: layer.dc).name
    return "armor" if name[0].isdigit() else name


def _level(scene: AnyScene, hit: Hit) -> str:
    """The bar after a wounding hit, with its words."""
    words = wound_level(scene.book, hit.severity, hit.machine) if hit.severity else "only a scratch"
    if scene.book.helpless_from <= hit.severity < DEAD:
        words += ", and cannot act"
    return f"{bar(hit.severity)} {capital(words)}"


def _condition(effect: Note | Drops) -> str:
    return str(effect.fields.get("condition", ""))


def _clause(scene: AnyScene, effect: Note | Drops, viewer: Viewer) -> str:
    condition = _condition(effect)
    if not condition:
        return tell_note(effect, viewer)
    return _BEFALLS.get(condition, f"is {condition} by the pain")


def _effects(scene: AnyScene, hits: Sequence[Hit], viewer: Viewer) -> str:
    """Such as "💫 Cy is stunned by the pain, falls and cannot act."."""
    effects = [effect for hit in hits for effect in hit.effects]
    stuns = [row for row in scene.book.conditions.values() if row.group == "stun"]
    suffered = [row for row in stuns if any(_condition(effect) == row.name for effect in effects)]
    milder = [row.name for row in suffered[:-1]]
    told = (_clause(scene, effect, viewer) for effect in effects if _condition(effect) not in milder)
    clauses = list(dict.fromkeys(filter(None, told)))
    if not clauses:
        return ""
    if suffered and hits[-1].severity < scene.book.helpless_from:
        clauses.append("cannot act" if suffered[-1].helpless else "has only one action a turn")
    sentence = f"{hits[0].who or 'the target'} {listing(clauses)}."
    if not wounding(hits):
        sentence = f"even so, {sentence}"
    elif hits[0].who:
        return f"{icon_of(suffered[-1].name)} {sentence}" if suffered else sentence
    return f"{icon_of(suffered[-1].name)} {capital(sentence)}" if suffered else capital(sentence)


def _why_harmless(hits: Sequence[Hit], viewer: Viewer) -> str:
    if stopping_armor(hits, viewer):
        return ""  # the headline says so
    if hits[0].type == "S":
        return "A stun weapon does not wound."
    if viewer.sees_numbers(hits[0].who):
        return "It is too slight a hit to wound."
    return "The hit is too slight, or armor has taken it."


def consequences(scene: AnyScene, hits: Sequence[Hit], viewer: Viewer) -> list[Block]:
    """What hits on one target did, under their headline."""
    if kills(hits):
        total = harm(sum(hit.damage for hit in wounding(hits)), hits[0].machine)
        return [
            Prose(
                f"{bar(DEAD)} {'Destroyed' if hits[0].machine else 'Dead'}, after {total}"
                + (f" in the {places(hits)}" if places(hits) else "")
            )
        ]
    effects = Prose(_effects(scene, hits, viewer))
    if wounds := wounding(hits):
        return [Prose(_level(scene, wounds[-1])), effects]
    return [Prose(_why_harmless(hits, viewer)), effects]


def _penalty(scene: AnyScene, hit: Hit) -> str:
    who = scene[hit.who]
    return wound_penalty(scene, who) if hit.damage > 0 and who.name and scene.severity(who) == hit.severity else ""


def workings(scene: AnyScene, hit: Hit, viewer: Viewer, whole: bool, qr_told: int = 0) -> list[Block]:
    """A hit's figures: `whole`, or in one line, which does not repeat a QR that the line above has told."""
    if not whole:
        pain = rolled(scene, hit.pain, viewer) if hit.pain else ""
        return [
            Working(
                dots(
                    hit_in_brief(hit, viewer, with_qr=hit.qr != qr_told),
                    _penalty(scene, hit),
                    f"pain: {pain}" if pain else "",
                )
            )
        ]
    blocks: list[Block] = [Working(dots(hit_in_full(hit, viewer, scene.book), _penalty(scene, hit)))]
    if hit.pain:
        blocks.append(Working(pain_in_full(scene, hit.pain, viewer)))
    elif due := hit.pain_due:
        blocks.append(Prose("A pain roll is due."))
        blocks.append(Working(f"Pain: roll {due.ability} at EF {due.ef}, or add {code('WP10')} to roll it here"))
    if hit.assumed_type:
        blocks.append(Working(f"A DC with no letter is Melee. For a bullet, use {code(f'DC{hit.dc}I')}."))
    return blocks


def _headline(hit: Hit, viewer: Viewer) -> Block:
    place = f" in the {hit.location}" if hit.location else ""
    if hit.severity == DEAD:
        fate = "destroyed" if hit.machine else "killed"
        return Heading(f"💀 {hit.who or 'The target'} is {fate}")
    if hit.damage > 0:
        wounds = harm(hit.damage, hit.machine) + place
        return Headline(f"💥 {hit.who} takes {wounds}" if hit.who else f"💥 {wounds}")
    if armor := stopping_armor([hit], viewer):
        owners = f"{hit.who}'s" if hit.who else "The"
        return Headline(f"🛡️ {owners} {armor} stops a hit{place}")
    return Headline(f"🛡️ {hit.who or 'The target'} is hit{place}, but is not wounded")


def tell_hit(scene: AnyScene, hit: Hit, viewer: Viewer, whole: bool) -> list[Block]:
    """A hit that is no part of an attack on one target."""
    if not viewer.knows(hit.who):
        return []
    return [_headline(hit, viewer), *consequences(scene, [hit], viewer), *workings(scene, hit, viewer, whole)]
