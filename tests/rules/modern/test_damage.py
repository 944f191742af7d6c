import pytest

from bot.rules.events import NO_EFFECT, STUN_ONLY, Hit
from bot.rules.values import DEAD


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("DC8 QR3 left arm", 2),
        ("DC8 QR1 left arm", 4),
        ("DC8 QR4 left arm", 1),
        ("DC11 QR1 left arm", 5),
        ("DC4 QR4 left arm", STUN_ONLY),
        ("DC1 QR4 left arm", NO_EFFECT),
        ("DC2 QR4 left arm", STUN_ONLY),
        ("DC8 QR3 left arm armor=0A", 1),
        ("DC8 QR4 left arm armor=0A", STUN_ONLY),
        ("DC8 QR3 chest armor=kevlar", STUN_ONLY),
        ("DC8 QR3 left leg armor=kevlar", 2),
        ("DC8B QR3 chest armor=kevlar", 2),
        ("DC3 QR1 chest armor=kevlar", NO_EFFECT),
        ("DC8 P3 QR1 chest armor=kevlar", 3),
        ("DC8 P9 QR1 chest armor=kevlar", 3),
        ("DC10M QR1 chest armor=mail+padded", 2),
        ("DC8 QR1 chest cover=4", 2),
        ("DC8 QR3 head", 1),
        ("DC8 P1 QR3 head", 3),
        ("DC8 QR3 chest extra=1", 3),
        ("DC4 QR4 chest extra=1", STUN_ONLY),
        ("DC8M QR1 left arm armor=plate gap=2", 4),
        ("DC8M QR1 left arm armor=plate gap=3", STUN_ONLY),
        ("DC8M QR1 left arm armor=plate gap", 4),
        ("DC8M QR1 chest armor=plate+shield gap=3 gap=7", NO_EFFECT),
        ("DC8M QR1 chest armor=shield behind", 4),
        ("DC16 QR1 left arm scale=3 armor=0AA", 2),
        ("DC4 QR4 left arm scale=3", NO_EFFECT),
        ("pistol QR1 left arm range=16", 3),
    ],
)
async def test_hits(modern, line, damage):
    hit = (await modern.say(f"/hit {line}")).one(Hit)
    assert hit.damage == damage
    if damage == STUN_ONLY:
        assert hit.pain_due


async def test_a_machine_takes_damage_and_feels_no_pain(modern):
    hit = (await modern.say("/hit DC8 QR1 left arm machine")).one(Hit)
    assert (hit.machine, hit.damage, hit.pain_due) == (True, 4, None)


async def test_the_quality_and_the_location_can_be_entered_as_dice(modern):
    hit = (await modern.say("/hit DC8 quality=2 location=8")).one(Hit)
    assert (hit.location, hit.damage) == ("left arm", 3)


@pytest.mark.parametrize(
    ("option", "line", "damage"),
    [("absorb-stun", "DC4 QR4 left arm armor=0A", NO_EFFECT), ("deadly-headshots", "DC8 QR3 head", 2)],
)
async def test_options(modern, option, line, damage):
    await modern.say(f"/table option {option} on")
    assert (await modern.say(f"/hit {line}")).one(Hit).damage == damage


async def test_locations(modern):
    faces = [(await modern.say(f"/hit DC1 QR4 location={face}")).one(Hit).location for face in range(1, 11)]
    assert faces == ["left leg", "right leg", *["abdomen"] * 2, *["chest"] * 3, "left arm", "right arm", "head"]


@pytest.mark.parametrize(
    ("line", "sc"),
    [("DC4 QR4 chest WP10", 70), ("DC8 QR3 chest WP10", 50), ("DC8 QR3 gut WP10", 40), ("DC8 QR3 chest WP10 EN12", 60)],
)
async def test_pain_uses_the_new_wound_level(modern, line, sc):
    assert (await modern.say(f"/hit {line}")).one(Hit).pain.chance.sc == sc


@pytest.mark.parametrize(
    ("line", "conditions", "hands"),
    [
        ("left leg pain=27", (), 1),
        ("left leg pain=28", ("shaken",), 1),
        ("left leg pain=71", ("stunned", "prone"), 1),
        ("left arm pain=70", ("unconscious",), 1),
        ("right arm pain=71", ("stunned",), 0),
    ],
)
async def test_pain_effects(party, line, conditions, hands):
    await party.say(f"/hit Amy DC8 QR3 {line}")
    amy = await party.who("Amy")
    assert (amy.wound, amy.conditions, len(amy.hands)) == (2, conditions, hands)


async def test_a_new_pain_roll_never_improves_the_state(party):
    await party.setup("/hit Bob DC4 QR4 chest pain=99", "/hit Bob DC4 QR4 chest pain=50")
    assert (await party.who("Bob")).conditions == ("stunned",)


async def test_wounds_add_up_to_dead(party):
    await party.setup("/wound Bob =2", "/hit Bob DC6 QR1 left arm")
    assert (await party.who("Bob")).wound == 5
    hit = (await party.say("/hit Bob DC8 QR1 left arm")).one(Hit)
    assert (hit.severity, hit.pain, hit.pain_due) == (DEAD, None, None)


@pytest.mark.parametrize(("pain", "state"), [(1, "stunned"), (100, "unconscious")])
async def test_stun_weapons_never_wound(party, pain, state):
    await party.say(f"/hit Bob stun pistol QR1 chest pain={pain}")
    bob = await party.who("Bob")
    assert (bob.wound, bob.conditions) == (0, (state,))


async def test_a_sword_adds_its_wielders_strength(party):
    hit = (await party.say("/hit Amy sword QR4 left leg as=Bob")).one(Hit)
    assert (hit.dc, hit.type) == (6, "M")
