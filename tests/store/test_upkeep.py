"""Upkeep never destroys data."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.errors import StartError
from bot.store import backups, erasure
from bot.store.store import open_store
from tests.table import Table

DAY = 86_400


@pytest.fixture
async def live(tmp_path):
    path = tmp_path / "live.db"
    async with open_store(path, "test") as store:
        await Table(store).setup("/table gm me", "/npc 50 Thug", "amy: /char new Amy")
    return path


def tear_a_page(path):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'records'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def garble_a_record(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE records SET body = '{\"na' WHERE name = 'combatant:Amy'")


@pytest.mark.parametrize("damage", [tear_a_page, garble_a_record])
async def test_a_damaged_database_does_not_replace_a_good_backup(live, damage):
    copy = live.with_name("copy.db")
    backups.backup(live, copy)
    good = copy.read_bytes()
    damage(live)
    with pytest.raises(StartError, match=r"is damaged.*restore"):
        backups.backup(live, copy)
    assert copy.read_bytes() == good


async def test_the_bot_does_not_start_on_a_torn_file(live):
    tear_a_page(live)
    with pytest.raises(StartError, match=r"is damaged.*restore"):
        async with open_store(live, "test"):
            pass


async def test_a_damaged_table_says_so_and_can_be_reset(live):
    garble_a_record(live)
    async with open_store(live, "test") as store:
        table = Table(store)
        assert "damaged" in await table.refused("/party")
        await table.setup("/table reset", "/table yes", "/npc Rat")
        store.drop_caches()
        assert list((await table.state()).combatants) == ["Rat"]


async def test_a_button_from_after_the_backup_does_nothing_after_a_restore(live):
    copy = live.with_name("copy.db")
    backups.backup(live, copy)
    async with open_store(live, "test") as store:
        undo = (await Table(store).say("/wound Amy +1")).buttons["Undo"]
        posted = time.time()
    shutil.copy(copy, live)
    async with open_store(live, "test") as store:
        table = Table(store)
        assert (await table.say("/wound Thug1 +3")).buttons["Undo"] == undo
        assert "restored" in await table.refused(undo, table="1", made_at=posted)
        await table.say(undo, table="1", made_at=time.time())


async def sweep(table, *days):
    """Each day is its number from now, and whether the bot is in the server then."""
    for day, member in days:
        await erasure.sweep(table.game.store, ["guild"] if member else [], int(time.time()) + day * DAY)
    return bool((await table.state()).combatants)


async def test_a_server_is_erased_thirty_days_after_it_removes_the_bot(party, caplog):
    assert await sweep(party, (0, True), (1, False), (20, True), (25, False), (54, False))
    assert not await sweep(party, (56, False))
    assert "Erased the tables of server guild" in caplog.text
    for name in ("tables", "records", "journal", "visitors", "departures"):
        assert await party.game.store.read(f"SELECT count(*) FROM {name}") == [(0,)]


async def test_a_server_where_people_still_play_is_kept(party):
    assert await sweep(party, (-90, True), (-80, False), (29, False))


async def test_a_month_long_break_does_not_end_a_game_that_went_on_without_the_bot(party):
    assert await sweep(party, (-10, True), (-5, False), (60, False), (400, False))


async def test_a_server_that_the_bot_never_joined_is_kept(party):
    assert await sweep(party, (0, False), (400, False))
