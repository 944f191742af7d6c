import pytest

from bot.books import printed

BOOK = printed("1986").book


async def ef(table, terms, target="Dummy"):
    """The modifiers of a shot, as the reply lists them."""
    said = await table.say(f"/attack {target} {terms} as=Amy")
    return said.full.splitlines()[1].partition("base ")[2].rstrip(")").split(", ")[1:]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("range=3", {"short range +1", "point blank +1"}),
        ("range=12", {"short range +1"}),
        ("range=24", set()),
        ("range=25", {"distance -1"}),
        ("range=50", {"long range -1", "distance -1"}),
        ("range=51", {"long range -1", "distance -2"}),
        ("rifle range=3", {"short range +1", "point blank -1"}),
        ("rifle range=100", {"distance -1"}),
        ("rifle range=201", {"long range -1", "distance -3"}),
        ("rifle one-handed range=70", {"one-handed -2", "distance -2"}),
        ("TD lasrifle range=99", set()),
        ("head braced behind", {"specific shot -2", "braced +1", "behind +1"}),
        ("half cover prone tiny", {"half cover -2", "target prone -3", "tiny -6"}),
    ],
)
async def test_modifiers(range_, terms, expected):
    assert set(await ef(range_, terms)) == {"PM +1", "unaimed -2", *expected}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["/act aim Dummy"], set()),
        (["/act aim Dummy", "/act recover"], {"unaimed -2"}),
        (["/act aim Dummy", "/act bead"], {"bead +3"}),
        (["/act move 1m"], {"unaimed -2", "not recovered -2"}),
        (["/act move 1m", "/act recover"], {"unaimed -2"}),
        (
            ["/act drop", "/char Amy sighting helmet"],
            {"unaimed -2", "not recovered -2", "sighting helmet +2", "firing prone +1"},
        ),
        (["/attack Dummy"], {"recoil -1"}),
        (["/attack Dummy roll=91"], {"recoil -1", "unaimed -2"}),
        (["/act aim Dummy", "/attack Dummy roll=91"], {"recoil -1"}),
        (["/attack Dummy", "/act aim Dummy"], set()),
    ],
)
async def test_the_bot_remembers_the_firers_last_actions(range_, lines, expected):
    await range_.setup(*(f"amy: {line}" for line in lines))
    assert set(await ef(range_, "")) == {"PM +1", *expected}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/act move 4m as=Dummy", {"moved -1"}),
        ("/act move 5m as=Dummy", {"moved 5m -2"}),
        ("/act move 10m as=Dummy", {"moved 10m -3"}),
        ("/act evade 3m as=Dummy", {"evading -4"}),
        ("/mark Dummy stunned", {"immobile +2"}),
        ("/mark Dummy low cover", set()),
        ("/mark Dummy low cover kneeling", {"half cover -2", "target kneeling -1"}),
        ("/mark Dummy high cover prone", {"three-quarter cover -4", "target prone -3"}),
    ],
)
async def test_and_the_targets(range_, line, expected):
    await range_.say(line)
    assert set(await ef(range_, "not unaimed")) == {"PM +1", *expected}


@pytest.mark.parametrize(("metres", "dc"), [(12, "= 7"), (35, "DC 6 Impact ·"), (36, "= 5")])
async def test_range_changes_the_dc(range_, metres, dc):
    assert dc in await range_.say(f"/attack Dummy range={metres} roll=1", "amy")


@pytest.mark.parametrize(("roll", "jammed"), [(98, False), (99, True), (100, False)])
async def test_jams(range_, roll, jammed):
    await range_.say(f"/attack Dummy roll={roll}", "amy")
    assert (await range_.who("Amy")).weapons[0].jammed == jammed


async def test_clearing_a_jam_needs_qr3(range_):
    await range_.setup("amy: /attack Dummy roll=99", "/wound Amy =2", "amy: /act unjam roll=26")
    assert "jammed" in await range_.refused("/attack Dummy", "amy")
    await range_.setup("amy: /act unjam roll=25", "amy: /attack Dummy")


@pytest.mark.parametrize(("face", "jammed"), [(9, False), (10, True)])
async def test_a_reliable_weapon_jams_once_in_a_thousand(range_, face, jammed):
    await range_.setup("/char Amy -pistol +reliable pistol", f"amy: /attack Dummy pistol roll=99 jam={face}")
    assert (await range_.who("Amy")).weapons[0].jammed == jammed


@pytest.mark.parametrize(("face", "hits"), [(50, 3), (51, 2)])
async def test_a_five_shot_area_burst_at_qr4(range_, face, hits):
    await range_.setup("/char Amy +smg", "/char Amy smg ammo=5")
    said = await range_.say("/attack Dummy smg burst hexes=3 roll=30", "amy", [face])
    assert "area -2" in said
    assert "unaimed" not in said
    assert said.text.count("DC 7 Impact") == hits


async def test_a_burst_at_one_target_is_one_hit_at_the_listed_dc(range_):
    await range_.say("/char Amy +auto rifle")
    assert "DC 12 Impact" in await range_.say("/attack Dummy rifle burst", "amy")
    said = await range_.say("/attack Dummy rifle", "amy")
    assert "DC 9 Impact" in said
    assert "19 shots left" in said


async def test_solid_cover_takes_the_low_hits(range_):
    await range_.say("/mark Dummy half cover solid cover")
    assert "no effect" in (await range_.say("/attack Dummy location=3", "amy")).first
    assert "damage" in (await range_.say("/attack Dummy location=5", "amy")).first


@pytest.mark.parametrize(("face", "location"), [(6, "head"), (5, "right arm"), (1, "chest")])
async def test_a_specific_shot_shifts_the_location(range_, face, location):
    assert f"Dummy · {location}" in await range_.say(f"/attack Dummy head location={face}", "amy")


async def test_a_thrown_dagger_is_gone(range_):
    await range_.say("/char Amy +dagger melee=16")
    said = await range_.say("/attack Dummy dagger range=5", "amy")
    assert "Score 10" in said
    assert "DC 5 Melee" in said
    assert (await range_.who("Amy")).carried("Dagger") is None


@pytest.mark.parametrize(
    ("terms", "dc"),
    [
        ("frag Dummy=0", "DC 12 Impact ·"),
        ("frag Dummy=3", "= 10"),
        ("HE Dummy=3", "= 7"),
        ("HE Dummy=0 confined", "= 13"),
        ("HE Dummy=0 roll=20 scatter=4", "= 9"),
        ("HE Dummy=0 roll=91 scatter=1 scatter=3", "= 6"),
        ("HE Dummy=0 dive", "= 6"),
    ],
)
async def test_grenades(range_, terms, dc):
    assert dc in await range_.say(f"/attack {terms} as=Amy")


async def test_a_fumbled_grenade_and_a_dud(range_):
    assert "dud" in await range_.say("/attack frag Dummy as=Amy roll=98")
    await range_.say("/attack frag Dummy as=Amy roll=100 quality=6 location=8")
    await range_.say("/act take", "amy")
    assert [(await range_.who(name)).wound for name in ("Amy", "Dummy")] == [3, 0]


async def test_a_player_may_dive_and_loses_the_next_pulse(duel):
    await duel.say("/next")
    throw = await duel.say("/attack frag Amy=8 quality=6 location=8")
    assert "− 4 prone = 4" in await duel.say(throw.buttons["Dive"], "amy")
    assert "Amy loses the pulse" in await duel.say("/next")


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
    assert "PM +2" in await range_.say("/roll quality better-PM worse-Con pistol")
