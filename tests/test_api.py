"""What programs are promised: the names in bot.__all__."""

import re
import subprocess
import sys
from pathlib import Path

import bot

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
PROGRAM, NEW_COMMAND = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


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


async def test_a_remark_is_told_as_it_is_written(party):
    @bot.command("pull", "Pull on a rope", "/pull")
    async def pull(call):
        call.scene.note("remark", detail="The rope {holds}.")

    assert (await party.say("/pull")).text == "The rope {holds}."
