"""Pays for a 1986 action, in action points, pulses and fatigue, and remembers it for the modifiers."""

from bot.rules import fights
from bot.rules.book import Action
from bot.rules.classic import ground
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import spend
from bot.rules.classic.pulses import set_pulse, turns
from bot.rules.values import INCAPACITATED

MOVES = ("move", "jump", "turn", "combat move", "combat turn")
DEFENCES = ("parry", "dodge")
BODY = "body"  # counts as two weapons

# While in one of these conditions, only these actions can be taken.
_ONLY = {
    "restrained": ("escape",),
    "entangled": ("recover",),
    "off balance": (*MOVES, "rise", "drop", "recover"),
}


def obstacle(scene: Classic, name: str, action: str) -> tuple[str, str] | None:
    """The breach that taking this action would be, and its detail."""
    who, row = scene[name], scene.book.actions[action]
    if scene.severity(who) == INCAPACITATED:
        return "cannot act", "incapacitated"
    for condition, allowed in _ONLY.items():
        if who.has(condition):
            return None if action in allowed else (f"only {allowed[-1]}", condition)
    if action in (*MOVES, "dodge", "evade") and who.has("held", "immobile"):
        return "cannot move", "held" if who.has("held") else "immobile"
    if row.postures and ground.posture(who) not in row.postures:
        return "wrong posture", f"{action} while {ground.posture(who)}"
    return None


def spent(scene: Classic, name: str, action: str, weapon: str) -> bool:
    """Whether an action has been used as often in this pulse as the book allows."""
    limit = scene.book.actions[action.removeprefix("held ")].limit * (2 if weapon == BODY else 1)
    return fights.fighting(scene, name) and 0 < limit <= scene[name].pulse.uses.count((action, weapon))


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
    row, wet = scene.book.actions[action], ground.underwater(scene, name)
    fights.require_able(scene, scene[name])
    if problem := obstacle(scene, name, action):
        scene.breach(problem[0], name, detail=problem[1])
    number = int(rating[:-1]) if rating else 0
    points, pulses = (0, number) if rating.endswith("T") else (number, 0) if rating else (row.ap * times, row.pulses)
    tiring = row.fatigue * times if tiring is None else tiring
    if wet and action in MOVES:
        if scene[name].pulse.swimming > 4:
            scene.breach("cannot move", name, detail="floundering")
        points, tiring = points * (1 + scene[name].pulse.swimming), times
    elif wet:
        points, pulses, tiring = 2 * points, 2 * pulses, 2 * tiring
    done = _pay_time(scene, name, row, weapon, points, pulses, times) if scene.table.fight else True
    spend(scene, name, tiring)
    scene.unmark(name, "evading")
    unrecovered = scene[name].pulse.unrecovered or row.unsettles
    set_pulse(scene, name, last=action, last_weapon=weapon, unrecovered=unrecovered, aimed_at="", struck=False)
    return done


def _pay_time(scene: Classic, name: str, row: Action, weapon: str, points: int, pulses: int, times: int) -> bool:
    pulse, action = scene[name].pulse, row.name
    up = turns(scene).up == name
    # What is still held can be used just before its owner's pulse begins.
    opportunity = action in DEFENCES or not up or (action in pulse.held and not pulse.begun)
    use = f"held {action}" if opportunity else action
    if spent(scene, name, use, weapon):
        scene.breach("limit", name, amount=row.limit * (2 if weapon == BODY else 1), detail=action)
    if row.limit:
        set_pulse(scene, name, uses=(*pulse.uses[-20:], (use, weapon)))
    if opportunity:
        _use_held(scene, name, row)
        return True
    if pulses:
        return _work(scene, name, f"{action} {weapon}"[:100], pulses)
    charge(scene, name, action, points, whole_pulse=times == 1)
    return True


def _use_held(scene: Classic, name: str, row: Action) -> None:
    held = list(scene[name].pulse.held)
    if row.name in held:
        held.remove(row.name)
        set_pulse(scene, name, held=tuple(held))
        if row.name not in DEFENCES:
            scene.note("uses held", name, detail=row.name)
    elif not fights.fighting(scene, name):
        scene.breach("not in the fight", name)
    elif row.hold:
        scene.breach("not held", name, amount=row.hold, detail=row.name)
    else:
        scene.breach("out of turn", name)


def charge(scene: Classic, name: str, action: str, points: int, whole_pulse: bool = True) -> None:
    """Any one action can take a whole pulse instead of its AP."""
    pulse = scene[name].pulse
    if points > pulse.ap and (pulse.begun or not whole_pulse):
        scene.breach("too few AP", name, amount=points, detail=f"{action}, and has {pulse.ap}")
    left, held = max(0, pulse.ap - points), pulse.held if pulse.begun else ()
    set_pulse(scene, name, ap=left, begun=True, held=held, work="", work_done=0)


def _work(scene: Classic, name: str, work: str, pulses: int) -> bool:
    pulse = scene[name].pulse
    if pulse.begun:
        scene.breach("needs a whole pulse", name, amount=pulses)
    done = pulse.work_done + 1 if pulse.work == work else 1
    finished = done >= pulses
    set_pulse(scene, name, ap=0, begun=True, held=(), work="" if finished else work, work_done=0 if finished else done)
    if not finished:
        scene.note("works on", name, amount=pulses - done, detail=work.strip())
    return finished


def tell_ap(scene: Classic, name: str) -> None:
    if scene.table.fight and turns(scene).up == name:
        scene.note("AP left", name, amount=scene[name].pulse.ap)
