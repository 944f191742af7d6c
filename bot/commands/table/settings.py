"""/table: the edition, the GMs and the options."""

from typing import TypeVar

from msgspec.structs import replace

from bot.books import EDITIONS
from bot.controls import Button, Menu
from bot.engine.call import Call
from bot.engine.order import Tapped
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.formats import table_export
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code, person
from bot.replies import start_buttons
from bot.replies.pages.gm_panel import between_fights, gm_panel, options_page, players_page
from bot.replies.reply import File, Reply
from bot.replies.words import count, some
from bot.rules.book import Feature
from bot.rules.map import maps
from bot.rules.table import EditionName, Table

N = TypeVar("N", int, float)

MAX_GMS = 20
_EDITIONS: dict[str | None, EditionName] = {"modern": "modern", "1986": "1986", "86": "1986"}


@command("table", "This channel's settings: GM, edition and options", "/table")
async def table(call: Call) -> Reply:
    if call.rights.gm:
        return gm_panel(call.scene, call.rights.gms)
    ways: tuple[Button, ...] = start_buttons.FIRST_STEPS
    if call.targets.character_of(call.user).name:
        ways = (start_buttons.OWN_SHEET,) if call.rights.gms else (start_buttons.OWN_SHEET, start_buttons.BE_GM)
    elif call.rights.gms:
        ways = (start_buttons.JOIN,)
    return players_page(call.scene, call.rights.gms, ways)


@command("table view", "Show a part of the GM's panel", syntax=Syntax(words=("options", "between")), gm=True)
async def view(call: Call) -> Reply:
    match call.terms.choice("options", "between"):
        case "options":
            shown = options_page(call.scene)
        case "between":
            shown = between_fights(call.scene)
        case _:
            shown = gm_panel(call.scene, call.rights.gms)
    return shown.addressed(in_place=True)


@command(
    "table gm",
    "Take the GM's seat, name another GM, or remove one",
    "/table gm me",
    "/table gm @amy",
    "/table gm remove @amy",
    syntax=Syntax(words=("me", "remove")),
)
async def gm(call: Call) -> Reply | None:
    remove = call.terms.flag("remove")
    users = [term.value for term in call.terms.take(kinds.PERSON, given=False)]
    if call.terms.flag("me"):
        users.append(call.user)
    if not users:
        line = "/table gm remove" if remove else "/table gm"
        picker = Menu("Somebody else", line, options=(), of="people")
        question = "Who is no longer a GM?" if remove else "Who is the GM?"
        return Reply(question, private=True, buttons=(Button("Me", f"{line} me", primary=True),), menus=(picker,))
    takes_empty_seat = users == [call.user] and not call.rights.gms
    if not (call.request.manager or takes_empty_seat):
        call.rights.require_gm("Only a GM, or a member with Manage Channels, names GMs.")
    if remove:
        since = {user: number for user, number in call.seats.gm_since.items() if user not in users}
        call.seat(gms=tuple(user for user in call.seats.gms if user not in users), gm_since=since)
    else:
        call.name_gms(users)
    if len(call.seats.gms) > MAX_GMS:
        raise NotAllowed(f"A table can have at most {MAX_GMS} GMs.")
    for user in users:
        call.scene.note("not gm" if remove else "gm", user=person(user))
    if users != [call.user] or remove:
        return None
    present = [who for who in call.table.combatants.values() if who.name not in call.table.practice]
    only_players_came_early = takes_empty_seat and all(who.owner for who in present) and not call.table.fight
    if present and not only_players_came_early:
        call.outcome.buttons.append(replace(start_buttons.GM_PANEL, primary=True))
    else:
        call.scene.note("which edition")
        call.outcome.buttons += start_buttons.editions(call.table.edition)
    return None


@command(
    "table edition",
    "Choose the modern or the 1986 edition, while the table is empty",
    "/table edition 1986",
    "/table edition modern",
    syntax=Syntax(words=(*EDITIONS, "86")),
    gm=True,
)
async def edition(call: Call) -> None:
    chosen = named_edition(call)
    if chosen is None:
        call.terms.finish()
        raise Incomplete("Which edition: modern or 1986?", call.table.edition)
    if chosen != call.table.edition and call.table.combatants:
        way_out = Button(f"Change to {chosen}", f"/table open {chosen}", primary=True)
        raise NotAllowed("Sheets belong to one edition, so a change takes everyone off the table.", way_out)
    change_edition(call, chosen)
    call.scene.note("edition", edition=chosen)


def named_edition(call: Call) -> EditionName | None:
    return _EDITIONS.get(call.terms.choice(*EDITIONS) or call.terms.choice("86"))


def change_edition(call: Call, chosen: EditionName) -> None:
    """Keep only the time, the clocks and the map. If anything else would be lost, ask first."""
    old = call.table
    if chosen == old.edition:
        return
    losses = [
        f"These leave the table, since a sheet belongs to one edition: {some(old.combatants)}."
        if old.combatants
        else "",
        "The fight ends." if old.fight else "",
        "The chase ends." if old.chase else "",
        "This table's house weapons and armor will not come along." if old.house.weapons or old.house.armor else "",
        f"These optional rules go: {some(old.options)}." if old.options else "",
    ]
    if any(losses):
        question = [f"Change to the {chosen} edition?", *filter(None, losses), "Undo brings it all back."]
        call.confirm("\n".join(question), "Change it")
    if characters := [who for who in old.combatants.values() if who.owner]:
        call.scene.note("left with the edition", names=some(who.name for who in characters), edition=old.edition)
        call.outcome.pings = tuple(who.owner for who in characters if who.owner != call.user)
    call.start_from(Table(edition=chosen, clock=old.clock, clocks=old.clocks, map=maps.ground(old)))


@command(
    "table option",
    "Switch an optional rule on or off",
    "modern: /table option deadly-headshots on",
    "1986: /table option realistic-damage on",
    syntax=Syntax(names=(kinds.OPTION,), words=("on", "off")),
    gm=True,
)
async def option(call: Call) -> None:
    names = [term.value for term in call.terms.take(kinds.OPTION, given=False, sign=0)]
    state = call.terms.choice("on", "off")
    if not names:
        known = list(call.scene.book.options)
        raise Incomplete(f"Which option? This edition has {', '.join(known)}.", known[0])
    if not state:
        raise Incomplete("On or off?", "on")
    options = set(call.table.options) - set(names)
    if state == "on":
        options |= set(names)
    call.scene.update(options=tuple(sorted(options)))
    for name in names:
        call.scene.note("option on" if state == "on" else "option off", option=name)
    if isinstance(call.order.origin, Tapped) and not call.line.on_card:
        call.outcome.then.append(options_page(call.scene).addressed(in_place=True))


def _from_0_to_10(call: Call, feature: Feature, value: N | None) -> N:
    if feature not in call.scene.book.features:
        raise NotAllowed(f"The {call.table.edition} edition has no rules for {feature.name.lower()}.")
    if value is None or value > 10:
        raise Incomplete("Give a number from 0 to 10.", "1")
    return value


@command(
    "table gravity", "Set the gravity, in g", "1986: /table gravity 1.3", syntax=Syntax(names=(kinds.DECIMAL,)), gm=True
)
async def gravity(call: Call) -> None:
    call.scene.update(gravity=_from_0_to_10(call, Feature.GRAVITY, call.terms.one(kinds.DECIMAL)))
    call.scene.note("gravity", gravity=call.table.gravity)


@command("table wind", "Set the chance in ten that smoke disperses each round", "1986: /table wind 2", gm=True)
async def wind(call: Call) -> None:
    call.scene.update(wind=_from_0_to_10(call, Feature.WIND, call.terms.one(kinds.NUMBER)))
    call.scene.note("wind", chance=call.table.wind)


@command("table reset", "Erase the table and its log for good", "/table reset", gm=True)
async def reset(call: Call) -> None:
    combatants = count(len(call.table.combatants), "combatant")
    names = some(call.table.combatants) or "nobody"
    lines = ["Erase this table and its log for good?", f"That is {combatants} ({names}), with no undo."]
    if call.key != call.request.place.channel:
        other = "parent channel" if call.key == call.request.place.parent else "channel that it has joined"
        lines.append(f"This is the game of the {other}, and it goes there too.")
    if not (call.saved.damaged or call.order.confirmed or call.trial):
        call.outcome.files = (File("table.json", table_export.write(call.viewer().table(call.table))),)
        lines.append(f"Keep this file, and {code('/import')} can bring back all but the log.")
    call.confirm("\n".join(lines), "Erase")
    call.start_from(Table(edition=call.table.edition))
    call.seat(people={}, party_pinned=False, card=None, namesakes=())
    call.outcome.outside_undo = True
    call.outcome.writes.erase = True
    call.scene.note("reset")
