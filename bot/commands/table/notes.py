"""/log note, /log remove and /log reveal."""

import re

from msgspec.structs import replace

from bot.controls import Button
from bot.engine import history
from bot.engine.call import Call
from bot.engine.privacy import weigh
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds, privacy, values, words
from bot.language.grammar import pattern
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.markup import code
from bot.store.journal import Entry, Views

MAX_NOTES = 5000
_PUBLIC = re.compile(r"public:\s*", re.IGNORECASE)
_FOR_ONE_BY_NAME = re.compile(r"(for|to) (?!(me|gm|dm)\b)\w+ only\b|only (for|to) (?!me\b)\w+:", re.IGNORECASE)
_NEXT_WORD = re.compile(r" +(\w+)")
_TO_A_USER = re.compile(r"^(to|for)\s+(?=<?@)", re.IGNORECASE)


@command(
    "log note",
    "Put a note in the log. It can be secret, or a whisper",
    "/log note The magistrate lied",
    "/log note secret The mayor did it",
    "/log note @amy secret You know that face",
    syntax=Syntax(free_text=True),
)
async def note(call: Call) -> None:
    text = _without_audience(call)
    if not text:
        raise Incomplete("What is the note?")
    if await call.store.count_notes(call.key) >= MAX_NOTES:
        raise NotAllowed(f"A table keeps at most {MAX_NOTES:,} notes. Take some back with {code('/log remove')}.")
    weigh(call, text)
    call.scene.note("log note", text=text)
    call.outcome.can_be_revealed = True
    call.outcome.buttons.append(Button("Take it back", f"/log remove {call.scene.number}"))


def _without_audience(call: Call) -> str:
    """Take a privacy word, and those whom it lets in, off the start of the note.

    In "secret @amy is the traitor" she is a part of the text. She hears it only before the word, or after a "to".
    """
    if for_everyone := _PUBLIC.match(call.line.text):
        return call.line.text[for_everyone.end() :]
    if _FOR_ONE_BY_NAME.match(call.line.text):
        raise NotAllowed(f"To whisper, put the player first, as in {code('/log note @amy secret You know that face')}")
    users, text = _leading_users(call.line.text)
    asking = privacy.found_in(text)
    if not asking or asking[0].start():
        return call.line.text
    word = asking[0][0]
    if not users and _may_describe(word, rest=text[len(word) :]):
        return call.line.text
    call.line.privacy = "secret"
    text = text[len(word) :].lstrip(" :,")
    if privacy.level(word) == "blind":
        return " ".join([*users, text])
    if word.lower() == "whisper" or _TO_A_USER.match(text):
        more, text = _leading_users(_TO_A_USER.sub("", text, count=1))
        first = text.partition(" ")[0].rstrip(":,")
        if not (users or more) and fold(first) in map(fold, (*call.seats.people.values(), *call.table.combatants)):
            raise NotAllowed(f"To whisper, mention the player with an @. For a note about {first}, say secret.")
        users += more
    call.line.whispers = tuple(dict.fromkeys(values.person(user, call.vocabulary()) for user in users))
    call.outcome.mentioned = call.line.whispers
    return text


def _may_describe(word: str, rest: str) -> bool:
    """Whether a note's first word may be a part of it, as in "Secret door" and "hidden stairs"."""
    following = _NEXT_WORD.match(rest)
    # In lower case, "secret" and "private" are how the manual asks for privacy.
    is_an_adjective = word in ("Secret", "Private") or word.lower() in ("hidden", "blind")
    return is_an_adjective and following is not None and fold(following[1]) not in words.small()


def _leading_users(text: str) -> tuple[list[str], str]:
    """The mentions that a text starts with, and the rest of it."""
    users = []
    while user := pattern("USER").match(text):
        users.append(user[0].rstrip(":"))
        text = text[user.end() :].lstrip(" :,")
    return users, text


async def _numbered(call: Call) -> Entry:
    number = call.terms.one(kinds.NUMBER)
    if number is None:
        raise Incomplete("Which entry? /log shows their numbers.")
    return await history.numbered(call, number)


@command("log remove", "Take a note back", "/log remove 12")
async def remove(call: Call) -> None:
    entry = await _numbered(call)
    is_theirs = entry.user == call.user or call.rights.reads_as_gm(entry)
    if not (is_theirs and entry.kind == "note" and history.command_of(entry).name == "log note") or entry.closed:
        raise NotAllowed(f"No. {entry.number} is no note that you can take back.")
    holding_it = [entry, await history.numbered(call, entry.shown_in)] if entry.shown_in else [entry]
    blanked = (replace(one, lines=("/log note",), views=Views(), brief=None) for one in holding_it)
    call.outcome.writes.rewritten = tuple(blanked)
    call.outcome.writes.closes = tuple(one.number for one in holding_it)
    call.outcome.private = True
    call.scene.note("note removed", number=entry.number)


@command("log reveal", "Show a secret roll or note to everyone", "/log reveal 12")
async def reveal(call: Call) -> None:
    entry = await _numbered(call)
    is_theirs = entry.user == call.user and entry.privacy == "secret"
    if not (entry.views.revealed and (is_theirs or call.rights.reads_as_gm(entry))) or entry.closed:
        raise NotAllowed(f"No. {entry.number} is no secret that you can reveal.")
    if entry.command == "log note":  # which now belongs with the open ones, and in the recap
        shown = replace(entry, lines=("/log note",), privacy="", views=Views(entry.views.revealed), brief=None)
        shown = replace(shown, channel=call.request.place.channel, shown_in=call.scene.number)
        call.outcome.writes.rewritten = (shown,)
    call.scene.note("secret shown", story=entry.views.revealed, number=entry.number)
