"""/export."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.formats import table_export
from bot.replies.reply import File, Reply
from bot.replies.sheets import marks
from bot.replies.viewer import Viewer


def _for_player(call: Call, viewer: Viewer) -> bytes:
    """Whole sheets for what the player may see, and only the state of the NPCs."""
    scene = call.scene
    return table_export.write_partial(
        call.table.edition,
        [
            table_export.without_references(who)
            if viewer.sees_numbers(who.name)
            else {"name": who.name, "wound": scene.severity(who), "conditions": marks(scene, who, viewer)}
            for who in call.visible()
        ],
    )


@command("export", "Save the table as a JSON file", "/export")
async def export(call: Call) -> Reply:
    table, viewer = call.table, call.viewer()

    def write() -> Reply:
        content = table_export.write(table) if viewer.gm else _for_player(call, viewer)
        text = "The whole table" if viewer.gm else "The table as you see it. Only the GM's export holds all of it."
        return Reply(text, private=True, files=(File("table.json", content),))

    return Reply(private=True, later=write)
