"""The example scripts play from start to end, with every entered die used and no rule broken."""

from pathlib import Path
from random import Random

import pytest

from bot.console.terminal import split_speaker
from bot.rules.events import Breach
from tests.table import Table

SCRIPTS = sorted((Path(__file__).parents[1] / "examples").glob("*.txt"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
async def test_script(store, script, seed):
    table = Table(store, Random(seed))
    table.game.host = "gm"
    for line in script.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            user, text = split_speaker(line)
            said = await table.attempt(text, user)
            assert not said.failed, f"{line}: {said.text}"
            assert not said.noted("unused dice"), line
            assert not said.every(Breach), line
