import asyncio

import discord
import pytest

from bot.discord_app import boards


@pytest.fixture
async def fight(server):
    await server.say(server.gm, "/table gm me")
    await server.say(server.amy, "/char new Amy initiative=20")
    await server.say(server.gm, "/npc Thug")
    return server


def posted(server):
    """What the bot has posted by itself, and not as an answer."""
    return [message for message in server.channel.history() if message.embeds and not message.interaction_metadata]


async def test_the_board_is_pinned_follows_the_fight_and_is_taken_down(fight):
    start = await fight.say(fight.gm, "/fight start")
    assert start.followups[0].content.startswith(f"### {fight.amy.mention}, your turn")
    (board,) = fight.channel.pinned_messages()
    await fight.restart()
    await fight.amy.click(board, label="Next")
    assert (await fight.state()).fight.up == "Thug"
    assert "Thug" in fight.channel.pinned_messages()[0].content
    await fight.say(fight.gm, "/fight end")
    assert not fight.channel.pinned_messages()


async def test_a_new_board_goes_above_the_first_card(fight):
    start = await fight.say(fight.gm, "/fight start")
    (board,) = fight.channel.pinned_messages()
    assert start.response.id < board.id < start.followups[0].id
    assert board.edited_at is None


async def test_a_deleted_board_comes_back(fight):
    await fight.say(fight.gm, "/party pin")
    await fight.channel.pinned_messages()[0].delete()
    await fight.say(fight.gm, "/wound Amy +2")
    assert "2 of 6" in fight.channel.pinned_messages()[0].embeds[0].description


async def test_the_gm_hears_of_a_missing_permission_once(fight):
    fight.env.inject_error("PUT", "*/pins/*", status=403, code=50013, times=None)
    results = [await fight.say(fight.gm, line) for line in ("/fight start", "/next", "/fight end", "/fight start")]
    warnings = [message for result in results for message in result.followups if "Pin Messages" in message.content]
    assert [message.ephemeral for message in warnings] == [True]
    assert "Round 1" in posted(fight)[-1].content


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (500, 0), (400, 50083)])
async def test_a_failed_edit_fails_no_command(fight, status, code):
    await fight.say(fight.gm, "/party pin")
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    assert not (await fight.say(fight.gm, "/wound Amy +1")).ephemeral
    await fight.say(fight.gm, "/wound Amy +1")
    assert ["2 of 6" in message.embeds[0].description for message in posted(fight)] == [True]


async def test_a_burst_of_changes_makes_two_edits(monkeypatch):
    monkeypatch.setattr(boards, "PAUSE", 60)
    keeper, updates = boards.Boards(None, None), []

    async def update(key, job):
        updates.append(job.latest)

    monkeypatch.setattr(keeper, "_update", update)
    for change in range(1, 21):
        keeper.refresh("1", change)
        await asyncio.sleep(0)
    await keeper.finish(5)
    assert updates == [1, 20]


async def test_the_board_carries_the_map(fight):
    await fight.say(fight.gm, "/map new 8x6")
    await fight.say(fight.gm, "/party pin")
    await fight.say(fight.gm, "/map place Amy B2")
    assert [file.filename for file in fight.channel.pinned_messages()[0].attachments] == ["map.png"]


async def test_a_player_forgotten_from_a_dm_leaves_the_board(fight):
    await fight.say(fight.gm, "/party pin")
    for text in ("forget me", "yes"):
        await fight.amy.user.slash("table", text=text)
    assert "Amy" not in fight.channel.pinned_messages()[0].embeds[0].description


@pytest.mark.parametrize(("code", "advice"), [(50001, "View Channel"), (160005, "Unlock it")])
async def test_a_refusal_gets_its_own_advice_and_is_not_tried_again_until_asked(fight, code, advice):
    await fight.say(fight.gm, "/party pin")
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=code)
    (warning,) = (await fight.say(fight.gm, "/wound Amy +1")).followups
    assert advice in warning.content
    await fight.say(fight.gm, "/wound Amy +1")
    assert "2 of 6" not in posted(fight)[0].embeds[0].description
    await fight.say(fight.gm, "/party")
    assert "2 of 6" in posted(fight)[0].embeds[0].description


async def test_a_board_that_has_not_changed_is_not_edited(fight):
    await fight.say(fight.gm, "/party pin")
    await fight.say(fight.gm, "/char Amy stealth=12")
    assert posted(fight)[0].edited_at is None


async def test_a_board_in_an_archived_thread_is_posted_afresh(fight):
    channel = fight.env.bot.get_channel(fight.channel.id)
    await channel.create_thread(name="aside", type=discord.ChannelType.public_thread)
    await fight.env.settle()
    (thread,) = fight.channel.threads
    await fight.say(fight.gm, "/party pin", thread)
    (old,) = thread.pinned_messages()
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await fight.say(fight.gm, "/wound Amy +2")
    (fresh,) = thread.pinned_messages()
    assert fresh.id != old.id
    assert "2 of 6" in fresh.embeds[0].description
