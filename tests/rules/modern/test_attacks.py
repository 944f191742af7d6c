import pytest


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("range=15", "SC 68"),
        ("range=16", "SC 34"),
        ("range=16", "DC 8 Impact − 1 long range"),
        ("head", "SC 34"),
        ("head half cover", "SC 34"),
        ("head gap", "SC 9 "),
        ("braced moving target", "SC 51"),
        ("concentrate", "SC 85"),
        ("x2", "SC 51"),
        ("x2", "13 shots left"),
    ],
)
async def test_shots(party, terms, expected):
    assert expected in await party.say(f"/attack Bob {terms}", "amy")


async def test_cover_is_charged_once_or_shot_through(party):
    await party.say("/mark Bob half cover")
    assert "SC 34" in await party.say("/attack Bob left arm roll=99", "amy")
    said = await party.say("/attack Bob cover=3", "amy")
    assert "SC 68" in said
    assert "− 3 cover" in said


async def test_a_bead_lasts_one_beat(party):
    assert "+4" in await party.say("/act aim Thug1 roll=1", "amy")
    again = await party.say("/act aim Thug1 roll=90", "amy")
    assert "SC 136" in again
    assert "is at +1" in again
    assert "bead +1" in await party.say("/attack Thug1 roll=99", "amy")
    await party.setup("amy: /act aim Thug1", "amy: /act reload")
    assert "bead" not in await party.say("/attack Thug1 roll=99", "amy")


async def test_a_fumble_ends_the_shots(party):
    said = await party.say("/attack Thug1 x3 roll=100", "amy")
    assert said.text.count("Amy shoots") == 1
    assert "14 shots left" in said


async def test_a_refusal_is_private_and_the_gm_can_allow_it(party):
    await party.say("/char Amy ammo=0")
    refusal = await party.refused("/attack Thug1 location=8", "amy")
    assert (refusal.private, list(refusal.buttons)) == (True, ["Reload + shoot Thug 1 68%", "Ask the GM"])
    refusal = await party.tap("Ask the GM", "amy")
    assert (refusal.private, refusal.pings) == (False, {"gm"})
    await party.refused(refusal.buttons["Allow"], "amy")
    assert "Allowed by the GM" in await party.say(refusal.buttons["Allow"])
    assert (await party.who("Thug 1")).wound == 4
    await party.refused(refusal.buttons["Allow"])


@pytest.mark.parametrize(("line", "note"), [("range=81", "out of range"), ("shotgun", "carries no Shotgun")])
async def test_the_gm_is_never_refused(party, line, note):
    assert note in await party.refused(f"/attack Thug1 {line}", "amy")
    assert note in await party.say(f"/attack Thug1 {line} as=Amy")


async def test_bursts(party):
    await party.setup("/npc 3 Rat", "/char Amy +smg")
    assert "24 shots left" in await party.say("/attack Bob smg burst roll=99", "amy")
    said = await party.say("/attack Rat1 Rat2 Rat3 burst roll=30", "amy")
    assert said.text.count("DC 8 Impact") == 2  # six rounds ÷ QR3
    assert "has no “burst”" in await party.refused("/attack Bob pistol burst", "amy")


async def test_a_grenade_hits_everyone_named(party):
    await party.setup("/char Bob athletics=12 +frag x2")
    await party.say("/attack frag Thug1=0 Thug2=2 quality=6 quality=3 location=8 location=8", "bob")
    assert [(await party.who(name)).wound for name in ("Thug 1", "Thug 2")] == [1, 3]
    assert "astray" in await party.say("/attack frag Thug1 roll=99", "bob")
    assert (await party.who("Bob")).carried("Hand Grenade") is None


@pytest.mark.parametrize(("band", "sc"), [("normal", 60), ("close", 40)])
async def test_reach(party, band, sc):
    assert f"SC {sc} " in await party.say(f"/attack Thug1 10 {band} roll=99", "bob")


# Bob attacks at SC 70, and the thug parries at SC 60.
ATTACKS, DEFENCES = {1: 7, 2: 17, 3: 35, 4: 70}, {1: 6, 2: 15, 3: 30, 4: 60, 7: 61, 10: 70}
BLOCKING = {1: "x43211", 2: "xx4321", 3: "xxx432", 4: "xxxx43"}


@pytest.mark.parametrize("attack", ATTACKS)
async def test_the_blocking_table(party, attack):
    await party.say("/char Thug1 melee=20 scale=99")
    results = ""
    for face in DEFENCES.values():
        said = await party.say(f"/attack Thug1 parry roll={ATTACKS[attack]} defence={face}", "bob")
        results += "x" if "parried" in said.first else said.text.partition("Melee · QR")[2][0]
    assert results == BLOCKING[attack]


@pytest.fixture
async def brawl(party):
    await party.setup("/char Thug1 initiative=20 melee=20 +axe", "/fight start", "/act draw axe")
    return party


async def test_a_blow_at_a_player_waits_for_them(brawl):
    before = await brawl.state()
    blow = await brawl.say("/attack Bob roll=45")
    assert list(blow.buttons)[:3] == ["Parry 56%", "Dodge 40%", "Take it"]
    assert (await brawl.refused(blow.buttons["Parry"], "amy")).private
    brawl.game.store.drop_caches()
    assert "SC 56" in await brawl.say(blow.buttons["Parry"], "bob")
    await brawl.refused(blow.buttons["Dodge"], "bob")
    await brawl.say("/undo")
    assert await brawl.state() == before


async def test_next_settles_a_waiting_blow(brawl):
    await brawl.setup("/attack Bob roll=45", "/next")
    assert (await brawl.who("Bob")).wound == 1
    assert not (await brawl.state()).waiting


async def test_reactions_stack_and_a_standing_order_does_not_wait(brawl):
    await brawl.setup("bob: /char defend=dodge")
    said = await brawl.say("/attack Bob x3")
    assert all(f"reaction {penalty}" in said for penalty in (-2, -4, -6))
    await brawl.setup(*["/next"] * 4)
    assert "reaction -2" in await brawl.say("/attack Bob")


async def test_a_guard_and_a_shield(brawl):
    await brawl.setup("/char Bob +shield defend=parry", "/next Bob", "bob: /act guard")
    said = await brawl.say("/attack Bob x2 as=Thug1")
    assert "SC 98 " in said
    assert "SC 70 " in said


async def test_turns_bind_players(brawl):
    assert "not Bob's turn" in await brawl.refused("/attack Thug1", "bob")
    await brawl.setup("/next Bob", "bob: /attack Thug2 task=1/2 roll=99")
    assert "tasks -2" in await brawl.say("/attack Thug2 task=2/2 roll=99", "bob")
    assert "has acted" in await brawl.refused("/attack Thug2", "bob")


async def test_waiting_and_pre_empting(brawl):
    await brawl.setup("/next Bob", "bob: /act wait", "/next Amy", "amy: /act wait", "/next Thug2")
    assert "SC 88 " in await brawl.say("/act preempt roll=40", "bob")
    assert "Amy goes before Bob" in await brawl.say("/act preempt roll=1", "amy")
    await brawl.say("/attack Thug2 roll=99", "bob")
    await brawl.refused("/attack Thug2", "bob")


async def test_changing_band(brawl):
    await brawl.say("/next Bob")
    assert "fails to reach" in await brawl.say("/act band close Thug1 resisted task=1/3 roll=20 resist=20", "bob")
    await brawl.say("/act band close Thug1 task=2/3", "bob")
    assert "one band off -1" in await brawl.say("/attack Thug1 task=3/3", "bob")
