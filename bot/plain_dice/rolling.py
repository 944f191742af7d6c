"""Plain dice, such as 4d6kh3+2."""

import operator
from collections.abc import Callable

from bot.rules.dice import Dice
from bot.rules.events import Impossible
from bot.rules.values import Frozen

MAX_EXPLOSIONS = 20  # of one die

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


class Target(Frozen):
    sign: str
    number: int

    def met_by(self, value: int) -> bool:
        return _COMPARISONS[self.sign](value, self.number)


class Throw(Frozen):
    count: int
    sides: int
    keep: int  # the highest that many, or the lowest if negative
    fudge: bool = False  # its three faces are -1, 0 and +1
    explodes: bool = False
    reroll: Target | None = None  # once
    success: Target | None = None  # the throw comes to how many faces meet it

    @property
    def plain(self) -> bool:
        return not (self.fudge or self.explodes or self.reroll or self.success)

    def worth(self, face: int) -> int:
        if self.success:
            return 1 if self.success.met_by(face) else 0
        return face - 2 if self.fudge else face


class Operation(Frozen):
    left: "Expression"
    sign: str
    right: "Expression"


Expression = int | Throw | Operation


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Impossible("division by zero")
    return left // right


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": _divide,
}


def evaluate(dice: Dice, expression: Expression) -> tuple[int, str]:
    """The total, and the sum written out with each face. Dropped dice stand in round brackets."""
    if isinstance(expression, int):
        return expression, str(expression)
    if isinstance(expression, Throw):
        return _throw(dice, expression)
    left, left_text = evaluate(dice, expression.left)
    right, right_text = evaluate(dice, expression.right)
    binds_tightly = expression.sign in "×÷"
    if isinstance(expression.left, Operation) and binds_tightly and expression.left.sign in "+-":
        left_text = f"({left_text})"
    if isinstance(expression.right, Operation) and (binds_tightly or expression.right.sign in "+-"):
        right_text = f"({right_text})"
    return OPERATORS[expression.sign](left, right), f"{left_text} {expression.sign} {right_text}"


def _die(dice: Dice, throw: Throw) -> tuple[int, str]:
    face = dice.roll("die", throw.sides, read=int)
    if throw.fudge:
        return throw.worth(face), "−0+"[face - 1]
    rerolled = ""
    if throw.reroll and throw.reroll.met_by(face):
        rerolled = f"{face}→"
        face = dice.roll("die", throw.sides, read=int)
    faces = [face]
    while throw.explodes and faces[-1] == throw.sides and len(faces) <= MAX_EXPLOSIONS:
        faces.append(dice.roll("die", throw.sides, read=int))
    shown = (f"{face}✓" if throw.success and throw.worth(face) else str(face) for face in faces)
    return sum(map(throw.worth, faces)), rerolled + "!".join(shown)


def _throw(dice: Dice, throw: Throw) -> tuple[int, str]:
    thrown = [_die(dice, throw) for _ in range(throw.count)]
    ranked = sorted(range(throw.count), key=lambda place: thrown[place][0], reverse=throw.keep > 0)
    kept = set(ranked[: abs(throw.keep)])
    shown = ", ".join(text if place in kept else f"({text})" for place, (_, text) in enumerate(thrown))
    return sum(thrown[place][0] for place in kept), f"[{shown}]"


def explodes(expression: Expression) -> bool:
    if isinstance(expression, Operation):
        return explodes(expression.left) or explodes(expression.right)
    return isinstance(expression, Throw) and expression.explodes
