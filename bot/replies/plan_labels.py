"""A plan in the few words that fit on a button."""

from fractions import Fraction

from bot.advisor.attack_options import options_of
from bot.advisor.plans import TAKES_IN_HAND, Plan, doer
from bot.advisor.rehearsal import Step
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots
from bot.rules.actions import Attack, Care, Deed
from bot.rules.map.hexes import hex_name
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting

# Where the book's name for an action would not do on its own.
_DEEDS = {
    "aim": "aim at",
    "band": "band with",
    "bead": "take a bead on",
    "combat move": "step",
    "discard": "drop",
    "drop": "go prone",
    "drop kneeling": "kneel",
    "move risky": "risky move",
    "preempt": "pre-empt",
    "rise": "stand",
    "rise kneeling": "rise to your knees",
    "spot": "look over",
    "cache": "put away",
    "turn": "face about",
}
_AS_A_STEP = {"turn": "face", "move": "close in", "rise": "stand", "cache": "put away"}
_MANNERS = {
    "head": "in the head",
    "arm": "in an arm",
    "leg": "in a leg",
    "gap shot": "through a gap",
    "powerful blow": "with a powerful blow",
    "burst": "with a burst",
}


def per_cent(chance: Fraction | None) -> str:
    return "" if chance is None else f"{round(100 * chance)}%"


def is_hopeless(chance: Fraction | None) -> bool:
    """Whether it would show as 0%."""
    return chance is not None and not round(100 * chance)


def _attack(scene: AnyScene, attack: Attack, shows_gear: bool) -> str:
    weapon = scene.book.weapon(attack.weapon)
    if weapon.grenade:
        verb = f"throw {weapon.name} at" if shows_gear else "throw at"
    elif weapon.name == scene.book.unarmed and scene[attack.attacker].hands:
        verb = "punch"
    else:
        verb = "shoot" if weapon.ranged else "strike"
    manners = (_MANNERS.get(option, "") for option in options_of(attack))
    return " ".join(filter(None, [verb, attack.target, *manners]))


def _deed(deed: Deed, shows_gear: bool) -> str:
    if deed.action == "band":
        return f"get to {deed.words[0]} range of {deed.target}"
    if deed.action == "other cover":
        return f"be {deed.comment} instead"
    action = " ".join([deed.action, *deed.words])
    parts = [
        _DEEDS.get(action, action),
        deed.held,
        deed.target,
        deed.weapon if shows_gear or deed.action == "pick up" else "",
    ]
    if deed.hex:
        parts.append(f"to {hex_name(deed.hex)}")
    if deed.metres:
        parts.append(f"{deed.metres:g} m")
    return " ".join(filter(None, parts))


def _goal(scene: AnyScene, goal: Step, shows_gear: bool) -> str:
    match goal:
        case Attack():
            return _attack(scene, goal, shows_gear)
        case Deed():
            return _deed(goal, shows_gear)
        case Care():
            return f"treat {goal.patient}"
        case Casting():
            return f"cast {goal.parts[0]} at {goal.targets[0]}"


def _step(deed: Deed, shows_gear: bool) -> str:
    if shows_gear and deed.action in TAKES_IN_HAND:
        return f"{deed.action} {deed.weapon}"
    return _AS_A_STEP.get(deed.action, deed.action)


def steps_before(plan: Plan, shows_gear: bool = True) -> list[str]:
    earlier = [step for step in plan.steps if isinstance(step, Deed) and step is not plan.goal]
    if plan.draws:
        earlier.append(Deed(doer(plan.goal), "draw", weapon=plan.draws))
    return list(dict.fromkeys(_step(step, shows_gear) for step in earlier))


def price(plan: Plan) -> str:
    return f"{plan.ap} AP" if plan.ap else ""


def label(scene: AnyScene, plan: Plan, viewer: Viewer) -> str:
    """Such as "Face + shoot Thug 2 · 51% · 2 AP"."""
    numbers = viewer.sees_numbers(doer(plan.goal))
    steps = steps_before(plan, shows_gear=numbers)
    if plan.for_cover and isinstance(plan.goal, Deed) and plan.goal.hex:
        steps.append(f"take cover at {hex_name(plan.goal.hex)}")
    elif plan.complete:
        steps.append(_goal(scene, plan.goal, shows_gear=numbers))
    what = capital(" + ".join(steps))
    return dots(what, per_cent(plan.chance) if numbers else "", price(plan))
