import pytest

from bot.books import printed
from bot.rules.events import Hit
from bot.rules.obstacles import Jammed
from bot.rules.values import Mod
from tests.table import mods

BOOK = printed("1986").book


async def shot_mods(table, terms=""):
    """The modifiers that change the EF of Amy's shot at the Dummy."""
    said = await table.say(f"/attack Dummy {terms} as=Amy")
    return {name: ef for name, ef in mods(said.roll.chance.mods).items() if ef}


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("range=3", {"short range": 1, "point blank": 1}),
        ("range=12", {"short range": 1}),
        ("range=24", {}),
        ("range=25", {"distance": -1}),
        ("range=50", {"long range": -1, "distance": -1}),
        ("range=51", {"long range": -1, "distance": -2}),
        ("rifle range=3", {"short range": 1, "point blank": -1}),
        ("rifle range=100", {"distance": -1}),
        ("rifle range=201", {"long range": -1, "distance": -3}),
        ("rifle one-handed range=70", {"one-handed": -2, "distance": -2}),
        ("TD lasrifle range=99", {}),
        ("head braced behind", {"specific shot": -2, "braced": 1, "behind": 1}),
        ("half cover prone tiny", {"half cover": -2, "target prone": -3, "tiny": -6}),
    ],
)
async def test_modifiers(range_, terms, expected):
    assert await shot_mods(range_, terms) == {"PM": 1, "unaimed": -2, **expected}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["/act aim Dummy"], {}),
        (["/act aim Dummy", "/act recover"], {"unaimed": -2}),
        (["/act aim Dummy", "/act bead"], {"bead": 3}),
        (["/act move 1m"], {"unaimed": -2, "not recovered": -2}),
        (["/act move 1m", "/act recover"], {"unaimed": -2}),
        (
            ["/act drop", "/char Amy sighting helmet"],
            {"unaimed": -2, "not recovered": -2, "sighting helmet": 2, "firing prone": 1},
        ),
        (["/attack Dummy"], {"recoil": -1}),
        (["/attack Dummy roll=91"], {"recoil": -1, "unaimed": -2}),
        (["/act aim Dummy", "/attack Dummy roll=91"], {"recoil": -1}),
        (["/attack Dummy", "/act aim Dummy"], {}),
    ],
)
async def test_the_bot_remembers_the_firers_last_actions(range_, lines, expected):
    await range_.setup(*(f"amy: {line}" for line in lines))
    assert await shot_mods(range_) == {"PM": 1, **expected}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/act move 4m as=Dummy", {"moved": -1}),
        ("/act move 5m as=Dummy", {"moved 5m": -2}),
        ("/act move 10m as=Dummy", {"moved 10m": -3}),
        ("/act evade 3m as=Dummy", {"evading": -4}),
        ("/mark Dummy stunned", {"immobile": 2}),
        ("/mark Dummy low cover", {}),
        ("/mark Dummy low cover kneeling", {"half cover": -2, "target kneeling": -1}),
        ("/mark Dummy high cover prone", {"three-quarter cover": -4, "target prone": -3}),
    ],
)
async def test_and_the_targets(range_, line, expected):
    await range_.say(line)
    assert await shot_mods(range_, "not unaimed") == {"PM": 1, **expected}


@pytest.mark.parametrize(("metres", "dc"), [(12, 7), (35, 6), (36, 5)])
async def test_range_changes_the_dc(range_, metres, dc):
    hit = (await range_.say(f"/attack Dummy range={metres} roll=1", "amy")).one(Hit)
    assert (hit.dc, hit.type, hit.net) == (6, "I", dc)


@pytest.mark.parametrize(("roll", "jammed"), [(98, False), (99, True), (100, False)])
async def test_jams(range_, roll, jammed):
    await range_.say(f"/attack Dummy roll={roll}", "amy")
    assert (await range_.who("Amy")).weapons[0].jammed == jammed


async def test_clearing_a_jam_needs_qr3(range_):
    await range_.setup("amy: /attack Dummy roll=99", "/wound Amy =2", "amy: /act unjam roll=26")
    assert (await range_.refused("/attack Dummy", "amy")).stopped_by(Jammed)
    await range_.setup("amy: /act unjam roll=25", "amy: /attack Dummy")


@pytest.mark.parametrize(("face", "jammed"), [(9, False), (10, True)])
async def test_a_reliable_weapon_jams_once_in_a_thousand(range_, face, jammed):
    await range_.setup("/char Amy -pistol +reliable pistol", f"amy: /attack Dummy pistol roll=99 jam={face}")
    assert (await range_.who("Amy")).weapons[0].jammed == jammed


@pytest.mark.parametrize(("face", "hits"), [(50, 3), (51, 2)])
async def test_a_five_shot_area_burst_at_qr4(range_, face, hits):
    await range_.setup("/char Amy +smg", "/char Amy smg ammo=5")
    said = await range_.say("/attack Dummy smg burst hexes=3 roll=30", "amy", [face])
    assert mods(said.roll.chance.mods) == {"area": -2}
    assert [(hit.dc, hit.type) for hit in said.every(Hit)] == [(7, "I")] * hits


async def test_a_burst_at_one_target_is_one_hit_at_the_listed_dc(range_):
    await range_.say("/char Amy +auto rifle")
    burst = (await range_.say("/attack Dummy rifle burst", "amy")).one(Hit)
    assert (burst.dc, burst.type) == (12, "I")
    shot = (await range_.say("/attack Dummy rifle", "amy")).one(Hit)
    assert (shot.dc, shot.type) == (9, "I")
    assert (await range_.who("Amy")).carried("Auto Rifle").ammo == 19


async def test_solid_cover_takes_the_low_hits(range_):
    await range_.say("/mark Dummy half cover solid cover")
    assert (await range_.say("/attack Dummy location=3", "amy")).noted("cover takes it", who="Dummy")
    assert (await range_.who("Dummy")).wound == 0
    await range_.say("/attack Dummy location=5", "amy")
    assert (await range_.who("Dummy")).wound > 0


@pytest.mark.parametrize(("face", "location"), [(6, "head"), (5, "right arm"), (1, "chest")])
async def test_a_specific_shot_shifts_the_location(range_, face, location):
    said = await range_.say(f"/attack Dummy head location={face}", "amy")
    assert said.one(Hit, who="Dummy").location == location


async def test_a_thrown_dagger_is_gone(range_):
    await range_.say("/char Amy +dagger melee=16")
    said = await range_.say("/attack Dummy dagger range=5", "amy")
    hit = said.one(Hit)
    assert (said.roll.chance.score, hit.dc, hit.type) == (10, 5, "M")
    assert (await range_.who("Amy")).carried("Dagger") is None


@pytest.mark.parametrize(
    ("terms", "dc"),
    [
        ("frag Dummy=0", 12),
        ("frag Dummy=3", 10),
        ("HE Dummy=3", 7),
        ("HE Dummy=0 confined", 13),
        ("HE Dummy=0 roll=20 scatter=4", 9),
        ("HE Dummy=0 roll=91 scatter=1 scatter=3", 6),
        ("HE Dummy=0 dive", 6),
    ],
)
async def test_grenades(range_, terms, dc):
    assert (await range_.say(f"/attack {terms} as=Amy")).one(Hit, type="I").net == dc


async def test_a_fumbled_grenade_and_a_dud(range_):
    assert (await range_.say("/attack frag Dummy as=Amy roll=98")).noted("dud")
    await range_.say("/attack frag Dummy as=Amy roll=100 quality=6 location=8")
    await range_.say("/act take", "amy")
    assert [(await range_.who(name)).wound for name in ("Amy", "Dummy")] == [3, 0]


async def test_a_player_may_dive_and_loses_the_next_pulse(duel):
    await duel.say("/next")
    throw = await duel.say("/attack frag Amy=8 quality=6 location=8")
    hit = (await duel.say(throw.buttons["Dive"], "amy")).one(Hit)
    assert Mod("prone", dc=-4) in hit.dc_mods
    assert hit.net == 4
    assert (await duel.say("/next")).noted("loses the pulse", who="Amy")


def test_modifications_apply_in_turn_and_round_once():
    smg = BOOK.weapon("Heavy Reliable Submachinegun")
    assert (smg.recoil, smg.pm, smg.dc, smg.single_shot_dc, smg.ammo, smg.draw, smg.con) == (4, -1, 10, 8, 24, "3S", 5)
    assert (smg.short, smg.long_to, smg.jam, smg.mass_kg, smg.cost_svu) == (46, 266, 100, 3.75, 1200)
    assert BOOK.weapon("Heavy Laspistol").recoil == 0
    assert BOOK.weapon("Cut-down SL Pistol").dc == 6
    assert BOOK.weapon("Cut-down Shotgun").dc == 5


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("Heavy SL Pistol", "2S"),
        ("Heavy SDH Cone Rifle", "3T"),
        ("Light SL Pistol", "1S"),
        ("Light SL Rifle", "3S"),
        ("Cheap Heavy Revolver", "1T"),
    ],
)
def test_the_draw_ladder(name, draw):
    assert BOOK.weapon(name).draw == draw


@pytest.mark.parametrize("name", ["heavy sword", "heavy cheap old pistol", "heavy heavy pistol", "better-PM pistol"])
async def test_modifications_that_the_book_forbids(range_, name):
    assert (await range_.refused(f"/char Amy +{name}")).private


async def test_quality_trades_one_value_for_another(range_):
    assert mods((await range_.say("/roll quality better-PM worse-Con pistol")).roll.chance.mods)["PM"] == 2
