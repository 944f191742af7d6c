"""The Edit form on /char."""

from dataclasses import replace
from zlib import crc32

from msgspec.structs import replace as changed

from bot.commands.characters import sheet_changes, sheet_terms
from bot.controls import Box, Form
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.reader import MAX_LINE
from bot.markup import code
from bot.replies.reply import Reply
from bot.rules import innate_weapons, sheets
from bot.rules.book import AnyBook
from bot.rules.characters import advancement
from bot.rules.combatant import Carried, Combatant, Worn
from bot.rules.values import BODY

_EXAMPLES = ("ST10, PC12, WP11", "stealth=14, search=12", "pistol, knife x2", "kevlar")


def _subject(call: Call) -> Combatant:
    who = call.targets.sheet()
    call.rights.require_control(who)
    return who


def _typed_weapon(carried: Carried) -> str:
    own = innate_weapons.named(carried.name)
    name = f'"{own.label}"=DC{own.dc}{own.type}' if own else carried.name
    return f"{name} x{carried.count}" if carried.count > 1 else name


def _typed_armor(book: AnyBook, worn: Worn) -> str:
    name = worn.name if worn.name in book.armor else f"armor={worn.name}"
    if set(worn.locations) == set(book.piece(worn.name).covers):
        return name
    if len(worn.locations) == len(BODY):
        return f"{name}:all"
    return f"{name}:{':'.join(worn.locations)}"


def _boxes(call: Call, who: Combatant) -> dict[str, list[str]]:
    book = call.scene.book
    attributes = sheets.attributes(book, who)
    return {
        "Attributes": [f"{name}{who.scores.get(name, book.default_attribute)}" for name in attributes],
        "Skills, with final Scores": [
            f"{name}={score}" if name in book.skills else f'"{name}"={score}'
            for name, score in who.scores.items()
            if name not in book.attributes
        ],
        "Weapons": [_typed_weapon(carried) for carried in who.weapons],
        "Armor and gear": [*(_typed_armor(book, worn) for worn in who.armor), *who.gear],
    }


def _stamp(call: Call, who: Combatant) -> int:
    """Tells whether what the form showed is still so when it comes back."""
    return crc32(str(_boxes(call, who)).encode()) % 10_000


@command("char edit", "Edit a sheet in a form", "/char edit Amy", syntax=sheet_terms.CHANGE)
async def edit(call: Call) -> Reply | Order:
    if any(term.kind not in (*kinds.PEOPLE, kinds.COMMENT) for term in call.terms.left):
        return call.run_instead("char")
    return _form(call, _subject(call))


def _form(call: Call, who: Combatant) -> Reply:
    opening = f'/char replace "{who.name}"'
    filled = zip(_boxes(call, who).items(), _EXAMPLES, strict=True)
    boxes = tuple(Box(label, ", ".join(items), example, long=True) for (label, items), example in filled)
    form = Form(f"Edit {who.name}", f"{opening} sheet number={_stamp(call, who)}", boxes)
    line = " ".join([opening, *(box.text for box in boxes if box.text)])
    if len(line) > MAX_LINE:
        raise NotAllowed(f"That sheet is too long for the form. Change it by the line: {code('/char Amy WP12 +knife')}")
    return Reply(f"Change this line, and send it\n{code(line)}", private=True, form=form)


def _without_defaults(book: AnyBook, new: Combatant, old: Combatant) -> dict[str, int]:
    """The new Scores, less the attributes that the form only showed at their default."""
    unwritten = {name for name in sheets.attributes(book, old) if name not in old.scores}
    return {
        name: score for name, score in new.scores.items() if name not in unwritten or score != book.default_attribute
    }


@command(
    "char replace",
    "Replace all of a sheet's Scores, weapons and armor, as the form does",
    "/char replace Amy WP12 stealth=14 knife kevlar",
    syntax=replace(sheet_terms.CHANGE, keys=(*sheet_terms.CHANGE.keys, keys.SHEET_NUMBER)),
)
async def replace_sheet(call: Call) -> Reply | Order | None:
    scene = call.scene
    if not call.order.answers and any(term.follows("with") for term in call.terms.left):
        return call.run_instead("char swaps")  # replace pistol with rifle
    old = _subject(call)
    if call.order.draft is not None:
        call.terms.take(keys.SHEET_NUMBER)
        return _form(call, old)
    if "#" in call.line.text.replace(old.name, ""):
        raise UserError("A sheet takes no comment, and all that follows “#” would be lost. Take it out.")
    stale = call.terms.one(keys.SHEET_NUMBER) not in (None, _stamp(call, old))
    told = len(scene.events)
    scene.change(old.name, scores={}, weapons=(), hands=(), armor=(), gear=())
    scene.change(old.name, career=changed(old.career, levels={}))
    sheet_terms.edit(call, old.name)
    new = scene.change(old.name, scores=_without_defaults(scene.book, scene[old.name], old))
    untouched = {
        skill: level for skill, level in old.career.levels.items() if new.scores.get(skill) == old.scores.get(skill)
    }
    advancement.set_levels(scene, old.name, untouched | new.career.levels)
    if stale:
        call.confirm(f"Replace the sheet of {old.name}?\nIt has changed since you opened the form.", "Replace")
    sheets.carry_over(scene, old)
    call.outcome.private = not scene[old.name].owner
    sheet_changes.tell(call, [old], at=told)
    return None
