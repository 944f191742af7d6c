"""Terms that several commands share, as values for the rules."""

from bot.engine.call import Call
from bot.errors import UserError
from bot.language.names import LOCATIONS
from bot.language.terms import Terms, quote
from bot.rules import checks, hexes as geometry
from bot.rules.combatant import Worn
from bot.rules.orders import Hex, Ladder
from bot.rules.scene import Luck
from bot.rules.values import Asked, Location, Mod

PRIVACY = "secret, blind"
HIT_DICE = "location, quality, extra, gap, pain"
MAX_SCORE = 999


def asked(terms: Terms) -> Asked:
    numbers = [Mod("", term.value) for term in terms.take("plus")]
    for key, sign in (("after", 1), ("against", -1)):
        numbers += [Mod(f"{key} QR{term.value}", sign * checks.carry(term.value)) for term in terms.take(key)]
    cancelled = tuple(term.value for kind in ("modifier", "group") for term in terms.take(kind, sign=-1))
    named = (term.value for term in terms.take("modifier", given=False))
    return Asked(tuple(numbers), tuple(name for name in named if name not in cancelled), cancelled)


def score(terms: Terms) -> int | None:
    """A bare number."""
    term = terms.term("number")
    if term and term.value > MAX_SCORE:
        raise UserError(f"{quote(term.text)} is too high for a Score, which goes up to {MAX_SCORE}.")
    return int(term.value) if term else None


def hit_qr(terms: Terms) -> int | None:
    term = terms.term("QR")
    if term and term.value > 4:
        raise UserError(f"{quote(term.text)} is a miss. A hit has a QR from 1 to 4.")
    return int(term.value) if term else None


def whole(value: float, text: str) -> int:
    if value < 0 or value != int(value):
        raise UserError(f"{quote(text)} needs a whole number from 0 to {MAX_SCORE}.")
    return int(value)


def ladder(terms: Terms) -> tuple[int, Ladder]:
    """How often the task is repeated, and where it stands among the things done at once."""
    repeats: int = terms.one("x", 1)
    place: Ladder = terms.one("task", Ladder(1, repeats))
    if place.tasks < repeats:
        raise UserError(f"Repeats count as tasks, so x{repeats} needs task={place.rank}/{repeats} or more.")
    return repeats, place


def locations(terms: Terms) -> tuple[Location, ...]:
    return LOCATIONS.get(terms.one("location"), ())


def hexes(terms: Terms) -> tuple[Hex, ...]:
    """Call it only where hexes are expected."""
    lines = [place for term in terms.latest("hex line") for place in geometry.lines(*term.value)[0]]
    return tuple(dict.fromkeys([*(term.value for term in terms.latest("hex")), *lines]))


def armor(call: Call) -> tuple[Worn, ...] | None:
    """The armor on the line, whether set with armor= or just named. None if there is none."""
    pieces: list[Worn] = []
    found = call.terms.take("armor", sign=0) + call.terms.take("armor", sign=1)
    for term in found:
        if term.layer == max(other.layer for other in found):
            named = isinstance(term.value, str)
            pieces += (
                [Worn(term.value, term.given or call.scene.book.piece(term.value).covers)] if named else term.value
            )
    concealed = bool(found) and call.terms.flag("concealed")
    return tuple(Worn(piece.name, piece.locations, concealed) for piece in pieces) if found else None


def luck(call: Call, victim: str = "") -> None:
    """`hero` on the line buys the better of two rolls, and `hero QR2` in a /fix buys that QR."""
    layers = {term.layer for term in call.terms.take("word", "hero", sign=0)}
    shifts = [term for term in call.terms.left if term.kind == "QR" and term.layer in layers]
    call.terms.left = [term for term in call.terms.left if term not in shifts]
    bare = layers - {term.layer for term in shifts}
    if bare - {0}:
        raise UserError("The better of two must be bought before the roll. To shift this one, add a QR: hero QR2.")
    if layers:
        victim = victim if call.gm or call.scene[victim].owner == call.user else ""
        call.scene.luck = Luck(bool(bare), shifts[-1].value if shifts else None, victim)
