"""Plain dice, such as 4d6kh3+2."""

import operator
from collections.abc import Callable

from bot.rules.dice import Dice
from bot.rules.events import Impossible
from bot.rules.values import Frozen


class Throw(Frozen):
    count: int
    sides: int
    keep: int  # the highest that many, or the lowest if negative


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


def _throw(dice: Dice, throw: Throw) -> tuple[int, str]:
    faces = [dice.roll("die", throw.sides, read=int) for _ in range(throw.count)]
    ranked = sorted(range(len(faces)), key=lambda place: faces[place], reverse=throw.keep > 0)
    kept = set(ranked[: abs(throw.keep)])
    shown = ", ".join(str(face) if place in kept else f"({face})" for place, face in enumerate(faces))
    return sum(faces[place] for place in kept), f"[{shown}]"
