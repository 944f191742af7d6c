import discord

from bot.controls import Box, Button, Form, Menu, Option
from bot.discord_app import components
from bot.replies.reply import Reply


async def test_controls_keep_their_rows_with_each_menu_above_its_buttons():
    buttons = (*(Button(str(n), "/next", row=1) for n in range(6)), Button("Undo", "/undo"))
    menus = (
        Menu("Target", "/attack", (Option("Bob", "Bob"),), row=1),
        Menu("Channel", "/table join", options=(), of="channels", row=2),
    )
    view = components.view(Reply("A card", buttons=buttons, menus=menus).addressed(table="1"))
    assert [(item.row, type(item)) for item in view.children] == [
        (0, discord.ui.Button),
        (1, discord.ui.Select),
        *[(2, discord.ui.Button)] * 5,
        (3, discord.ui.Button),
        (4, discord.ui.ChannelSelect),
    ]
    assert len({item.custom_id for item in view.children}) == 9


async def test_a_form_is_stopped_so_that_discord_py_does_not_store_it():
    assert components.modal(Form("Edit", "/char", (Box("Skills"),)), table="1").is_finished()


async def test_no_view_is_stored(server):
    roll = await server.say(server.amy, "/roll 10")
    await server.amy.click(roll.response, label="Again")
    assert not server.env.bot.persistent_views
