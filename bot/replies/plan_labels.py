"""A plan in the few words that fit on a button."""

from fractions import Fraction

from bot.advisor.plans import Plan, doer
from bot.advisor.rehearsal import Step
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots
from bot.rules.actions import Attack, Care, Deed
from bot.rules.map.hexes import hex_name
from bot.rules.scene import AnyScene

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


def per_cent(chance: Fraction | None) -> str:
    return "" if chance is None else f"{round(100 * chance)}%"


def is_hopeless(chance: Fraction | None) -> bool:
    """Whether it would show as 0%."""
    return chance is not None and not round(100 * chance)


def _verb(scene: AnyScene, attack: Attack) -> str:
    weapon = scene.book.weapon(attack.weapon)
    if weapon.grenade:
        return "throw at"
    return "shoot" if weapon.ranged else "strike"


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
            return f"{_verb(scene, goal)} {goal.target}".strip()
        case Deed():
            return _deed(goal, shows_gear)
        case Care():
            return f"treat {goal.patient}"


def steps_before(plan: Plan) -> list[str]:
    earlier = (step for step in plan.steps if isinstance(step, Deed) and step is not plan.goal)
    return [_AS_A_STEP.get(step.action, step.action) for step in earlier]


def price(plan: Plan) -> str:
    return f"{plan.ap} AP" if plan.ap else ""


def label(scene: AnyScene, plan: Plan, viewer: Viewer) -> str:
    """Such as "Face + shoot Thug 2 · 51% · 2 AP"."""
    numbers = viewer.sees_numbers(doer(plan.goal))
    steps = steps_before(plan)
    if plan.complete:
        steps.append(_goal(scene, plan.goal, shows_gear=numbers))
    what = capital(" + ".join(steps))
    return dots(what, per_cent(plan.chance) if numbers else "", price(plan))
