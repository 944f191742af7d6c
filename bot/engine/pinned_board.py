"""What a front end needs to keep a table's board up."""

from functools import partial
from typing import Unpack

from msgspec.structs import replace

from bot.books import edition_of
from bot.engine.game import Game
from bot.replies.cards.board import board
from bot.replies.pages.map_page import map_reply
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.dice import Roller
from bot.rules.scene import AnyScene, Scene
from bot.store.journal import Commit, Seats, SeatsFields
from bot.store.records import SEATS, encode


async def current(game: Game, key: str) -> tuple[Seats, Reply | None]:
    """The seats, which say where the board is, and the board as it should look, if there should be one."""
    async with game.lock(key):
        saved = await game.store.load(key)
    table = saved.table
    if not saved.seats.board_channel or not (table.fight or saved.seats.party_pinned):
        return saved.seats, None
    scene: AnyScene = Scene(table, edition_of(table), Roller(game.random))
    reply = board(scene, Viewer(table.combatants)).addressed(table=key)
    if table.map is None:
        return saved.seats, reply
    with_map = replace(reply, later=partial(map_reply, scene, Viewer(table.combatants)))
    tokens = [who.token for who in table.combatants.values()]
    return saved.seats, with_map.addressed(drawn_from=encode([table.map, table.litter, table.waiting, tokens]))


async def note(game: Game, key: str, **fields: Unpack[SeatsFields]) -> None:
    """Save a change to the seats, outside the journal."""
    async with game.lock(key):
        saved = await game.store.load(key)
        seats = replace(saved.seats, **fields)
        if saved.exists:
            await game.store.commit(Commit(replace(saved, seats=seats), guild="", records={SEATS: encode(seats)}))
