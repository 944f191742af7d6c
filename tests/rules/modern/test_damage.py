import pytest


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("DC8 QR3 left arm", "2 wounds"),
        ("DC8 QR1 left arm", "4 wounds"),
        ("DC8 QR4 left arm", "1 wound"),
        ("DC11 QR1 left arm", "5 wounds"),
        ("DC4 QR4 left arm", "no wound, pain roll due"),
        ("DC1 QR4 left arm", "no effect"),
        ("DC2 QR4 left arm", "no wound, pain roll due"),
        ("DC8 QR3 left arm armor=0A", "1 wound"),
        ("DC8 QR4 left arm armor=0A", "no wound, pain roll due"),
        ("DC8 QR3 chest armor=kevlar", "no wound, pain roll due"),
        ("DC8 QR3 left leg armor=kevlar", "2 wounds"),
        ("DC8B QR3 chest armor=kevlar", "1 wound"),
        ("DC3 QR1 chest armor=kevlar", "no effect"),
        ("DC8 P3 QR1 chest armor=kevlar", "3 wounds"),
        ("DC8 P9 QR1 chest armor=kevlar", "3 wounds"),
        ("DC10M QR1 chest armor=mail+padded", "2 wounds"),
        ("DC8 QR1 chest cover=4", "2 wounds"),
        ("DC8 QR3 head", "1 wound"),
        ("DC8 P1 QR3 head", "3 wounds"),
        ("DC8 QR3 chest extra=1", "3 wounds"),
        ("DC4 QR4 chest extra=1", "no wound"),
        ("DC8M QR1 left arm armor=plate gap=2", "4 wounds"),
        ("DC8M QR1 left arm armor=plate gap=3", "no wound"),
        ("DC8M QR1 left arm armor=plate gap", "4 wounds"),
        ("DC8M QR1 chest armor=plate+shield gap=3 gap=7", "no effect"),
        ("DC8M QR1 chest armor=shield behind", "4 wounds"),
        ("DC16 QR1 left arm scale=3 armor=0AA", "2 wounds"),
        ("DC4 QR4 left arm scale=3", "no effect"),
        ("DC8 QR1 left arm machine", "4 damage ·"),
        ("pistol QR1 left arm range=16", "3 wounds"),
        ("DC8 quality=2 location=8", "Left arm · 3 wounds"),
    ],
)
async def test_hits(modern, line, outcome):
    assert outcome in (await modern.say(f"/hit {line}")).first


@pytest.mark.parametrize(
    ("option", "line", "outcome"),
    [("absorb-stun", "DC4 QR4 left arm armor=0A", "no effect"), ("deadly-headshots", "DC8 QR3 head", "2 wounds")],
)
async def test_options(modern, option, line, outcome):
    await modern.say(f"/table option {option} on")
    assert outcome in (await modern.say(f"/hit {line}")).first


async def test_locations(modern):
    faces = [(await modern.say(f"/hit DC1 QR4 location={face}")).first.split(" ·")[0] for face in range(1, 11)]
    assert faces == ["Left leg", "Right leg", *["Abdomen"] * 2, *["Chest"] * 3, "Left arm", "Right arm", "Head"]


@pytest.mark.parametrize(
    ("line", "sc"),
    [("DC4 QR4 chest WP10", 70), ("DC8 QR3 chest WP10", 50), ("DC8 QR3 gut WP10", 40), ("DC8 QR3 chest WP10 EN12", 60)],
)
async def test_pain_uses_the_new_wound_level(modern, line, sc):
    assert f"against SC {sc} " in await modern.say(f"/hit {line}")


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
    said = await party.say("/hit Bob DC8 QR1 left arm")
    assert "now Dead" in said
    assert "Pain" not in said


@pytest.mark.parametrize(("pain", "state"), [(1, "stunned"), (100, "unconscious")])
async def test_stun_weapons_never_wound(party, pain, state):
    await party.say(f"/hit Bob stun pistol QR1 chest pain={pain}")
    bob = await party.who("Bob")
    assert (bob.wound, bob.conditions) == (0, (state,))


async def test_a_sword_adds_its_wielders_strength(party):
    assert "DC 6 Melee" in await party.say("/hit Amy sword QR4 left leg as=Bob")
