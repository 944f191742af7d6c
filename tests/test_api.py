"""What programs are promised: the names in bot.__all__, and those that release 1.0 showed."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import bot

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
PROGRAM, NEW_COMMAND = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
FIRST_NAMES = (ROOT / "tests" / "fixtures" / "python-names-1.0.txt").read_text(encoding="utf-8").splitlines()


def test_the_page_lists_every_promised_name():
    assert [name for name in bot.__all__ if f"`{name}" not in PAGE] == []


def test_the_pages_program_runs(tmp_path):
    ran = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "QR3" in ran.stdout


async def test_the_pages_command_works(party):
    exec(NEW_COMMAND, {})
    said = await party.say("/trip Bob")
    assert (await party.who("Bob")).has("prone")
    await party.say(said.buttons["Stand"])
    assert not (await party.who("Bob")).has("prone")


@pytest.mark.parametrize("line", FIRST_NAMES, ids=lambda line: line.split()[0])
def test_the_first_releases_modules_and_names_import(line):
    path, *names = line.split()
    module = import_module(path)
    assert [name for name in names if not hasattr(module, name)] == []


async def test_a_command_written_for_the_first_release_works(party):
    command = import_module("bot.commands.registry").command

    @command("party count", "Count the combatants", "/party count")
    async def head_count(call):
        return bot.Reply(f"{len(call.visible())} at the table")

    @command("shove", "Push somebody over", syntax=bot.Syntax("combatant", "hard", "range"))
    async def shove(call):
        call.require_gm()
        who = call.one_named()
        call.scene.mark(who.name, "stunned" if call.terms.flag("hard") else "prone")
        call.scene.note("comment", detail=f"{call.terms.one('range'):g} m")
        call.private = True
        call.buttons.append(bot.Button("Party", "/party"))

    assert "4 at the table" in await party.say("/party count")
    said = await party.say("/shove Bob hard range=3")
    assert said.private
    assert "3 m" in said
    assert "Party" in said.buttons
    assert (await party.who("Bob")).has("stunned")
