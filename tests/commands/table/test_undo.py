async def test_undo_goes_back_one_change_at_a_time(party):
    states = []
    for line in ("/hit Amy DC8 QR3 left leg pain=71", "/char remove Bob", "/npc Guard", "/table option absorb-stun on"):
        states.append(await party.state())
        await party.setup(line, "/roll 10")
    for state in reversed(states):
        await party.say("/undo")
        assert await party.state() == state
        assert list((await party.state()).combatants) == list(state.combatants)


async def test_an_earlier_undo_lists_what_goes_with_it(party):
    start = await party.state()
    first = await party.say("/wound Amy +1")
    await party.say("/wound Bob +2")
    question = await party.say(first.buttons["Undo"])
    assert question.private
    assert "Bob" in question
    assert await party.state() != start
    await party.say("/table yes")
    assert await party.state() == start
    assert "already undone" in await party.refused(first.buttons["Undo"])


async def test_a_player_undoes_only_their_own_latest(party):
    own = await party.say("/wound Amy +1", "amy")
    await party.refused("/undo", "bob")
    await party.say("/wound Bob +1", "bob")
    await party.refused(own.buttons["Undo"], "amy")
    await party.say("/undo", "bob")
    await party.say(own.buttons["Undo"], "amy")
    assert (await party.who("Amy")).wound == 0


async def test_undo_reaches_a_hundred_changes(party):
    for score in range(1, 103):
        await party.say(f"/char Amy stealth={score}")
    for _ in range(100):
        await party.say("/undo")
    assert "100" in await party.refused("/undo")
    assert (await party.who("Amy")).scores["Stealth"] == 2


async def test_fix_keeps_the_dice(party):
    await party.say("/roll pistol", "amy", [37])
    assert "Rolled 37 against SC 102" in await party.say("/fix +2", "amy")
    assert "Rolled 37 against SC 119" in await party.say("/fix +1")
    assert "Rolled 5 " in await party.say("/fix roll=5", "amy")
    await party.refused("/fix +9", "bob")


async def test_fix_replaces_a_change_and_undoes_as_one(party):
    start = await party.state()
    await party.say("/hit Amy DC8 QR1 chest", dice=[5, 1])
    await party.say("/fix armor=none QR3")
    assert (await party.who("Amy")).wound == 2
    await party.say("/fix Bob")
    assert [(await party.who(name)).wound for name in ("Amy", "Bob")] == [0, 2]
    await party.refused("/fix nonsense")
    await party.say("/undo")
    assert await party.state() == start


async def test_a_player_sees_only_this_channels_log(party):
    said = await party.say("/roll 11 # in the thread", "amy", channel="thread", parent="1")
    assert "in the thread" in await party.say("/log", "bob", channel="thread", parent="1")
    assert "in the thread" not in await party.say("/log", "bob")
    assert b"in the thread" not in (await party.say("/log file", "bob")).files["log.txt"]
    await party.refused(said.buttons["Details"], "bob")
    assert b"roll 1" in (await party.say("/log file")).files["log.txt"]
