"""What the start buttons and the GM's panel open."""

from msgspec.structs import replace

from bot.advisor import convalescence
from bot.books import EDITIONS
from bot.commands.library.library import use_of
from bot.commands.table.settings import change_edition, named_edition
from bot.controls import MOST_OPTIONS, Box, Button, Form, Menu, Option
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import UserError
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code
from bot.replies import start_buttons
from bot.replies.blocks import Prose, Title
from bot.replies.pages.gm_panel import BACK, gm_panel
from bot.replies.pages.sheet_panel import difficulties
from bot.replies.reply import Reply, page
from bot.replies.words import capital, dots
from bot.rules import sheets
from bot.rules.book import Row, Template
from bot.rules.combat import practice_fight
from bot.rules.combatant import NOBODY
from bot.rules.downtime import game_time
from bot.rules.events import Note
from bot.store.library import Shelf

NONE = "none"
_SUITED = Option("Whatever suits them", "suited")
_OR_NEW = Syntax(words=("new",))
_AUDIENCES = (
    Option("Everyone sees them", "open"),
    Option("Each player sees their own", "secret"),
    Option("Only the GM sees them", "blind"),
)
_RESTS = ("10 minutes", "1 hour", "8 hours", "1 day", "1 week")


@command("table open", "Choose the edition, and invite the players", syntax=Syntax(words=EDITIONS), gm=True)
async def open_table(call: Call) -> None:
    practice_fight.clear(call.scene)
    told = len(call.scene.events)
    change_edition(call, named_edition(call) or call.table.edition)
    call.scene.events.insert(told, Note("open", edition=call.table.edition))
    call.outcome.buttons.append(start_buttons.JOIN)
    call.outcome.then.append(gm_panel(call.scene, call.rights.gms).addressed(in_place=True))


def _names(names: list[str]) -> tuple[Option, ...]:
    return tuple(Option(name, name) for name in list(dict.fromkeys(names))[:MOST_OPTIONS])


def _gear(call: Call, label: str, house: tuple[Row, ...], *first: Option) -> Box:
    names = [*(row.name for row in house), *call.scene.book.starting(label.lower())]
    options = (*(*first, *_names(names))[: MOST_OPTIONS - 1], Option("None", NONE))
    return Box(label, options[0].value, options=options)


def _strengths(call: Call, template: Template) -> str:
    """Whether it heals or fights comes first, and then its best skills."""
    book = call.scene.book
    scores = {name: score for name, score in template.sheet.items() if name in book.skills}
    fights_with = book.weapon(template.weapon).ability
    best = sorted(scores, key=lambda name: (name != fights_with, -scores[name]))[:3]
    return dots(
        "Treats wounds" if template.kit else "",
        template.weapon if fights_with in scores else "No fighter",
        ", ".join(f"{name} {scores[name]}" for name in best),
    )


def kit_boxes(call: Call) -> tuple[Box, Box, Box]:
    templates = tuple(
        Option(row.name, row.name, about=_strengths(call, row)) for row in call.scene.book.templates.values()
    )
    usual = call.scene.book.practice[0].template
    house = call.table.house
    return (
        Box("Template", usual, options=templates),
        _gear(call, "Weapon", house.weapons, _SUITED),
        _gear(call, "Armor", house.armor),
    )


def form(title: str, line: str, typed: str, *boxes: Box) -> Reply:
    """A form that is sent as `line`. `typed` is an example of a line that does the same."""
    return Reply(
        f"{title}\nFill in the form, or type a line like {code(typed)}", private=True, form=Form(title, line, boxes)
    )


def quoted(name: str) -> str:
    """A name from a form, as it stands on a line."""
    if any(mark in name for mark in '"“”„«»'):
        raise UserError(f"{quote(name)} cannot be a name: it holds a quotation mark.")
    return f'"{name}"'


def kit_terms(call: Call, name: str, template: str, weapon: str, armor: str) -> str:
    if weapon == _SUITED.value:
        row = call.scene.book.templates.get(template)  # the edition may have changed behind the form
        weapon = row.weapon if row else NONE
    gear = (f'"{piece}"' for piece in (weapon, armor) if piece not in ("", NONE))
    return " ".join([quoted(name), f'like="{template}"', *gear])


async def _from_library(call: Call, title: str, *wanted: Shelf) -> Reply | None:
    """What the caller has saved comes before the form, unless they have asked for a new one."""
    held = [] if call.terms.flag("new") or call.order.draft else await libraries.listing(call, *wanted)
    if not held:
        return None
    options = tuple(Option(one.name, use_of(one), about=one.shelf) for one in held[:MOST_OPTIONS])
    new = Button("Make a new one", f"/{call.line.command} new", row=1)
    return Reply(title, private=True, menus=(Menu("From your library", "", options),), buttons=(new,))


@command("table character", "Make a character in a form", syntax=_OR_NEW, form=True)
async def character(call: Call) -> Reply | Order:
    if not call.answers(4) and (saved := await _from_library(call, "Who do you play?", "character")):
        return saved
    if answers := call.answers(4):
        return call.run(f"/char new {kit_terms(call, *answers)}")
    name = Box("Name", placeholder="Amy", required=True)
    return form("Make a character", "/table character", "/char new Amy pistol kevlar", name, *kit_boxes(call))


def ability_boxes(call: Call) -> tuple[Box, Box]:
    """A menu of the usual abilities, and a box for any other."""
    book = call.scene.book
    abilities = _names([*book.starting("ability"), *sheets.attributes(book, NOBODY)])
    other = Box("Or another skill", placeholder="Leave it empty to use the one above")
    return Box("Roll", abilities[0].value, options=abilities), other


@command("table call", "Call for a roll in a form", syntax=Syntax(names=(kinds.COMBATANT,)), gm=True, form=True)
async def call_a_roll(call: Call) -> Reply | Order:
    if answers := call.answers(5):
        listed, other, difficulty, who, audience = answers
        privacy = audience if audience in ("secret", "blind") else ""
        return call.run(f"/roll ask {who} {other or listed} {difficulty.removeprefix('+0')} {privacy}")
    named = call.targets.one_named()
    players = sorted((who for who in call.targets.visible() if who.owner), key=lambda who: who is not named)
    options = (Option("The whole party", "party"), *(Option(who.name, f"who={who.rank}") for who in players))
    return form(
        "Call a roll",
        "/table call",
        "/roll ask party stealth",
        *ability_boxes(call),
        Box("Difficulty", "+0", options=difficulties(chosen=0)),
        Box("Who", f"who={named.rank}" if named.owner else "party", options=options[:MOST_OPTIONS]),
        Box("Results", "open", options=_AUDIENCES),
    )


@command("table maps", "Choose a ready map", gm=True)
async def ready_maps(call: Call) -> Reply:
    layouts = call.scene.book.layouts
    buttons = [
        Button(capital(layout.name), f"/map ready {layout.name}", primary=layout is layouts[0] and not call.table.map)
        for layout in layouts
    ]
    blocks = [Title("Pick a map"), Prose("The sides are placed on it, facing each other.")]
    if call.table.map:
        buttons += [Button("Show the map", "/map", row=1), Button("No map", "/map clear", row=1)]
        blocks.append(Prose("It takes the place of the one in use."))
    return page(blocks, [*buttons, BACK]).addressed(in_place=True)


@command("table rest", "Choose how long the party rests", gm=True)
async def rest(call: Call) -> Reply:
    buttons = [Button(length, f"/time {length} rest") for length in _RESTS]
    if game_time.ailing(call.scene):
        buttons.append(Button("Until healed", "/time until healed", primary=True, row=1))
    if any(convalescence.can_be_helped(call.scene, name) for name in game_time.ailing(call.scene)):
        buttons.append(start_buttons.HOSPITAL)
    blocks = [Title("Rest for how long?"), Prose("Every healing roll that falls due is made.")]
    return page(blocks, [*buttons, replace(BACK, label=start_buttons.GM_PANEL.label)]).addressed(in_place=True)
