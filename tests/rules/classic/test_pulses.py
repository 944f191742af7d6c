from fractions import Fraction

import pytest

from bot.books import edition_of
from bot.rules.classic.body import unladen_limit
from bot.rules.classic.pulses import timing
from bot.rules.events import Hit
from bot.rules.obstacles import HandsFull
from bot.rules.scene import Scene
from tests.table import mods


async def ap(table, name="Amy"):
    return (await table.who(name)).pulse.ap


async def figure(table, who, name):
    """One of the numbers that the rules work out for a sheet."""
    state = await table.state()
    scene = Scene(state, edition_of(state), dice=None)
    return scene.rules.derived(scene, scene[who])[name]


@pytest.mark.parametrize(
    ("speed", "quick", "expected"),
    [
        ("2.5", True, (3, 2)),
        ("2.5", False, (2, 3)),
        ("3.25", False, (3, 3)),
        ("1.5", False, (2, 2)),
        ("-1", False, (-1, 2)),
    ],
)
def test_fractional_speed(speed, quick, expected):
    assert timing(Fraction(speed), quick) == expected


def test_unladen_limits():
    assert [unladen_limit(st) for st in range(2, 24, 2)] == [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]


@pytest.mark.parametrize(
    ("sheet", "speed"),
    [
        ("AG14 PC14", 3),
        ("AG14 PC14 G3", 4),
        ("AG14 PC14 kevlar:all", 2),
        ("AG14 PC14 kevlar:all EVA=18", 2.5),
        ("AG14 PC14 load=8", 3),
        ("AG14 PC14 load=16", 2),
        ("AG14 PC14 load=17", 1),
        ("AG14 PC14 vacuum suit", 2.5),
    ],
)
async def test_net_speed(classic, sheet, speed):
    await classic.say(f"/char new Amy {sheet}")
    assert await figure(classic, "Amy", "net Speed") == speed


async def test_an_exoskeleton_carries_the_armor(classic):
    await classic.say("/char new Amy invulnasuit:all")
    assert await figure(classic, "Amy", "kg carried") == 27
    await classic.say("/char new Bob AG14 PC14 invulnasuit:all EVA=30 combat exoskeleton")
    assert [await figure(classic, "Bob", name) for name in ("UCDC", "net Speed", "kg carried")] == [6, 1, 0]


async def test_gravity_weighs_on_the_load_and_the_stride(classic):
    await classic.setup("/npc Amy speed=6 load=8", "/table gravity 1.5", "/fight start")
    await classic.say("/act move 6m")
    assert await ap(classic) == 2


async def test_a_wound_changes_the_order_at_once(duel):
    await duel.setup("/npc Rat speed=2", "/fight join Rat", "/wound Thug =2", "/next")
    assert await duel.up() == (1, "Rat")
    await duel.say("/next")
    assert await duel.up() == (1, "Thug")
    assert ((await duel.who("Thug")).hands, await ap(duel, "Thug")) == (("Shortsword",), 2)


async def test_the_worst_initiative_declares_first(classic):
    await classic.setup("amy: /char new Amy", "/npc Thug", "/npc Cop side=law")
    await classic.say("/fight start initiative=50 initiative=1 hands up=law")
    assert (await classic.state()).fight.declaration == ("law", "party", "npcs")
    await classic.say("/fight end")
    await classic.say("/fight start surprised=npcs initiative=5 initiative=1 initiative=99")
    assert (await classic.state()).fight.declaration == ("npcs", "law", "party")


async def test_finding_cover(classic):
    await classic.setup("amy: /char new Amy", "/npc Thug")
    await classic.say("/fight start terrain=suburban surprised=npcs roll=1")
    assert [(await classic.who(name)).conditions for name in ("Amy", "Thug")] == [("high cover",), ()]


async def test_a_player_without_the_ap_is_told_the_cost(duel):
    await duel.say("/act move 9m", "amy")
    assert (await duel.refused("/act move 4m", "amy")).stopped_by("too few AP", ap=2, action="move", left=1)
    amy = await duel.who("Amy")
    assert (amy.exhaustion["fatigue"], amy.pulse.ap) == (11 - 9.5, 1)  # she has 9.5 of her 11 points left
    assert (await duel.say("/act move 4m")).noted("too few AP", ap=2)
    await duel.setup("/char Amy ap=3", "amy: /act move 9m")


async def test_drawing_delays_the_pulse(duel):
    await duel.say("/act draw sword", "amy")
    assert await duel.up() == (1, "Thug")
    await duel.say("/next")
    assert await duel.up() == (1, "Amy")
    assert (await duel.who("Amy")).hands[0] == "Sabre/Longsword"
    assert await ap(duel) == 2
    await duel.say("/next")
    assert await duel.up() == (2, "Amy")


async def test_a_pulse_action_needs_the_whole_pulse_and_may_take_several(duel):
    await duel.setup("/char Amy -pistol +rifle ammo=0", "amy: /act recover")
    assert (await duel.refused("/act draw rifle", "amy")).stopped_by("needs a whole pulse")
    await duel.setup("/next Amy", "amy: /act draw rifle", "/next Amy")
    assert (await duel.say("/act reload", "amy")).noted("works on", pulses=1)
    await duel.say("/next Amy")
    assert (await duel.say("/act reload", "amy")).noted("reloads", shots=30)
    await duel.say("/next Amy")
    await duel.setup("amy: /act prepare frag", "/next Amy")
    assert (await duel.refused("/act draw sword", "amy")).stopped_by(HandsFull)


async def test_one_action_can_take_a_pulse_in_place_of_its_ap(duel):
    await duel.setup("/char Amy ap=0", "amy: /attack Thug roll=91")
    await duel.refused("/attack Thug", "amy")


async def test_held_fire_is_spent_out_of_turn_or_lost(duel):
    await duel.setup("amy: /act hold fire 2", "/next", "amy: /attack Thug roll=91")
    assert (await duel.who("Amy")).pulse.held == ("fire",)
    await duel.setup("/next", "amy: /act recover", "/next")
    assert (await duel.refused("/attack Thug", "amy")).stopped_by("not held", action="fire")


async def test_being_shot_allows_a_free_drop(duel):
    await duel.say("/next")
    await duel.refused("/act drop", "amy")
    await duel.setup("/attack Amy pistol 10 not unaimed", "amy: /act drop")
    assert (await duel.who("Amy")).has("prone")


@pytest.mark.parametrize(
    ("state", "roll", "recovered"),
    [("stunned", 80, True), ("stunned", 81, False), ("fainted", 16, True), ("fainted", 17, False)],
)
async def test_recovering_takes_the_pulse(duel, state, roll, recovered):
    await duel.setup(f"/mark Thug {state}", f"/next recovery={roll}")
    assert (await duel.up(), (await duel.who("Thug")).has(state)) == ((2, "Amy"), not recovered)


async def test_a_stun_cancels_what_is_held(duel):
    await duel.setup("amy: /act hold fire", "/hit Amy DC1 QR4 pain=99")
    assert (await duel.who("Amy")).pulse.held == ()


async def test_exhaustion(duel):
    await duel.setup("/mark Amy fatigue=0.5", "amy: /act move 1m")
    assert (await figure(duel, "Amy", "UCDC"), await figure(duel, "Amy", "net Speed")) == (1, 2)
    await duel.say("/mark Amy fatigue -3")
    assert mods((await duel.say("/roll WP", "amy")).roll.chance.mods)["weary"] == -1


async def test_an_exoskeleton_runs_down(classic):
    await classic.setup("/npc Amy EVA=20 combat exoskeleton", "/fight start", *["/next"] * 24)
    await classic.say("/act move 6m")
    assert await ap(classic) == 1
    assert (await classic.say("/next")).noted("power is spent", who="Amy")
    await classic.say("/act move 6m")
    assert await ap(classic) == 0


@pytest.mark.parametrize(("ground", "metres"), [("sand", 2), ("flooded mud", 1), ("loose", 3)])
async def test_one_move_on_bad_ground(duel, ground, metres):
    await duel.say(f"/mark Amy {ground}")
    await duel.say(f"/act move {metres}m", "amy")
    assert await ap(duel) == 3
    await duel.say(f"/act move {metres + 1}m", "amy")
    assert await ap(duel) == 1


async def test_a_fall_on_bad_ground_must_be_recovered_from(duel):
    await duel.setup("/mark Amy broken", "amy: /act move 1m resist=61")
    assert (await duel.who("Amy")).conditions == ("broken ground", "kneeling", "off balance")
    await duel.refused("/attack Thug", "amy")
    await duel.setup("amy: /act recover", "amy: /attack Thug")


async def test_under_water(duel):
    await duel.setup("/mark Amy underwater", "/char Amy swimming=10", "/next Amy roll=10")
    assert (await duel.refused("/attack Thug", "amy")).stopped_by("useless here")
    await duel.say("/act move 3m", "amy")
    assert await ap(duel) == 1
    assert (await duel.refused("/act recover", "amy")).stopped_by("too few AP", ap=2)


async def test_doors_locks_and_glass(duel):
    await duel.say("/act unlock roll=14", "amy")
    assert await ap(duel) == 2
    await duel.say("/act pull door", "amy")
    assert await ap(duel) == 0
    await duel.setup("/next Amy", "amy: /act glass 4 quality=6 location=8")
    amy = await duel.who("Amy")
    assert (amy.wound, amy.has("loose ground")) == (1, True)


async def test_spotting_a_concealed_weapon(duel):
    await duel.say("/char Thug +pistol")
    assert (await duel.say("/act spot Thug roll=4", "amy")).noted("spots exactly", things=("SL Pistol",))
    assert (await duel.say("/act spot Thug roll=22", "amy")).noted("spots something")
    assert (await duel.say("/act spot Thug roll=23", "amy")).noted("spots nothing")


async def test_hero_points(duel):
    await duel.say("/char Amy hero=6")
    assert (await duel.say("/roll pistol hero", "amy", [91, 9])).roll.qr == 1  # the 9, against SC 120
    await duel.say("/roll 10 roll=91", "amy")
    assert (await duel.say("/fix hero QR3", "amy")).roll.qr == 3
    assert (await duel.who("Amy")).stats["hero"] == 1
    assert (await duel.refused("/fix hero QR1", "amy")).stopped_by("too few hero points")
    await duel.setup("/next", "/attack Amy pistol 20 roll=80", "/char Amy hero=3")
    await duel.setup("/attack Amy pistol 20 roll=80 location=8")
    fixed = await duel.say("/fix hero QR7")
    assert (fixed.roll.qr, fixed.every(Hit)) == (7, [])
    assert (await duel.who("Amy")).stats["hero"] == 0
