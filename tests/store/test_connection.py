"""A transaction is whole, and nothing else runs inside it."""

import asyncio
import sqlite3

import pytest

from bot.store import database
from bot.store.store import open_store

ADD = "INSERT INTO numbers VALUES (?)"
ALL = "SELECT n FROM numbers ORDER BY n"


@pytest.fixture
async def db():
    connection = await database.connect(database.MEMORY)
    await connection.read("CREATE TABLE numbers (n UNIQUE)")
    yield connection
    await connection.close()


def adding(*numbers):
    return [(ADD, [(number,)]) for number in numbers]


async def test_a_read_sees_no_part_of_a_transaction_that_fails(db):
    failure, seen = await asyncio.gather(db.write(adding(1, 2, 1)), db.read(ALL), return_exceptions=True)
    assert isinstance(failure, sqlite3.IntegrityError)
    assert seen == []


async def test_a_transaction_that_fails_neither_joins_nor_undoes_another(db):
    writes = [db.write(adding(*numbers)) for numbers in [(1, 2, 3), (4, 4), (5, 6)]]
    await asyncio.gather(*writes, return_exceptions=True)
    assert await db.read(ALL) == [(1,), (2,), (3,), (5,), (6,)]


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("place", range(3))
async def test_a_transaction_that_is_cancelled_midway_leaves_nothing(db, place, again):
    loop = asyncio.get_running_loop()

    def cancel():
        task.cancel()
        if again:
            loop.call_soon(task.cancel)  # while it rolls back

    def rows_that_cancel():
        loop.call_soon_threadsafe(cancel)
        yield (3,)

    statements = adding(1, 2)
    statements.insert(place, (ADD, rows_that_cancel()))
    task = asyncio.create_task(db.write(statements))
    await asyncio.gather(task, db.write(adding(9)), return_exceptions=True)
    assert task.cancelled()
    assert await db.read(ALL) == [(9,)]


async def test_closing_waits_for_a_transaction(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        await store.read("CREATE TABLE numbers (n UNIQUE)")
        writing = asyncio.create_task(store.write(adding(1, 2, 3)))
        await asyncio.sleep(0)
    await writing
    async with open_store(tmp_path / "a.db") as store:
        assert await store.read(ALL) == [(1,), (2,), (3,)]
