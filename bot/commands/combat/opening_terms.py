"""Reads who takes part in a fight and how it opens, for /fight start and /odds fight."""

import re

from bot.advisor import opponents, who_fights
from bot.commands import arguments
from bot.engine.call import Call
from bot.errors import Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, no_use, quote
from bot.replies import start_buttons
from bot.rules.actions import Opening
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant

SYNTAX = Syntax(
    names=(kinds.COMBATANT,),
    words=("brawl", *keys.STANCES),
    keys=(*keys.STANCES, keys.TERRAIN),
    verbs="fight",
    pairs=True,
    numbered_names=True,
)

_AGAINST = re.compile(r"\b(against|vs?|versus|with)\b", re.IGNORECASE)


def read_opening(call: Call, by_button: bool = False, or_those_waiting: bool = False) -> Opening:
    """Take the terms that say how a fight starts. `by_button` takes those who are likely to fight.

    `or_those_waiting` does the same if the line names nobody, and only one side is on stage.
    """
    placed = call.terms.take(kinds.COMBATANT, given=True, sign=0)
    if stray := call.terms.peek(kinds.PERSON, given=True):
        raise no_use(stray[0].text)
    _name_the_sides(call)
    takes_the_waiting = or_those_waiting and _foes_are_waiting(call)
    members = _members(call, placed=[term.value for term in placed], by_button=by_button or takes_the_waiting)
    return Opening(
        members=tuple(who.name for who in members),
        stances=_stances(call, sides=list(dict.fromkeys(who.side for who in members))),
        positions=tuple((term.value, position(term)) for term in placed),
        terrain=arguments.edition_setting(call, keys.TERRAIN),
        brawl=call.terms.flag("brawl"),
    )


def _foes_are_waiting(call: Call) -> bool:
    """Whether only one side is on stage, and others would come on to fight it."""
    sides = {who.side for who in call.targets.present() if not opponents.down(call.scene, who)}
    return len(sides) < 2 and any(who.offstage for who in who_fights.likely(call.scene))


def position(term: Term[str]) -> int:
    """The +2 of Amy=+2."""
    position = term.given or 0
    if abs(position) > 9 or position != int(position):
        raise UserError(f"{quote(term.text)}: a position is a whole modifier to initiative, from -9 to +9.")
    return int(position)


def _name_the_sides(call: Call) -> None:
    """Read "the thugs are surprised" and "surprised npcs" as surprised=npcs."""
    left = call.terms.left
    for stance in call.terms.peek(kinds.WORD, *keys.STANCES, sign=0):
        place = left.index(stance)
        beside = [
            term
            for term in (*left[max(0, place - 1) : place], *left[place + 1 : place + 2])
            if term.kind == kinds.GROUP
        ]
        sides = {call.scene[name].side for term in beside for name in term.value.members}
        whole_side = {who.name for who in call.table.combatants.values() if who.side in sides}
        if len(beside) != 1 or len(sides) != 1 or whole_side != set(beside[0].value.members):
            guesses = [f"{stance.value}={side}" for side in ("npcs", "party") if not call.terms.has(*kinds.PEOPLE)]
            raise Misread(f"Which side? Say {stance.value}=npcs or {stance.value}=party.", stance.text, guesses)
        call.terms.use(*beside)
        stance.kind, stance.value = keys.KEYS[stance.value], sides.pop()


def _members(call: Call, placed: list[str], by_button: bool) -> list[Combatant]:
    """Who takes part: those who are named, or else the living on stage. Prisoners and the fled are named one by one."""
    scene = call.scene
    singled_out = {*placed, *(term.value for term in call.terms.peek(kinds.COMBATANT, sign=0))}
    living = (who for who in call.table.combatants.values() if not scene.dead(who))
    members = [who for who in living if who.name in singled_out or not giving_up.stays_out(who)]
    first = next((term for term in call.terms.left if term.kind in kinds.PEOPLE), None)
    present = [who for who in members if who.name in placed or not who.offstage]
    if named := call.targets.group():
        # "Against the thugs" names only the other side.
        has_the_party = first and _AGAINST.search(first.gap) and all(who.side != "party" for who in named)
        names = {*placed, *(who.name for who in named)}
        names |= {who.name for who in present if has_the_party and who.side == "party"}
        members = [who for who in members if who.name in names]
    elif by_button:
        members = who_fights.likely(scene)
    else:
        members = present
    if by_button and members and len({who.side for who in members} - {giving_up.NEUTRAL}) < 2:
        raise NotAllowed("A fight takes two sides.", start_buttons.ADD_FOES, start_buttons.MAKE_CHARACTER)
    if not members:
        raise NotAllowed("Nobody is here to fight yet.", start_buttons.ADD_FOES, start_buttons.MAKE_CHARACTER)
    return members


def _stances(call: Call, sides: list[str]) -> tuple[tuple[str, str], ...]:
    terms = [term for key in keys.STANCES if key in call.scene.book.stances for term in call.terms.take(key)]
    for term in terms:
        if term.value not in sides:
            raise UserError(f"{quote(term.text)} names no side in this fight. The sides are {', '.join(sides)}.")
    return tuple((str(term.kind), term.value) for term in terms)
