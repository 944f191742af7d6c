"""Reads the things that a line buys, sells or hands over."""

from bot.engine.call import Call
from bot.language import keys, kinds
from bot.language.names import fold
from bot.language.terms import Term, Terms
from bot.rules.campaign import trade
from bot.rules.campaign.trade import Ware
from bot.rules.characters import armor_pieces
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.sheets import MAX_OF_A_KIND

KINDS = (kinds.WEAPON, kinds.ARMOR, kinds.GOODS)


def read(call: Call, who: Combatant, owned: bool) -> list[tuple[Ware, int]]:
    """Take the things off the line, each with its quantity. `owned` has a weapon's name mean one that they carry."""
    terms = call.terms
    has_text = owned or not terms.peek(kinds.WORD, "psionics")
    things = [term for term in terms.left if term.kind in KINDS or (term.kind == kinds.TEXT and has_text)]
    counts = [_quantity(terms, thing) for thing in things]
    terms.use(*things)
    return [(_ware(call, thing, who if owned else NOBODY), count) for thing, count in zip(things, counts, strict=True)]


def read_listed_armor(call: Call) -> None:
    """Have armor that is written as a sheet lists it, such as "Plate (head)", count as plate:head does."""
    for term in call.terms.left:
        if term.kind == kinds.TEXT and (piece := armor_pieces.as_armor(call.scene.book, term.value)):
            term.kind, term.value, term.placing = kinds.ARMOR, piece.name, piece.locations


def _quantity(terms: Terms, thing: Term[str]) -> int:
    """The 2 of "rope x2" or "2 ropes"."""
    if times := terms.after(thing, keys.QUANTITY):
        return times.value
    before = terms.left[: terms.left.index(thing)][-1:]
    if before and before[0].kind == kinds.NUMBER and 0 < before[0].value <= MAX_OF_A_KIND:
        terms.use(*before)
        return int(before[0].value)
    return 1


def _ware(call: Call, term: Term[str], owner: Combatant) -> Ware:
    if term.kind == kinds.WEAPON:
        return Ware("weapon", call.targets.weapon(term, owner))
    if term.kind == kinds.ARMOR:
        return Ware("armor", term.value, term.placing)
    goods = call.vocabulary().indexes[kinds.GOODS].exact.get(fold(term.value))
    return trade.named(call.scene, goods or term.value)
