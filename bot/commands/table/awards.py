"""The GM's taps for giving points, money and things, and for spending them."""

from bot.commands.table.start import form, quoted
from bot.controls import MOST_OPTIONS, Box, Menu, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language.terms import quote
from bot.replies import control_lines
from bot.replies.blocks import Footer, Title
from bot.replies.control_lines import joined
from bot.replies.pages.gm_panel import BACK
from bot.replies.reply import Reply, page
from bot.replies.words import count, dots

_SHARED = Option("Split among the party", "split party")


def _characters(call: Call) -> tuple[Option, ...]:
    players = [who for who in call.targets.visible() if who.owner and not call.scene.dead(who)]
    if not players:
        raise NotAllowed("Nobody has a character here yet.")
    return tuple(
        Option(
            who.name,
            control_lines.who(call.scene, who.name),
            about=dots(count(who.career.points, "point"), f"{who.career.money:,} in money"),
        )
        for who in players[: MOST_OPTIONS - 2]
    )


def _amount(key: str, typed: str) -> str:
    digits = typed.removeprefix("+").replace(",", "")
    if typed and not digits.isdecimal():
        raise UserError(f"{quote(typed)} is not an amount. Give a number, such as 5.")
    return f"{key}+{digits}" if typed else ""


@command("table award", "Give points, money or a thing in a form", gm=True, form=True)
async def award(call: Call) -> Reply | Order:
    if answers := call.answers(4):
        who, points, money, thing = answers
        if not (points or money or thing):
            raise UserError("Give some points, some money or a thing.")
        if who == _SHARED.value and thing:
            raise UserError("Only points and money can be split.")
        gift = f"+{quoted(thing)}" if thing else ""
        return call.run(joined("/char", who, _amount("points", points), _amount("money", money), gift))
    return form(
        "Award",
        "/table award",
        "/char party points+5",
        Box("To whom", "party", options=(Option("Each of the party", "party"), _SHARED, *_characters(call))),
        Box("Points", placeholder="5"),
        Box("Money", placeholder="100"),
        Box("A thing", placeholder="the ledger"),
    )


@command("table spend", "Choose whose money or points to spend", gm=True)
async def spend(call: Call) -> Reply:
    blocks = [Title("Who goes shopping?"), Footer("Players can do this themselves, with Spend on their sheet.")]
    return page(blocks, [BACK], [Menu("Pick a character…", "/char buy", _characters(call))]).addressed(in_place=True)
