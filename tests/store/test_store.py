import sqlite3
from contextlib import closing

import pytest

from bot.errors import StartError
from bot.store.store import open_store
from tests.table import Table


async def test_everything_is_there_after_a_restart(tmp_path):
    async with open_store(tmp_path / "a.db", "test") as store:
        table = Table(store)
        await table.setup("/table gm me", "/npc Zed", "amy: /char new Amy pistol kevlar")
        healthy = await table.state()
        hit = await table.say("/hit Amy DC8 QR3 left leg pain=71")
        hurt = await table.state()
    async with open_store(tmp_path / "a.db", "test") as store:
        table = Table(store)
        assert await table.state() == hurt
        assert list((await table.state()).combatants) == ["Zed", "Amy"]
        await table.say(hit.buttons["Undo"])
        assert await table.state() == healthy


@pytest.mark.parametrize(
    ("sql", "cause"), [("PRAGMA user_version = 999", "newer"), ("CREATE TABLE t (x)", "other program")]
)
async def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, sql, cause):
    path = tmp_path / "a.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute(sql)
    before = path.read_bytes()
    with pytest.raises(StartError, match=cause):
        async with open_store(path, "test"):
            pass
    assert path.read_bytes() == before


async def test_a_second_bot_on_the_same_file_is_refused(tmp_path):
    async with open_store(tmp_path / "a.db", "discord"), open_store(tmp_path / "a.db", "console"):
        with pytest.raises(StartError, match="Another foresight-bot"):
            async with open_store(tmp_path / "a.db", "discord"):
                pass


async def test_sql_in_a_name_stays_text(modern):
    await modern.say('/char new "x\'); DROP TABLE records; --"')
    modern.game.store.drop_caches()
    assert list((await modern.state()).combatants) == ["x'); DROP TABLE records; --"]
