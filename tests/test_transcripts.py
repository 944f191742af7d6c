"""The wording of the replies. Other tests ask about events, so a change of words shows only here."""

import pytest

from tools.transcripts import TRANSCRIPTS, replayed


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
async def test_the_bot_says_what_the_transcript_has(path):
    transcript = path.read_text(encoding="utf-8")
    assert await replayed(transcript) == transcript, "run python -m tools.transcripts, and review the difference"
