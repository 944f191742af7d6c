"""Checks and plain dice in words: the outcome first, and the figures below."""

from bot.markup import code, strong
from bot.replies.blocks import Block, Headline, Prose, Working
from bot.replies.narration.arithmetic import entered, needed, rolled, whole_chance
from bot.replies.narration.sheet_text import spelled_out
from bot.replies.viewer import Viewer
from bot.replies.words import QR_WORDS, capital, dots
from bot.rules import innate_weapons
from bot.rules.events import Chance, Check, Thrown
from bot.rules.scene import AnyScene
from bot.rules.values import FUMBLE

_LONGEST_WORKING = 900
_VERBS = {1: "succeeds brilliantly", 2: "succeeds well", 3: "succeeds", 4: "barely succeeds", 7: "fails", 10: "fumbles"}


def icon(qr: int, passed: bool) -> str:
    if passed:
        return "✅"
    return "⚠️" if qr == FUMBLE else "❌"


def verb(qr: int, passed: bool) -> str:
    """Such as "barely succeeds"."""
    return _VERBS[qr] if passed or qr > 4 else "falls short"


def label_of(scene: AnyScene, check: Check, viewer: Viewer) -> str:
    """What was rolled. A weapon of an NPC's own goes without its DC, which shows once it hits."""
    innate = innate_weapons.named(check.label)
    if innate and not viewer.sees_numbers(check.chance.who):
        return innate.label
    return spelled_out(check.label)


def is_seen(check: Check, viewer: Viewer) -> bool:
    who = check.chance.who
    return viewer.knows(who) and (not check.secret or viewer.sees_secrets(who))


def _outcome(scene: AnyScene, check: Check, viewer: Viewer) -> str:
    """Such as "✅ Amy barely succeeds at Search · QR4"."""
    label = label_of(scene, check, viewer)
    if check.chance.who:
        words = f"{check.chance.who} {verb(check.qr, check.passed)}"
    elif check.passed:
        words = capital(f"{QR_WORDS[check.qr]} success")
    else:
        words = "Fumble" if check.qr == FUMBLE else "Failure"
    joint = "with" if check.chance.kind in ("fire", "melee") else "at"
    return dots(f"{icon(check.qr, check.passed)} {words}" + (f" {joint} {label}" if label else ""), f"QR{check.qr}")


def why_short(check: Check) -> str:
    return f"That takes QR{check.needs} or better." if check.needs < check.qr <= 4 else ""


def _no_sheet(chance: Chance) -> str:
    line = f"No sheet, so I used Score {chance.score}."
    if chance.ability:
        example = code(f"/char new Name {chance.ability.lower()}=14")
        line += f" Add your Score to the line, or keep it on a sheet: {example}"
    return line


def tell_check(scene: AnyScene, check: Check, viewer: Viewer) -> list[Block]:
    """A roll that is what a command came to."""
    if not is_seen(check, viewer):
        return []
    blocks: list[Block] = [Headline(_outcome(scene, check, viewer))]
    if viewer.sees_numbers(check.chance.who):
        face = strong(str(scene.dice.rolled[check.die].face))
        most = needed(check, scene.book)
        blocks.append(Prose(f"Rolled {face}, and needed {most} or less" if most else f"Rolled {face}, with no chance"))
    blocks += [Prose(why_short(check)), Working(dots(whole_chance(scene, check, viewer), entered(scene, check)))]
    if check.chance.assumed:
        blocks.append(Working(_no_sheet(check.chance)))
    return blocks


def small_check(scene: AnyScene, check: Check, viewer: Viewer, whole: bool) -> list[Block]:
    """A roll on the way, in one line. Unless it is told `whole`, it is told only if its die may be seen."""
    if not is_seen(check, viewer):
        return []
    die = rolled(scene, check, viewer)
    if not (whole or die):
        return []
    needs = f"needs QR{check.needs}" if why_short(check) else ""
    parts = [check.chance.who, label_of(scene, check, viewer), die, f"QR{check.qr}", needs]
    if whole:
        parts += [whole_chance(scene, check, viewer), entered(scene, check)]
    return [Working(dots(*parts))]


def one_of_several(scene: AnyScene, check: Check, viewer: Viewer) -> list[Block]:
    """One person's part in a roll that several make."""
    if not is_seen(check, viewer):
        return []
    return [Prose(_outcome(scene, check, viewer)), *small_check(scene, check, viewer, whole=True)]


def _total(thrown: Thrown) -> str:
    if thrown.counts:
        return f"{thrown.total:,} {'success' if thrown.total == 1 else 'successes'}"
    if thrown.passed is None:
        return f"{thrown.total:,}"
    return f"{thrown.total:,} {'success' if thrown.passed else 'failure'}"


def tell_thrown(scene: AnyScene, thrown: Thrown) -> list[Block]:
    """The first of several also gives the headline for them all."""
    every = [event for event in scene.events if isinstance(event, Thrown)]
    room = _LONGEST_WORKING // len(every)
    working = thrown.working if len(thrown.working) <= room else thrown.working[:room].rpartition(" ")[0] + " …"
    if len(every) == 1:
        return [Headline(dots(thrown.label, thrown.expression, _total(thrown))), Working(working)]
    labels = ", ".join(dict.fromkeys(other.label for other in every if other.label))
    expressions = ", ".join(dict.fromkeys(other.expression for other in every))
    headline = dots(labels, expressions, ", ".join(map(_total, every)))
    return [Headline(headline if thrown is every[0] else ""), Working(f"{working} = {_total(thrown)}")]
