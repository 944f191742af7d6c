"""What each released format wrote still opens whole. Never change the fixtures to make this pass."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from bot.books import EDITIONS, printed
from bot.engine.registry import SYNONYMS, find
from bot.language.scanner import Scanner
from bot.language.vocabulary import Vocabulary
from bot.store.store import open_store
from tests.table import Table

RELEASED = Path(__file__).parent / "fixtures" / "released"


@pytest.fixture(params=sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def folder(request):
    return request.param


@pytest.fixture
async def old_store(folder, tmp_path):
    async with open_store(shutil.copy(folder / "foresight.db", tmp_path / "old.db"), "test") as store:
        yield store


def as_far_as(old, new):
    """The new document without the fields that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new.get(key)) for key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


async def say(table, line, user="gm", /, **fields):
    """The tests' usual request ids are in the old journal already."""
    return await table.say(line, user, id=f"new {table.request('').id}", **fields)


TABLES = [(path.parent, path.stem) for key in (*EDITIONS, "evening") for path in sorted(RELEASED.glob(f"*/{key}.json"))]


@pytest.mark.parametrize(("folder", "key"), TABLES)
async def test_the_database_and_the_export_hold_all_that_they_did(folder, old_store, modern, key):
    export = (folder / f"{key}.json").read_bytes()
    await modern.say("/import", upload=export)
    old = json.loads(export)
    del old["format"]
    for table in (modern, Table(old_store, channel=key)):
        assert as_far_as(old, json.loads((await say(table, "/export")).files["table.json"])) == old


@pytest.mark.parametrize(("folder", "key"), TABLES)
async def test_every_old_change_can_be_undone(old_store, key):
    table = Table(old_store, channel=key)
    while await old_store.changes(key, limit=1):
        await say(table, "/undo")
    assert await table.state() == await table.state("never played")


@pytest.mark.parametrize("edition", EDITIONS)
async def test_a_fight_that_was_saved_plays_on(old_store, edition):
    table = Table(old_store, Random(1), channel=edition)
    before = await table.state()
    if before.waiting:
        await say(table, "/act take", "bob")
    for _ in range(2):
        await say(table, "/next round")
    assert (await table.state()).fight.round == before.fight.round + 2


async def test_the_secrets_and_the_chase_of_format_3_carry_on(tmp_path):
    async with open_store(shutil.copy(RELEASED / "3" / "foresight.db", tmp_path / "old.db"), "test") as store:
        table = Table(store, channel="evening")
        assert "reeve pays" in await say(table, "/log notes")
        assert "reeve pays" not in await say(table, "/log notes", "amy")
        assert "The ledger names the reeve" in await say(table, "/log recap", "amy")
        await say(table, "/chase roll roll=50", "bob")
        assert (await table.state()).chase.round == 2


async def test_the_spare_gear_and_the_awards_of_format_3_carry_on(modern):
    await modern.say("/import", upload=(RELEASED / "3" / "spares.json").read_bytes())
    await modern.setup("/char give pistol to Amy as=Bob", "/char Amy +plate")
    amy = await modern.who("Amy")
    assert (amy.weapons[0].jammed, amy.armor[0].locations, amy.career.awarded) == (True, ("head",), 30 + 5)


async def test_old_buttons_logs_seats_and_threads_work(old_store):
    table = Table(old_store, channel="modern")
    assert "Bob's left arm" in await say(table, "/act take attack number=22 target number=2", "bob")
    assert "your turn" in await say(table, "/next turn number=21")
    assert "old secret" in await say(table, "/log", "amy")
    assert "old secret" not in await say(table, "/log", "bob")
    assert "2 combatants" in await say(table, "/table", channel="thread", parent="1986")


def test_no_name_or_command_has_gone(folder):
    old = json.loads((folder / "names.json").read_text(encoding="utf-8"))
    for name in old["commands"].split("; "):
        command, word = find(name)
        assert not word or name in SYNONYMS or Scanner(word, command.syntax, Vocabulary(printed("modern").book)).peek(0)
    for edition in EDITIONS:
        for kind, names in old[edition].items():
            assert set(names.split("; ")) <= set(printed(edition).book.names()[kind])


CONTROLS = [
    (path.parent, line, user)
    for path in sorted(RELEASED.glob("*/controls.json"))
    for line, user in json.loads(path.read_text(encoding="utf-8")).items()
]


@pytest.mark.parametrize(("folder", "line", "user"), CONTROLS)
async def test_a_posted_control_works(old_store, line, user):
    assert (await say(Table(old_store, channel="cards"), line, user, table="cards")).text


@pytest.mark.parametrize("folder", sorted(path.parent for path in RELEASED.glob("*/library.json")))
async def test_a_library_and_its_exports_open(folder, modern, tmp_path):
    await modern.say("/import", upload=(folder / "library.json").read_bytes())
    await modern.say("/import", "amy", upload=(folder / "character.json").read_bytes())
    assert (await modern.who("Amy")).career.fields == {"Fire": 2}
    async with open_store(shutil.copy(folder / "foresight.db", tmp_path / "old.db"), "test") as store:
        for table in (modern, Table(store, channel="new")):
            await say(table, "/table gm me")
            assert "Thug 1, Thug 2" in await say(table, "/fight load Ford")
