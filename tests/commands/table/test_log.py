import pytest


@pytest.mark.parametrize("user", ["gm", "amy"])
async def test_the_log_shows_no_line_of_a_control(party, user):
    await party.say("/char", "amy")
    rolled = await party.tap("Roll @ Pistol", "amy")
    recent = await party.say("/log", user)
    detail = await party.say(rolled.buttons["Details"], user)
    whole = (await party.say("/log file", user)).files["log.txt"].decode()
    for text in (recent.text, detail.text, whole):
        assert ("tapped" in text, "who=" in text) == (True, False)


async def test_any_entry_of_a_message_opens_them_all(party):
    asked = await party.say("/roll ask party stealth")
    first = await party.tap("Roll", "amy")
    await party.tap("Roll", "bob")
    by_post = await party.say(f"/log {asked.reply.post} card")
    by_entry = await party.say(f"/log {first.reply.envelope.number} card")
    assert (by_entry.text, by_entry.text.count("No. ")) == (by_post.text, 3)
