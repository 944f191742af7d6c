"""What it takes to start a task in the modern edition: the turn, the ladder, and a weapon in hand."""

from bot.rules import fights
from bot.rules.actions import Ladder
from bot.rules.combatant import Combatant
from bot.rules.events import Note
from bot.rules.map import dropped_items
from bot.rules.modern.turns import FREEZE, PANIC, Modern, nerve, require_choice_made, rounds, set_beat
from bot.rules.obstacles import NotDrawn, OutOfTurn
from bot.rules.values import INCAPACITATED, Asked, Mod


def require_turn(scene: Modern, name: str) -> None:
    who = scene[name]
    fights.require_able(scene, who)
    if scene.table.fight is None:
        return
    require_choice_made(scene, name)
    up = rounds(scene).up == name
    if fights.fighting(scene, name) and not (up and who.owner):  # a player whom the GM has given the turn may use it
        if name in rounds(scene).surprised:
            scene.breach("lost to surprise", name)
        elif nerve(scene, name) == FREEZE:
            scene.breach("lost to freezing", name)
    if not up and not who.beat.waiting:
        scene.breach(OutOfTurn(name) if fights.fighting(scene, name) else Note("not in the fight", name))


def declare(scene: Modern, name: str, ladder: Ladder, asked: Asked, repeats: int = 1) -> Mod:
    """Count rolled tasks against those that the line declares, and return their place on the ladder."""
    require_turn(scene, name)
    who = scene[name]
    concentrating = "concentrating" in asked.named
    fighting = fights.fighting(scene, name)
    if not fighting and who.wound == INCAPACITATED and not who.machine:
        scene.note("needs the will", name)
    done = repeats
    if fighting:
        done += who.beat.tasks
    several = max(done, ladder.tasks) > 1
    if (several or (fighting and who.beat.acted)) and who.has("shaken"):
        scene.breach("one task only", name, condition="shaken")
    elif fighting and who.beat.loading:
        scene.breach("is loading", name)
    elif several and fighting and nerve(scene, name) == PANIC:
        scene.breach("one task in a panic", name)
    elif several and (concentrating or who.beat.concentrating):
        scene.breach("one task only", name, condition="concentrating")
    elif done > ladder.tasks:
        scene.breach("undeclared task", name)
    if fighting:
        set_beat(scene, name, tasks=done, concentrating=concentrating, waiting=who.beat.waiting and done < ladder.tasks)
        set_beat(scene, name, acted=True)
    return Mod("tasks", ladder.ef)


def take_action(scene: Modern, name: str) -> None:
    """Count an action that takes no place on the ladder, but is all that somebody shaken can do."""
    if not fights.fighting(scene, name):
        return
    if scene[name].beat.acted and scene[name].has("shaken"):
        scene.breach("one task only", name, condition="shaken")
    set_beat(scene, name, acted=True)


def ready(scene: Modern, name: str, weapon: str) -> None:
    """Drawing takes no roll, so a weapon that is carried is drawn on the way."""
    if weapon in scene[name].hands or weapon == scene.book.unarmed or scene.book.weapon(weapon).innate:
        return
    if scene[name].has("shaken") and fights.fighting(scene, name) and not scene.book.weapon(weapon).grenade:
        scene.breach(NotDrawn(name, weapon))
    fetch(scene, name, weapon)
    if scene[name].carried(weapon) is None:
        scene.breach("not carried", name, weapon=weapon)
    elif not scene.book.weapon(weapon).grenade:
        scene.change(name, hands=(weapon,))
        lose_bead(scene, name)
        scene.note("draws", name, weapon=weapon)


def fetch(scene: Modern, name: str, weapon: str) -> None:
    """Nor does picking a weapon up, if it is in reach."""
    if dropped_items.lost(scene, name, weapon):
        dropped_items.pick_up(scene, name, dropped_items.wanted(scene, name, weapon))


def bead(scene: Modern, who: Combatant, weapon: str) -> list[str | Mod]:
    return [Mod("bead", who.beat.bead)] if weapon in who.hands else []


def lose_bead(scene: Modern, name: str) -> None:
    set_beat(scene, name, bead=0, bead_on="")
