"""What a caster knows, and then whom one spell can be cast at."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from bot.advisor import opponents
from bot.advisor.rehearsal import stage
from bot.controls import MOST_OPTIONS, Button, Menu, Option, pages
from bot.markup import code
from bot.replies import control_lines
from bot.replies.blocks import Headline, Prose, Working, text_of
from bot.replies.narration.status_line import how_they_are
from bot.replies.pages.lookup import describe
from bot.replies.plan_labels import per_cent
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots
from bot.rules import checks
from bot.rules.edition import Magic
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting, Spell
from bot.rules.values import Asked

_MOST_MENUS = 4
_ON_BUTTONS = 4  # targets, before the rest go in menus
_TARGET_MENUS = 3


def _chance(scene: AnyScene, magic: Magic[Any], casting: Casting) -> Fraction:
    return checks.success(scene.book, magic.weave(scene, casting).sc)


def spell_menus(scene: AnyScene, magic: Magic[Any], name: str, tie: str) -> list[Menu]:
    """Every spell that they know, those that harm first. `tie` is the terms that say who casts, and on which card."""
    spells = sorted(magic.known(scene.book, scene[name]), key=lambda spell: (not spell.harms, spell.adjusts))
    options = []
    for spell in spells[: _MOST_MENUS * MOST_OPTIONS]:
        chance = _chance(scene, magic, Casting(caster=name, parts=(spell.name,)))
        if chance:
            label = dots(spell.name, per_cent(chance))
            options.append(Option(label, f'/cast choose "{spell.name}" {tie}', about=spell.summary))
    return [Menu("More spells…" if number else "Spell…", "", page) for number, page in enumerate(pages(options))]


def repertoire(scene: AnyScene, magic: Magic[Any], name: str, tie: str) -> Reply:
    known = len(magic.known(scene.book, scene[name]))
    if not known:
        how = code(f"/char {name} field=Fire incantation=14")
        return Reply(f"{name} knows no magic\nA caster has a fundamental as a field: {how}", private=True)
    menus = spell_menus(scene, magic, name, tie)
    if not menus:
        return Reply(f"{name} has no chance of casting a spell now.", private=True)
    beyond = known - _MOST_MENUS * MOST_OPTIONS
    rest = f"The menus have no room for {count(beyond, 'other spell')}, which {code('/cast')} takes by name."
    blocks = [
        Headline(f"What {name} can cast"),
        Prose("Pick a spell, and then its target. Each has its chance to work."),
        Working(rest if beyond > 0 else ""),
    ]
    return Reply(text_of(blocks), private=True, menus=tuple(menus))


def _is_legal(scene: AnyScene, magic: Magic[Any], casting: Casting) -> bool:
    try:
        magic.cast(stage(scene, roll=91), casting)
    except Impossible:
        return False
    return True


def targets(scene: AnyScene, magic: Magic[Any], name: str, spell: Spell, push: bool, tie: str) -> Reply:
    viewer = Viewer(scene.table.combatants)
    asked = Asked(named=("push",) if push else ())
    casting = Casting(caster=name, parts=(spell.name,), asked=asked)
    foes = [who.name for who in opponents.foes(scene, name)]
    friends = [who.name for who in opponents.in_view(scene) if who.side == scene[name].side and not scene.dead(who)]
    candidates = (foes if spell.harms else [*friends, *foes])[: _TARGET_MENUS * MOST_OPTIONS]
    legal = [other for other in candidates if _is_legal(scene, magic, replace(casting, targets=(other,)))]
    terms = control_lines.joined(f'"{spell.name}"', "push" if push else "", tie)
    lines = {other: f"/cast {terms} {control_lines.who(scene, other)}" for other in legal}
    buttons = [Button(other, lines[other], primary=other == legal[0]) for other in legal[:_ON_BUTTONS]]
    others = [
        Option(other, lines[other], about=how_they_are(scene, scene[other], viewer)) for other in legal[_ON_BUTTONS:]
    ]
    menus = tuple(Menu("Another target…", "", page, row=1) for page in pages(others))
    toggled = control_lines.joined(f'/cast choose "{spell.name}"', "" if push else "push", tie)
    buttons.append(Button("Don't push" if push else "Push: +4, for a Mana level", toggled, row=2))
    buttons.append(Button("Other spells", f"/cast {tie}", row=2))
    paid = per_cent(checks.success(scene.book, magic.payment(scene, casting).sc))
    blocks = [
        Headline(f"{spell.name} · {per_cent(_chance(scene, magic, casting))} to work"),
        Prose(spell.summary),
        Prose("Tap a target, and it is cast." if legal else f"{name} cannot cast this at anyone now."),
        Working(f"{paid} to pass the mana roll, and not be tired by it"),
        *(Working(line) for line in describe(spell) if line != spell.summary),
    ]
    return Reply(text_of(blocks), private=True, buttons=tuple(buttons), menus=menus)
