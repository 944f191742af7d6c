import pytest

from bot.errors import Question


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
    assert str(first.reply.envelope.number) in await party.refused(first.buttons["Undo"])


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
    for line, face, sc in (("/fix +2", 37, 102), ("/fix +1", 37, 119), ("/fix roll=5", 5, 119)):
        roll = (await party.say(line, "amy")).roll
        (entry,) = await party.game.store.recent("1", 1)
        assert (entry.dice[roll.die].face, roll.chance.sc) == (face, sc)
    await party.refused("/fix +9", "bob")


async def test_each_undo_takes_back_one_fix(party):
    start = await party.state()
    await party.say("/hit Amy DC8 QR1 chest", dice=[5, 1])
    await party.say("/fix armor=none QR3")
    assert (await party.who("Amy")).wound == 2
    await party.say("/fix Bob")
    assert [(await party.who(name)).wound for name in ("Amy", "Bob")] == [0, 2]
    await party.refused("/fix nonsense")
    await party.say("/undo")
    assert [(await party.who(name)).wound for name in ("Amy", "Bob")] == [2, 0]
    await party.setup("/undo", "/undo")
    assert await party.state() == start


async def test_a_player_sees_only_this_channels_log(party):
    said = await party.say("/roll 11 # in the thread", "amy", channel="thread", parent="1")
    assert "in the thread" in await party.say("/log", "bob", channel="thread", parent="1")
    assert "in the thread" not in await party.say("/log", "bob")
    assert b"in the thread" not in (await party.say("/log file", "bob")).files["log.txt"]
    await party.refused(said.buttons["Details"], "bob")
    assert b"roll 1" in (await party.say("/log file")).files["log.txt"]


async def test_a_players_undo_takes_back_only_her_answer(party):
    await party.setup("/npc Guard melee=12 sword", "/fight start", "/attack Amy as=Guard roll=1")
    asked = await party.state()
    await party.setup("amy: /act take", "amy: /undo")
    assert asked.waiting
    assert await party.state() == asked


@pytest.mark.parametrize("between", ["/hit Amy DC8 QR11", "amy: /roll stealth"])
async def test_fix_asks_when_another_command_may_be_meant(party, between):
    await party.say("/hit Bob DC6 QR3 chest")
    user, _, line = between.rpartition(": ")
    await party.attempt(line, user or "gm")
    before = await party.state()
    question = await party.say("/fix +1" if user else "/fix QR1")
    assert isinstance(question.problem, Question)
    assert ("Amy" if user else "Bob") in question
    assert await party.state() == before
    assert (await party.tap("Fix that")).noted("fixed")


async def test_fix_asks_after_an_undo(party):
    await party.setup("/wound Bob +1", "/wound Amy +1", "/undo")
    question = await party.say("/fix +1")
    assert isinstance(question.problem, Question)
    assert "Bob" in question
    assert (await party.who("Bob")).wound == 1


async def test_redo_brings_back_what_undo_took(party):
    start = await party.state()
    await party.setup("/hit Bob DC6 QR3 chest", "/fix QR1")
    fixed = await party.state()
    await party.say("/undo")
    await party.tap("Redo")
    assert await party.state() == fixed
    await party.setup("/undo", "/undo")
    assert await party.state() == start
    await party.say("/wound Amy +1")
    await party.tap("Redo", fails=True)


async def test_dice_last_through_a_fix_that_does_not_need_them(party):
    await party.say("/attack Thug1 roll=30", "amy", dice=[10, 97])
    hit = await party.state()
    await party.setup("amy: /fix -9", "amy: /fix +9")
    assert await party.state() == hit


async def test_a_change_in_a_thread_is_in_the_gms_log_and_in_no_other_outside_it(party):
    line = "/wound Amy 0"
    await party.setup("/wound Amy +1", "amy: /roll stealth")
    before = (await party.say("/log", "bob")).text
    await party.say(line, "amy", channel="thread", parent="1")
    assert (await party.say("/log", "bob")).text == before
    assert line in await party.say("/log")


async def test_again_rolls_for_whoever_rolled(party):
    await party.setup("/fight start Thug1 Thug2", "/next Thug1")
    again = (await party.say("/roll stealth")).buttons["Again"]
    await party.say("/next")
    assert (await party.say(again)).roll.chance.who == "Thug 1"
