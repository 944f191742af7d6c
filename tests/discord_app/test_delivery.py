"""Cards and panels, as Discord gets them."""

import asyncio

import discord
import pytest

from bot import Place, Request


def labels(message):
    return [item.label for row in message.components for item in row.children if hasattr(item, "label")]


def cards(server):
    return [message for message in server.channel.history() if "End turn" in labels(message)]


@pytest.fixture
async def fight(server):
    await server.say(server.gm, "/table gm me")
    await server.say(server.amy, "/char new Amy firearms=17 pistol")
    await server.say(server.gm, "/npc Thug")
    await server.say(server.gm, "/fight start")
    await server.say(server.gm, "/next Amy")
    return server


async def test_a_tap_edits_the_card_and_end_turn_retires_it_even_after_a_restart(fight):
    (card,) = cards(fight)
    before = len(fight.channel.history())
    await fight.restart()
    await fight.amy.click(card, label="Shoot Thug · 68%")
    (edited,) = cards(fight)
    assert (edited.id, len(fight.channel.history())) == (card.id, before)
    assert "needed 68" in edited.embeds[0].description
    await fight.amy.click(edited, label="End turn")
    (following,) = cards(fight)
    assert following.id != card.id


async def test_a_panel_confirms_on_the_card(fight):
    (card,) = cards(fight)
    panel = await fight.amy.click(card, label="Attack…")
    assert panel.ephemeral
    await fight.restart()
    await fight.amy.click(panel.response, label="Confirm · 68%")
    (edited,) = cards(fight)
    assert edited.id == card.id
    assert "needed 68" in edited.embeds[0].description


async def test_a_new_message_takes_over_from_a_card_that_cannot_be_edited(fight):
    (card,) = cards(fight)
    panel = await fight.amy.click(card, label="Attack…")
    await card.delete()
    await fight.amy.click(panel.response, label="Confirm · 68%")
    (fresh,) = cards(fight)
    assert "needed 68" in fresh.embeds[0].description
    await fight.say(fight.gm, "/next")
    assert [message.id for message in cards(fight)] != [fresh.id]
    assert len(cards(fight)) == 1


async def test_a_line_that_names_a_hidden_npc_is_answered_in_private_and_its_story_is_posted_apart(fight):
    await fight.say(fight.gm, "/npc Sniper rifle hidden")
    result = await fight.say(fight.gm, "/attack Amy as=Sniper")
    assert result.ephemeral
    assert "Sniper" in result.response.content
    story, _card = fight.channel.history()[-2:]
    assert "Someone" in story.content


async def test_a_pick_is_answered_by_an_edit_so_that_it_can_be_made_again(fight):
    await fight.say(fight.gm, "/log note one")
    await fight.say(fight.gm, "/log note two")
    panel = (await fight.say(fight.gm, "/table screen")).response
    rows = panel.components[0]["components"]
    (menu,) = (item for row in rows for item in row.get("components", ()) if "options" in item)
    result = await fight.gm.select(panel, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "update" in repr(result)
    assert "taken back" in result.followups[0].content


async def test_a_card_with_nothing_to_tell_goes_even_after_a_restart(fight):
    (card,) = cards(fight)
    await fight.restart()
    await fight.amy.click(card, label="End turn")
    (following,) = cards(fight)
    assert fight.gm.mention in following.content
    assert "your turn" not in " ".join(message.content for message in fight.channel.history())


async def test_the_card_moves_below_whatever_else_is_posted(fight):
    for line in ("/roll stealth", "/party", "/map new 8x8", "/map"):
        await fight.say(fight.gm, line)
        assert cards(fight) == fight.channel.history()[-1:], line


async def test_a_revision_waits_for_a_card_that_is_still_on_its_way(fight, monkeypatch):
    send = discord.Webhook.send
    bot = fight.env.bot
    overtaking = []

    async def overtaken(*arguments, **keywords):
        monkeypatch.undo()
        roll = Request("/roll 10", str(fight.amy.id), Place(str(fight.channel.id)), id="meanwhile")
        removal = next(part for part in (await bot.game.handle(roll)).then if part.envelope.spends)
        overtaking.append(asyncio.create_task(bot.posts.revise(removal)))
        await asyncio.sleep(0)
        return await send(*arguments, **keywords)

    monkeypatch.setattr(discord.Webhook, "send", overtaken)
    await fight.say(fight.gm, "/roll 10")
    assert (await overtaking[0]).removed
    assert cards(fight) == []


async def test_the_old_card_stays_if_the_new_one_cannot_be_sent_at_all(fight):
    (card,) = cards(fight)
    fight.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    fight.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await fight.say(fight.amy, "/roll 10")
    assert [message.id for message in cards(fight)] == [card.id]
    await fight.amy.click(card, label="End turn")
    assert [message.id != card.id for message in cards(fight)] == [True]


async def test_a_card_whose_move_was_lost_is_spent_by_the_next_command(fight):
    lost = Request("/party", str(fight.amy.id), Place(str(fight.channel.id)), id="never answered")
    await fight.env.bot.game.handle(lost)
    await fight.say(fight.amy, "/next")
    (card,) = cards(fight)
    assert "Thug is up" in card.content


async def test_a_card_that_fails_to_follow_is_posted_in_the_channel(fight):
    fight.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await fight.say(fight.amy, "/roll 10")
    assert cards(fight) == fight.channel.history()[-1:]
