from bot.errors import NotAllowed

THREAD = {"channel": "2", "parent": "1"}


async def test_a_thread_shares_its_parents_table_until_it_separates(party):
    old = await party.say("/wound Amy +1", **THREAD)
    await party.refused("/table separate", "amy", **THREAD)
    await party.say("/table separate", **THREAD)
    await party.say("/wound Amy +1", **THREAD)
    party.game.store.drop_caches()
    assert (await party.who("Amy")).wound == 1
    assert {name: who.wound for name, who in (await party.state("2")).combatants.items()} == {"Amy": 2, "Bob": 0}
    stale = await party.refused(old.buttons["Undo"], table="1", **THREAD)
    assert stale.problem is None  # it is turned away before any command runs


async def test_joining_needs_the_gm_of_both_and_loses_nothing(party):
    await party.say("/table gm me", "eve", channel="3")
    await party.say("/npc Dragon", "eve", channel="3")
    await party.refused("/table join <#1>", "eve", channel="3")
    await party.setup("/table gm @eve")
    await party.say("/table join <#1>", "eve", channel="3")
    assert "Amy" in await party.say("/party", channel="3")
    await party.say("/table separate", "eve", channel="3")
    assert "Dragon" in await party.say("/party", channel="3")


async def test_a_table_is_not_joined_from_another_server_or_a_dm(party):
    for guild in ("other", ""):
        await party.say("/table gm me", channel=f"{guild}3", guild=guild)
        said = await party.refused("/table join <#1>", channel=f"{guild}3", guild=guild)
        assert isinstance(said.problem, NotAllowed)
    await party.say("/table gm me", channel="3")
    await party.say("/table join <#1>", channel="3")


async def test_the_board_goes_home_when_its_thread_separates(party):
    await party.say("/fight start", **THREAD)
    assert (await party.say("/table separate", **THREAD)).reply.envelope.board
    assert (await party.game.store.load("1")).seats.board_channel == "1"
