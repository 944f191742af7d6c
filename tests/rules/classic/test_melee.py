import pytest


@pytest.fixture
async def ring(classic):
    """No fight is on, so nothing needs AP. Both have UCDC 2, and SC 20 a step of EF."""
    await classic.setup(
        "amy: /char new Amy melee=20 unarmed=20 PR=20 sword", "/npc Thug melee=20 unarmed=20 PR=20 shortsword open"
    )
    return classic


@pytest.mark.parametrize(
    ("setup", "terms", "expected"),
    [
        ("", "", ["SC 100", "DC 6 Melee"]),
        ("", "powerful blow", ["SC 60", "+ 2 powerful blow = 8"]),
        ("/mark Amy kneeling", "", ["attacker kneeling -2"]),
        ("/mark Thug prone stunned", "behind", ["SC 180"]),
        ("/act move 3m as=Amy", "", ["just moved -2"]),
        ("/char Thug exotic", "", ["unknown technique -1"]),
        ("/char Amy +katana -sword", "katana", ["SC 120", "DC 5 Melee + 1 both hands"]),
        ("/char Amy -sword +spear", "spear reach", ["SC 80", "DC 4 Melee + 1 both hands"]),
        ("/char Amy +pistol", "pistol close", ["SC 60", "DC 3 Melee"]),
        ("", "fist lethal", ["SC 40", "+ 2 lethal"]),
        ("/char Amy combat exoskeleton harness", "fist", ["DC 6 Melee + 6 harness"]),
        ("/char Amy combat exoskeleton harness", "fist beam", ["DC 11 Beam"]),
        ("/mark Amy underwater", "", ["SC 60", "− 3 underwater swing"]),
        ("/wound Amy =3", "", ["DC 4 Melee"]),
    ],
)
async def test_blows(ring, setup, terms, expected):
    await ring.setup(*filter(None, [setup]))
    said = await ring.say(f"/attack Thug {terms}", "amy")
    assert all(part in said for part in expected), said


async def test_minimum_strength(ring):
    await ring.setup("/table option minimum-strength on", "/char Amy ST8 +heavy mace")
    assert "minimum strength -2" in await ring.say("/attack Thug heavy mace", "amy")


async def test_a_weapon_strikes_only_where_it_is_rated(ring):
    assert "strikes at normal range" in await ring.refused("/attack Thug reach", "amy")


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("parry defence=40", ["SC 80 (Score 20 × EF 4: base 3, PM +1)", "parried"]),
        ("parry defence=41", ["QR4 failure, needs QR3", "2 wounds"]),
        ("parry defence=100", ["+ 1 fumbled parry"]),
        ("parry defence=100 left arm roll=30", ["Thug · left arm"]),
        ("dodge defence=30", ["SC 60", "dodged"]),
        ("dodge defence=100", ["Thug is prone"]),
    ],
)
async def test_defences_roll_at_the_attacks_qr(ring, terms, expected):
    said = await ring.say(f"/attack Thug {terms} roll=50", "amy")
    assert all(part in said for part in expected), said


async def test_parry_by_dc(ring):
    await ring.setup("/table option parry-by-dc on", "/char Amy +poleaxe")
    assert "heavier weapon -1" in await ring.say("/attack Thug poleaxe parry", "amy")


@pytest.mark.parametrize(("roll", "hands", "broken"), [(40, 1, False), (41, 0, False), (81, 0, False), (90, 0, True)])
async def test_fumbles(ring, roll, hands, broken):
    await ring.say(f"/attack Thug -1 roll=100 fumble={roll}", "amy")
    amy = await ring.who("Amy")
    litter = (await ring.state()).litter
    assert (len(amy.hands), [lying.item.broken for lying in litter]) == (hands, [] if hands else [broken])


async def test_a_defence_is_declared_first_and_must_be_held(duel):
    await duel.setup("amy: /act hold dodge", "/next")
    swing = await duel.say("/attack Amy roll=100 fumble=1")
    assert "QR" not in swing
    assert "holds no parry" in await duel.refused("/act parry", "amy")
    said = await duel.say("/act dodge", "amy")
    assert "miss" in said.first
    amy = await duel.who("Amy")
    assert (amy.pulse.held, amy.exhaustion) == ((), {"fatigue": 0.5})


async def test_a_standing_order_is_held_with_the_ap_left_over(duel):
    await duel.setup("/char Thug defend=parry")
    assert "Parry" not in await duel.say("/attack Thug kick roll=40", "amy")
    await duel.setup("/next", "/next")
    assert "parried" in await duel.say("/attack Thug kick roll=20", "amy")


async def test_limits_in_a_pulse(duel):
    await duel.setup("amy: /attack Thug fist two weapons roll=99", "amy: /attack Thug kick roll=99")
    assert "only 2 times" in await duel.refused("/attack Thug fist", "amy")
    assert "two weapons -1" in await duel.say("/attack Thug pistol normal roll=99", "amy")
    assert "only 1 time" in await duel.refused("/attack Thug pistol normal", "amy")


@pytest.mark.parametrize(
    ("terms", "wound", "conditions"),
    [
        ("trip roll=10 resist=30", 0, ()),
        ("trip roll=10 resist=31 pain=81", 0, ("kneeling", "stunned")),
        ("trip roll=10 resist=40", 0, ("prone",)),
        ("knockout roll=21", 0, ()),
        ("knockout roll=20", 4, ("unconscious", "prone")),
        ("knockout behind roll=70", 3, ("unconscious", "prone")),
        ("entangle resist=11", 0, ("prone", "entangled")),
        ("throw location=8", 2, ("prone",)),
        ("knockback fist", 0, ()),
        ("knockback dagger powerful blow resist=99", 0, ("kneeling",)),
        ("tackle roll=1 resist=2", 0, ()),
        ("tackle roll=1 resist=3", 0, ("held",)),
        ("tackle roll=1 resist=11", 0, ("held", "kneeling")),
    ],
)
async def test_special_attacks(ring, terms, wound, conditions):
    await ring.setup("/char Amy +dagger", f"amy: /attack Thug {terms}")
    thug = await ring.who("Thug")
    assert (thug.wound, thug.conditions) == (wound, conditions)


async def test_three_recovers_end_an_entangling(ring):
    await ring.setup("/attack Amy entangle undefended as=Thug", "amy: /act recover", "amy: /act recover")
    await ring.refused("/attack Thug", "amy")
    await ring.setup("amy: /act recover", "amy: /attack Thug")


@pytest.mark.parametrize(("rolls", "holder"), [("resist=7 resist=8", "Amy"), ("resist=7 resist=7", "Thug")])
async def test_grab(ring, rolls, holder):
    await ring.say(f"/attack Thug grab {rolls}", "amy")
    assert [name for name, who in (await ring.state()).combatants.items() if who.carried("Shortsword")] == [holder]


async def test_disarming(ring):
    await ring.say("/attack Thug disarm parry roll=20 defence=99", "amy")
    assert (await ring.who("Thug")).hands == ()
    await ring.say("/attack Amy fist as=Thug roll=60")
    assert "numbed for 3 hours" in await ring.say("/act parry disarm defence=20 resist=25", "amy")


async def test_a_throw_as_a_dodge(ring):
    await ring.say("/attack Amy fist close as=Thug roll=60")
    await ring.say("/act dodge throw defence=30 location=8", "amy")
    thug = await ring.who("Thug")
    assert (thug.wound, thug.conditions) == (1, ("prone",))


async def test_restraining_takes_more_strength_than_the_target_has(ring):
    assert "free hands" in await ring.refused("/attack Thug restrain", "amy")
    await ring.setup("amy: /act discard", "bob: /char new Bob unarmed=20 capture", "amy: /attack Thug restrain roll=20")
    assert not (await ring.who("Thug")).has("restrained")
    assert "SC 60" in await ring.say("/attack Thug restrain roll=12", "bob")
    assert "SC 40" in await ring.say("/act escape as=Thug resist=41")
    assert "Thug is free" in await ring.say("/act escape as=Thug resist=40")


@pytest.mark.parametrize(("armor", "breathless"), [("none", True), ("plate:head", True), ("plate:all", False)])
async def test_strangling(ring, armor, breathless):
    await ring.setup("/char Amy ST12 -sword", f"/char Thug armor={armor}", "amy: /attack Thug strangle")
    assert bool((await ring.who("Thug")).due("breathless")) == breathless


async def test_a_knockdown_follows_a_tackle(ring):
    await ring.refused("/attack Thug knockdown", "amy")
    await ring.say("/attack Thug tackle roll=1 resist=3", "amy")
    assert "SC 30" in await ring.say("/attack Thug knockdown", "amy")
    assert (await ring.who("Thug")).has("prone")


async def test_footing(ring):
    await ring.say("/mark Amy broken")
    assert "footing -1" in await ring.say("/attack Thug roll=99", "amy")
    assert "Amy is kneeling" in await ring.say("/attack Thug not footing roll=99 resist=61", "amy")
