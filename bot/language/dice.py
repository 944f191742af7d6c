"""Reads plain dice by grammar/dice.lark, within their limits."""

import re
from functools import lru_cache
from itertools import accumulate

from lark import Token, Transformer, Tree, UnexpectedInput, v_args
from lark.exceptions import VisitError
from msgspec.structs import replace

from bot.books import pairs
from bot.errors import Misread, UserError
from bot.language import english
from bot.language.grammar import dice_parser, pattern
from bot.plain_dice.rolling import Expression, Operation, Target, Throw
from bot.rules.values import Frozen

MAX_ROLLS = 20  # on one line
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_BRACKETS = 20
MAX_OPERATIONS = 100
MAX_NUMBER = 1_000_000_000

_TAKES = "Dice take + - * /, brackets, kh kl dh dl, ! to explode, r to reroll, and >= or <= for a target."
_DEPTH = {"(": 1, ")": -1}
_SIGNS = {">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤", "==": "="}
_EDGES = dict.fromkeys(("adv", "advantage"), 1) | dict.fromkeys(("dis", "disadv", "disadvantage"), -1)
_REPEAT_BY_HASH = re.compile(r"^\s*([0-9]+)\s*#\s*(?=[0-9]*[dw][0-9%f])", re.IGNORECASE)
_TRAILING_TIMES = re.compile(r"(.*?)\s+[x×]\s*([0-9]+)", re.IGNORECASE)
_NOTATION = re.compile(
    r"[-+*/<>=!]\s*[0-9(d]|!|\b([0-9]*[dw][0-9%]+|((k|d|r|e|t|f|x|ie|ro|rr|mi|ma|cs|[kd][hl])[0-9]+)+|[kd][hl]|i?e|[kp]|[0-9]+x?)\b"
    r"|\b(keep|drop|reroll|explod\w*|plus|minus|times|twice|vs|dc ?[0-9]+)\b",
    re.IGNORECASE,
)


class Roll(Frozen):
    text: str
    expression: Expression
    times: int = 1
    target: Target | None = None  # for the total
    label: str = ""
    remark: str = ""  # on notation that other bots read differently
    other_way: str = ""  # the notation for what they would do


def without_hash(text: str) -> str:
    """In 3#d20, the # starts no comment."""
    return _REPEAT_BY_HASH.sub(r"\1x", text)


@v_args(inline=True)
class _Arithmetic(Transformer[Token, Expression]):
    def __init__(self, edge: int) -> None:
        super().__init__()
        self.edge = edge  # for the first throw
        self.thrown = 0
        self.rerolls = False

    def SIGN(self, token: Token) -> str:
        return "+" if token == "+" else "-"

    def TIMES(self, token: Token) -> str:
        return "×"

    def DIVIDE(self, token: Token) -> str:
        return "÷"

    def operation(self, left: Expression, sign: str, right: Expression) -> Expression:
        return Operation(left, sign, right)

    def signed(self, sign: str, operand: Expression) -> Expression:
        if sign == "+":
            return operand
        return -operand if isinstance(operand, int) else Operation(-1, "×", operand)

    def number(self, whole: str) -> Expression:
        if int(whole) > MAX_NUMBER:
            raise UserError(f"A number in a roll can be at most {MAX_NUMBER:,}.")
        return int(whole)

    def bracketed(self, inside: Expression) -> Expression:
        return inside

    def throw(self, many: str | None, d: str, faces: str, *manners: Token) -> Expression:
        typed = "".join([many or "", d, faces, *manners])[:40]
        count = int(many or 1)
        fudge = faces.lower() == "f"
        sides = {"%": 100, "00": 100, "f": 3}.get(faces.lower()) or int(faces)
        if not 1 <= sides <= MAX_SIDES:
            raise UserError(f"“{typed}”: a die has from 1 to {MAX_SIDES:,} sides.")
        if len({manner.type for manner in manners}) < len(manners) or (fudge and manners):
            raise UserError(f"“{typed}” has a part that does not fit, or has it twice.")
        throw = Throw(count=count, sides=sides, keep=count, fudge=fudge)
        for manner in manners:
            throw = self._with(throw, manner, typed)
        if not 1 <= abs(throw.keep) <= count:
            raise UserError(f"“{typed}” must roll at least one die, and keep no more than it rolls.")
        if self.edge and count > 1:
            raise UserError(f"Advantage is for one die, and “{typed}” has {count}.")
        if self.edge:
            throw = replace(throw, count=2, keep=self.edge)
            self.edge = 0
        self.thrown += throw.count
        return throw

    def _with(self, throw: Throw, manner: Token, typed: str) -> Throw:
        word = manner.lower().rstrip("0123456789")
        number = int(manner[len(word) :] or 1)
        if manner.type == "EXPLODE":
            if throw.sides == 1:
                raise UserError(f"“{typed}” would explode for ever.")
            return replace(throw, explodes=True)
        if manner.type == "REROLL":
            sign = word.lstrip("ro") or "="
            reroll = Target(_SIGNS.get(sign, sign), number)
            if reroll.met_by(1) and reroll.met_by(throw.sides):
                raise UserError(f"“{typed}” would reroll every face.")
            self.rerolls = not word.startswith("ro")
            return replace(throw, reroll=reroll)
        keep = number if word.startswith("k") else max(0, throw.count - number)
        return replace(throw, keep=-keep if word in ("kl", "dh") else keep)


def _respelled(problem: str, text: str) -> Misread:
    mended = text
    for written, notation in pairs("dice-respellings"):
        mended = re.sub(written, notation, mended, flags=re.IGNORECASE)
    guesses = [mended, mended.replace(", ", "+")] if mended != text else []
    return Misread(f"{problem}. {_TAKES}", text, tuple(dict.fromkeys(guesses)))


def _tree(text: str) -> Tree[Token]:
    if doubled := re.search(r"([-−–])\s*[-−–]|\+\s*\+", text):
        why = "Some bots take that to change each die, and others as one sign"
        raise Misread(f"“{doubled[0]}” is a doubled sign. {why}, so give just one.", doubled[0], (doubled[0][0],))
    if edge := re.match(r"([-+])\s*d20\b", text, re.IGNORECASE):
        die = edge[0][1:].strip()
        other = f"{die} adv" if edge[1] == "+" else f"{die} dis"
        raise Misread(
            f"Some bots take “{edge[0]}” as {other}. Say which.",
            edge[0],
            (other, die if edge[1] == "+" else f"0-{die}"),
        )
    if unsure := re.search(r"[0-9]k(?=[<>=])", text, re.IGNORECASE):
        raise Misread(
            f"Some bots take “{text[unsure.start() + 1 :].split()[0]}” to keep dice by their faces. {_TAKES}", text
        )
    if max(accumulate(_DEPTH.get(char, 0) for char in text)) > MAX_BRACKETS:
        raise UserError(f"A roll can nest at most {MAX_BRACKETS} brackets.")
    try:
        tree = dice_parser().parse(text)
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            raise _respelled(f"“{text[-40:]}” is not finished", text) from None
        stray = text[error.pos_in_stream or 0 :].split()[0]
        raise _respelled(f"“{stray[:40]}” does not belong in dice", text) from None
    if len([node for node in tree.iter_subtrees() if node.data in ("operation", "signed")]) > MAX_OPERATIONS:
        raise UserError(f"A roll can have at most {MAX_OPERATIONS} operations.")
    return tree


def _require_a_plain_label(label: str, has_an_edge: bool) -> None:
    """A word that would change the roll is no label: "no advantage", "advantge" or "three d6"."""
    for word in label.lower().split():
        if has_an_edge and pattern("NOT").fullmatch(word):
            raise Misread(f"For a plain roll, leave out “{word}” and the word after it.", word)
        if meant := [edge for edge in ("advantage", "disadvantage") if english.slips(word, edge)]:
            raise Misread(f"Did you mean {meant[0]}?", word, meant)
        if english.NUMBERS.get(word, 0) > 1 and word == label.lower():
            raise Misread("Give the number of dice in figures, as in 3d6.", word)


def _roll(text: str) -> tuple[Roll, int]:
    """With the number of dice that it throws."""
    before, repeat, total, sign, number, after = _tree(text).children
    words = f"{before or ''} {after or ''}".split()
    edges = [_EDGES[word.lower()] for word in words if word.lower() in _EDGES]
    label = " ".join(word for word in words if word.lower() not in (*_EDGES, *(["with"] if edges else [])))
    _require_a_plain_label(label, has_an_edge=bool(edges))
    if stray := _NOTATION.search(label):
        raise _respelled(f"“{stray[0][:40]}” looks like dice, but I cannot read it there", text)
    assert isinstance(total, Tree)
    reader = _Arithmetic(edge=max(-1, min(1, sum(edges))))
    try:
        expression = reader.transform(total)
    except VisitError as error:
        raise error.orig_exc from None
    times = int(str(repeat).rstrip("xX× ")) if repeat else 1
    notation = text.removeprefix(str(before or "")).removesuffix(str(after or "")).strip()
    edge_words = [word for word in words if word.lower() in _EDGES]
    roll = Roll(" ".join([notation, *edge_words]), expression, times=times, label=label.strip("[]"))
    if reader.rerolls:
        roll = replace(roll, remark="rerolls once")
    if spaced := re.fullmatch(r"([0-9]+)\s+([dw].*)", notation, re.IGNORECASE):
        roll = replace(roll, remark="repeats", other_way=spaced[1] + spaced[2])
    if multiplied := _TRAILING_TIMES.fullmatch(notation):
        roll = replace(roll, remark="multiplies", other_way=f"{multiplied[2]}x{multiplied[1]}")
    if sign:
        target = Target(_SIGNS.get(str(sign), str(sign)), int(str(number)))
        roll = _against(roll, target, is_pool=total.data == "throw", sign=str(sign))
    return roll, times * reader.thrown


def _against(roll: Roll, target: Target, is_pool: bool, sign: str) -> Roll:
    """Several bare dice count successes, if one face could meet the target. Otherwise it is for the total."""
    throw = roll.expression
    if (
        is_pool
        and isinstance(throw, Throw)
        and 1 < throw.count == throw.keep
        and target.number <= throw.sides
        and not throw.fudge
    ):
        dice, _, number = roll.text.rpartition(sign)
        other_way = f"({dice.strip()}){sign}{number}" if roll.times == 1 else ""
        return replace(roll, expression=replace(throw, success=target), remark="counts", other_way=other_way)
    return replace(roll, target=target)


@lru_cache(maxsize=512)
def parse_rolls(text: str) -> tuple[Roll, ...]:
    """A comma parts two rolls only if dice follow it."""
    text = re.sub(r"(?<![^\W\d])[кд](?=[0-9])", "d", text, flags=re.IGNORECASE)
    parts = re.split(r"[,;]\s*(?=([0-9]+\s*x?\s*)?\(*[0-9]*[dw][0-9%f])", text, flags=re.IGNORECASE)[::2]
    found = [_roll(part.strip()) for part in parts[: MAX_ROLLS + 1]]
    if not all(roll.times for roll, _ in found) or sum(roll.times for roll, _ in found) > MAX_ROLLS:
        raise UserError(f"A line can have from 1 to {MAX_ROLLS} rolls.")
    if sum(thrown for _, thrown in found) > MAX_DICE:
        raise UserError(f"A roll can have at most {MAX_DICE:,} dice.")
    return tuple(roll for roll, _ in found)


def parse_dice(text: str) -> Expression:
    return parse_rolls(text)[0].expression
