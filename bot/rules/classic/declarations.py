"""A 1986 declaration. Whoever makes one may only do that in their pulse, with the steps that it needs, or pass."""

from collections.abc import Iterator, Sequence

from bot.rules import fights
from bot.rules.actions import Attack, Deed
from bot.rules.classic import pulses
from bot.rules.classic.action_rules import action
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.combat import brawls
from bot.rules.events import Impossible
from bot.rules.map import maps

_LONGEST_PLAN = 100  # characters
_AT_A_TARGET = ("fire", "burst", "attack", "lob")
_OFFERED = ("move", "evade", "parry", "dodge", "reload", "draw", "bead", "drop", "rise", "flee", "pass")


@action("declare", needs_fight=True, free=True)
def _declare(scene: Classic, deed: Deed) -> None:
    """A plan that is only a comment goes on the board, and binds nobody."""
    name = deed.actor
    if not (deed.held or deed.comment) or deed.held in ("declare", "hold"):
        raise Impossible("declare what")
    if len(deed.comment) > _LONGEST_PLAN:
        raise Impossible("plan too long", most=_LONGEST_PLAN)
    set_pulse(scene, name, declared=deed.comment)
    if not deed.held:
        scene.note("declares", name)
        return
    if earlier := scene[name].pulse.bound_to:
        scene.breach("has declared", name, action=earlier)
    set_pulse(scene, name, bound_to=deed.held, bound_at=deed.target)
    scene.note("declares at" if deed.target else "declares an action", name, deed.target, action=deed.held)
    if deed.held == "move" and scene.option("move-delay"):
        set_pulse(scene, name, moves_declared=deed.amount or 1)
        pulses.delay(scene, name, speed=deed.amount or 1)
    pulses.has_declared(scene, name)


def require_declared(scene: Classic, name: str, action: str) -> None:
    """Make it a breach to spend a pulse on anything but what was declared."""
    declared = scene.book.actions.get(scene[name].pulse.bound_to)
    if pulses.turns(scene).declaring:
        scene.breach("must declare", name)
    elif declared and action not in (declared.name, "pass", *declared.steps.split("; ")):
        scene.breach("has declared", name, action=declared.name)


def require_target(scene: Classic, attack: Attack) -> None:
    """A declared attack is at its declared target, for as long as they are in the fight and able."""
    pulse = scene[attack.attacker].pulse
    if pulse.bound_to not in _AT_A_TARGET or not fights.is_up(scene, attack.attacker) or attack.area:
        return
    target = scene[pulse.bound_at]
    if target.name and target.name not in attack.targets and not pulses.out(scene, target):
        scene.breach("has declared a target", attack.attacker, target.name)


def choices(scene: Classic, name: str, foes: Sequence[str]) -> Iterator[Deed]:
    if not (fights.is_up(scene, name) and pulses.turns(scene).declaring):
        return
    who = scene[name]
    allowed = (arm for arm in (*who.hands, *(one.name for one in who.weapons)) if brawls.allows(scene, arm))
    weapon = scene.book.weapon(next(allowed, scene.book.unarmed))
    for foe in foes:
        if not weapon.ranged:
            yield Deed(name, "declare", held="attack", target=foe)
        elif maps.can_see(scene, name, foe):
            yield Deed(name, "declare", held="lob" if weapon.grenade else "fire", target=foe)
    yield from (Deed(name, "declare", held=other) for other in _OFFERED)
