"""/export."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.formats import library_item, table_export
from bot.formats.library_item import Label, LibraryItem
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies.narration.status_line import marks
from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.rules.characters import sheet_copies
from bot.rules.characters.renaming import without_references
from bot.rules.combatant import Combatant


def _for_player(call: Call, viewer: Viewer) -> bytes:
    """Whole sheets for what the player may see, and only the state of the NPCs."""
    sheets: list[object] = []
    for who in call.targets.visible():
        if viewer.sees_numbers(who.name):
            sheets.append(without_references(viewer.sheet(who)))
        else:
            conditions = marks(call.scene, who, viewer)
            sheets.append({"name": who.name, "wound": call.scene.severity(who), "conditions": conditions})
    return table_export.write_partial(call.table.edition, sheets)


def _one(call: Call, who: Combatant) -> Reply:
    table = sheet_copies.packed(call.scene, [sheet_copies.unhurt(call.scene, who)])
    file = File("character.json", library_item.write(LibraryItem(Label("character", who.name), table)).encode() + b"\n")
    return Reply(f"{who.name}, without wounds\n{code('/import')} takes this at any table.", private=True, files=(file,))


@command(
    "export",
    "Save the table, or one character, as a JSON file",
    "/export",
    "/export Amy",
    syntax=Syntax(names=(kinds.COMBATANT,)),
)
async def export(call: Call) -> Reply:
    viewer = call.viewer()
    if (who := call.targets.one_named()).name:
        call.rights.require_control(who)
        return Reply(private=True, later=lambda: _one(call, who))

    def write() -> Reply:
        if viewer.gm:
            text = "The whole table"
            content = table_export.write(viewer.table(call.table))
        else:
            text = "The table as you see it. Only the GM's export holds all of it."
            content = _for_player(call, viewer)
        return Reply(text, private=True, files=(File("table.json", content),))

    return Reply(private=True, later=write)
