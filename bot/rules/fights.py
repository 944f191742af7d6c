"""What fights have in common, whichever engine runs the turns."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import schedule, sheets
from bot.rules.actions import Attack, Guard, Waiting
from bot.rules.combatant import Combatant
from bot.rules.dice import pick
from bot.rules.events import Attacked, AttackResult, Check, DefenceAsked, Impossible, Note, TurnBegins
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED, QR

MAX_WAITING = 50


def fighting(scene: AnyScene, name: str) -> bool:
    """Whether there is a fight, and they are in it."""
    return scene.table.fight is not None and name in scene.table.fight.order


def is_up(scene: AnyScene, name: str) -> bool:
    return scene.table.fight is not None and scene.table.fight.up == name


def by_lot(scene: AnyScene, tied: Sequence[str]) -> list[str]:
    """Put those who are tied in a random order."""
    left = list(tied)
    drawn = []
    while left:
        name = pick(scene.dice, "lot", left)
        left.remove(name)
        drawn.append(name)
    return drawn


def why_helpless(scene: AnyScene, who: Combatant) -> Note:
    """That they cannot act, with the condition or the wound that is the cause."""
    wounded = scene.book.severities[scene.severity(who)].lower()
    conditions = (name for name in who.conditions if scene.book.conditions[name].helpless and not scene.dead(who))
    return Note("cannot act", who.name, condition=next(conditions, wounded))


def require_able(scene: AnyScene, who: Combatant) -> None:
    """Make it a breach for somebody helpless to act."""
    if scene.helpless(who):
        scene.breach(why_helpless(scene, who))


def spend_shots(scene: AnyScene, name: str, weapon: str, shots: int) -> None:
    """Take rounds out of a weapon. A weapon that is not on the sheet is not counted."""
    left = loaded(scene, name, weapon)
    if left is not None:
        sheets.change_weapon(scene, name, weapon, ammo=max(0, left - shots))


def loaded(scene: AnyScene, name: str, weapon: str) -> int | None:
    """The rounds in a weapon, or None if they do not carry it or it takes none."""
    carried = scene[name].carried(weapon)
    return carried.ammo if carried and scene.book.weapon(weapon).shots else None


def tell_ammo(scene: AnyScene, name: str, weapon: str) -> None:
    """Note how many rounds a weapon has left."""
    left = loaded(scene, name, weapon)
    if left is not None:
        scene.note("ammo left" if left else "now empty", name, shots=left, weapon=weapon)


def refill(scene: AnyScene, name: str, weapon: str) -> None:
    """Load a weapon fully, and note it."""
    shots = scene.book.weapon(weapon).shots
    sheets.change_weapon(scene, name, weapon, ammo=shots)
    scene.note("reloads", name, shots=shots, weapon=weapon)


def require_reloadable(scene: AnyScene, name: str, weapon: str) -> None:
    if loaded(scene, name, weapon) is None:
        raise Impossible("nothing to reload", name)


def tell_result(scene: AnyScene, attack: Attack, roll: Check | None, result: AttackResult) -> None:
    """Say how an attack ended, if it had a target."""
    if attack.target:
        scene.events.append(Attacked(attack.attacker, attack.target, attack.weapon, roll, result))


def chosen_defence(scene: AnyScene, attack: Attack) -> Guard | None:
    """The target's answer to a blow, or None if their player must be asked."""
    target = scene[attack.target]
    if attack.defence:
        return Guard(attack.defence, declared=True)
    if scene.helpless(target) or target.has("restrained", "held"):
        return Guard("undefended")
    if target.defend:
        return Guard(target.defend)
    return None if target.owner else Guard("undefended")


def wait_for_defence(scene: AnyScene, attack: Attack, qrs: tuple[QR, ...] = ()) -> None:
    """Put an attack aside, and ask its target how they meet it. `qrs` are its blows, if those are rolled already."""
    if len(scene.table.waiting) >= MAX_WAITING:
        raise Impossible("too many waiting", most=MAX_WAITING)
    scene.update(waiting=(*scene.table.waiting, Waiting(scene.number, attack, qrs)))
    scene.events.append(_question(scene, attack, rolled=bool(qrs)))


def _question(scene: AnyScene, attack: Attack, rolled: bool) -> DefenceAsked:
    if rolled:
        return DefenceAsked("must choose", attack.target, attack.attacker)
    if scene.book.weapon(attack.weapon).grenade:
        return DefenceAsked("must dive", attack.target, attack.attacker)
    if scene[attack.attacker].out_of_sight:  # their weapon goes unnamed
        return DefenceAsked("must choose blind", attack.target, attack.attacker)
    return DefenceAsked("must choose first", attack.target, attack.attacker, weapon=attack.weapon)


def withdraw_question(scene: AnyScene, waiting: Waiting) -> None:
    """Take back this command's question about an attack, before anybody sees it."""
    asked = (event for event in scene.events if isinstance(event, DefenceAsked))
    if question := next((note for note in asked if note.who == waiting.attack.target), None):
        scene.events.remove(question)


def make_attack(scene: AnyScene, attack: Attack) -> None:
    """Make an attack by the edition's rules.

    If it has to wait, the dice that were entered for the rest of it wait too.
    """
    earlier = len(scene.table.waiting)
    scene.edition.fight.make_attack(scene, attack)
    waiting = list(scene.table.waiting)
    if len(waiting) > earlier:
        waiting[earlier] = replace(waiting[earlier], dice=tuple(scene.dice.entered))
        scene.dice.entered = []
        scene.update(waiting=tuple(waiting))


def answer(scene: AnyScene, waiting: Waiting, guard: Guard) -> None:
    """Finish a waiting attack with its target's answer."""
    scene.update(waiting=tuple(other for other in scene.table.waiting if other is not waiting))
    scene.dice.entered = [*waiting.dice, *scene.dice.entered]
    told = len(scene.events)
    scene.edition.fight.defend(scene, waiting, guard)
    if waiting.blind:
        scene.make_secret(since=told, shared_with=(waiting.attack.target,))
    elif waiting.secret:
        scene.make_secret(since=told, shared_with=(waiting.attack.target, waiting.attack.attacker))


def back_off(scene: AnyScene, name: str, metres: int) -> None:
    """Move somebody away from each live grenade. With no map, any move is taken to do that."""
    if any(waiting.attack.distances for waiting in scene.table.waiting):
        scene.update(waiting=tuple(_further(waiting, name, metres) for waiting in scene.table.waiting))


def _further(waiting: Waiting, name: str, metres: int) -> Waiting:
    blast = waiting.attack
    if blast.target != name or not blast.distances:
        return waiting
    return replace(waiting, attack=replace(blast, distances=(blast.distances[0] + metres,)))


def settle_waiting(scene: AnyScene, names: Sequence[str] = ()) -> None:
    """Answer the waiting attacks by their targets' standing orders, and otherwise undefended.

    With names, only the attacks by or on them.
    """
    for waiting in scene.table.waiting:
        if names and not _involves(waiting, names):
            continue
        scene.note("settled", waiting.attack.target, waiting.attack.attacker)
        answer(scene, waiting, Guard(scene[waiting.attack.target].defend or "undefended"))


def _involves(waiting: Waiting, names: Sequence[str]) -> bool:
    return waiting.attack.attacker in names or waiting.attack.target in names


def leave(scene: AnyScene, names: Sequence[str]) -> None:
    """Take these out of the fight, with any attack that waits on them or is theirs."""
    scene.update(waiting=tuple(waiting for waiting in scene.table.waiting if not _involves(waiting, names)))
    members = [name for name in names if fighting(scene, name)]
    for name in names:
        _step_out(scene, name)
    if members:
        scene.edition.fight.leave(scene, members)


def _step_out(scene: AnyScene, name: str) -> None:
    """Nothing waits for a turn that will not come."""
    schedule.start_of_turn(scene, name)
    if scene[name].queued:
        scene.change(name, queued="")


def announce(scene: AnyScene, name: str, round_number: int) -> None:
    """Say whose turn begins, or with no name that nobody can act."""
    if name:
        scene.events.append(TurnBegins(name, round_number))
    else:
        scene.note("nobody is up", round=round_number)


def unannounce(scene: AnyScene) -> None:
    """Take back the announcement of a turn that is over within the command that began it."""
    scene.events = [event for event in scene.events if not isinstance(event, TurnBegins)]


def end_round(scene: AnyScene, current: int) -> None:
    """Pass the turns that are left in round `current`.

    Whoever has yet to act does nothing, and makes only the rolls that a turn brings.
    """
    settle_waiting(scene)
    while scene.table.fight and scene.table.fight.round == current and scene.table.fight.order:
        unannounce(scene)
        scene.edition.fight.advance(scene, to="")


def forget_all(scene: AnyScene) -> None:
    """Drop what is remembered of everyone's last actions."""
    for name in scene.table.combatants:
        scene.edition.fight.forget(scene, name)


def end(scene: AnyScene, rounds: int) -> None:
    """End the fight: settle what waits, finish the round, and let everyone collect themselves."""
    settle_waiting(scene)
    schedule.end_of_round(scene)
    members = scene.table.fight.order if scene.table.fight else ()
    scene.update(fight=None)
    if scene.table.map:
        scene.update(map=replace(scene.table.map, fight_over=True))
    forget_all(scene)
    for name in members:
        _step_out(scene, name)
        collect(scene, name)
        scene.unmark(name, *(row.name for row in scene.book.conditions.values() if row.group == "cover"))
    scene.note("fight over", rounds=rounds)


def collect(scene: AnyScene, name: str) -> bool:
    """Let somebody shake off a stun and get up, as they do in a lull. Says whether there was anything to do."""
    before = scene[name]
    if not scene.dead(before):
        scene.unmark(name, *scene.book.fleeting)
    if not scene.helpless(scene[name]) and scene.severity(before) < INCAPACITATED:
        scene.unmark(name, "prone", "kneeling")
    return scene[name] is not before
