"""What holds of every message in a fight, through random taps in both editions."""

import re
from random import Random

import pytest

from bot.markup import unmarked
from bot.replies.blocks import Heading, Working
from bot.rules.events import Attacked, Check, Hit, Missed
from tests.table import Table

CASTS = {
    "modern": ("amy: /char new Amy firearms=15 pistol knife kevlar", "bob: /char new Bob melee=15 sword mail"),
    "1986": ("amy: /char new Amy AG14 handguns=15 pistol frag kevlar", "bob: /char new Bob AG14 melee=15 sword"),
}
TYPED = ("/roll stealth", "/party", "/fight", "/undo", "/next", "/mark Amy prone", "/turn")
CALLS = re.compile("your turn|defend yourself|is up$", re.MULTILINE)


def public(table):
    return table.screen.seen_by("")[::-1]


async def must_act(table):
    state = await table.state()
    name = state.waiting[-1].attack.target if state.waiting else state.fight.up
    return state.combatants[name].owner or "gm" if name else "gm"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("edition", CASTS)
async def test_the_last_message_calls_on_whoever_must_act_and_no_other_does(store, edition, seed):
    chance = Random(seed)
    table = Table(store, Random(seed))
    await table.setup("/table gm me", f"/table edition {edition}", *CASTS[edition], "/npc 2 Thug pistol")
    await table.setup(
        "/npc Brute melee=14 axe", *["/map ready room"] * (seed % 2), "/fight start deploy ticked", "/turn"
    )
    for _ in range(60):
        if (await table.state()).fight is None:
            break
        *earlier, card = public(table)
        user = await must_act(table)
        assert isinstance(card.blocks[0], Heading)
        assert f"@{user}" in unmarked(card.blocks[0].text).partition(",")[0]
        assert not [old.text for old in earlier if old.post < 0 and CALLS.search(old.text)]
        (blue,) = (button for button in card.buttons if button.primary)
        shown = [int(found[1]) for button in card.buttons if (found := re.search(r"(\d+)%", button.label))]
        assert 0 not in shown
        assert not shown or f"{max(shown)}%" in blue.label or "%" not in blue.label
        if chance.random() < 0.25:
            await table.attempt(chance.choice(TYPED))
        else:
            await table.say(blue.line, user, table=table.channel)


@pytest.fixture
async def fight(party):
    await party.setup("/fight start", "/fight order Amy Thug1 Bob")
    return party


async def test_a_turn_by_taps_leaves_one_message_which_shows_its_die(fight):
    before = len(public(fight))
    await fight.tap("Shoot Thug 1", "amy", dice=[71])
    await fight.tap("End turn", "amy")
    spent, _card = public(fight)[before - 1 :]
    # Firearms 17 at the skill's BEF of 4.
    assert unmarked(spent.text) == "💨 Amy misses Thug 1\nrolled 71, needed 68 · QR7 · 14 shots left"


async def test_a_turn_with_nothing_done_leaves_no_message(fight):
    before = len(public(fight))
    await fight.tap("End turn", "amy")
    assert len(public(fight)) == before


async def test_the_gm_is_pinged_only_when_somebody_else_hands_the_turn_to_an_npc(fight):
    assert (await fight.tap("End turn", "amy")).pings == {"gm"}
    await fight.say("/undo")
    assert (await fight.say("/next")).pings == set()


async def test_an_npcs_miss_is_one_grey_line_and_a_kill_has_a_heading(fight):
    await fight.say("/next")
    miss = await fight.tap("Shoot Bob", dice=[71])
    assert isinstance(miss.one(Attacked).result, Missed)
    assert [type(block) for block in miss.reply.blocks if "Thug 1 misses Bob" in block.text] == [Working]
    kill = await fight.say("/hit Thug2 DC20 QR1 chest")
    assert kill.reply.blocks[0] == Heading("💀 Thug 2 is killed")


async def test_a_kill_says_nothing_of_the_hits_after_it(party):
    said = await party.say("/hit Thug1 DC2x20 QR1 chest")
    assert (len(said.every(Hit)), said.noted("already dead")) == (1, True)
    assert "no effect" not in said


async def test_a_chance_that_has_fallen_says_why(fight):
    # Firearms 17 at EF 4, and then at 4 - 2.
    card = (await fight.say("/wound Amy =2")).card
    assert "down from 68% to 34%.\n-2 wounds" in card


async def test_an_undo_is_not_the_headline_over_the_next_result(fight):
    await fight.tap("Shoot Thug 1", "amy", dice=[71])
    await fight.say("/undo")
    assert "Undid" not in await fight.tap("Shoot Thug 2", "amy", dice=[71])


@pytest.mark.parametrize("line", ["/roll stealth", "/roll pistol +2 roll=99", "/roll WP roll=100"])
async def test_a_checks_first_line_has_its_qr_and_its_working_its_sc(party, line):
    said = await party.say(line, "amy")
    check = said.one(Check)
    assert f"QR{check.qr}" in said.first
    assert any(isinstance(block, Working) and f"SC {check.chance.sc}" in block.text for block in said.reply.blocks)


async def test_the_party_is_not_said_to_be_well_during_a_cardiac_arrest(classic):
    await classic.setup("amy: /char new Amy", "/mark Amy cardiac arrest")
    said = await classic.say("/party")
    assert (said.first, "unhurt" in said) == ("1 of 1 hurt", False)


async def test_doors_are_offered_on_a_map_only_beside_a_doorway(classic):
    await classic.setup("amy: /char new Amy AG20", "/npc Thug", "/map ready room", "/fight start", "/next Amy")
    await classic.say("/map place Amy C5")
    assert "Doors and glass" not in (await classic.tap("More…", "amy")).menus
    await classic.say("/map place Amy D2")
    offered = (await classic.tap("More…", "amy")).menus["Doors and glass"]
    assert [label.startswith("Push door") for label in offered[:1]] == [True]
    assert not [label for label in offered if "glass" in label]


async def test_cover_another_weapon_and_a_shot_take_five_taps(modern):
    await modern.setup("amy: /char new Amy firearms=15 knife pistol", "/npc Thug", "/map ready open", "/fight start")
    await modern.say("/next Amy")
    for label in ("Move…", "Take cover", "Attack…"):
        await modern.tap(label, "amy")
    assert (await modern.tap("Attack with Pistol", "amy", dice=[95])).roll.target == "Thug"
    await modern.tap("End turn", "amy")
    assert (await modern.who("Amy")).hands[0] == "Pistol (9mm)"


async def test_the_cards_map_shows_the_last_move_the_hit_and_the_offered_shot(modern):
    await modern.setup("amy: /char new Amy firearms=15 pistol", "/npc Thug pistol", "/map new 12x10")
    await modern.setup("/map place Amy B5 Thug J5", "/fight start", "/fight order Thug Amy")
    await modern.setup("/act move H5", "/attack Amy roll=10 location=8 pain=1")
    alt = (await modern.say("/next")).card.reply.picture().alt
    assert ("came from J5" in alt, "just hit" in alt, "Amy can attack Thug" in alt) == (True, True, True), alt


async def test_an_undo_and_its_redo_leave_no_trace_on_the_card(fight):
    shot = await fight.tap("Shoot Thug 1", "amy", dice=[30, 5, 5, 1])
    await fight.tap("Undo", "amy")
    assert (await fight.tap("Redo", "amy")).text == shot.text


async def test_a_fight_on_a_ready_map_places_foes_who_came_later(modern):
    await modern.setup("amy: /char new Amy", "/map ready room", "/npc Brute", "/fight start")
    assert (await modern.who("Brute")).token.column > (await modern.who("Amy")).token.column


async def test_a_typed_defence_that_fails_is_headed_by_the_blows_qr(party):
    await party.say("/attack Amy axe as=Thug1 roll=1")
    said = await party.say("/act dodge defence=95", "amy")
    assert said.first.endswith(f"QR{said.one(Hit).qr}")


async def test_the_gm_ends_a_fight_in_which_whoever_is_up_has_fallen(modern):
    await modern.setup("amy: /char new Amy", "/npc Thug", "/fight start", "/next Amy")
    assert (await modern.say("/wound Amy dead")).card.first == "@gm, the party is beaten"


async def test_the_closing_card_offers_to_restart_a_heart(classic):
    await classic.setup("amy: /char new Amy", "bob: /char new Bob like=medic", "/npc Thug", "/fight start")
    await classic.say("/mark Amy cardiac arrest")
    assert [label.startswith("Treat Amy") for label in (await classic.say("/fight end")).blue] == [True]


async def test_a_hazard_names_its_cause_and_a_called_roll_its_die(party):
    assert "fire" in await party.say("/hazard Bob fire DC6")
    await party.say("/roll ask Amy WP")
    # WP 11 at the attribute's BEF of 7.
    assert "Amy rolled 37 against SC 77" in await party.tap("Roll", "amy", dice=[37])
