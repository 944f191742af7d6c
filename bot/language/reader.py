"""Reads a line by grammar/line.lark, into clauses of terms."""

from itertools import pairwise
from typing import Any

from lark import UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from bot.errors import NotAllowed, UserError
from bot.language import clauses, dice_lines, doubts, keys, kinds, misreadings, roles, verbs
from bot.language.adjectives import attached
from bot.language.clauses import Clause
from bot.language.grammar import line_parser
from bot.language.lexer import Lexer
from bot.language.names import fold
from bot.language.parts import Run
from bot.language.syntax import Syntax
from bot.language.terms import Term, no_use
from bot.language.vocabulary import Vocabulary

MAX_LINE = 1000
MAX_CLAUSES = 20

_OF_PEOPLE = (*kinds.PEOPLE, kinds.AGENT, keys.AS)
_FOR_THE_WHOLE_LINE = (kinds.COMMENT, kinds.PRIVACY, keys.CARD)


def fed(lexer: Lexer) -> InteractiveParser:
    """The parser, once it has had all of the lexer's tokens."""
    parser = line_parser().parse_interactive()
    while token := lexer.next_token(parser.choices()):
        try:
            parser.feed_token(token)
        except UnexpectedToken:  # its choices hold a few that only fit the same rule elsewhere
            raise no_use(token) from None
    return parser


def _parsed(lexer: Lexer) -> list[Run]:
    parser = fed(lexer)
    if "$END" not in parser.choices():
        raise misreadings.unfinished(lexer.cursor, lexer.allowed(parser.choices()))
    runs: list[Run] = parser.feed_eof()
    return runs


def _take_whole_line(runs: list[Run]) -> Clause:
    """Privacy and the comment cover the whole line, whatever clause they stand in."""
    found = [term for run in runs for term in run.details if term.kind in _FOR_THE_WHOLE_LINE]
    for run in runs:
        run.details = [term for term in run.details if term not in found]
    comments = [term for term in found if term.kind == kinds.COMMENT]
    if len(comments) > 1:
        comments[0].value = " ".join(term.value for term in comments)
    return [term for term in found if term not in comments[1:]]


def _join_double_names(runs: list[Run]) -> None:
    """Each word of "frag grenades" names the same thing, which is there only once."""
    for run in runs:
        for first, second in pairwise([*run.details]):
            is_the_same = first.kind == second.kind == kinds.WEAPON and first.value == second.value
            if is_the_same and not (second.gap.strip() or second.sign or fold(first.text) == fold(second.text)):
                second.gap, second.linked, second.sign = first.gap, first.linked, first.sign
                run.details.remove(first)


def _number_names(runs: list[Run]) -> None:
    """The 2 of Thug1=2."""
    for run in runs:
        if run.people and run.details and run.details[0].kind == kinds.SET and run.details[0].text.startswith("="):
            number = run.details.pop(0)
            run.people[-1].given = number.value
            run.people[-1].text += number.gap + number.text


def _clauses(runs: list[Run], syntax: Syntax, vocabulary: Vocabulary, is_a_fix: bool) -> list[Clause]:
    whole_line = _take_whole_line(runs)
    _join_double_names(runs)
    if syntax.numbered_names:
        _number_names(runs)
    held = {term.kind for run in runs for term in (*run.people, *run.details)}
    if kinds.EXCEPTION in held:
        roles.leave_out(runs, syntax, is_a_fix)
    if not any(term.kind == keys.CARD for term in whole_line):  # a card's own line means what it says
        doubts.require_none(runs, syntax, vocabulary)
    found = [runs[0].details] if held.isdisjoint(_OF_PEOPLE) else _by_people(runs, syntax)
    first, *rest = [attached(verbs.with_signs(clause, syntax), vocabulary) for clause in found]
    return [[*first, *whole_line], *rest]


def _by_people(runs: list[Run], syntax: Syntax) -> list[Clause]:
    """The clauses of a line that names somebody."""
    sentences = [roles.with_agents(sentence, syntax) for sentence in roles.sentences(runs)]
    for sentence in sentences:
        doubts.require_no_object(sentence, syntax)
    found = [clause for sentence in sentences for clause in clauses.separated(sentence, syntax)]
    if len(found) > (MAX_CLAUSES if syntax.whole else 1):
        raise UserError("That is too much for one line. Send it in parts.")
    verbs.require_own_verbs(found)
    return found


def read(text: str, syntax: Syntax, vocabulary: Vocabulary, layer: int = 0, more_dice: bool = False) -> list[Clause]:
    """The first clause also holds what is for the whole line. `more_dice` says that a /fix carries on plain dice."""
    if syntax.needs and syntax.needs not in vocabulary.indexes:
        raise NotAllowed(syntax.lacking)
    found: list[list[Term[Any]]]
    if syntax.free_text:
        found = [[]]
    elif more_dice or (kinds.DICE in syntax.names and dice_lines.has_dice(text, vocabulary)):
        found = [dice_lines.read(text, vocabulary)]
    else:
        runs = _parsed(Lexer(text, syntax, vocabulary, opens_line=layer == 0))
        found = _clauses(runs, syntax, vocabulary, is_a_fix=layer > 0)
    for clause in found:
        for term in clause:
            term.layer = layer
    return found
