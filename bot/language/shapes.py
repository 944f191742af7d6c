"""What the terminals that grammar/line.lark spells out stand for. The rest of them are only marks."""

import re
from collections.abc import Callable
from typing import Any

from bot.errors import NotAllowed
from bot.language import english, keys, kinds, people, privacy, values
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.values import BadValue
from bot.language.vocabulary import Vocabulary
from bot.rules.combatant import MAX_NAME
from bot.rules.table import MAX_COMBATANTS

_LARGEST = 2**53


def _figures(text: str) -> str:
    """The number among a terminal's words and marks."""
    words: list[str] = re.findall(r"[0-9][0-9,.]*|[a-z]+", text.lower())
    return next(word for word in words if values.number(word) is not None)


def _number(text: str, _: Vocabulary) -> float:
    number = values.decimal_number(text, high=_LARGEST)
    return int(number) if number.is_integer() else number


def _count(text: str, _: Vocabulary) -> int:
    return values.whole_number(_figures(text), low=1, high=MAX_COMBATANTS)


def _how_many(text: str, _: Vocabulary) -> int | None:
    if text.lower() in ("all", "every", "each"):
        return None
    return 2 if text.lower() == "both" else values.whole_number(_figures(text))


def _label(text: str, _: Vocabulary) -> str:
    """The claws of claws=DC."""
    label = values.unquoted(re.sub(r"\s*[=:]\s*dc\s*$", "", text, flags=re.IGNORECASE))
    if not fold(label) or len(label) > MAX_NAME:
        raise BadValue(f"a name of up to {MAX_NAME} characters, as in claws=DC8M")
    return label


def _ranked(text: str, vocabulary: Vocabulary) -> str:
    """The combatant whom a control names by number."""
    rank = int(text.partition("=")[2])
    for who in vocabulary.everyone:
        if who.rank == rank:
            return who.name
    raise NotAllowed("They are no longer at this table.")


def _ordinal(text: str, _: Vocabulary) -> int:
    return english.ORDINALS.get(text.lower()) or int(text[:-2])


SHAPES: dict[str, tuple[Kind[Any], Callable[[str, Vocabulary], Any]]] = {
    "NUMBER": (kinds.NUMBER, _number),
    "SCORE": (kinds.NUMBER, _number),
    "STEP": (kinds.STEP, lambda text, _: values.whole_number(_figures(text))),
    "COUNT": (kinds.COUNT, _count),
    "HOW_MANY": (kinds.COUNT, _how_many),
    "ORDINAL": (kinds.NUMBER, _ordinal),
    "NUMBERS": (kinds.NUMBER, lambda text, _: people.numbers_in(text)),
    "MEMBERS": (kinds.NUMBER, lambda text, _: people.numbers_in(text)),
    "PERCENT": (keys.SC, lambda text, vocabulary: keys.SC.read(_figures(text), vocabulary)),
    "PRICE": (keys.MONEY, values.change),
    "LENGTH": (kinds.DISTANCE, values.metres),
    "DURATION": (kinds.DURATION, values.duration),
    "DAMAGE": (keys.DC, values.damage),
    "TRACK": (keys.DT, lambda text, _: text[-1].upper()),
    "SIZE": (kinds.SIZE, values.pair),
    "HEX": (kinds.HEX, lambda text, _: values.hexes(text)[0]),
    "HEX_LINE": (kinds.HEX_LINE, lambda text, _: tuple(values.hexes(text))),
    "HEX_AREA": (kinds.HEX_AREA, lambda text, _: tuple(values.hexes(text))),
    "TEXT": (kinds.TEXT, lambda text, _: values.unquoted(text)),
    "POWER": (keys.QR, lambda text, vocabulary: values.qr(_figures(text), vocabulary)),
    "INNATE": (kinds.TEXT, _label),
    "USER": (kinds.PERSON, values.person),
    "ME": (kinds.PERSON, lambda text, _: "me"),
    "WHO": (kinds.COMBATANT, _ranked),
    "ACTOR": (keys.AS, _ranked),
    "CARD": (keys.CARD, lambda text, _: int(_figures(text))),
    "ITEM": (keys.ITEM, lambda text, vocabulary: keys.ITEM.read(_figures(text), vocabulary)),
    "CHANNEL": (kinds.CHANNEL, lambda text, _: text.strip("<#>")),
    "COMMENT": (kinds.COMMENT, lambda text, _: text.lstrip("#/").strip()),
    "PRIVACY": (kinds.PRIVACY, lambda text, _: privacy.level(text)),
}
