"""Add foes: the page of stock and saved foes, and its forms."""

from msgspec.structs import replace

from bot.commands.library.library import use_of
from bot.commands.table.start import NONE, form, kit_boxes, kit_terms, quoted
from bot.controls import MOST_OPTIONS, Box, Button, Menu, Option
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import strong
from bot.replies.blocks import Footer, Row, Title
from bot.replies.control_lines import joined
from bot.replies.pages.gm_panel import BACK
from bot.replies.reply import Reply, page
from bot.replies.words import dots

_SYNTAX = Syntax(names=(kinds.TEXT,), words=("new", "offstage"))
_COUNT = Box("Count", "2", placeholder="1")


@command("table foes", "Add NPCs: stock foes, saved ones, or your own", syntax=_SYNTAX, gm=True, form=True)
async def foes(call: Call) -> Reply | Order:
    where = call.terms.choice("offstage") or ""
    if stock := call.terms.one(kinds.TEXT):
        return _stock(call, stock, where)
    if call.terms.flag("new") or call.answers(5) or call.order.draft:
        return _own(call, where)
    return await _page(call, where)


async def _page(call: Call, where: str) -> Reply:
    stock = tuple(
        Option(row.name, joined("/table foes", f'"{row.name}"', where), about=row.danger)
        for row in call.scene.book.foes
    )
    held = await libraries.listing(call, "encounter", "npc")
    saved = tuple(Option(one.name, joined(use_of(one), where), about=one.shelf) for one in held[:MOST_OPTIONS])
    menus = [Menu("Stock foes…", "", stock), *([Menu("From your library", "", saved)] if saved else [])]
    arrival = Row(dots(strong("They arrive"), "off stage, unseen until you bring them on" if where else "now"))
    switch = Button("Keep off stage", "/table foes offstage", beside=arrival.text)
    if where:
        switch = replace(switch, label="Add them now", line="/table foes")
    blocks = [
        Title("Add foes"),
        arrival,
        Footer("The stock foes are the bot's own, and not the author's. Their danger is to one armed hero."),
    ]
    buttons = [switch, Button("Make a new one", joined("/table foes new", where), row=2), BACK]
    return page(blocks, buttons, menus).addressed(in_place=True)


def _count(typed: str) -> str:
    if typed and not typed.isdecimal():
        raise UserError(f"{quote(typed)} is not a count. Give a number, such as 3.")
    return typed or "1"


def _stock(call: Call, kind: str, where: str) -> Reply | Order:
    if all(row.name != kind for row in call.scene.book.foes):
        raise NotAllowed(f"This edition has no stock foe called {quote(kind)}.")
    if answers := call.answers(2):
        count, name = answers
        return call.run(joined("/npc", _count(count), quoted(name or kind), f'like="{kind}"', where))
    line = joined("/table foes", f'"{kind}"', where)
    return form(f"Add: {kind}", line, f"/npc 2 {kind.lower()}", _COUNT, Box("Name", placeholder=kind))


def _own(call: Call, where: str) -> Reply | Order:
    if answers := call.answers(5):
        template, count, weapon, armor, name = answers
        return call.run(
            joined("/npc", _count(count), kit_terms(call, name or template, template, weapon, armor), where)
        )
    template_box, weapon_box, armor_box = kit_boxes(call)
    template_box = replace(template_box, text=call.scene.book.practice[-1].template)
    boxes = (template_box, _COUNT, weapon_box, replace(armor_box, text=NONE), Box("Name", placeholder="Thug"))
    return form("Add foes", joined("/table foes", where), "/npc 2 Thug pistol", *boxes)
