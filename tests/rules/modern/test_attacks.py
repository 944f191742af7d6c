import pytest

from bot.rules.events import Check, Hit
from bot.rules.obstacles import OutOfRange, OutOfTurn
from bot.rules.values import Mod
from tests.table import mods


@pytest.mark.parametrize(
    ("terms", "sc"),
    [
        ("range=15", 68),
        ("range=16", 34),
        ("head", 34),
        ("head half cover", 34),
        ("head gap", 9),
        ("braced moving target", 51),
        ("concentrate", 85),
        ("x2", 51),
    ],
)
async def test_shots(party, terms, sc):
    assert (await party.say(f"/attack Bob {terms}", "amy")).roll.chance.sc == sc


async def test_long_range_takes_one_from_the_dc(party):
    hit = (await party.say("/attack Bob range=16", "amy")).one(Hit, dc=8, type="I")
    assert [(mod.name, mod.dc) for mod in hit.dc_mods] == [("long range", -1)]


async def test_each_shot_spends_a_round(party):
    assert (await party.say("/attack Bob x2", "amy")).noted("ammo left", shots=13)


async def test_cover_is_charged_once_or_shot_through(party):
    await party.say("/mark Bob half cover")
    assert (await party.say("/attack Bob left arm roll=99", "amy")).roll.chance.sc == 34
    said = await party.say("/attack Bob cover=3", "amy")
    assert said.roll.chance.sc == 68
    assert said.one(Hit).protection == (Mod("cover", dc=3),)


async def test_a_bead_lasts_one_beat(party):
    assert (await party.say("/act aim Thug1 roll=1", "amy")).noted("bead on", ef=4)
    again = await party.say("/act aim Thug1 roll=90", "amy")
    assert again.roll.chance.sc == 136
    assert again.noted("bead on", ef=1)
    assert mods((await party.say("/attack Thug1 roll=99", "amy")).roll.chance.mods)["bead"] == 1
    await party.setup("amy: /act aim Thug1", "amy: /act reload")
    assert "bead" not in mods((await party.say("/attack Thug1 roll=99", "amy")).roll.chance.mods)


async def test_a_fumble_ends_the_shots(party):
    said = await party.say("/attack Thug1 x3 roll=100", "amy")
    assert len(said.every(Check, target="Thug 1")) == 1
    assert said.noted("ammo left", shots=14)


async def test_a_refusal_is_private_and_the_gm_can_allow_it(party):
    await party.say("/char Amy ammo=0")
    refusal = await party.refused("/attack Thug1 location=8", "amy")
    assert (refusal.private, list(refusal.buttons)) == (True, ["Reload + shoot Thug 1 · 68%", "Ask the GM"])
    refusal = await party.tap("Ask the GM", "amy")
    assert (refusal.private, refusal.pings) == (False, {"gm"})
    await party.refused(refusal.buttons["Allow"], "amy")
    assert (await party.say(refusal.buttons["Allow"])).noted("allowed")
    assert (await party.who("Thug 1")).wound == 4
    await party.refused(refusal.buttons["Allow"])


@pytest.mark.parametrize(("line", "note"), [("range=81", OutOfRange), ("shotgun", "not carried")])
async def test_the_gm_is_never_refused(party, line, note):
    assert (await party.refused(f"/attack Thug1 {line}", "amy")).stopped_by(note)
    assert (await party.say(f"/attack Thug1 {line} as=Amy")).noted(note)


async def test_bursts(party):
    await party.setup("/npc 3 Rat", "/char Amy +smg")
    assert (await party.say("/attack Bob smg burst roll=99", "amy")).noted("ammo left", shots=24)
    said = await party.say("/attack Rat1 Rat2 Rat3 burst roll=30", "amy")
    assert len(said.every(Hit, dc=8, type="I")) == 2  # six rounds ÷ QR3
    assert (await party.refused("/attack Bob pistol burst", "amy")).stopped_by("weapon lacks", word="burst")


async def test_a_grenade_hits_everyone_named(party):
    await party.setup("/char Bob athletics=12 +frag x2")
    await party.say("/attack frag Thug1=0 Thug2=2 quality=6 quality=3 location=8 location=8", "bob")
    assert [(await party.who(name)).wound for name in ("Thug 1", "Thug 2")] == [1, 3]
    assert (await party.say("/attack frag Thug1 roll=99", "bob")).noted("grenade goes astray")
    assert (await party.who("Bob")).carried("Hand Grenade") is None


@pytest.mark.parametrize(("band", "sc"), [("normal", 60), ("close", 40)])
async def test_reach(party, band, sc):
    assert (await party.say(f"/attack Thug1 10 {band} roll=99", "bob")).roll.chance.sc == sc


# Bob attacks at SC 70, and the thug parries at SC 60.
ATTACKS, DEFENCES = {1: 7, 2: 17, 3: 35, 4: 70}, {1: 6, 2: 15, 3: 30, 4: 60, 7: 61, 10: 70}
BLOCKING = {1: "x43211", 2: "xx4321", 3: "xxx432", 4: "xxxx43"}


@pytest.mark.parametrize("attack", ATTACKS)
async def test_the_blocking_table(party, attack):
    await party.say("/char Thug1 melee=20 scale=99 open")
    results = ""
    for face in DEFENCES.values():
        said = await party.say(f"/attack Thug1 parry roll={ATTACKS[attack]} defence={face}", "bob")
        results += "x" if said.noted("parried") else str(said.one(Hit).qr)
    assert results == BLOCKING[attack]


@pytest.fixture
async def brawl(party):
    await party.setup("/char Thug1 initiative=20 melee=20 +axe", "/fight start", "/act draw axe")
    return party


async def test_a_blow_at_a_player_waits_for_them(brawl):
    before = await brawl.state()
    blow = await brawl.say("/attack Bob roll=45")
    assert list(blow.buttons)[:3] == ["Parry · 56%", "Dodge · 40%", "Take it"]
    assert (await brawl.refused(blow.buttons["Parry"], "amy")).private
    brawl.game.store.drop_caches()
    assert (await brawl.say(blow.buttons["Parry"], "bob")).one(Check, defends=True).chance.sc == 56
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
    assert [mods(dodge.chance.mods)["reaction"] for dodge in said.every(Check, defends=True)] == [-2, -4, -6]
    await brawl.setup(*["/next"] * 4)
    dodge = (await brawl.say("/attack Bob")).one(Check, defends=True)
    assert mods(dodge.chance.mods)["reaction"] == -2


async def test_a_guard_and_a_shield(brawl):
    await brawl.setup("/char Bob +shield defend=parry", "/next Bob", "bob: /act guard")
    said = await brawl.say("/attack Bob x2 as=Thug1")
    assert [parry.chance.sc for parry in said.every(Check, defends=True)] == [98, 70]


async def test_turns_bind_players(brawl):
    assert (await brawl.refused("/attack Thug1", "bob")).stopped_by(OutOfTurn, who="Bob")
    await brawl.setup("/next Bob", "bob: /attack Thug2 task=1/2 roll=99")
    assert mods((await brawl.say("/attack Thug2 task=2/2 roll=99", "bob")).roll.chance.mods)["tasks"] == -2
    assert (await brawl.refused("/attack Thug2", "bob")).stopped_by("undeclared task")


async def test_waiting_and_pre_empting(brawl):
    await brawl.setup("/next Bob", "bob: /act wait", "/next Amy", "amy: /act wait", "/next Thug2")
    assert (await brawl.say("/act preempt roll=40", "bob")).roll.chance.sc == 88
    assert (await brawl.say("/act preempt roll=1", "amy")).noted("goes before", who="Amy", other="Bob")
    await brawl.say("/attack Thug2 roll=99", "bob")
    await brawl.refused("/attack Thug2", "bob")


async def test_changing_band(brawl):
    await brawl.setup("/char Thug1 open", "/next Bob")
    said = await brawl.say("/act band close Thug1 resisted task=1/3 roll=20 resist=20", "bob")
    assert said.noted("band stays")
    await brawl.say("/act band close Thug1 task=2/3", "bob")
    assert mods((await brawl.say("/attack Thug1 task=3/3", "bob")).roll.chance.mods)["one band off"] == -1
