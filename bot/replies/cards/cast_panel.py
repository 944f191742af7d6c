"""What a caster knows, and then whom one spell can be cast at."""

from typing import Any

from bot.advisor import tactics
from bot.advisor.rehearsal import stage
from bot.controls import MOST_OPTIONS, Button, Menu, Option, pages
from bot.markup import code
from bot.replies import control_lines
from bot.replies.pages.lookup import describe
from bot.replies.plan_labels import per_cent
from bot.replies.reply import Reply
from bot.rules import checks
from bot.rules.edition import Magic
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting, Spell
from bot.rules.values import Asked

_MOST_MENUS = 4
_MOST_TARGETS = 10


def _chance(scene: AnyScene, magic: Magic[Any], casting: Casting) -> str:
    return per_cent(checks.success(scene.book, magic.weave(scene, casting).sc))


def repertoire(scene: AnyScene, magic: Magic[Any], name: str, tie: str) -> Reply:
    """`tie` is the terms that say who casts, and on which card."""
    spells = sorted(magic.known(scene.book, scene[name]), key=lambda spell: (not spell.harms, spell.adjusts))
    if not spells:
        how = code(f"/char {name} field=Fire incantation=14")
        return Reply(f"{name} knows no magic\nA caster has a fundamental as a field: {how}", private=True)
    shown = spells[: _MOST_MENUS * MOST_OPTIONS]
    options = [
        Option(
            f"{spell.name} {_chance(scene, magic, Casting(caster=name, parts=(spell.name,)))}",
            f'/cast choose "{spell.name}" {tie}',
            about=spell.summary,
        )
        for spell in shown
    ]
    menus = tuple(Menu("More spells…" if number else "Spell…", "", page) for number, page in enumerate(pages(options)))
    rest = f" The other {len(spells) - len(shown)} can be typed." if len(spells) > len(shown) else ""
    return Reply(f"What {name} can cast\nEach has the chance of its weave.{rest}", private=True, menus=menus)


def _is_legal(scene: AnyScene, magic: Magic[Any], casting: Casting) -> bool:
    try:
        magic.cast(stage(scene, roll=91), casting)
    except Impossible:
        return False
    return True


def targets(scene: AnyScene, magic: Magic[Any], name: str, spell: Spell, push: bool, tie: str) -> Reply:
    asked = Asked(named=("push",) if push else ())
    casting = Casting(caster=name, parts=(spell.name,), asked=asked)
    foes = [who.name for who in tactics.foes(scene, name)]
    friends = [who.name for who in tactics.in_view(scene) if who.side == scene[name].side and not scene.dead(who)]
    candidates = (foes if spell.harms else [*friends, *foes])[: 2 * _MOST_TARGETS]
    legal = [
        other
        for other in candidates
        if _is_legal(scene, magic, Casting(caster=name, parts=casting.parts, targets=(other,), asked=asked))
    ][:_MOST_TARGETS]
    terms = control_lines.joined(f'"{spell.name}"', "push" if push else "", tie)
    buttons = [
        Button(other, f"/cast {terms} {control_lines.who(scene, other)}", primary=other in foes, row=place // 4)
        for place, other in enumerate(legal)
    ]
    toggled = control_lines.joined(f'/cast choose "{spell.name}"', "" if push else "push", tie)
    buttons.append(Button("Don't push" if push else "Push: +4, for a Mana level", toggled, row=3))
    buttons.append(Button("Other spells", f"/cast {tie}", row=3))
    paid = per_cent(checks.success(scene.book, magic.payment(scene, casting).sc))
    text = [
        f"{spell.name} · weave {_chance(scene, magic, casting)} · mana roll {paid}",
        *describe(spell),
        "Tap a target, and it is cast." if legal else f"{name} cannot cast this at anyone now.",
    ]
    return Reply("\n".join(text), private=True, buttons=tuple(buttons))
