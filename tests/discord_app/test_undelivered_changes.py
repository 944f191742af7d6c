"""Whatever happens to an answer, either the table is told or nothing changed."""

import aiohttp
import discord
import pytest

from bot.engine.undelivered import LATE


@pytest.fixture
async def table(server):
    await server.say(server.gm, "/table gm me")
    await server.say(server.amy, "/char new Amy")
    return server


async def wound(server):
    return (await server.state()).combatants["Amy"].wound


def latest(server):
    message = server.channel.history()[-1]
    return "\n".join([message.content, *(embed.description for embed in message.embeds)])


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (502, 0), (429, 0)])
async def test_a_change_whose_answer_fails_is_posted_in_the_channel(table, status, code):
    table.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await table.say(table.amy, "/wound Amy +2")
    assert await wound(table) == 2
    assert all(part in latest(table) for part in ("Amy", LATE))
    assert await table.store.undelivered() == []


async def test_so_is_one_whose_connection_drops(table, monkeypatch):
    async def drop(*arguments, **keywords):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.InteractionResponse, "send_message", drop)
    await table.say(table.amy, "/wound Amy +2")
    assert LATE in latest(table)


async def test_a_private_result_stays_behind_a_button(table):
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.say(table.gm, "/npc Sniper hidden")
    assert "Sniper" not in latest(table)
    assert "Sniper" in table.text(await table.gm.click(table.channel.history()[-1], label="Show"))


async def test_a_change_that_cannot_be_told_at_all_is_taken_back(table):
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.say(table.amy, "/wound Amy +2")
    assert await wound(table) == 0
    notice, roll = (await table.say(table.amy, "/roll 10")).followups
    assert "took it back" in notice.content
    assert "QR" in roll.content


async def test_an_undo_whose_answer_was_lost_is_not_made_again(table):
    await table.say(table.amy, "/wound Amy +1")
    await table.say(table.amy, "/wound Amy +2")
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.say(table.amy, "/undo")
    assert "Undid" in table.text(await table.say(table.amy, "/undo"))
    assert await wound(table) == 1
    await table.say(table.amy, "/undo")
    assert await wound(table) == 0


@pytest.mark.parametrize("failure", [TimeoutError, aiohttp.ServerDisconnectedError])
async def test_an_answer_that_was_shown_but_seemed_to_fail_is_not_told_again(table, monkeypatch, failure):
    send = discord.InteractionResponse.send_message

    async def spoiled(*arguments, **keywords):
        await send(*arguments, **keywords)
        raise failure

    monkeypatch.setattr(discord.InteractionResponse, "send_message", spoiled)
    before = len(table.channel.history())
    await table.say(table.amy, "/wound Amy +2")
    assert len(table.channel.history()) == before + 1
    assert LATE not in latest(table)
    assert await table.store.undelivered() == []


async def test_the_next_card_follows_an_edit_that_only_seemed_to_fail(table, monkeypatch):
    for line in ("/npc Thug", "/fight start", "/next Amy", "/turn"):
        card = (await table.say(table.gm, line)).response
    attack = card.components[0]["components"][0]["label"]
    await table.amy.click(card, label=attack)
    edit = discord.InteractionResponse.edit_message

    async def spoiled(*arguments, **keywords):
        await edit(*arguments, **keywords)
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", spoiled)
    (following,) = (await table.amy.click(card, label="End turn")).followups
    assert "Thug" in following.content
    assert LATE not in table.text(await table.say(table.amy, "/roll 10"))


async def test_a_change_that_a_crash_left_undelivered_is_told_after_the_restart(table, monkeypatch):
    async def nothing(*arguments):
        pass

    with monkeypatch.context() as patch:
        patch.setattr("bot.discord_app.delivery.Delivery.give", nothing)
        await table.say(table.amy, "/wound Amy +2")
    await table.restart()
    await table.env.bot.undelivered.after_a_restart(await table.store.undelivered())
    assert LATE in latest(table)
    assert await table.store.undelivered() == []
