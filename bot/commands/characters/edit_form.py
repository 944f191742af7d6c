"""The Edit form on /char."""

from dataclasses import replace
from zlib import crc32

from bot.commands.characters import sheet_terms
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.tokens import MAX_LINE
from bot.markup import code
from bot.replies.reply import Form, Reply
from bot.rules import sheets
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet
from bot.rules.values import BODY


def _subject(call: Call) -> Combatant:
    who = call.sheet()
    call.require_control(who)
    return who


def _boxes(call: Call, who: Combatant) -> dict[str, list[str]]:
    book, armor = call.scene.book, []
    for worn in who.armor:
        usual = set(worn.locations) == set(book.piece(worn.name).covers)
        places = "" if usual else ":all" if len(worn.locations) == len(BODY) else ":" + ":".join(worn.locations)
        armor.append(f"{'armor=' * (worn.name not in book.armor)}{worn.name}{places}")
    attributes = [name for name in book.attributes if name in who.scores or name not in book.optional_attributes]
    return {
        "Attributes": [f"{name}{who.scores.get(name, book.default_attribute)}" for name in attributes],
        "Skills, with final Scores": [f"{name}={score}" for name, score in who.scores.items() if name in book.skills],
        "Weapons": [carried.name + f" x{carried.count}" * (carried.count > 1) for carried in who.weapons],
        "Armor and gear": [*armor, *who.gear],
    }


def _stamp(call: Call, who: Combatant) -> int:
    """Tells whether what the form showed is still so when it comes back."""
    return crc32(str(_boxes(call, who)).encode()) % 10_000


@command("char edit", "Edit a sheet in a form", "/char edit Amy", syntax=Syntax("combatant"))
async def edit(call: Call) -> Reply:
    who = _subject(call)
    boxes = tuple((label, ", ".join(items)) for label, items in _boxes(call, who).items())
    opening = f'/char replace "{who.name}"'
    form = Form(f"Edit {who.name}", f"{opening} sheet number={_stamp(call, who)}", boxes)
    line = " ".join([opening, *(text for _, text in boxes if text)])
    if len(line) > MAX_LINE:
        raise NotAllowed(f"That sheet is too long for the form. Change it by the line: {code('/char Amy WP12 +knife')}")
    return Reply(f"Change this line, and send it\n{code(line)}", private=True, form=form)


@command(
    "char replace",
    "Replace all of a sheet's Scores, weapons and armor, as the form does",
    "/char replace Amy WP12 stealth=14 knife kevlar",
    syntax=replace(sheet_terms.CHANGE, keys=f"{sheet_terms.CHANGE.keys}, sheet number"),
)
async def replace_sheet(call: Call) -> None:
    scene, old = call.scene, _subject(call)
    if "#" in call.text.replace(old.name, ""):
        raise UserError("A sheet takes no comment, and all that follows “#” would be lost. Take it out.")
    stale = call.terms.one("sheet number") not in (None, _stamp(call, old))
    scene.change(old.name, scores={}, weapons=(), hands=(), armor=(), gear=())
    sheet_terms.edit(call, old.name)
    if stale:
        call.confirm(f"Replace the sheet of {old.name}?\nIt has changed since you opened the form.", "Replace")
    sheets.carry_over(scene, old)
    call.private = not scene[old.name].owner
    scene.events.append(Sheet(old.name))
