"""/export."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.formats import table_export
from bot.replies.reply import File, Reply
from bot.replies.sheets import marks
from bot.replies.viewer import Viewer


def _for_player(call: Call, viewer: Viewer) -> bytes:
    """Whole sheets for what the player may see, and only the state of the NPCs."""
    sheets: list[object] = []
    for who in call.targets.visible():
        if viewer.sees_numbers(who.name):
            sheets.append(table_export.without_references(who))
        else:
            conditions = marks(call.scene, who, viewer)
            sheets.append({"name": who.name, "wound": call.scene.severity(who), "conditions": conditions})
    return table_export.write_partial(call.table.edition, sheets)


@command("export", "Save the table as a JSON file", "/export")
async def export(call: Call) -> Reply:
    viewer = call.viewer()

    def write() -> Reply:
        if viewer.gm:
            text = "The whole table"
            content = table_export.write(call.table)
        else:
            text = "The table as you see it. Only the GM's export holds all of it."
            content = _for_player(call, viewer)
        return Reply(text, private=True, files=(File("table.json", content),))

    return Reply(private=True, later=write)
