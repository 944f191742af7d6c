import pytest

from bot.engine import pinned_board
from bot.engine.autocomplete import suggest
from bot.rules.events import Check


async def fighters(table):
    return set((await table.state()).fight.order)


async def test_somebody_off_stage_is_in_no_group_called_roll_fight_or_map(either):
    await either.setup("/npc Reeve WP11 offstage", "/npc 2 bandit", "/char Bob offstage", "/map ready open")
    assert {roll.chance.who for roll in (await either.say("/roll party npcs WP")).every(Check)} == {
        "Amy",
        "Bandit 1",
        "Bandit 2",
    }
    await either.setup("/roll ask WP", "/fight start")
    table = await either.state()
    assert [called.name for called in table.calls[0].called] == ["Amy"]
    assert await fighters(either) == {"Amy", "Bandit 1", "Bandit 2"}
    assert (table.combatants["Bob"].token, table.combatants["Reeve"].token) == (None, None)
    assert "Reeve" not in await either.say("/odds fight")


async def test_by_name_they_roll_change_and_join(either):
    await either.setup("/npc Reeve WP11 offstage", "/npc Goon", "/wound Reeve +1", "/fight start")
    assert (await either.say("/roll Reeve WP")).roll.chance.score == 11
    assert (await either.who("Reeve")).offstage
    await either.say("/fight join Reeve")
    assert not (await either.who("Reeve")).offstage
    assert "Reeve" in await fighters(either)


async def test_going_off_stage_leaves_the_fight_and_keeps_the_place(either):
    await either.setup("/npc 2 bandit", "/map ready open", "/fight start")
    place = (await either.who("Bandit 2")).token
    await either.refused("/char Amy offstage", "amy")
    await either.say("/char Bandit2 offstage")
    assert "Bandit 2" not in await fighters(either)
    assert (await either.who("Bandit 2")).token is None
    await either.say("/fight join Bandit2")
    assert (await either.who("Bandit 2")).token == place


async def test_a_kind_that_is_all_off_stage_can_be_named_and_npcs_cannot(either):
    await either.setup("/npc 2 bandit offstage")
    await either.refused("/char remove npcs")
    await either.say("/fight start party bandits")
    assert await fighters(either) == {"Amy", "Bob", "Bandit 1", "Bandit 2"}


async def test_players_learn_nothing_of_an_npc_off_stage(either):
    await either.setup("/party pin", "/npc 2 Okapi ST12 offstage", "/wound Okapi1 +1 secret")
    seen = []
    for line in ("/time 2 days rest", "/undo", "/wound Okapi2 +1", "/char rename Okapi2 Okapis", "/roll Okapi1 WP"):
        said = await either.say(line)
        seen += [] if said.private else [said.text]
        assert said.private or said.reply.envelope.line_is_secret or "Okapi" not in line
    for line in ("/party", "/party secret", "/time", "/log", "/log search ka", "/char loot", "/attack Oka", "/table"):
        seen.append((await either.attempt(line, "amy")).full)
    for line in ("/export", "/log file"):
        seen += map(bytes.decode, (await either.say(line, "amy")).files.values())
    seen += await suggest(either.game, either.request("/attack ", "amy"))
    seen.append((await pinned_board.current(either.game, either.channel))[1].text)
    assert "okapi" not in " ".join(seen).lower()
    assert (await either.say("/char remove Okapi1")).private


async def test_they_heal_as_time_passes(either):
    await either.setup("/wound Bob 1", "/char Bob offstage", "/time 2 days rest")
    assert (await either.who("Bob")).wound == 0


async def test_start_fight_asks_only_where_it_is_not_plain(either):
    await either.setup("/npc 2 bandit", "/fight start deploy")
    assert len(await fighters(either)) == 4
    await either.setup("/fight end", "/npc Reeve", "/char bandits offstage", "/fight start deploy")
    assert (await either.state()).fight is None
    await either.tap("Start with these")
    assert await fighters(either) == {"Amy", "Bob", "Bandit 1", "Bandit 2"}
    assert "Reeve" not in await either.say("/fight end")
    await either.say("/fight start deploy brawl")
    await either.tap("pick Tick who fights: Amy, Reeve")
    assert await fighters(either) == {"Amy", "Reeve"}
    assert (await either.state()).fight.brawl


async def test_an_encounter_loads_off_stage_and_comes_on_in_its_places(either):
    await either.setup("/npc 2 bandit", "/map new 9x9", "/map place Bandit1 H2 Bandit2 H7", "/fight save Ford")
    places = [(await either.who(name)).token for name in ("Bandit 1", "Bandit 2")]
    await either.setup("/char remove npcs", "/fight load Ford offstage")
    assert "Bandit" not in await either.say("/party", "amy")
    await either.tap("Start fight")
    tokens = [(await either.who(name)).token for name in ("Bandit 1", "Bandit 2")]
    assert [(token.column, token.row) for token in tokens] == [(place.column, place.row) for place in places]


async def test_a_companion_earns_no_points_and_is_not_played_by_default(either):
    await either.setup("/npc 2 Dog side=party player=@amy", "/char party points+5")
    table = await either.state()
    assert [who.career.points for who in table.combatants.values()] == [5, 5, 0, 0]
    assert (await either.say("/roll WP", "amy")).roll.chance.who == "Amy"
    assert (await either.say("/roll Dog1 WP", "amy")).roll.chance.who == "Dog 1"
    await either.refused("/char Dog1 points+5")
    await either.refused("/char Dog1 not companion", "amy")
    await either.setup("/char party money+10", "amy: /char save Dog1", "/char remove Dog1", "amy: /char load Dog 1")
    assert (await either.who("Dog 2")).career.money == 0
    assert (await either.say("/roll WP", "amy")).roll.chance.who == "Amy"


@pytest.mark.parametrize("again", ["/map place Amy A1", "/fight start"])
async def test_a_map_stops_measuring_when_its_fight_ends(modern, again):
    await modern.setup("amy: /char new Amy sword", "/npc Goon", "/map new 20x3", "/map place Amy A1 Goon T1")
    await modern.setup("/fight start", "/fight end")
    await modern.say("/attack Goon roll=99", "amy")
    await modern.setup(again, *(["/next Amy"] if "fight" in again else []))
    await modern.refused("/attack Goon roll=99", "amy")


async def test_an_npc_who_is_given_to_a_player_is_a_companion_unless_they_need_a_character(either):
    await either.setup(
        "/npc Rex like=dog", "/npc Zoe", "/char Rex player=@amy", "/wound Bob dead", "/char Zoe player=@bob"
    )
    assert [(await either.say("/roll WP", user)).roll.chance.who for user in ("amy", "bob")] == ["Amy", "Zoe"]


async def test_a_bystander_a_companion_and_a_vehicle_by_taps(either):
    for button, answers in {
        "Add a bystander": "Name=Innkeeper",
        "Add a companion": "Name=Rex; Whose=Bob",
        "Add a vehicle": "Name=Van; Driver=Amy",
        "Get aboard": "Who=Rex",
    }.items():
        await either.say("/table scene")
        await either.tap(button)
        await either.tap(f"fill {answers}")
    everyone = (await either.state()).combatants
    assert (everyone["Innkeeper"].side, everyone["Rex"].owner, everyone["Rex"].companion) == ("neutral", "bob", True)
    assert [who.name for who in everyone.values() if who.aboard == "Van"] == ["Amy", "Rex"]


async def test_clearing_the_foes_away_spares_those_who_did_not_fight(either):
    await either.setup("/npc Reeve", "/npc bandit", "/fight start party Bandit", "/mark Bandit dead", "/fight end")
    await either.tap("Clear the foes away")
    assert list((await either.state()).combatants) == ["Amy", "Bob", "Reeve"]


async def test_numbers_pick_out_somebody_who_is_off_stage(either):
    await either.setup("/npc 3 bandit", "/char Bandit3 offstage", "/wound Bandit 1 and 3 +1", "/wound bandits +1")
    assert [(await either.who(f"Bandit {number}")).wound for number in (1, 2, 3)] == [2, 1, 1]


async def test_a_kept_place_that_is_taken_is_given_up(either):
    await either.setup("/map new 9x9", "/map place Bob C3", "/char Bob offstage", "/map place Amy C3")
    await either.say("/char Bob onstage")
    assert (await either.who("Bob")).token is None


async def test_an_encounter_keeps_those_who_are_off_stage(either):
    await either.setup(
        "/npc bandit offstage", "/npc Boss", "/fight save Ford", "/char remove Bandit Boss", "/fight load Ford"
    )
    assert [(await either.who(name)).offstage for name in ("Bandit", "Boss")] == [True, False]


async def test_the_gm_can_make_a_companion_a_character(either):
    await either.setup("/npc Dog player=@amy", "/char Dog not companion", "/char party points+1")
    assert (await either.who("Dog")).career.points == 1
