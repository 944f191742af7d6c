"""/table: the edition, the GMs, the options, and the answers to the bot's questions."""

from msgspec.structs import replace

from bot.books import EDITIONS
from bot.commands.call import BECOME_GM, Call
from bot.commands.registry import command
from bot.commands.request import Order
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code, person
from bot.replies.reply import Reply
from bot.replies.words import count, dots
from bot.rules.table import Table
from bot.store.journal import Entry

MAX_GMS = 20


@command("table", "This channel's settings: GM, edition and options", "/table")
async def table(call: Call) -> Reply:
    game, gms = call.table, call.seats.gms or ((call.host,) if call.host else ())
    lines = [
        dots("This table", f"{game.edition} edition", count(len(call.visible()), "combatant")),
        f"GM: {', '.join(map(person, gms))}" if gms else f"No GM yet. Take the seat with {code('/table gm me')}.",
        *(
            f"{code(row.name)} is {'on' if row.name in game.options else 'off'}. {row.summary}"
            for row in call.scene.book.options.values()
        ),
        *[f"Gravity is {game.gravity:g} g, and wind {game.wind} in 10."] * ("gravity" in call.scene.book.keys),
        f"{code('/help table')} shows how to change these.",
    ]
    return Reply("\n".join(lines), private=True)


@command(
    "table gm",
    "Take the GM's seat, name another GM, or remove one",
    "/table gm me",
    "/table gm @amy",
    "/table gm remove @amy",
    syntax=Syntax(words="me, remove"),
)
async def gm(call: Call) -> None:
    gms, remove = call.seats.gms, call.terms.flag("remove")
    users = [term.value for term in call.terms.take("person", given=False)] + [call.user] * call.terms.flag("me")
    if not users:
        raise Incomplete("Who? Say “me”, or type @ and pick someone.", "me")
    if not (call.request.manager or (users == [call.user] and not gms and not call.host)):
        call.require_gm("Only a GM, or a member with Manage Channels, names GMs.")
    call.seat(gms=tuple(user for user in dict.fromkeys([*gms, *users]) if not (remove and user in users)))
    if len(call.seats.gms) > MAX_GMS:
        raise NotAllowed(f"A table can have at most {MAX_GMS} GMs.")
    for user in users:
        call.scene.note("not gm" if remove else "gm", detail=person(user))


@command(
    "table edition",
    "Choose the modern or the 1986 edition, while the table is empty",
    "/table edition 1986",
    "/table edition modern",
    syntax=Syntax(words=", ".join(EDITIONS)),
    gm=True,
)
async def edition(call: Call) -> None:
    old, chosen = call.table, call.terms.choice(*EDITIONS)
    if chosen is None:
        call.terms.finish()
        raise Incomplete("Which edition: modern or 1986?", old.edition)
    if chosen != old.edition:
        if old.combatants:
            raise NotAllowed(
                f"The edition can change only while the table has no combatants. Use another channel, "
                f"or {code('/export')} and then {code('/table reset')}."
            )
        if old.house.weapons or old.house.armor:
            call.confirm("Change the edition?\nThis table's house weapons and armor will not come along.", "Change it")
        call.start_from(Table(chosen, clock=old.clock))
    call.scene.note("edition", detail=chosen)


@command(
    "table option",
    "Switch an optional rule on or off",
    "modern: /table option deadly-headshots on",
    "1986: /table option realistic-damage on",
    syntax=Syntax("option", "on, off"),
    gm=True,
)
async def option(call: Call) -> None:
    names, state = (
        [term.value for term in call.terms.take("option", given=False, sign=0)],
        call.terms.choice("on", "off"),
    )
    if not names:
        known = list(call.scene.book.options)
        raise Incomplete(f"Which option? This edition has {', '.join(known)}.", known[0])
    if not state:
        raise Incomplete("On or off?", "on")
    others = set(call.table.options) - set(names)
    call.scene.update(options=tuple(sorted(others | set(names) if state == "on" else others)))
    for name in names:
        call.scene.note(f"option {state}", detail=name)


@command("table gravity", "Set the gravity, in g", "1986: /table gravity 1.3", syntax=Syntax("decimal"), gm=True)
async def gravity(call: Call) -> None:
    _set_number(call, "gravity")


@command("table wind", "Set the chance in ten that smoke disperses each turn", "1986: /table wind 2", gm=True)
async def wind(call: Call) -> None:
    _set_number(call, "wind")


def _set_number(call: Call, name: str) -> None:
    value = call.terms.one("number")
    if name not in call.scene.book.keys:
        raise NotAllowed(f"The {call.table.edition} edition has no rules for {name}.")
    if value is None or value > 10:
        raise Incomplete("Give a number from 0 to 10.", "1")
    call.scene.update(**{name: value})
    call.scene.note(name, amount=value)


@command("table reset", "Erase the table and its log for good", "/table reset", gm=True)
async def reset(call: Call) -> None:
    combatants = count(len(call.table.combatants), "combatant")
    call.confirm(f"Erase this table and its log for good?\nThat is {combatants}, with no undo.", "Erase")
    call.start_from(Table())
    call.seat(people={}, party_pinned=False)
    call.final = call.erase = True
    call.scene.note("reset")


async def _open_entry(call: Call, kind: str, user: str | None) -> Entry:
    """The question or refusal that the line numbers, or else the latest one."""
    if (number := call.terms.one("number")) is not None:
        entries = [await call.entry(number)]
    else:
        entries = await call.store.recent(call.saved.key, 50)
    entry = next((entry for entry in entries if entry.kind == kind and user in (None, entry.user)), None)
    if entry is None or entry.closed:
        raise NotAllowed(f"That {kind} has been answered." if entry else f"There is no {kind} for you to answer.")
    return entry


@command("table yes", "Answer the bot's latest question with yes", "/table yes")
async def yes(call: Call) -> Order:
    entry = await _open_entry(call, "question", call.user)
    upload = await call.store.upload(call.saved.key, entry.number)
    order = Order(entry.lines, entry.user, entry.name, closes=entry.number, upload=upload)
    if entry.views["gm"].startswith(BECOME_GM):
        return replace(order, seat=True)
    # If the table has moved on, the question is asked again as it stands now.
    since = await call.store.recent(call.saved.key, min(50, call.saved.number - entry.number))
    return replace(
        order, confirmed=len(since) < 50 and all(later.kind in ("roll", "question", "refusal") for later in since)
    )


@command("table allow", "Let a player do what the rules just refused", "/table allow", gm=True)
async def allow(call: Call) -> Order:
    entry = await _open_entry(call, "refusal", None)
    return Order(entry.lines, entry.user, entry.name, waived=True, closes=entry.number, preface=("allowed", ""))
