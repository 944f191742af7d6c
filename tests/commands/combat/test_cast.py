"""/cast."""

import pytest

from bot.books import printed
from bot.engine.autocomplete import suggest
from bot.errors import NotAllowed
from bot.rules.events import Check, Hit, SpellResisted, SpellWorks

BOOK = printed("modern").book


@pytest.fixture
async def coven(party):
    await party.setup('/char Amy incantation=20 field=Fire field="Fire (Advanced)" field=Time field=Dimension')
    await party.setup("/char Thug1 open", "/char Thug2 open")
    return party


async def rolled(table, said):
    """The face and the SC of each of the caster's rolls in the latest command."""
    (entry,) = await table.game.store.recent("1", 1)
    checks = [check for check in said.every(Check) if check.chance.who == "Amy"]
    return [(entry.dice[check.die].face, check.chance.sc) for check in checks]


async def test_every_row_can_be_cast(coven):
    assert len(BOOK.spells) == 232
    for spell in BOOK.spells.values():
        said = await coven.say(f'/cast "{spell.name}" Thug1 as=Amy 20 +9 roll=1 roll=1 willing')
        if spell.harms:
            assert said.every(Hit, dc=int(spell.dc_by_hex.split()[0])), spell.name
        else:
            assert said.noted(SpellWorks, summary=spell.summary), spell.name
        if spell.duration != "immediate" and not spell.harms:
            assert [effect.name for effect in (await coven.who("Thug 1")).effects] == [spell.name]
        if "Undo" in said.buttons:
            await coven.say("/undo")


@pytest.mark.parametrize(
    ("will", "chances"),
    [
        (7, (49, 42, 35, 28, 21, 14)),
        (9, (63, 54, 45, 36, 27, 18)),
        (11, (77, 66, 55, 44, 33, 22)),
        (13, (91, 78, 65, 52, 39, 26)),
    ],
)
async def test_the_mana_table(coven, will, chances):
    for cost, chance in enumerate(chances):
        await coven.setup(f"/char Amy WP{will} mana=0")
        for face, levels in ((chance, {}), (chance + 1, {"mana": 1})):
            await coven.say(f"/cast complexity=0 cost={cost} as=Amy roll=1 roll={face}")
            assert (await coven.who("Amy")).exhaustion == levels


@pytest.mark.parametrize(
    ("line", "weave", "mana"),
    [
        ("slow Thug1", 80, 66),
        ("slow Thug1 snap", 20, 66),
        ("slow Thug1 push", 160, 55),
        ("slow + lesser extension Thug1 ritual=10min", 60, 77),
        ("ball of fire Thug1 intensity=4", 20, 33),
    ],
)
async def test_the_two_rolls(coven, line, weave, mana):
    said = await coven.say(f"/cast {line} roll=3 roll=4", "amy")
    assert await rolled(coven, said) == [(3, weave), (4, mana)]


async def test_a_stronger_ball_falls_off_by_hex_on_the_map(coven):
    await coven.setup("/map new 12x12", "/map place Amy A1 Thug1 F6 Thug2 F8 Bob F9")
    said = await coven.say("/cast ball of fire F6 intensity=4 roll=1", "amy")
    assert [(hit.who, hit.dc) for hit in said.every(Hit)] == [("Thug 1", 9), ("Thug 2", 4)]
    assert "Bob" not in said


async def test_a_foe_resists_and_a_friend_does_not(coven):
    assert (await coven.say("/cast slow Thug1 roll=70 roll=1 resist=1", "amy")).noted(SpellResisted)
    assert not (await coven.who("Thug 1")).effects
    await coven.say("/cast slow + lesser extension Bob roll=1 roll=1", "amy")
    await coven.say("/time 39 minutes")
    assert (await coven.who("Bob")).effects
    await coven.say("/time 1 minute")
    assert not (await coven.who("Bob")).effects


async def test_a_fumble_costs_a_level_unrolled(coven):
    said = await coven.say("/cast slow Thug1 roll=90", "amy")
    assert said.noted("backfire")
    assert said.every(Check) == [said.roll]
    assert (await coven.who("Amy")).exhaustion == {"mana": 1}


@pytest.mark.parametrize(("face", "woven", "levels"), [(1, True, 0), (60, True, 1), (71, False, 0), (70, False, 1)])
async def test_gather_first(coven, face, woven, levels):
    await coven.setup("/table option gather-first on", f"amy: /cast slow Bob roll=1 roll={face}")
    assert bool((await coven.who("Bob")).effects) == woven
    assert (await coven.who("Amy")).exhaustion.get("mana", 0) == levels


async def test_mana_is_fatigue(coven):
    await coven.setup("/table option mana-is-fatigue on", "amy: /cast slow Bob push roll=1 roll=99")
    assert (await coven.who("Amy")).exhaustion == {"fatigue": 2}


@pytest.mark.parametrize("line", ["quicken Bob", "slow Bob cost=0", "slow Bob range=11", "complexity=1 cost=1"])
async def test_what_a_player_must_ask_the_gm_for(coven, line):
    assert "Ask the GM" in (await coven.refused(f"/cast {line}", "amy")).buttons


async def test_a_fix_keeps_the_dice(coven):
    await coven.say("/cast slow Bob", "amy", dice=[85, 2])
    said = await coven.say("/fix +1", "amy")
    assert await rolled(coven, said) == [(85, 100), (2, 66)]


async def test_an_npcs_numbers_stay_hidden(coven):
    await coven.setup("/npc Witch incantation=19 WP17 field=Time")
    said = await coven.say("/cast slow Bob as=Witch roll=1")
    for figure in ("76", "17"):  # her SC and her WP
        assert figure in said.full
        assert figure not in said


async def test_casting_by_taps_is_a_task_and_only_casters_are_offered_it(coven):
    await coven.setup("/fight start " + "initiative=1 " * 4, "/fight order Amy Bob")
    assert "Bolt of Fire · 80%" in (await coven.tap("More", "amy")).menus["Spell…"]
    assert "Bolt of Fire · 80%" in (await coven.tap("Cast", "amy")).menus["Spell…"]
    await coven.tap("pick Spell: Bolt of Fire", "amy")
    cast = (await coven.tap("Thug 1", "amy")).roll
    assert (cast.chance.who, cast.label, cast.target) == ("Amy", "Bolt of Fire", "Thug 1")
    await coven.refused("/attack Thug2", "amy")
    assert "Cast…" not in (await coven.say("/next")).buttons
    assert "Spell…" not in (await coven.tap("More", "bob")).menus


async def test_a_spell_reaches_any_of_thirty_foes_in_three_taps(coven):
    await coven.setup("/npc 30 Rat", "/fight start", "/next Amy")
    await coven.tap("Cast…", "amy")
    panel = await coven.tap("pick Spell: Bolt of Fire", "amy")
    offered = {*panel.buttons, *(option.label for menu in panel.reply.menus for option in menu.options)}
    assert {f"Rat {number}" for number in range(1, 31)} <= offered
    assert (await coven.tap("Rat 30", "amy")).roll.target == "Rat 30"


async def test_exact_odds(coven):
    """The thug's WP 8 gives SC 56, and stops a weave whose QR is no better than his own."""
    through = 0.08 * 0.95 + 0.12 * 0.86 + 0.20 * 0.72 + 0.40 * 0.44
    assert f"{through:.2%}" in await coven.say("/odds cast slow Thug1", "amy")


async def test_1986_has_no_magic(classic):
    assert isinstance((await classic.refused("/cast bolt of fire")).problem, NotAllowed)


async def test_suggestions_lead_with_the_casters_own_spells(modern):
    await modern.setup("amy: /char new Amy incantation=16 field=Fire", "/npc Troll")
    assert "Bolt of Fire Troll" in await suggest(modern.game, modern.request("/cast bo", "amy"))
