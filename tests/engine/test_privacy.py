"""Asking for privacy never publishes."""

import pytest

from tests.twins import seated


@pytest.mark.parametrize(
    "word",
    [
        "secret",
        "secretly",
        "private",
        "hidden",
        "whisper",
        "to gm",
        "secert",
        "gm only",
        "gm eyes only",
        "keep it from them",
        "dont let them see",
    ],
)
@pytest.mark.parametrize("roll", ["1d20", "sleight of hand"])
async def test_a_roll_is_kept_private(store, roll, word):
    table = await seated(store)
    said = await table.say(f"/roll {roll} {word}", "amy")
    assert said.text in ("@amy made a secret roll.", "@amy made a blind roll.")
    assert roll not in (await table.say("/log", "bob")).text.lower()


@pytest.mark.parametrize(("answer", "private"), [("Show everyone", False), ("Keep it secret", True)])
async def test_a_comment_that_may_ask_for_privacy_is_asked_about(store, answer, private):
    table = await seated(store)
    asked = await table.say("/roll search # for secret doors", "amy")
    assert asked.private
    assert not asked.events
    assert ("secret doors" not in await table.tap(answer, "amy")) == private


async def test_blind_is_not_taken_for_privacy_where_it_may_be_a_mark(store):
    await (await seated(store)).refused("/mark Amy stunned blind")


async def test_such_a_comment_on_a_called_roll_is_asked_about_too(store):
    table = await seated(store)
    assert (await table.say("/roll ask party search # for secret doors")).private
    assert not (await table.tap("Show everyone")).private
    assert [call.privacy for call in (await table.state()).calls] == [""]


async def test_a_line_is_private_if_any_of_its_clauses_is(party):
    assert (await party.say("/char Thug1 WP12, Amy WP9")).private


async def test_show_says_when_it_holds_something_back(store):
    table = await seated(store)
    show = (await table.say("/roll stealth secret", "amy")).buttons["Show"]
    assert [("not for you" in await table.say(show, user)) for user in ("amy", "gm", "bob")] == [False, False, True]
