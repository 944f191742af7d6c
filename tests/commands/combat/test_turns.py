import asyncio
import re

import pytest

from bot.rules.events import TurnBegins
from tests.table import mods


@pytest.fixture
async def abc(modern):
    """Everyone rolls QR1 each round, so Initiative Scores give the order: Ann, Ben, Cy."""
    await modern.setup(
        "amy: /char new Ann initiative=14", "bob: /char new Ben initiative=13", "/npc Cy initiative=12", "/fight start"
    )
    return modern


async def turns(table, count):
    seen = []
    for _ in range(count):
        await table.say("/next")
        seen.append(await table.up())
    return seen


async def test_each_acts_once_a_round_and_only_the_player_up_is_pinged(abc):
    assert await abc.up() == (1, "Ann")
    assert [(await abc.say("/next")).pings for _ in range(3)] == [{"bob"}, set(), {"amy"}]
    assert await abc.up() == (2, "Ann")
    assert (await abc.state()).clock == 4


async def test_two_clicks_on_next_advance_one_turn(abc):
    button = (await abc.say("/fight")).buttons["Next"]
    first, second = await asyncio.gather(abc.attempt(button), abc.attempt(button))
    assert (first.private, second.private) == (False, True)
    assert await abc.up() == (1, "Ben")


async def test_only_the_gm_or_the_player_up_ends_a_turn(abc):
    assert (await abc.refused((await abc.say("/fight")).buttons["Next"], "bob")).private
    await abc.refused("/next Cy", "amy")
    await abc.say("/next", "amy")


@pytest.mark.parametrize("removal", ["/char remove", "/fight leave"])
async def test_removing_whoever_is_up(abc, removal):
    await abc.setup("/next", f"{removal} Ben")
    assert await abc.up() == (1, "Cy")
    await abc.say(f"{removal} Cy")
    assert await abc.up() == (2, "Ann")
    await abc.say(f"{removal} Ann")
    assert await abc.up() == (2, "")
    await abc.setup("/next", "/fight", "/npc Dee", "/fight join Dee", "/next")
    assert await abc.up() == (2, "Dee")


async def test_joining_mid_round_skips_and_repeats_nobody(abc):
    await abc.setup("/next", "/npc Dee initiative=20", "/fight join Dee", "/fight leave Ann", "/fight join Ann")
    assert await turns(abc, 4) == [(1, "Dee"), (1, "Cy"), (2, "Dee"), (2, "Ann")]


async def test_the_dead_are_passed_over(abc):
    await abc.say("/wound Ben =6")
    assert await turns(abc, 3) == [(1, "Cy"), (2, "Ann"), (2, "Cy")]


async def test_a_jump_leaves_the_others_their_turns(abc):
    await abc.say("/next Cy")
    assert await turns(abc, 2) == [(1, "Ben"), (2, "Ann")]


async def test_ties_are_drawn_once_and_keep_their_order(modern):
    await modern.say("/npc 3 Thug")
    await modern.say("/fight start", dice=[1, 1, 1, 3, 1])
    assert [name for _, name in await turns(modern, 5)] == ["Thug 1", "Thug 2", "Thug 3", "Thug 1", "Thug 2"]


async def test_initiative_is_for_its_owner_and_the_gm(party):
    start = await party.say("/fight start initiative=3 initiative=9 initiative=17 initiative=33")
    assert "Initiative" not in start
    seen = {
        user: (await party.say(start.buttons["Details"], user)).text.count("Initiative")
        for user in ("amy", "eve", "gm")
    }
    assert seen == {"amy": 1, "eve": 0, "gm": 4}


async def test_panic_and_freezing(modern):
    await modern.setup("amy: /char new Ann pistol", "/npc Cy")
    assert (await modern.say("/fight start initiative=99 initiative=100")).noted("panics", who="Ann")
    assert (await modern.refused("/act wait", "amy")).stopped_by("too panicked to wait")
    assert (await modern.refused("/attack Cy x2", "amy")).stopped_by("one task in a panic")
    assert (await modern.say("/next")).noted("freezes", who="Cy")
    assert (await modern.up())[0] == 2


async def test_fixed_initiative_keeps_the_order_and_ends_panic(modern):
    await modern.setup(
        "/table option fixed-initiative on", "/npc Ann", "/npc Cy", "/fight start initiative=99 initiative=1"
    )
    await modern.setup("/next", "/next")
    said = await modern.say("/next")
    assert said.noted(TurnBegins, who="Ann", round=2)
    assert len(said.events) == 1  # no roll, and no panic


async def test_the_surprised_lose_the_first_round(party):
    await party.say("/fight start surprised=npcs Amy=+2")
    assert [round_ for round_, _ in await turns(party, 2)] == [1, 2]


async def test_an_ambush_is_rolled(party):
    # The party: PC QR4 + 7. The NPCs: PC QR4 + Stealth QR4 − 4. That is a lead of 7.
    said = await party.say("/fight start ambush=npcs roll=50 roll=50 roll=20")
    assert said.noted("side is surprised", side="party")
    assert (await party.state()).fight.surprised == ("Amy", "Bob")


@pytest.mark.parametrize(
    ("roll", "up", "conditions"),
    [(5, "Ben", ()), (56, "Cy", ()), (57, "Cy", ("stunned",)), (60, "Cy", ("unconscious",))],
)
async def test_recovering_from_a_stun(abc, roll, up, conditions):
    await abc.setup("/mark Ben stunned", f"/next recovery={roll}")
    assert (await abc.up(), (await abc.who("Ben")).conditions) == ((1, up), conditions)


@pytest.mark.parametrize(("roll", "conditions"), [(40, ()), (41, ("shaken",))])
async def test_shaken_is_rolled_off_at_the_end_of_the_turn(abc, roll, conditions):
    await abc.setup("/mark Ann shaken", f"/next recovery={roll}")
    assert (await abc.who("Ann")).conditions == conditions


@pytest.mark.parametrize(("roll", "up"), [(24, "Ben"), (25, "Cy")])
async def test_the_incapacitated_roll_to_act(abc, roll, up):
    await abc.setup("/wound Ben =4", f"/next recovery={roll}")
    assert await abc.up() == (1, up)


async def test_when_nobody_can_act_only_one_round_passes(abc):
    await abc.setup("/mark Ann Ben Cy unconscious", "/next")
    assert await abc.up() == (2, "")


@pytest.mark.parametrize(("name", "last_turn"), [("Ben", (2, "Ben")), ("Ann", (3, "Ann"))])
async def test_an_effect_covers_its_bearers_next_turns(abc, name, last_turn):
    await abc.say(f'/mark {name} "blinded" -3 for 2 rounds')
    while await abc.up() != last_turn:
        await abc.say("/next")
    assert mods((await abc.say(f"/roll {name} PC")).roll.chance.mods)["blinded"] == -3
    assert (await abc.say("/next")).noted("expired", who=name, mark="blinded")
    assert "blinded" not in mods((await abc.say(f"/roll {name} PC")).roll.chance.mods)


async def test_marks(party):
    await party.setup(
        "/mark Amy prone stunned", '/mark Amy "Blessed" +1', "/mark Amy not stunned", "/mark Amy fatigue +1"
    )
    page = (await party.say("/party")).text.lower()
    assert re.search(r"prone.*blessed\W+1.*fatigue\W+1", page)
    assert "stunned" not in page
    await party.setup("/mark Amy not blessed", "/mark Amy kneeling")
    amy = await party.who("Amy")
    assert (amy.conditions, amy.effects) == (("kneeling",), ())
    await party.refused("/mark Amy prone kneeling")


async def test_the_board_of_a_full_table_shows_who_is_up(modern):
    await modern.setup(f"/npc 200 {'W' * 36}", "/fight start")
    _, up = await modern.up()
    lines = (await modern.say("/fight")).text.splitlines()
    assert [up in line for line in (lines[0], lines[lines.index("Foes") + 1])] == [True, True]
    assert len("\n".join(lines)) < 4000
