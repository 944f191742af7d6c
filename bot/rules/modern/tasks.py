"""What it takes to start a task in the modern edition: the turn, the ladder, and a weapon in hand."""

from bot.rules import fights
from bot.rules.modern.turns import PANIC, Modern, nerve, rounds, set_beat
from bot.rules.orders import Ladder
from bot.rules.values import INCAPACITATED, Asked, Mod


def require_turn(scene: Modern, name: str) -> None:
    who = scene[name]
    fights.require_able(scene, who)
    if scene.table.fight and rounds(scene).up != name and not who.beat.waiting:
        scene.breach("out of turn" if fights.fighting(scene, name) else "not in the fight", name)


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
    if several and who.has("shaken"):
        scene.breach("one task only", name, detail="shaken")
    elif several and fighting and nerve(scene, name) == PANIC:
        scene.breach("one task in a panic", name)
    elif several and (concentrating or who.beat.concentrating):
        scene.breach("one task only", name, detail="concentrating")
    elif done > ladder.tasks:
        scene.breach("undeclared task", name, amount=done)
    if fighting:
        set_beat(scene, name, tasks=done, concentrating=concentrating, waiting=who.beat.waiting and done < ladder.tasks)
    return Mod("tasks", ladder.ef)


def ready(scene: Modern, name: str, weapon: str) -> None:
    """Drawing takes no roll, so a weapon that is carried is drawn on the way."""
    who = scene[name]
    if weapon in who.hands or weapon == scene.book.unarmed:
        return
    if who.carried(weapon) is None:
        scene.breach("not carried", name, detail=weapon)
    elif not scene.book.weapon(weapon).grenade:
        scene.change(name, hands=(weapon,))
        lose_bead(scene, name)
        scene.note("draws", name, detail=weapon)


def lose_bead(scene: Modern, name: str) -> None:
    set_beat(scene, name, bead=0, bead_on="")
