from bot.errors import Question


async def test_a_gms_command_offers_the_empty_seat_and_then_runs(empty):
    question = await empty.say("/npc Guard", "eve")
    assert question.problem.offers_seat
    assert not (await empty.state()).combatants
    await empty.refused(question.buttons["Become the GM"], "bob")
    await empty.say(question.buttons["Become the GM"], "eve")
    assert list((await empty.state()).combatants) == ["Guard"]
    await empty.refused(question.buttons["Become the GM"], "eve")


async def test_a_seat_that_was_taken_meanwhile_stays_taken(empty):
    await empty.say("/npc Guard", "eve")
    await empty.say("/table gm me")
    await empty.refused("/table yes", "eve")


async def test_a_channel_manager_names_gms(modern):
    await modern.say("/table gm @amy", "eve", manager=True)
    await modern.say("/table gm remove @gm", "amy")
    assert (await modern.game.store.load("1")).seats.gms == ("amy",)
    assert "@amy" in await modern.say("/table")


async def test_the_edition_changes_only_at_an_empty_table(party):
    await party.refused("/table edition 1986")
    await party.say("/table gm me", channel="2")
    await party.say("/table edition 1986", channel="2")
    assert ((await party.state("1")).edition, (await party.state("2")).edition) == ("modern", "1986")


async def test_reset_asks_and_then_erases(party):
    old = await party.say("/wound Amy +1")
    question = await party.say("/table reset")
    assert (await party.state()).combatants
    await party.say(question.buttons["Erase"])
    assert not (await party.state()).combatants
    assert "Amy" not in await party.say("/log")
    await party.setup(*["/npc 2 Rat"] * 6)
    await party.refused(old.buttons["Undo"])


async def test_a_yes_after_the_table_has_changed_asks_again(party):
    question = await party.say("/table reset")
    await party.say("/npc Dragon")
    again = await party.say(question.buttons["Erase"])
    assert isinstance(again.problem, Question)
    assert "5" in again  # combatants
    assert (await party.state()).combatants


async def test_an_early_character_does_not_lock_the_edition(empty):
    await empty.setup("amy: /char new Amy pistol", "/table gm me")
    before = await empty.state()
    question = await empty.tap("1986")
    assert (isinstance(question.problem, Question), "Amy" in question, await empty.state()) == (True, True, before)
    changed = await empty.tap("Change it")
    state = await empty.state()
    assert (state.edition, state.combatants, changed.pings, changed.private) == ("1986", {}, {"amy"}, False)
    await empty.say(changed.buttons["Undo"])
    assert await empty.state() == before


async def test_a_refused_change_of_edition_offers_the_way_out_and_keeps_secrets(party):
    await party.say("/npc Sniper hidden")
    await party.refused("/table edition 1986")
    assert "Sniper" in await party.tap("Change to 1986")
    assert "Sniper" not in await party.tap("Change it")
    assert (await party.state()).edition == "1986"


async def test_each_option_has_a_switch(modern):
    await modern.say("/table")
    await modern.tap("Options")
    await modern.tap("Turn on @ Deadly headshots")
    assert (await modern.state()).options == ("deadly-headshots",)
    await modern.tap("Turn off")
    assert (await modern.state()).options == ()
