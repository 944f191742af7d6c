from fractions import Fraction

import pytest

from bot.rules.classic.body import unladen_limit
from bot.rules.classic.pulses import timing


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
    ("sheet", "expected"),
    [
        ("AG14 PC14", "net Speed 3 "),
        ("AG14 PC14 G3", "net Speed 4 "),
        ("AG14 PC14 kevlar:all", "net Speed 2 "),
        ("AG14 PC14 kevlar:all EVA=18", "net Speed 2.5 "),
        ("AG14 PC14 load=8", "net Speed 3 "),
        ("AG14 PC14 load=16", "net Speed 2 "),
        ("AG14 PC14 load=17", "net Speed 1 "),
        ("AG14 PC14 vacuum suit", "net Speed 2.5 "),
        ("invulnasuit:all", "kg carried 27"),
        ("AG14 PC14 invulnasuit:all EVA=30 combat exoskeleton", "UCDC 6 · net Speed 1 · kg carried 0"),
    ],
)
async def test_net_speed(classic, sheet, expected):
    assert expected in await classic.say(f"/char new Amy {sheet}")


async def test_gravity_weighs_on_the_load_and_the_stride(classic):
    await classic.setup("/npc Amy speed=6 load=8", "/table gravity 1.5", "/fight start")
    assert "2 AP left" in await classic.say("/act move 6m")


async def test_a_wound_changes_the_order_at_once(duel):
    await duel.setup("/npc Rat speed=2", "/fight join Rat", "/wound Thug =2", "/next")
    assert await duel.up() == (1, "Rat")
    assert "Shortsword · 2 AP" in await duel.say("/next")


async def test_the_worst_initiative_declares_first(classic):
    await classic.setup("amy: /char new Amy", "/npc Thug", "/npc Cop side=law")
    assert "law, then party, then npcs" in await classic.say("/fight start initiative=50 initiative=1 hands up=law")
    await classic.say("/fight end")
    assert "npcs, then law, then party" in await classic.say(
        "/fight start surprised=npcs initiative=5 initiative=1 initiative=99"
    )


async def test_finding_cover(classic):
    await classic.setup("amy: /char new Amy", "/npc Thug")
    await classic.say("/fight start terrain=suburban surprised=npcs roll=1")
    assert [(await classic.who(name)).conditions for name in ("Amy", "Thug")] == [("high cover",), ()]


async def test_a_player_without_the_ap_is_told_the_cost(duel):
    await duel.say("/act move 9m", "amy")
    assert "needs 2 AP to move, and has 1" in await duel.refused("/act move 4m", "amy")
    assert "Amy · Fatigue 9.5 · 1 AP" in await duel.say("/fight")
    assert "needs 2 AP" in await duel.say("/act move 4m")
    await duel.setup("/char Amy ap=3", "amy: /act move 9m")


async def test_drawing_delays_the_pulse(duel):
    await duel.say("/act draw sword", "amy")
    assert await duel.up() == (1, "Thug")
    assert "▶ Amy · Sabre/Longsword · 2 AP" in await duel.say("/next")
    await duel.say("/next")
    assert await duel.up() == (2, "Amy")


async def test_a_pulse_action_needs_the_whole_pulse_and_may_take_several(duel):
    await duel.setup("/char Amy -pistol +rifle ammo=0", "amy: /act recover")
    assert "whole pulse" in await duel.refused("/act draw rifle", "amy")
    await duel.setup("/next Amy", "amy: /act draw rifle", "/next Amy")
    assert "1 more pulse" in await duel.say("/act reload", "amy")
    await duel.say("/next Amy")
    assert "30 shots" in await duel.say("/act reload", "amy")
    await duel.say("/next Amy")
    await duel.setup("amy: /act prepare frag", "/next Amy")
    assert "must first `/act cache`" in await duel.refused("/act draw sword", "amy")


async def test_one_action_can_take_a_pulse_in_place_of_its_ap(duel):
    await duel.setup("/char Amy ap=0", "amy: /attack Thug roll=91")
    await duel.refused("/attack Thug", "amy")


async def test_held_fire_is_spent_out_of_turn_or_lost(duel):
    await duel.setup("amy: /act hold fire 2", "/next", "amy: /attack Thug roll=91")
    assert "holds fire" in await duel.say("/fight")
    await duel.setup("/next", "amy: /act recover", "/next")
    assert "/act hold fire" in await duel.refused("/attack Thug", "amy")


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
    sheet = await duel.say("/char Amy")
    assert "UCDC 1 · net Speed 2" in sheet
    await duel.say("/mark Amy fatigue -3")
    assert "weary -1" in await duel.say("/roll WP", "amy")


async def test_an_exoskeleton_runs_down(classic):
    await classic.setup("/npc Amy EVA=20 combat exoskeleton", "/fight start", *["/next"] * 24)
    assert "1 AP left" in await classic.say("/act move 6m")
    assert "runs out of power" in await classic.say("/next")
    assert "0 AP left" in await classic.say("/act move 6m")


@pytest.mark.parametrize(("ground", "metres"), [("sand", 2), ("flooded mud", 1), ("loose", 3)])
async def test_one_move_on_bad_ground(duel, ground, metres):
    await duel.say(f"/mark Amy {ground}")
    assert "3 AP left" in await duel.say(f"/act move {metres}m", "amy")
    assert "1 AP left" in await duel.say(f"/act move {metres + 1}m", "amy")


async def test_a_fall_on_bad_ground_must_be_recovered_from(duel):
    await duel.setup("/mark Amy broken", "amy: /act move 1m resist=61")
    assert (await duel.who("Amy")).conditions == ("broken ground", "kneeling", "off balance")
    await duel.refused("/attack Thug", "amy")
    await duel.setup("amy: /act recover", "amy: /attack Thug")


async def test_under_water(duel):
    await duel.setup("/mark Amy underwater", "/char Amy swimming=10", "/next Amy roll=10")
    assert "does not work here" in await duel.refused("/attack Thug", "amy")
    assert "1 AP left" in await duel.say("/act move 3m", "amy")
    assert "needs 2 AP" in await duel.refused("/act recover", "amy")


async def test_doors_locks_and_glass(duel):
    assert "2 AP left" in await duel.say("/act unlock roll=14", "amy")
    assert "0 AP left" in await duel.say("/act pull door", "amy")
    await duel.setup("/next Amy", "amy: /act glass 4 quality=6 location=8")
    amy = await duel.who("Amy")
    assert (amy.wound, amy.has("loose ground")) == (1, True)


@pytest.mark.parametrize(("roll", "seen"), [(4, "SL Pistol"), (22, "hides a weapon"), (23, "nothing")])
async def test_spotting_a_concealed_weapon(duel, roll, seen):
    await duel.say("/char Thug +pistol")
    assert seen in await duel.say(f"/act spot Thug roll={roll}", "amy")


async def test_hero_points(duel):
    await duel.say("/char Amy hero=6")
    assert "Rolled 9 " in await duel.say("/roll pistol hero", "amy", [91, 9])
    await duel.say("/roll 10 roll=91", "amy")
    assert "QR3" in (await duel.say("/fix hero QR3", "amy")).first
    assert (await duel.who("Amy")).stats["hero"] == 1
    assert "lacks the hero points" in await duel.refused("/fix hero QR1", "amy")
    await duel.setup("/next", "/attack Amy pistol 20 roll=80", "/char Amy hero=3")
    await duel.setup("/attack Amy pistol 20 roll=80 location=8")
    assert "miss" in (await duel.say("/fix hero QR7")).first
    assert (await duel.who("Amy")).stats["hero"] == 0
