"""Terms that several commands share, as values for the rules."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.engine.call import Call
from bot.errors import Misread, UserError
from bot.language import keys, kinds
from bot.language.keys import Key
from bot.language.names import LOCATIONS
from bot.language.people import EVERYONE
from bot.language.terms import Term, Terms, newest, quote
from bot.rules import checks
from bot.rules.actions import Hex, Ladder
from bot.rules.combat import secrets
from bot.rules.combatant import Combatant, Worn
from bot.rules.map import hexes as geometry
from bot.rules.scene import Luck
from bot.rules.values import INCAPACITATED, Asked, Location, Mod

T = TypeVar("T")

MAX_SCORE = 999
_LARGEST_MODIFIER = 5
WORST_HIT = 4  # as a QR


def edition_setting(call: Call, key: Key[T]) -> T | None:
    """A setting that only one edition has."""
    book = call.scene.book
    term = call.terms.term(key)
    if term is None:
        return None
    if key not in book.keys and key not in book.stats:
        raise UserError(f"{quote(term.text)} is not part of the {book.edition} edition.")
    return term.value


def asked(terms: Terms) -> Asked:
    numbers = [Mod("", term.value) for term in terms.take(kinds.PLUS)]
    numbers += [Mod(f"after QR{term.value}", checks.carry(term.value)) for term in terms.take(keys.AFTER)]
    numbers += [Mod(f"against QR{term.value}", -checks.carry(term.value)) for term in terms.take(keys.AGAINST)]
    struck_out = terms.take(kinds.MODIFIER, sign=-1) + terms.take(kinds.MODIFIER_GROUP, sign=-1)
    cancelled = tuple(term.value for term in struck_out)
    named = tuple(term.value for term in terms.take(kinds.MODIFIER, given=False) if term.value not in cancelled)
    return Asked(numbers=tuple(numbers), named=named, cancelled=cancelled)


class Edges(NamedTuple):
    named: tuple[str, ...] = ()
    against: tuple[str, ...] = ()


def edges(terms: Terms) -> Edges:
    named = terms.take(kinds.EDGE, sign=0, given=False)
    return Edges(tuple(term.value for term in named), tuple(term.value for term in terms.take(keys.HINDRANCE)))


def with_edges(call: Call, who: Combatant, asked: Asked, found: Edges) -> Asked:
    lore = call.scene.edition.lore
    if lore is None or found == Edges():
        return asked
    return lore.edges(call.scene, who, asked, found.named, found.against)


def using(call: Call, asked: Asked) -> Asked:
    """With the penalty of the damaged machine that `using=` names."""
    name = call.terms.one(keys.USING)
    if name is None:
        return asked
    item = call.scene[name]
    if not item.machine:
        raise UserError(f"using= names a machine or a vehicle, and {name} is neither.")
    if call.scene.severity(item) >= INCAPACITATED:
        call.scene.breach("is wrecked", name)
    return replace(asked, numbers=(*asked.numbers, checks.damage_to(call.scene, item)))


def score(terms: Terms) -> int | None:
    """A bare number."""
    term = terms.term(kinds.NUMBER)
    if term and term.value > MAX_SCORE:
        raise UserError(f"{quote(term.text)} is too high for a Score, which goes up to {MAX_SCORE}.")
    return term.value if term else None


def own_score(terms: Terms, is_of_a_skill: bool = True) -> int | None:
    """A Score in place of the sheet's. A small bare number is more likely to be a modifier, so it asks."""
    if (given := terms.one(keys.SCORE)) is not None:
        return given
    for term in newest(terms.peek(kinds.NUMBER)):
        if is_of_a_skill and 0 < term.value <= _LARGEST_MODIFIER:
            question = f"Is {quote(term.text)} a modifier of +{term.value}, or a Score of {term.value}?"
            raise Misread(question, term.text, [f"+{term.text}", f"score={term.text}"])
    return score(terms)


def require_party_or_all(call: Call) -> None:
    """Ask whether "everyone" takes in the NPCs, where it is usually said of the players."""
    for term in call.terms.peek(kinds.GROUP):
        is_everyone = term.value.word in EVERYONE and len(term.value.members) == len(call.targets.visible())
        sides = sorted({call.scene[name].side for name in term.value.members}, key=lambda side: side != "party")
        if is_everyone and sides[:1] == ["party"] and len(sides) > 1:
            question = f"Is {quote(term.text)} the party, or the NPCs too?"
            raise Misread(question, term.text, ["party", " ".join(sides)])


def as_the_caller_knows(call: Call, chosen: Sequence[Combatant]) -> AbstractContextManager[None]:
    """While it lasts, a player's line meets none of their secret effects and hazards."""
    return secrets.set_aside(call.scene, [] if call.rights.gm else [who.name for who in chosen])


def require_own_dice_on_a_map(call: Call) -> None:
    """For whatever covers an area. Whether a die for its victims is used would tell a player of somebody hidden."""
    own = (keys.ROLL, keys.FUMBLE, keys.JAM, keys.SCATTER, keys.MANA)
    is_a_players = call.rights.gms and not call.rights.gm
    if call.table.map and is_a_players and any(name not in own for name, _ in call.scene.dice.entered):
        call.scene.breach("enters an NPC's die")


def hit_qr(terms: Terms) -> int | None:
    term = terms.term(keys.QR)
    if term and term.value > WORST_HIT:
        raise UserError(f"{quote(term.text)} is a miss. A hit has a QR from 1 to {WORST_HIT}.")
    return term.value if term else None


def whole(value: float | None, text: str) -> int:
    if value is None or value < 0 or value != int(value):
        raise UserError(f"{quote(text)} needs a whole number from 0 to {MAX_SCORE}.")
    return int(value)


def given_score(term: Term[str]) -> int:
    """The 17 of firearms=17."""
    return whole(term.given, term.text)


def ladder(terms: Terms) -> tuple[int, Ladder]:
    """How often the task is repeated, and where it stands among the things done at once."""
    repeats = terms.one(keys.TIMES, 1)
    place = terms.one(keys.TASK, Ladder(rank=1, tasks=repeats))
    if place.tasks < repeats:
        raise UserError(f"Repeats count as tasks, so x{repeats} needs task={place.rank}/{repeats} or more.")
    return repeats, place


def locations(terms: Terms) -> tuple[Location, ...]:
    return LOCATIONS.get(terms.one(kinds.LOCATION, ""), ())


def hexes(terms: Terms) -> tuple[Hex, ...]:
    """Call it only where hexes are expected."""
    single = [term.value for term in terms.latest(kinds.HEX)]
    lines = [place for term in terms.latest(kinds.HEX_LINE) for place in geometry.lines(*term.value)[0]]
    return tuple(dict.fromkeys([*single, *lines]))


def armor(call: Call) -> tuple[Worn, ...] | None:
    """The armor on the line, whether set with armor= or just named. None if there is none."""
    terms = call.terms
    found = [term for term in terms.left if term.kind in (keys.ARMOR, kinds.ARMOR) and term.sign >= 0]
    if not found:
        return None
    terms.use(*found)
    pieces: list[Worn] = []
    for term in sorted(newest(found), key=lambda term: term.sign):
        if term.kind == keys.ARMOR:
            pieces += term.value
        else:
            pieces.append(Worn(term.value, term.placing or call.scene.book.piece(term.value).covers))
    concealed = terms.flag("concealed")
    return tuple(Worn(piece.name, piece.locations, concealed=concealed) for piece in pieces)


def luck(call: Call, victim: str = "") -> None:
    """`hero` on the line buys the better of two rolls, and `hero QR2` in a /fix buys that QR."""
    layers = {term.layer for term in call.terms.take(kinds.WORD, "hero", sign=0)}
    if not layers:
        return
    shifts = [term for term in call.terms.peek(keys.QR) if term.layer in layers]
    call.terms.use(*shifts)
    without_qr = layers - {term.layer for term in shifts}
    if without_qr - {0}:
        raise UserError("The better of two must be bought before the roll. To shift this one, add a QR: hero QR2.")
    call.scene.luck = Luck(
        twice=bool(without_qr),
        qr=shifts[-1].value if shifts else None,
        victim=victim if call.rights.controls(call.scene[victim]) else "",
    )
