"""The end of a restraint, a strangle or a tackle."""

from msgspec.structs import replace

from bot.rules.classic import breath
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant


def release(scene: Classic, name: str) -> None:
    if scene[name].has("restrained", "held"):
        scene.note("is free", name)
    scene.unmark(name, "restrained", "held")
    due = scene[name].due("breathless")
    if due and due.detail == "strangled":
        breath.restore(scene, name)
    set_pulse(scene, name, hold=None)


def let_go(scene: Classic, holder: str) -> None:
    """A grip lasts only while its holder stays put, with their hands on the job."""
    for who in scene.table.combatants.values():
        hold = who.pulse.hold
        if hold is None or holder not in hold.by:
            continue
        if others := tuple(name for name in hold.by if name != holder):
            set_pulse(scene, who.name, hold=replace(hold, by=others))
        else:
            release(scene, who.name)


def check(scene: Classic, name: str) -> None:
    """Nobody is held by the helpless, or by those who have given up."""
    hold = scene[name].pulse.hold
    if hold and not any(_can_hold(scene, scene[holder]) for holder in hold.by):
        release(scene, name)


def _can_hold(scene: Classic, holder: Combatant) -> bool:
    return bool(holder.name) and not (scene.helpless(holder) or giving_up.has_given_up(holder))
