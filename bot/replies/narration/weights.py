"""How much weight each note has: the kind of block that tells it."""

from bot.replies.blocks import Block, Divider, Heading, Headline, Logged, Prose, Title, Working
from bot.replies.narration.morale_phrases import GIVING_UP
from bot.replies.narration.phrases import HEADLINES, RUNS, TITLES
from bot.rules.campaign.chases import Escapes, IsCaught
from bot.rules.campaign.clocks import ClockFills
from bot.rules.events import DefenceAsked, Fact, Note, SpellResisted, TurnBegins

OPENERS = frozenset((*TITLES, *HEADLINES, "fight begins", "brawl begins"))
ASIDES = ("hazard", "low score", "hides an alias", "starts to tire")  # they are never what a command came to
AFTERWORD = ("entered dice", "unused dice", "passed over", "comment", "allowed", "fixed")  # on the line itself
JOINT = ("best of everyone", "worst of everyone", "best of party", "worst of party", "wins", "standoff")
WITH_WORKING = ("poison works", "poison resisted", "sedative works", "sedative resisted")  # on their second line
IN_THE_HEADLINE = ("parried", "dodged", SpellResisted)  # of an attack
FIGURES = ("ammo left", "AP left", "measured", "way costs")  # they join the small print above them

_KINDS: dict[object, type[Block]] = {
    **dict.fromkeys((*HEADLINES, *RUNS), Headline),
    **dict.fromkeys(TITLES, Title),
    **dict.fromkeys((*GIVING_UP, "revealed"), Headline),
    **dict.fromkeys(("fight begins", "brawl begins", "has died", "is dying"), Heading),
    **dict.fromkeys(("chase begins", Escapes, IsCaught, "chase called off", ClockFills), Headline),
    "round begins": Divider,
    **dict.fromkeys(
        (*FIGURES, "blow changes", "declaration", "entered dice", "unused dice", "starts to tire"), Working
    ),
    # The card that follows says these.
    **dict.fromkeys(
        (
            TurnBegins,
            "nobody is up",
            "must choose",
            "about to act",
            "panics",
            "reminder",
            "chase stands",
            "time to declare",
        ),
        Logged,
    ),
}
_NOT_ON_A_CARD = ("AP left", "measured", "way costs", "declaration", "undefended", "blow changes", "starts to tire")
_NEVER_SMALL = (
    *("fights again", "comes back", "the GM applies it"),
    *(
        "pulls away",
        "loses ground",
        "closes in",
        "falls back",
        "vehicle damaged",
        "vehicle disabled",
        "vehicle wrecked",
    ),
)
SLIGHT = (
    *("undid", "redid", "also undid"),
    *(
        "aims",
        "aims at",
        "steadies",
        "is at",
        "turns to face",
        "stands",
        "draws",
        "caches",
        "turns",
        "moves",
        "moves to",
        "moves metres",
    ),
    *("holds", "holds several", "uses held", "still", "queue runs", "no defence ready"),
)


def when_typed(note: Note | Fact) -> type[Block]:
    return _KINDS.get(note.what, Prose)


def on_a_card(note: Note | Fact, of_a_player: bool) -> type[Block] | None:
    """None if a card leaves it to Details. What only an NPC does, short of an attack, is small print."""
    kind = when_typed(note)
    changes_nothing = note.what == "still" and not of_a_player
    if kind is Logged or note.what in _NOT_ON_A_CARD or changes_nothing:
        return None
    if note.what in SLIGHT or (isinstance(note, DefenceAsked) and kind is Headline):
        return Working
    is_an_npcs = bool(note.who) and not of_a_player
    if kind is Prose and is_an_npcs and isinstance(note, Note) and note.what not in _NEVER_SMALL:
        return Working
    return kind
