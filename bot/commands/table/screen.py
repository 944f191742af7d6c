"""The GM's screen: forms for whatever the GM can do in secret."""

from bot.commands.table.start import ability_boxes, form, quoted
from bot.controls import MOST_OPTIONS, Box, Button, Menu, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.terms import quote
from bot.markup import unmarked
from bot.replies import start_buttons
from bot.replies.blocks import Prose, Row, Title, gist
from bot.replies.control_lines import mention
from bot.replies.pages.gm_panel import BACK
from bot.replies.pages.sheet_panel import difficulties
from bot.replies.reply import Reply, page

_NOBODY_ELSE = "nobody"
_FORMS = (
    Button("Roll", "/table screen-roll", beside="Roll for somebody, without their knowing"),
    Button("Note or whisper", "/table screen-note", beside="Write to yourself, or to one player"),
    Button("Effect", "/table screen-effect", beside="Curse or bless somebody's rolls"),
    Button("Hazard", "/table screen-hazard", beside="Start a poison or another danger"),
    Button("Wound", "/table screen-wound", beside="Hurt or heal somebody"),
)


@command("table screen", "Roll, take notes and change things in secret", "/table screen", gm=True)
async def screen(call: Call) -> Reply:
    notes = await call.store.recent(call.key, MOST_OPTIONS, command="log note", kinds=("note",), open_only=True)
    options = tuple(
        Option(f"No. {note.number} · {unmarked(gist(note.view(call.user, gm=True)))}", f"/log remove {note.number}")
        for note in notes
        if call.rights.reads_as_gm(note)
    )
    menus = (Menu("Take a note back", "", options, row=2),) if options else ()
    blocks = [
        Title("Behind your screen"),
        Prose("The players hear of nothing here but a whisper."),
        Prose("Wounds still show on their sheets, and a modifier shows in a roll's small print, with no name."),
        *(Row(button.beside) for button in _FORMS),
    ]
    return page(blocks, [*_FORMS, BACK], menus).addressed(in_place=True)


def _who_box(call: Call) -> Box:
    """The players' characters come first."""
    everyone = sorted(call.targets.visible(), key=lambda who: not who.owner)
    if not everyone:
        raise NotAllowed("Nobody is at this table yet.", start_buttons.ADD_FOES)
    options = [Option(who.name, f"who={who.rank}") for who in everyone]
    if sum(who.side == "party" for who in everyone) > 1:
        options.insert(0, Option("The whole party", "party"))
    return Box("Who", f"who={everyone[0].rank}", options=tuple(options[:MOST_OPTIONS]))


@command("table screen-roll", "Make a secret roll in a form", gm=True, form=True)
async def roll(call: Call) -> Reply | Order:
    if answers := call.answers(4):
        listed, other, difficulty, who = answers
        return call.run(f"/roll {who} {other or listed} {difficulty.removeprefix('+0')} secret")
    boxes = (*ability_boxes(call), Box("Difficulty", "+0", options=difficulties(chosen=0)), _who_box(call))
    return form("A secret roll", "/table screen-roll", "/roll Amy PC secret", *boxes)


@command("table screen-note", "Take a secret note, or whisper, in a form", gm=True, form=True)
async def note(call: Call) -> Reply | Order:
    if answers := call.answers(2):
        text, hearer = answers
        if hearer in call.seats.people:
            return call.run(f"/log note {mention(hearer)} secret: {text}")
        return call.run(f"/log note blind: {text}")  # which lets in nobody whom the text names
    players = {who.owner: who.name for who in call.targets.visible() if who.owner in call.seats.people}
    options = (Option("Only me", _NOBODY_ELSE), *(Option(f"{name}'s player", user) for user, name in players.items()))
    boxes = (
        Box("Note", required=True, long=True),
        Box("Who may read it", _NOBODY_ELSE, options=options[:MOST_OPTIONS]),
    )
    return form("A secret note", "/table screen-note", "/log note secret The mayor did it", *boxes)


@command("table screen-effect", "Put a secret effect on somebody, in a form", gm=True, form=True)
async def effect(call: Call) -> Reply | Order:
    if answers := call.answers(4):
        who, name, modifier, lasts = answers
        if call.vocabulary().indexes[kinds.CONDITION].exact.get(fold(name)):
            raise UserError(f"{quote(name)} is a condition of the book, which everyone would see. Pick another name.")
        duration = f"for {lasts.removeprefix('for ')}" if lasts else ""
        return call.run(f"/mark {who} {quoted(name)} {modifier.removeprefix('+0')} {duration} secret")
    return form(
        "A secret effect",
        "/table screen-effect",
        '/mark Amy "cursed" -2 secret',
        _who_box(call),
        Box("Name", placeholder="cursed", required=True),
        Box("To every roll", "-1", options=tuple(Option(f"{ef:+}", f"{ef:+}") for ef in range(-4, 5))),
        Box("For how long", placeholder="1 hour. Leave it empty for no end"),
    )


def _takes_a_dc(call: Call, hazard: str) -> bool:
    row = call.scene.book.hazards.get(hazard)
    return row is not None and "dc" in row.terms.split()


@command("table screen-hazard", "Start a secret hazard, in a form", gm=True, form=True)
async def hazard(call: Call) -> Reply | Order:
    if answers := call.answers(3):
        who, kind, details = answers
        needs_a_dc = details[:1].isdecimal() and _takes_a_dc(call, kind)
        return call.run(f"/hazard {who} {kind} secret {'DC' if needs_a_dc else ''}{details}")
    example = "DC6 every 10 minutes" if _takes_a_dc(call, "poison") else "A"
    return form(
        "A secret hazard",
        "/table screen-hazard",
        f"/hazard Bob poison {example} secret",
        _who_box(call),
        Box("Hazard", "poison", options=tuple(Option(name, name) for name in call.scene.book.hazards)),
        Box("How strong", placeholder=f"For a poison: {example}"),
    )


@command("table screen-wound", "Wound or heal somebody in secret, in a form", gm=True, form=True)
async def wound(call: Call) -> Reply | Order:
    if answers := call.answers(2):
        who, amount = answers
        if not amount.lstrip("+-").isdecimal():
            raise UserError(f"{quote(amount)} is not an amount. Give a number, such as +1 or -1.")
        return call.run(f"/wound {who} {amount if amount[0] in '+-' else '+' + amount} secret")
    amount_box = Box("How much", "+1", placeholder="+1 hurts, and -1 heals", required=True)
    return form("A secret wound", "/table screen-wound", "/wound Thug1 +1 secret", _who_box(call), amount_box)
