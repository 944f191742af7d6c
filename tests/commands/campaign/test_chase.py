import pytest

from bot.rules.campaign.chases import Escapes, IsCaught
from bot.rules.events import Check, Hit
from tests.table import mods

# With a Score of 10 at EF 5, the chance is 50.
FACES = {1: 5, 2: 8, 3: 20, 4: 50, 7: 61, 10: 100}


@pytest.fixture
async def on_foot(modern):
    await modern.setup("amy: /char new Amy athletics=10 cars=10 rifle", "/npc Courier athletics=10 cars=10")
    await modern.say("/chase Amy after Courier range=3")
    return modern


async def distance(table):
    chase = (await table.state()).chase
    return chase and chase.range


@pytest.mark.parametrize(("qr", "after"), [(1, 7), (2, 6), (3, 5), (4, 4), (7, 1), (10, 0)])
async def test_the_range_shifts_five_less_the_qr_and_stops_at_zero(on_foot, qr, after):
    said = await on_foot.say(f"/chase roll roll={FACES[qr]}")
    assert (said.roll.chance.who, said.roll.qr, await distance(on_foot)) == ("Courier", qr, after)
    assert said.pings == {"amy"}


async def test_only_a_round_that_ends_at_seven_is_an_escape(on_foot):
    await on_foot.setup(f"/chase roll roll={FACES[1]}", f"amy: /chase roll roll={FACES[4]}")
    assert await distance(on_foot) == 6
    await on_foot.say(f"/chase roll roll={FACES[3]}")
    assert (await on_foot.say(f"/chase roll roll={FACES[4]}", "amy")).noted(Escapes, who="Courier")
    assert ((await on_foot.state()).chase, (await on_foot.state()).clock) == (None, 2 * 4)


async def test_each_rolls_in_turn_and_an_old_card_does_nothing(on_foot):
    await on_foot.refused("/chase roll", "amy")
    flee = (await on_foot.say("/chase")).buttons["Flee"]
    await on_foot.tap("Flee", dice=[FACES[4]])
    await on_foot.refused(flee, table=on_foot.channel)
    await on_foot.say("/undo")
    assert await distance(on_foot) == 3


async def test_at_zero_the_card_offers_a_fight_which_ends_the_chase(on_foot):
    await on_foot.say(f"/chase roll roll={FACES[10]}")
    await on_foot.tap("Fight")
    table = await on_foot.state()
    assert (table.chase, set(table.fight.order)) == (None, {"Amy", "Courier"})


@pytest.mark.parametrize(("step", "metres"), [(0, 5), (1, 20), (2, 50), (3, 100), (4, 500)])
async def test_a_shot_is_at_the_chases_distance(on_foot, step, metres):
    await on_foot.say("/chase end")
    plain = (await on_foot.say(f"/attack Courier as=Amy range={metres} roll=99")).roll.chance
    await on_foot.say(f"/chase Amy after Courier range={step}")
    assert (await on_foot.say("/attack Courier as=Amy roll=99")).roll.chance == plain


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("/wound Courier =4", IsCaught),
        ("/mark Amy unconscious", Escapes),
        ("/chase end", "chase called off"),
        ("/char remove Amy", "chase called off"),
    ],
)
async def test_it_ends_when_one_of_the_two_can_go_no_further(on_foot, line, ending):
    assert (await on_foot.say(line)).noted(ending)
    assert await distance(on_foot) is None


@pytest.mark.parametrize("line", ["/chase Amy Courier", "/chase Amy after Amy", "/chase Amy after Courier range=60m"])
async def test_an_unclear_start_is_refused(on_foot, line):
    await on_foot.say("/chase end")
    await on_foot.refused(line)


@pytest.mark.parametrize("line", ["/chase Amy chases Courier", "/chase Courier runs from Amy"])
async def test_the_verb_says_who_runs(on_foot, line):
    await on_foot.setup("/chase end", line)
    assert (await on_foot.say("/chase roll")).roll.chance.who == "Courier"


@pytest.mark.parametrize(("face", "severity", "dc"), [(30, 0, None), (70, 1, None), (81, 4, 8 - 2), (100, 6, 12 - 2)])
async def test_a_driver_who_fails_makes_a_safety_roll(on_foot, face, severity, dc):
    await on_foot.setup("/chase end", "/npc Van sedan", "/npc Mate aboard=Van", "/char Courier aboard=Van")
    await on_foot.say("/chase Amy after Van")
    said = await on_foot.say(f"/chase roll roll={FACES[7]} roll={face}")
    assert said.one(Check, label="Safety roll").chance.sc == 70  # Redline -2 gives +2
    assert (await on_foot.who("Van")).wound == severity
    assert [(hit.who, hit.dc) for hit in said.every(Hit)] == ([("Courier", dc), ("Mate", dc)] if dc else [])


async def test_1986_adds_the_vehicles_ratings(classic):
    await classic.setup("/npc Skimmer jet skimmer", "amy: /char new Amy groundcraft=15 aboard=Skimmer", "/npc Courier")
    assert mods((await classic.say("/roll driving maneuver", "amy")).roll.chance.mods) == {"Maneuver": -2}
    await classic.say("/chase Amy after Courier")
    assert (await classic.say("/chase roll roll=30")).roll.chance.ability == "Running"
    rolled = (await classic.say("/chase roll", "amy")).roll.chance
    assert (rolled.ability, mods(rolled.mods)) == ("Groundcraft", {"Pursuit": 2})


async def test_it_survives_an_export_and_a_new_name(on_foot):
    await on_foot.say("/import", upload=(await on_foot.say("/export")).files["table.json"])
    await on_foot.tap("Replace")
    await on_foot.say("/char rename Courier Vex")
    assert (await on_foot.say("/chase roll")).roll.chance.who == "Vex"


async def test_the_fight_after_it_is_between_those_who_were_in_it(on_foot):
    await on_foot.setup("/npc 3 bandit offstage", f"/chase roll roll={FACES[10]}")
    await on_foot.tap("Fight")
    await on_foot.tap("Start with these")
    assert set((await on_foot.state()).fight.order) == {"Amy", "Courier"}


async def test_somebody_off_stage_neither_drives_nor_crashes(on_foot):
    await on_foot.setup(
        "/chase end", "/npc sedan", "/npc Ace cars=30 aboard=Sedan offstage", "/char Courier aboard=Sedan"
    )
    await on_foot.say("/chase Amy after Sedan")
    said = await on_foot.say(f"/chase roll roll={FACES[7]} roll=100")
    assert [hit.who for hit in said.every(Hit)] == [said.roll.chance.who] == ["Courier"]


async def test_a_player_has_one_attack_a_round_at_the_chases_range(on_foot):
    await on_foot.refused("/attack Courier range=1", "amy")
    await on_foot.say("/attack Courier roll=99", "amy")
    assert (await on_foot.refused("/attack Courier", "amy")).stopped_by("has shot in the chase")
    await on_foot.setup(
        f"/chase roll roll={FACES[4]}", f"amy: /chase roll roll={FACES[4]}", "amy: /attack Courier roll=99"
    )


async def test_a_stock_horse_can_be_ridden(either):
    await either.setup("/npc horse", "/char Amy aboard=Horse", "/chase Bob after Amy")
    assert (await either.say("/chase roll", "amy")).roll.chance.ability == "Riding"


async def test_a_player_who_is_forgotten_leaves_no_chase(on_foot):
    await on_foot.say("/table forget me", "amy")
    await on_foot.tap("Erase", "amy")
    assert await distance(on_foot) is None


async def test_a_driver_who_succeeds_makes_no_safety_roll(on_foot):
    await on_foot.setup("/chase end", "/npc Van sedan driven by Courier", "/chase Amy after Van")
    assert len((await on_foot.say(f"/chase roll roll={FACES[4]}")).every(Check)) == 1
