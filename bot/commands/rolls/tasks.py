"""Reads what is rolled and who rolls it, for /roll and /odds."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.commands import arguments
from bot.engine.call import Call
from bot.errors import Incomplete, Misread
from bot.language import keys, kinds
from bot.language.names import book_names, fold
from bot.language.terms import Fit, Term, Terms, contradiction, quote
from bot.rules import checks
from bot.rules.actions import Ladder
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Chance
from bot.rules.values import Asked, Frozen


class Task(Frozen, kw_only=True):
    """One side of a roll, before anybody is chosen to make it."""

    ability: Term[str] | None
    weapon: Term[str] | None
    score: int | None = None
    bef: int | None = None
    sc: int | None = None
    asked: Asked = Asked()
    ladder: Ladder = Ladder()
    repeats: int = 1
    edges: arguments.Edges = arguments.Edges()


class Rated(NamedTuple):
    chance: Chance
    label: str


def split_sides(terms: Terms) -> Terms | None:
    """Take the other side off the line. In "against ST" there is none, since this side would have nothing to roll."""
    order = [term.value if term.kind == kinds.WORD else term.kind for term in terms.left]
    if versus := terms.peek(kinds.WORD, "vs"):
        ours, theirs = set(order[: order.index("vs")]), set(order[order.index("vs") :])
        if ours <= {*kinds.PEOPLE, keys.AS} and theirs.isdisjoint(kinds.PEOPLE):
            terms.flag("vs")
    other_side = terms.split("vs", staying=keys.AS)
    if other_side and not other_side.has(*kinds.PEOPLE, kinds.NUMBER):
        for term in other_side.peek(kinds.ABILITY, given=False):
            if term.fit == Fit.EVERYDAY:  # vs fear
                typed = f"{versus[0].text}{term.gap}{term.text}"
                question = f"Is {quote(typed)} what the roll is for, or does somebody oppose it with {term.value}?"
                raise Misread(question, typed, [f"# {typed}", f"vs {term.value}"])
    return other_side


def read_task(terms: Terms) -> Task:
    ability = terms.term(kinds.ABILITY, given=None)
    weapon = terms.term(kinds.WEAPON, given=None)
    scored = next((term for term in (ability, weapon) if term and term.given is not None), None)
    if scored and scored.relative:
        raise Misread(f"{quote(scored.text)} is neither a Score nor a modifier.", "=+", [" +", "="])
    if scored and (numbers := terms.peek(kinds.NUMBER)):
        if numbers[-1].layer == scored.layer:
            raise contradiction(scored, numbers[0])
        scored = None  # a /fix has given another Score
    if (sc := terms.one(keys.SC)) is not None:
        return Task(ability=ability, weapon=weapon, sc=sc)
    score = (
        arguments.given_score(scored) if scored else arguments.own_score(terms, is_of_a_skill=bool(ability or weapon))
    )
    ease = terms.term(keys.EF)
    base = terms.term(keys.BEF)
    if ease and base:
        raise contradiction(ease, base)
    rung = ease or base
    repeats, ladder = arguments.ladder(terms)
    return Task(
        ability=ability,
        weapon=weapon,
        score=score,
        bef=rung.value if rung else None,
        asked=arguments.asked(terms),
        ladder=ladder,
        repeats=repeats,
        edges=arguments.edges(terms),
    )


def rate(call: Call, task: Task, who: Combatant) -> Rated:
    ability = task.ability.value if task.ability else ""
    edges = task.edges
    if edges.named and not (ability or task.weapon or task.score is not None):
        ability = book_names(call.scene.book)[kinds.ABILITY].everyday.get(fold(edges.named[0]), "")
        if not who.career.fields:  # so it was only the name of another game's skill
            edges = edges._replace(named=edges.named[1:])
    weapon = call.targets.weapon(task.weapon, who)
    label = weapon or ability
    if task.sc is not None:
        return Rated(checks.flat_chance(who.name, task.sc), label)
    if not label and task.score is None:
        if task.edges.named:
            raise Incomplete(f"Which skill goes with {task.edges.named[0]}?", "theory", choices=["theory"])
        raise Incomplete("What do you roll? Give a skill, an attribute, a weapon, a Score or dice.", "10")
    asked = arguments.with_edges(call, who, task.asked, edges)
    chance = checks.rate_task(
        call.scene, who, ability, weapon, ladder=task.ladder, asked=asked, given=task.score, bef=task.bef
    )
    return Rated(chance, label)


def tires(call: Call, task: Task) -> bool:
    return any(row.tires and row.name in task.asked.named for row in call.scene.book.modifiers)


def roller(call: Call) -> Combatant:
    """In a roll, a bare name is the one who rolls. A bare Score is not put on the NPC who happens to be up."""
    named = call.targets.one_named()
    if named.name:
        call.rights.require_control(named)
        return named
    needs_sheet = call.terms.has(kinds.ABILITY, kinds.WEAPON, keys.AS)
    who = call.targets.actor()
    return who if needs_sheet or who.owner else NOBODY


def opposition(call: Call, terms: Terms, first: Task) -> Rated:
    """The side after `vs`. It makes the same roll, unless it says otherwise."""
    who = call.targets.one_named(terms)
    task = read_task(terms)
    terms.finish()
    if (task.score, task.sc, task.bef) != (None, None, None) or tires(call, task):
        call.rights.require_control(who)
    says_what = task.ability or task.weapon or task.sc is not None
    if not (says_what or who.name or task.score is not None):
        raise Incomplete("Who or what is on the other side of “vs”?", "10")
    if who.name and not says_what:
        task = replace(task, ability=first.ability, weapon=first.weapon)
    return rate(call, task, who)


def opponents(call: Call, terms: Terms, first: Task) -> list[Rated]:
    """One for each member, if that side is a group."""
    if not call.targets.several(terms):
        return [opposition(call, terms, first)]
    members = call.targets.group(terms=terms)
    return [opposition(call, Terms([Term(kinds.COMBATANT, who.name), *terms.left]), first) for who in members]
