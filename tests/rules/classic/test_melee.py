import pytest

from bot.rules.events import Check, Hit
from bot.rules.obstacles import WrongDistance
from bot.rules.values import HOUR, Mod
from tests.table import mods


@pytest.fixture
async def ring(classic):
    """No fight is on, so nothing needs AP. Both have UCDC 2, and SC 20 a step of EF."""
    await classic.setup(
        "amy: /char new Amy melee=20 unarmed=20 PR=20 sword", "/npc Thug melee=20 unarmed=20 PR=20 shortsword open"
    )
    return classic


async def blow(ring, setup, terms=""):
    """Amy attacks the Thug, after the GM's line if there is one."""
    if setup:
        await ring.say(setup)
    return await ring.say(f"/attack Thug {terms}", "amy")


@pytest.mark.parametrize(
    ("setup", "terms", "sc"),
    [
        ("", "", 100),
        ("", "powerful blow", 60),
        ("/mark Thug prone stunned", "behind", 180),
        ("/char Amy +katana -sword", "katana", 120),
        ("/char Amy -sword +spear", "spear reach", 80),
        ("/char Amy +pistol", "pistol close", 60),
        ("", "fist lethal", 40),
        ("/mark Amy underwater", "", 60),
    ],
)
async def test_the_chance_of_a_blow(ring, setup, terms, sc):
    assert (await blow(ring, setup, terms)).roll.chance.sc == sc


@pytest.mark.parametrize(
    ("setup", "modifier", "ef"),
    [
        ("/mark Amy kneeling", "attacker kneeling", -2),
        ("/act move 3m as=Amy", "just moved", -2),
        ("/char Thug exotic", "unknown technique", -1),
    ],
)
async def test_what_hinders_a_blow(ring, setup, modifier, ef):
    assert mods((await blow(ring, setup)).roll.chance.mods)[modifier] == ef


@pytest.mark.parametrize(
    ("setup", "terms", "dc", "damage_type", "changes"),
    [
        ("", "", 6, "M", {}),
        ("", "powerful blow", 6, "M", {"powerful blow": 2}),
        ("/char Amy +katana -sword", "katana", 5, "M", {"both hands": 1}),
        ("/char Amy -sword +spear", "spear reach", 4, "M", {"both hands": 1}),
        ("/char Amy +pistol", "pistol close", 3, "M", {}),
        ("", "fist lethal", 2, "M", {"lethal": 2}),
        ("/char Amy combat exoskeleton harness", "fist", 6, "M", {"harness": 6}),
        ("/char Amy combat exoskeleton harness", "fist beam", 11, "B", {}),
        ("/mark Amy underwater", "", 6, "M", {"underwater swing": -3}),
        ("/wound Amy =3", "", 4, "M", {}),
    ],
)
async def test_the_dc_of_a_blow(ring, setup, terms, dc, damage_type, changes):
    hit = (await blow(ring, setup, terms)).one(Hit)
    assert (hit.dc, hit.type, {mod.name: mod.dc for mod in hit.dc_mods}) == (dc, damage_type, changes)
    assert hit.net == dc + sum(changes.values())


async def test_minimum_strength(ring):
    await ring.setup("/table option minimum-strength on", "/char Amy ST8 +heavy mace")
    assert mods((await ring.say("/attack Thug heavy mace", "amy")).roll.chance.mods)["minimum strength"] == -2


async def test_a_weapon_strikes_only_where_it_is_rated(ring):
    assert (await ring.refused("/attack Thug reach", "amy")).stopped_by(WrongDistance, bands=("normal",))


async def test_a_parry_rolls_at_the_attacks_qr(ring):
    said = await ring.say("/attack Thug parry defence=40 roll=50", "amy")
    parry = said.one(Check, defends=True).chance
    assert (parry.sc, parry.score, parry.ef, parry.bef, mods(parry.mods)) == (80, 20, 4, 3, {"PM": 1})
    assert said.noted("parried", who="Thug")


async def test_a_parry_needs_qr3(ring):
    said = await ring.say("/attack Thug parry defence=41 roll=50", "amy")
    parry = said.one(Check, defends=True)
    assert (parry.qr, parry.needs, said.one(Hit).damage) == (4, 3, 2)


async def test_a_fumbled_parry_adds_to_the_dc(ring):
    said = await ring.say("/attack Thug parry defence=100 roll=50", "amy")
    assert Mod("fumbled parry", dc=1) in said.one(Hit).dc_mods


async def test_a_specific_blow_lands_past_a_fumbled_parry(ring):
    said = await ring.say("/attack Thug parry defence=100 left arm roll=30", "amy")
    assert said.one(Hit, who="Thug").location == "left arm"


async def test_a_dodge_rolls_at_the_attacks_qr(ring):
    said = await ring.say("/attack Thug dodge defence=30 roll=50", "amy")
    assert said.one(Check, defends=True).chance.sc == 60
    assert said.noted("dodged", who="Thug")


async def test_a_fumbled_dodge_is_a_fall(ring):
    await ring.say("/attack Thug dodge defence=100 roll=50", "amy")
    assert (await ring.who("Thug")).has("prone")


async def test_parry_by_dc(ring):
    await ring.setup("/table option parry-by-dc on", "/char Amy +poleaxe")
    parry = (await ring.say("/attack Thug poleaxe parry", "amy")).one(Check, defends=True)
    assert mods(parry.chance.mods)["heavier weapon"] == -1


@pytest.mark.parametrize(("roll", "hands", "broken"), [(40, 1, False), (41, 0, False), (81, 0, False), (90, 0, True)])
async def test_fumbles(ring, roll, hands, broken):
    await ring.say(f"/attack Thug -1 roll=100 fumble={roll}", "amy")
    amy = await ring.who("Amy")
    litter = (await ring.state()).litter
    assert (len(amy.hands), [lying.item.broken for lying in litter]) == (hands, [] if hands else [broken])


async def test_a_defence_is_declared_first_and_must_be_held(duel):
    await duel.setup("amy: /act hold dodge", "/next")
    swing = await duel.say("/attack Amy roll=100 fumble=1")
    assert not swing.every(Check)
    assert (await duel.refused("/act parry", "amy")).stopped_by("not held", action="parry")
    said = await duel.say("/act dodge", "amy")
    assert not said.roll.passed
    assert not said.every(Hit)
    amy = await duel.who("Amy")
    assert (amy.pulse.held, amy.exhaustion) == ((), {"fatigue": 0.5})


async def test_a_standing_order_is_held_with_the_ap_left_over(duel):
    await duel.setup("/char Thug defend=parry")
    assert not (await duel.say("/attack Thug kick roll=40", "amy")).every(Check, defends=True)
    await duel.setup("/next", "/next")
    assert (await duel.say("/attack Thug kick roll=20", "amy")).noted("parried", who="Thug")


async def test_limits_in_a_pulse(duel):
    await duel.setup("amy: /attack Thug fist two weapons roll=99", "amy: /attack Thug kick roll=99")
    assert (await duel.refused("/attack Thug fist", "amy")).stopped_by("limit", most=2)
    assert mods((await duel.say("/attack Thug pistol normal roll=99", "amy")).roll.chance.mods)["two weapons"] == -1
    assert (await duel.refused("/attack Thug pistol normal", "amy")).stopped_by("limit", most=1)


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
    said = await ring.say("/act parry disarm defence=20 resist=25", "amy")
    assert said.noted("is numbed", who="Thug", seconds=3 * HOUR)


async def test_a_throw_as_a_dodge(ring):
    await ring.say("/attack Amy fist close as=Thug roll=60")
    await ring.say("/act dodge throw defence=30 location=8", "amy")
    thug = await ring.who("Thug")
    assert (thug.wound, thug.conditions) == (1, ("prone",))


async def test_restraining_takes_more_strength_than_the_target_has(ring):
    assert (await ring.refused("/attack Thug restrain", "amy")).stopped_by("needs free hands")
    await ring.setup("amy: /act discard", "bob: /char new Bob unarmed=20 capture", "amy: /attack Thug restrain roll=20")
    assert not (await ring.who("Thug")).has("restrained")
    assert (await ring.say("/attack Thug restrain roll=12", "bob")).roll.chance.sc == 60
    assert (await ring.say("/act escape as=Thug resist=41")).one(Check).chance.sc == 40
    assert (await ring.say("/act escape as=Thug resist=40")).noted("is free", who="Thug")


@pytest.mark.parametrize(("armor", "breathless"), [("none", True), ("plate:head", True), ("plate:all", False)])
async def test_strangling(ring, armor, breathless):
    await ring.setup("/char Amy ST12 -sword", f"/char Thug armor={armor}", "amy: /attack Thug strangle")
    assert bool((await ring.who("Thug")).due("breathless")) == breathless


async def test_a_knockdown_follows_a_tackle(ring):
    await ring.refused("/attack Thug knockdown", "amy")
    await ring.say("/attack Thug tackle roll=1 resist=3", "amy")
    assert (await ring.say("/attack Thug knockdown", "amy")).roll.chance.sc == 30
    assert (await ring.who("Thug")).has("prone")


async def test_footing(ring):
    await ring.say("/mark Amy broken")
    assert mods((await ring.say("/attack Thug roll=99", "amy")).roll.chance.mods)["footing"] == -1
    await ring.say("/attack Thug not footing roll=99 resist=61", "amy")
    assert (await ring.who("Amy")).has("kneeling")
