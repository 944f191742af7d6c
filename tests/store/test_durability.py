"""Nothing acknowledged is lost, and nothing is half applied."""

import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.engine.game import UNSAVED
from bot.errors import StartError
from bot.store import backups, database, erasure
from bot.store.store import open_store
from tests.table import Table
from tools import soak


def test_kill_9_under_load(tmp_path):
    assert soak.soak(tmp_path / "a.db", kills=4) >= 4


def test_a_backup_under_load_restores(tmp_path):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    asyncio.run(soak.prepare(live))
    with soak.start(live) as bot:
        acknowledged = [tuple(map(int, bot.stdout.readline().split())) for _ in range(50)]
        for _ in range(3):
            backups.backup(live, copy)
        assert bot.poll() is None
        bot.kill()
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.db"]
    asyncio.run(soak.verify(copy, acknowledged))


@pytest.mark.parametrize("target", ["live.db", "notes.txt", "no/such/folder.db"])
def test_a_backup_overwrites_only_a_backup(tmp_path, target):
    asyncio.run(soak.prepare(tmp_path / "live.db"))
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(StartError):
        backups.backup(tmp_path / "live.db", tmp_path / target)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.fixture
async def on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    async with open_store(tmp_path / "a.db", "test") as store:
        table = Table(store)
        await table.setup("/table gm me", "amy: /char new Amy")
        yield table


@pytest.mark.parametrize("line", ["/wound Amy +1", "/roll 10"])
async def test_a_locked_database(on_disk, tmp_path, line):
    with closing(sqlite3.connect(tmp_path / "a.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert UNSAVED in await on_disk.refused(line)
    await on_disk.say("/wound Amy +2")
    assert (await on_disk.who("Amy")).wound == 2


async def test_a_full_disk(on_disk):
    store = on_disk.game.store
    await store.read("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    assert UNSAVED in await on_disk.refused("/npc 150 Thug")
    await store.read("PRAGMA max_page_count = 100000")
    await on_disk.say("/npc 2 Thug")
    store.drop_caches()
    assert list((await on_disk.state()).combatants) == ["Amy", "Thug 1", "Thug 2"]


async def test_many_tables_at_once_with_failures_among_them(store):
    tables = [Table(store, channel=str(n)) for n in range(10)]
    await asyncio.gather(*(table.setup("/table gm me", "/table edition 1986", "/npc Bear DT99") for table in tables))
    requests = [table.request("/wound Bear +1") for _ in range(10) for table in tables]
    # Every request comes twice, and each repeat rolls a transaction back between other tables' commits.
    replies = await asyncio.gather(*(tables[0].game.handle(request) for request in requests * 2))
    assert replies.count(None) == 100
    store.drop_caches()
    assert [(await table.who("Bear")).wound for table in tables] == [10] * 10


async def test_forget_me_leaves_no_trace_in_the_file(tmp_path):
    user = "123456789012345678"
    async with open_store(tmp_path / "a.db", "test") as store:
        here, there, untouched = (Table(store, channel=name) for name in "123")
        await here.setup(
            "/table gm me", "bob: /char new Bob", f"{user}: /char new Amy", "/fight start", "/wound Amy +1"
        )
        await here.say("/roll 10 secret # my secret", user)
        await here.say("/table separate", channel="thread", parent="1")
        await there.setup("/table gm me", f"/table gm <@{user}>", f"/table gm remove <@{user}>")
        await untouched.setup("/table gm me", "/npc Rat", f"{user}: /roll 10")
        question = await here.say("/table forget me", user)
        await here.say(question.buttons["Erase"], user)
        assert [list((await here.state(key)).combatants) for key in ("1", "thread")] == [["Bob"], ["Bob"]]
        await here.say("/next")
        await untouched.say("/undo")
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("a.db*"))
    assert user.encode() not in stored
    assert b"my secret" not in stored


async def test_undo_does_not_bring_back_a_forgotten_player(party):
    export = (await party.say("/export")).files["table.json"]
    other = Table(party.game.store, channel="2")
    await other.say("/table gm me")
    await other.say("/import", upload=export)
    await other.setup("/char remove Amy", "amy: /table forget me", "amy: /table yes")
    await other.say("/undo")  # the import, since the removal has gone with her
    assert not (await other.state()).combatants
    await other.say("/undo redo")
    assert list((await other.state()).combatants) == ["Bob", "Thug 1", "Thug 2"]


async def test_an_erasure_that_fails_halfway_says_so_and_can_be_finished(party, monkeypatch):
    other, erase = Table(party.game.store, channel="2"), erasure.erase_user
    await other.setup("amy: /char new Amy", "amy: /table forget me")

    async def fail_at_the_second(store, commit, *rest):
        if commit.saved.key == "2":
            raise sqlite3.OperationalError
        await erase(store, commit, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "erase_user", fail_at_the_second)
        assert "may be left" in await other.attempt("/table yes", "amy")
    await other.say("/table yes", "amy")
    assert not (await other.state()).combatants


async def test_a_roll_a_change_and_a_post_all_wait_for_the_disk(on_disk):
    store = on_disk.game.store
    await store.read("CREATE TEMP TABLE written (name, synchronous)")
    for name in ("journal", "posts"):
        record = f"INSERT INTO written SELECT '{name}', synchronous FROM pragma_synchronous"
        await store.read(f"CREATE TEMP TRIGGER on_{name} AFTER INSERT ON {name} BEGIN {record}; END")
    await on_disk.say("/roll 10")
    number = (await on_disk.say("/wound Amy +1")).reply.envelope.number
    await store.delivered(on_disk.channel, number, posts=[(number, "channel", "message")])
    full = 2
    assert await store.read("SELECT * FROM written") == [("journal", full), ("journal", full), ("posts", full)]


async def test_a_command_that_is_cancelled_as_it_commits_leaves_no_stale_table(on_disk, monkeypatch):
    commit = aiosqlite.Connection.commit

    async def cancelled(db):
        asyncio.current_task().cancel()
        await commit(db)

    with monkeypatch.context() as patch:
        patch.setattr(aiosqlite.Connection, "commit", cancelled)
        with pytest.raises(asyncio.CancelledError):
            await asyncio.create_task(on_disk.say("/wound Amy +1"))
    await on_disk.say("/wound Amy +1")
    assert (await on_disk.who("Amy")).wound == 2


async def test_an_erased_entrys_number_is_not_used_again_after_a_restart(party):
    undo = (await party.say("/wound Amy +1", "amy")).buttons["Undo"]
    await party.setup("amy: /table forget me", "amy: /table yes")
    party.game.store.drop_caches()
    later = (await party.say("/wound Bob +1")).buttons["Undo"]
    assert int(later.split()[1]) > int(undo.split()[1])


async def test_rolls_are_written_before_their_replies_and_the_log_stays_short(on_disk, tmp_path):
    for _ in range(400):
        await on_disk.say("/roll 10")
    with closing(sqlite3.connect(tmp_path / "a.db")) as other:
        assert other.execute("SELECT count(*) FROM journal").fetchone() == (402,)
    assert (tmp_path / "a.db-wal").stat().st_size < 400 * 4096  # each roll writes at least three pages
