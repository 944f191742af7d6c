"""Pays for a 1986 action, in action points, pulses and fatigue, and remembers it for the modifiers."""

from bot.rules import fights
from bot.rules.book import Action
from bot.rules.classic import declarations, ground, memory
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import fatigue, fatigue_points, spend
from bot.rules.classic.memory import MOVES, set_pulse
from bot.rules.classic.pulses import turns
from bot.rules.classic.quality import WORST_PASS
from bot.rules.events import Note, Reason
from bot.rules.obstacles import MustEscape, MustRecover, OutOfTurn, WrongPosture

DEFENCES = ("parry", "dodge")
BODY = "body"  # counts as two weapons
_USES_REMEMBERED = 20
_LONGEST_NAME = 100

# The only actions that each of these conditions allows.
_UNTIL_RECOVERED = {"entangled": ("recover",), "off balance": (*MOVES, "rise", "drop", "recover")}


def obstacle(scene: Classic, name: str, action: str) -> Reason | None:
    """The breach that taking this action would be."""
    who = scene[name]
    if who.has("restrained"):
        return None if action == "escape" else MustEscape(name)
    for condition, allowed in _UNTIL_RECOVERED.items():
        if who.has(condition):
            return None if action in allowed else MustRecover(name, condition)
    if action in (*MOVES, "dodge", "evade") and who.has("held", "immobile"):
        return Note("cannot move", name, condition="held" if who.has("held") else "immobile")
    postures = scene.book.actions[action].postures
    if postures and ground.posture(who) not in postures:
        return WrongPosture(name, ground.posture(who), action)
    return None


def require_possible(scene: Classic, name: str, action: str) -> None:
    fights.require_able(scene, scene[name])
    if problem := obstacle(scene, name, action):
        scene.breach(problem)


def _limit(row: Action, weapon: str) -> int:
    return 2 * row.limit if weapon == BODY else row.limit


def spent(scene: Classic, name: str, action: str, weapon: str) -> bool:
    """Whether an action has been used as often in this pulse as the book allows."""
    limit = _limit(scene.book.actions[action.removeprefix("held ")], weapon)
    if not limit or not fights.fighting(scene, name):
        return False
    return scene[name].pulse.uses.count((action, weapon)) >= limit


def pay(
    scene: Classic,
    name: str,
    action: str,
    weapon: str = "",
    times: int = 1,
    rating: str = "",
    tiring: float | None = None,
) -> bool:
    """`rating` is a cost such as 2S or 3T, in place of the action's own. False says that more pulses are needed."""
    row = scene.book.actions[action]
    require_possible(scene, name, action)

    points, pulses = _price(row, rating, times)
    if tiring is None:
        tiring = row.fatigue * times
    if ground.floundering(scene, name):
        points *= drag(scene, name, action)
        pulses *= 2
        tiring = times if action in MOVES else 2 * tiring

    done = True
    if scene.table.fight:
        done = _pay_time(scene, name, row, weapon, points=points, pulses=pulses, times=times)
    fresh = not scene[name].exhaustion
    spend(scene, name, tiring)
    if fresh and scene[name].exhaustion:
        scene.note("starts to tire", name, left=fatigue(scene, scene[name]), full=fatigue_points(scene, scene[name]))
    memory.acts(scene, name, row, weapon)
    return done


def drag(scene: Classic, name: str, action: str) -> int:
    """What being under water multiplies an action's AP by."""
    if not ground.floundering(scene, name):
        return 1
    if action not in MOVES:
        return 2
    swimming_qr = scene[name].pulse.swimming
    if swimming_qr > WORST_PASS:
        scene.breach("cannot move", name, condition="floundering")
    return 1 + swimming_qr


def _price(row: Action, rating: str, times: int) -> tuple[int, int]:
    """In AP and in whole pulses."""
    if not rating:
        return row.ap * times, row.pulses
    number = int(rating[:-1])
    return (0, number) if rating.endswith("T") else (number, 0)


def _pay_time(scene: Classic, name: str, row: Action, weapon: str, *, points: int, pulses: int, times: int) -> bool:
    pulse = scene[name].pulse
    action = row.name
    up = turns(scene).up == name
    # What is still held can be used just before its owner's pulse begins.
    opportunity = action in DEFENCES or not up or (action in pulse.held and not pulse.begun)
    use = f"held {action}" if opportunity else action
    if spent(scene, name, use, weapon):
        scene.breach("limit", name, most=_limit(row, weapon), action=action)
    if row.limit:
        set_pulse(scene, name, uses=(*pulse.uses[-_USES_REMEMBERED:], (use, weapon)))
    if opportunity:
        for _ in range(times):
            if not _use_held(scene, name, row):
                break
        if row.name in pulse.held and row.name not in DEFENCES:
            scene.note("uses held", name, action=row.name)
        return True
    declarations.require_declared(scene, name, action)
    if pulses:
        return _work(scene, name, f"{action} {weapon}"[:_LONGEST_NAME], pulses)
    charge(scene, name, action, points, whole_pulse=times == 1)
    return True


def _use_held(scene: Classic, name: str, row: Action) -> bool:
    held = list(scene[name].pulse.held)
    if row.name in held:
        held.remove(row.name)
        set_pulse(scene, name, held=tuple(held))
        return True
    if not fights.fighting(scene, name):
        scene.breach("not in the fight", name)
    elif row.hold:
        scene.breach("not held", name, ap=row.hold, action=row.name)
    else:
        scene.breach(OutOfTurn(name))
    return False


def charge(scene: Classic, name: str, action: str, points: int, whole_pulse: bool = True) -> None:
    """Any one action can take a whole pulse instead of its AP."""
    pulse = scene[name].pulse
    if points > pulse.ap and (pulse.begun or not whole_pulse):
        scene.breach("too few AP", name, left=pulse.ap, ap=points, action=action)
    held = pulse.held if pulse.begun else ()
    set_pulse(scene, name, ap=max(0, pulse.ap - points), begun=True, held=held, work="", work_done=0)


def _work(scene: Classic, name: str, work: str, pulses: int) -> bool:
    pulse = scene[name].pulse
    if pulse.begun:
        scene.breach("needs a whole pulse", name, pulses=pulses)
    done = pulse.work_done + 1 if pulse.work == work else 1
    if done >= pulses:
        set_pulse(scene, name, ap=0, begun=True, held=(), work="", work_done=0)
        return True
    set_pulse(scene, name, ap=0, begun=True, held=(), work=work, work_done=done)
    scene.note("works on", name, pulses=pulses - done, action=work.strip())
    return False


def tell_ap(scene: Classic, name: str) -> None:
    if scene.table.fight and turns(scene).up == name:
        scene.note("AP left", name, ap=scene[name].pulse.ap)
