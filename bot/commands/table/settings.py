"""/table: the edition, the GMs and the options."""

from typing import Any

from bot.books import EDITIONS
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code, person
from bot.replies.reply import Reply
from bot.replies.words import count, dots
from bot.rules.book import Feature
from bot.rules.table import Table

MAX_GMS = 20


@command("table", "This channel's settings: GM, edition and options", "/table")
async def table(call: Call) -> Reply:
    game, gms = call.table, call.seats.gms or ((call.host,) if call.host else ())
    has_gravity = Feature.GRAVITY in call.scene.book.features
    lines = [
        dots("This table", f"{game.edition} edition", count(len(call.visible()), "combatant")),
        f"GM: {', '.join(map(person, gms))}" if gms else f"No GM yet. Take the seat with {code('/table gm me')}.",
        *(
            f"{code(row.name)} is {'on' if row.name in game.options else 'off'}. {row.summary}"
            for row in call.scene.book.options.values()
        ),
        *([f"Gravity is {game.gravity:g} g, and wind {game.wind} in 10."] if has_gravity else []),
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
    syntax=Syntax(words=", ".join([*EDITIONS, "86"])),
    gm=True,
)
async def edition(call: Call) -> None:
    old = call.table
    chosen: Any = call.terms.choice(*EDITIONS) or ("1986" if call.terms.flag("86") else None)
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
    if Feature[name.upper()] not in call.scene.book.features:
        raise NotAllowed(f"The {call.table.edition} edition has no rules for {name}.")
    if value is None or value > 10:
        raise Incomplete("Give a number from 0 to 10.", "1")
    call.scene.update(**{name: value})
    call.scene.note(name, amount=value)


@command("table reset", "Erase the table and its log for good", "/table reset", gm=True)
async def reset(call: Call) -> None:
    combatants = count(len(call.table.combatants), "combatant")
    call.confirm(f"Erase this table and its log for good?\nThat is {combatants}, with no undo.", "Erase")
    call.start_from(Table(call.table.edition))
    call.seat(people={}, party_pinned=False)
    call.final = call.erase = True
    call.scene.note("reset")
