import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot import StartError, open_store
from bot.formats import table_export
from bot.rules.table import Table as Game
from bot.store import backups, erasure, upgrades
from bot.store.journal import Entry, Seats
from bot.store.records import COMBATANT
from tests.table import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST = FIXTURES / "released" / "1"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIRST / "foresight.db", tmp_path / "old.db"))


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def add_upgrade(monkeypatch, **steps):
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, upgrades.Upgrade(**steps)])


def to_the_pirates(name, value):
    return {**value, "side": "pirates"} if name.startswith(COMBATANT) else value


async def test_the_released_database_is_copied_and_then_upgraded(path):
    before = contents(path)
    async with open_store(path) as store:
        assert await store.recent("modern", 100)
    assert contents(path)[0] == upgrades.latest() > 1
    assert contents(path.with_name("old.db.format-1")) == before


async def test_an_upgrade_that_fails_halfway_leaves_the_file_as_it_was(path, monkeypatch):
    def fail(entry):
        raise ValueError

    add_upgrade(monkeypatch, record=to_the_pirates, entry=fail)
    before = contents(path)
    with pytest.raises(StartError, match="as it was"):
        async with open_store(path):
            pass
    assert contents(path) == before


async def test_a_newer_file_is_refused_untouched(path, monkeypatch):
    with monkeypatch.context() as later:
        add_upgrade(later, record=to_the_pirates)
        async with open_store(path):
            pass
    before = contents(path)
    with pytest.raises(StartError, match="newer"):
        async with open_store(path):
            pass
    assert contents(path) == before


async def test_one_function_upgrades_records_undo_history_and_exports(path, monkeypatch):
    add_upgrade(monkeypatch, record=to_the_pirates)
    async with open_store(path) as store:
        table = Table(store, channel="modern")
        while people := (await table.state()).combatants.values():
            assert {who.side for who in people} == {"pirates"}
            await table.say("/undo", id=f"new {table.request('').id}")
    exported = table_export.read(json.loads((FIRST / "modern.json").read_bytes()))
    assert {who.side for who in exported.combatants.values()} == {"pirates"}


def saved_shape():
    _, structs = msgspec.json.schema_components([Game, Seats, Entry])
    lines = [f"{name}: {' '.join(struct.get('properties', ()))}" for name, struct in sorted(structs.items())]
    return "\n".join([f"format {upgrades.latest()}", *lines, ""])


def test_a_change_to_what_is_saved_needs_an_upgrade():
    """If the format in that file has been released, add an Upgrade. Then write the new shape into the file."""
    assert saved_shape() == (FIXTURES / "saved-shape.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(("days", "is_kept"), [(6, True), (8, False)])
async def test_the_copy_from_before_an_upgrade_goes_after_a_week(path, days, is_kept):
    async with open_store(path) as store:
        await erasure.sweep(store, present=(), now=int(time.time()) + days * 86_400)
    assert path.with_name("old.db.format-1").exists() == is_kept


async def test_that_copy_goes_with_the_first_erasure(path):
    async with open_store(path) as store:
        table = Table(store, channel="modern")
        for line in ("/table forget me", "/table yes"):
            await table.say(line, "amy", id=line)
    assert not path.with_name("old.db.format-1").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
async def test_only_their_owner_can_read_the_database_and_its_copies(path):
    path.chmod(0o644)
    async with open_store(path) as store:
        await Table(store).say("/roll d6", id="new")
        backups.backup(path, path.with_name("backup.db"))
        files = [file for file in path.parent.iterdir() if file.suffix != ".lock"]
        assert len(files) == 5  # with the write-ahead log and its index
        assert {file.stat().st_mode & 0o777 for file in files} == {0o600}


@pytest.mark.parametrize("erasing", [["/table reset", "/table yes"], ["/undo"]])
async def test_an_erased_note_is_in_no_file(tmp_path, erasing):
    async with open_store(tmp_path / "new.db") as store:
        await Table(store).setup("/table gm me", "/log note zebra", *erasing)
        assert not any(b"zebra" in file.read_bytes() for file in tmp_path.iterdir())


async def test_a_change_that_format_2_had_not_delivered_is_still_owed(tmp_path):
    path = shutil.copy(FIXTURES / "released" / "2" / "foresight.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO untold VALUES ('modern', 11)")
    async with open_store(path, "test") as store:
        assert await store.undelivered() == [("modern", 11)]
