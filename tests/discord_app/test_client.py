import asyncio
import json

import discord

from bot.engine.registry import slash_commands


async def test_commands_are_synced_without_a_privileged_intent(server):
    assert set(server.amy.available_commands(server.channel)) == {command.name for command in slash_commands()}
    assert [name for name, on in server.env.bot.intents if on] == ["guilds"]


async def test_buttons_work_after_a_restart(server):
    await server.say(server.gm, "/table gm me")
    await server.say(server.amy, "/char new Amy WP11 firearms=17 pistol kevlar")
    roll = await server.say(server.amy, "/roll pistol +2 roll=37")
    hit = await server.say(server.gm, "/hit Amy DC8 QR3 left leg pain=71")
    assert not hit.ephemeral
    await server.restart()
    assert "SC 68" in server.text(await server.amy.click(roll.response, label="Again"))
    details = await server.amy.click(roll.response, label="Details")
    assert details.ephemeral
    assert "roll 37 (entered)" in server.text(details)
    assert (await server.amy.click(hit.response, label="Undo")).ephemeral
    assert (await server.state()).combatants["Amy"].wound
    await server.gm.click(hit.response, label="Undo")
    assert not (await server.state()).combatants["Amy"].wound


async def test_bad_input_is_private(server):
    result = await server.say(server.amy, "/roll pistl")
    assert result.ephemeral
    assert "pistl" in server.text(result)


async def test_export_is_a_private_file(server):
    await server.say(server.amy, "/char new Amy")
    await server.say(server.amy, "/wound Amy =2")
    result = await server.say(server.amy, "/export")
    assert result.ephemeral
    document = json.loads(await (result.followups or [result.response])[-1].attachments[0].read())
    assert (document["format"], document["edition"], document["combatants"][0]["wound"]) == (3, "modern", 2)


async def test_a_dm_is_a_table_of_its_own(server):
    await server.say(server.amy, "/char new Amy")
    await server.amy.user.slash("char", text="new Zed")
    assert list((await server.state()).combatants) == ["Amy"]
    assert "Zed" in server.text(await server.amy.user.slash("party"))


async def test_suggestions_have_the_same_name_and_value(server):
    choices = await server.amy.autocomplete(server.channel, "roll", "text", "stea")
    assert {"name": "Stealth", "value": "Stealth"} in [
        {key: choice[key] for key in ("name", "value")} for choice in choices
    ]


async def test_the_edit_form_survives_a_restart(server):
    await server.say(server.amy, "/char new Amy firearms=17 stealth=12 pistol kevlar ammo=9")
    form = await server.amy.click((await server.say(server.amy, "/char")).response, label="Edit")
    boxes = {row["component"]["custom_id"]: row["component"].get("value", "") for row in form.modal["components"]}
    edited = {
        key: text.replace(", Stealth=12", "\nsearch 14").replace("(9mm)", "(9mm), knife") for key, text in boxes.items()
    }
    await server.restart()
    sheet = server.text(await server.amy.submit_modal(form, edited))
    assert ("Search 14" in sheet, "Knife / Dagger" in sheet) == (True, True)
    amy = (await server.state()).combatants["Amy"]
    assert (amy.scores["Firearms"], "Stealth" in amy.scores, amy.weapons[0].ammo) == (17, False, 9)


async def test_stopping_finishes_what_is_in_hand_and_takes_nothing_new(server, monkeypatch):
    bot, handle, finishing = server.env.bot, server.env.bot.game.handle, []

    async def interrupted(request):
        finishing.append(asyncio.ensure_future(bot.finish()))
        await asyncio.sleep(0.01)
        assert not finishing[0].done()
        return await handle(request)

    monkeypatch.setattr(bot.game, "handle", interrupted)
    assert "Amy" in server.text(await server.say(server.amy, "/char new Amy"))
    assert list((await server.state()).combatants) == ["Amy"]
    assert finishing[0].done()
    assert "restarting" in (await server.say(server.amy, "/party")).response.content


async def test_a_slow_command_is_deferred_and_still_answered_in_public(server, monkeypatch):
    handle = server.env.bot.game.handle

    async def slow(request):
        await asyncio.sleep(0.02)
        return await handle(request)

    monkeypatch.setattr("bot.discord_app.answering.PATIENCE", 0)
    monkeypatch.setattr(server.env.bot.game, "handle", slow)
    result = await server.say(server.amy, "/roll 10")
    assert not result.followups[-1].ephemeral
    assert "QR1" in server.text(result)


async def test_a_thread_shares_its_parents_table_and_a_forum_post_has_its_own(server):
    await server.say(server.amy, "/char new Amy")
    forum, bot = server.guild.create_forum_channel("games"), server.env.bot
    await server.env.settle()
    await bot.get_channel(server.channel.id).create_thread(name="aside", type=discord.ChannelType.public_thread)
    for name in ("one", "two"):
        await bot.get_channel(forum.id).create_thread(name=name, content="A game")
    await server.env.settle()
    await server.say(server.amy, "/char new Zed", forum.threads[0])
    places = (server.channel.threads[0], *forum.threads)
    seen = [server.text(await server.say(server.amy, "/party", place)) for place in places]
    assert [("**Amy**" in text, "Zed" in text) for text in seen] == [(True, False), (False, True), (False, False)]


async def test_table_gm_alone_shows_a_picker(server):
    asked = await server.say(server.gm, "/table gm")
    await server.gm.select(asked.response, [server.amy])
    assert (await server.store.load(str(server.channel.id))).seats.gms == (str(server.amy.id),)


async def test_user_install_is_offered_only_once_the_host_has_turned_it_on(server, monkeypatch, capsys):
    bot = server.env.bot
    assert not bot.tree.allowed_installs.user
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await bot.setup_hook()
    roll = bot.tree.get_command("roll").to_dict(bot.tree)
    assert (sorted(roll["integration_types"]), sorted(roll["contexts"])) == ([0, 1], [0, 1, 2])
    link = f"https://discord.com/oauth2/authorize?client_id={bot.application_id}"
    printed = capsys.readouterr().err.split()
    assert f"{link}&scope=bot+applications.commands&permissions=2252074691709952" in printed
    assert f"{link}&scope=applications.commands&integration_type=1" in printed
