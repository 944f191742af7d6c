"""Playing by taps."""

import asyncio
import re

import pytest

from bot.rules.events import STUN_ONLY, Check, Hit, TurnBegins
from bot.rules.obstacles import OutOfTurn
from tests.machine import within_discords_limits
from tests.table import Said


def attacks(said):
    """Who attacked whom."""
    return [(check.chance.who, check.target) for check in said.every(Check) if check.target]


def is_marked(miss, revised):
    """Whether the line that told of a miss is still in the message, with something added to it."""
    (before,) = (line for line in miss.text.splitlines() if "misses" in line)
    return any(before in line and line != before for line in revised.text.splitlines())


@pytest.fixture
async def fight(party):
    await party.setup("/fight start", "/next Amy")
    return party


@pytest.fixture
async def street(classic):
    await classic.setup(
        "amy: /char new Amy handguns=15 pistol dagger speed=3",
        "bob: /char new Bob melee=15 sword speed=2",
        "/npc Thug melee=10 sword speed=2",
        "/map new 20x9",
        "/map place Amy C5 Bob C7 Thug C1 S",
        "/fight start",
    )
    return classic


async def test_an_ordinary_turn_is_two_taps_and_one_message(fight):
    (card,) = fight.live()
    # Firearms 17 at the skill's BEF of 4.
    assert list(card.buttons)[:6] == [
        "Shoot Thug 2 · 68%",
        "Shoot Thug 1 · 68%",
        "Attack…",
        "Move…",
        "More…",
        "End turn",
    ]
    shot = await fight.tap("Shoot", "amy", dice=[30, 5, 5, 71])
    assert (shot.reply.revises, shot.reply.post) == (True, card.reply.post)
    # DC 8 at QR3 is 8 × 50% ÷ 2. WP 8 × (7 − 2) is 40, which 71 fails.
    assert (attacks(shot), shot.roll.qr) == ([("Amy", "Thug 2")], 3)
    thug = await fight.who("Thug 2")
    assert (thug.wound, thug.conditions) == (2, ("stunned",))
    assert re.search(r"@amy.*Thug 2.*QR3", shot.text, re.DOTALL)  # the result is added below the card's heading
    assert [button.label for button in shot.reply.buttons if button.primary] == ["End turn"]
    assert re.search(r"\b30\b.*\b68\b", (await fight.tap("Details", "bob")).text)
    following = await fight.tap("End turn", "amy")
    assert (following.reply.revises, following.reply.post) == (True, card.reply.post)
    assert "your turn" not in following.reply.text
    assert [said.reply.post for said in fight.live()] == [following.card.reply.post]


async def test_two_taps_at_once_act_once_even_for_the_gm(fight):
    line = fight.live()[0].buttons["Shoot"]
    both = await asyncio.gather(*(fight.attempt(line, "gm", table="1") for _ in range(2)))
    assert [said.failed for said in both] == [False, True]
    assert (await fight.who("Amy")).weapons[0].ammo == 14


async def test_only_the_owner_or_the_gm_is_obeyed(fight):
    for label in ("Shoot", "Attack…", "Move…", "More…", "End turn"):
        assert (await fight.tap(label, "bob", fails=True)).private
    assert attacks(await fight.tap("Shoot", "gm")) == [("Amy", "Thug 2")]


async def test_a_card_works_after_a_restart_and_a_tap_can_be_fixed(fight):
    fight.game.store.drop_caches()
    miss = await fight.tap("Shoot Thug 1", "amy", dice=[71])
    fixed = await fight.say("/fix +1", "amy")
    assert (attacks(fixed), fixed.roll.qr) == ([("Amy", "Thug 1")], 4)
    assert [said.reply.post for said in fight.live()] == [fixed.card.reply.post]
    marked = fixed.reply.then[-1]
    assert (marked.post, marked.revises) == (miss.reply.post, True)
    assert is_marked(miss, Said(marked))


async def test_undo_on_a_card_marks_the_result_and_gives_the_action_back(fight):
    miss = await fight.tap("Shoot Thug 1", "amy", dice=[71])
    card = await fight.tap("Undo", "amy")
    assert card.reply.revises
    assert is_marked(miss, card)
    assert "Shoot Thug 1 · 68%" in card.buttons


async def test_an_undone_reply_is_marked_and_loses_its_controls(party):
    hit = await party.say("/hit Amy DC8 QR3 left leg")
    (marked,) = (await party.say("/undo")).reply.then
    assert (marked.post, marked.revises, marked.buttons) == (hit.reply.post, True, ())
    assert hit.first in marked.text
    assert marked.text not in hit.text
    assert "\n" not in marked.text


async def test_the_attack_panel_shows_each_new_chance_and_confirms_on_the_card(fight):
    panel = await fight.tap("Attack…", "amy")
    assert panel.private
    assert list(panel.menus) == ["Target", "Weapon", "Options", "Modifier"]
    assert panel.menus["Target"][-1].startswith("Bob")
    assert "Confirm · 34%" in (await fight.tap("pick Options: head", "amy")).buttons
    assert "Confirm · 51%" in (await fight.tap("pick Modifier: +1", "amy")).buttons
    assert re.search(r"Thug 1.*51%", (await fight.tap("pick Target: Thug 1", "amy")).text)
    done = await fight.tap("Confirm", "amy")
    assert (done.reply.revises, done.reply.envelope.dismisses, done.private) == (True, True, False)
    assert "head" in (await fight.who("Thug 1")).injuries


async def test_more_has_what_is_legal_and_would_do_something(fight):
    await fight.say("/char Amy +knife")
    actions = (await fight.tap("More…", "amy")).menus["Action"]
    assert {"Aim at Thug 1 · 68%", "Wait", "Draw Knife / Dagger", "Drop Pistol (9mm)", "Go prone"} <= set(actions)
    assert not [action for action in actions if action.startswith(("Reload", "Stand", "Pre-empt"))]
    await fight.tap("Wait", "amy")
    await fight.tap("End turn", "amy")
    await fight.tap("Amy acts now", "amy")
    assert (await fight.tap("Confirm", "amy")).roll.chance.who == "Amy"


async def test_an_npcs_card_shows_no_numbers_and_never_names_a_hidden_one(fight):
    card = await fight.say("/next Thug1")
    assert "%" not in str(card.buttons)
    assert "15" not in card.text
    await fight.setup("/npc Ghost rifle hidden", "/fight join Ghost")
    card = await fight.say("/next Ghost")
    assert card.noted(TurnBegins, who="Ghost")
    assert "Ghost" not in card


async def test_auto_plays_every_npc_in_one_message_and_one_undo(modern):
    await modern.setup("amy: /char new Amy initiative=1 kevlar", "/npc 3 Thug initiative=20 pistol", "/fight start")
    before = await modern.state()
    run = await modern.tap("Auto", dice=[91, 91, 91])
    assert attacks(run) == [(name, "Amy") for name in before.fight.order[:3]]
    assert re.search(".*".join([*before.fight.order[:3], "@amy"]), run.text, re.DOTALL)
    assert await modern.up() == (1, "Amy")
    await modern.say("/undo")
    assert await modern.state() == before


async def test_whoever_is_hurt_is_pinged_in_a_new_message(fight):
    await fight.say("/next Thug1")
    hurt = await fight.tap("Shoot Bob", dice=[30, 5, 5, 71])
    assert (hurt.reply.revises, hurt.reply.tone) == (True, "bad")
    assert (hurt.card.pings, hurt.card.reply.revises) == ({"bob"}, False)
    assert "@bob" not in hurt.card.first


async def test_a_faint_is_told_with_its_cause_and_is_bad_news(classic):
    await classic.setup("amy: /char new Amy armor=4", "/npc Thug pistol")
    said = await classic.say("/attack Amy as=Thug not unaimed roll=40 location=5 pain=100")
    assert (said.roll.qr, said.one(Hit).damage, said.reply.tone) == (4, STUN_ONLY, "bad")
    assert "Amy faints from the pain, falls" in said


async def test_a_breach_is_told_below_the_action(fight):
    said = await fight.say("/act drop as=Bob")
    assert said.noted(OutOfTurn)
    action, breach, *_ = said.text.splitlines()
    assert "prone" in action
    assert "Against the rules" in breach


async def test_a_defence_is_a_new_message_and_can_become_a_standing_order(fight):
    await fight.setup("/char Thug1 -pistol +axe", "/next Thug1")
    asked = await fight.tap("Strike Bob")
    assert (asked.card.reply.revises, asked.card.pings) == (False, {"bob"})
    assert list(asked.buttons)[:4] == ["Parry · 56%", "Dodge · 40%", "Take it", "Always parry"]
    answered = await fight.tap("Always parry", "bob")
    assert (answered.reply.revises, (await fight.who("Bob")).defend) == (True, "parry")
    assert "End turn" in answered.buttons


async def test_the_first_button_takes_the_steps_that_it_needs(street):
    # Handguns 15 at BEF 5, +1 PM, +1 for short range, and −2 after a Turn.
    first = next(iter(street.live()[0].buttons))
    assert first == "Face + aim + shoot Thug · 75% · 3 AP"
    await street.tap(first, "amy")
    assert ((await street.who("Amy")).token.facing, (await street.who("Amy")).pulse.ap) == (0, 0)


async def test_a_swordsman_who_cannot_strike_first_advances_on_guard(street):
    assert list((await street.say("/next Bob")).buttons)[:2] == ["Hold parry · 1 AP", "Close in · 2 AP"]


async def test_somebody_with_a_sword_closes_the_distance(street):
    await street.say("/char Thug -sword +pistol")
    card = await street.say("/next Bob")
    assert next(iter(card.buttons)) == "Close in · 2 AP"
    await street.tap("Close in", "bob")
    assert (await street.who("Bob")).token.row == 3  # one AP to turn round, and one for three hexes


async def test_arrows_only_extend_a_preview(street):
    before = await street.state()
    await street.tap("Move…", "amy")
    await street.tap("↓", "amy")
    panel = await street.tap("↘", "amy")
    assert "D6" in panel.first
    assert "D6" in panel.reply.picture().alt
    assert await street.state() == before
    await street.tap("Confirm · 1 AP", "amy")
    assert (await street.who("Amy")).token.column == 3


async def test_a_move_that_is_too_far_offers_a_part_of_it(street):
    await street.refused("/act move T5", "amy")
    await street.tap("Move to", "amy")
    assert (await street.who("Amy")).pulse.ap == 0


async def test_a_way_out_that_is_too_long_for_a_button_still_works(fight):
    await fight.say("/char Amy ammo=0")
    refusal = await fight.refused(f"/attack Thug1 # {'a very long tale ' * 10}", "amy")
    within_discords_limits(refusal.reply)
    await fight.refused(refusal.buttons["Reload"], "bob")
    assert attacks(await fight.tap("Reload + shoot", "amy")) == [("Amy", "Thug 1")]


async def test_the_closing_card_tells_who_is_hurt_and_offers_care(fight):
    await fight.setup("/wound Bob =2", "/mark Bob prone stunned", "/wound npcs =6")
    closing = await fight.tap("End the fight", "amy")
    assert re.search("🟥🟥⬜⬜⬜⬜ Bob.*medium wound", closing.text)
    assert (await fight.who("Bob")).conditions == ()
    assert "Rest" in closing.buttons
    treated = await fight.tap("Treat Bob", "amy")
    assert treated.reply.revises
    assert not [label for label in treated.buttons if label.startswith("Treat")]


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_it_all_fits_with_a_full_table_of_long_names(modern, edition):
    long = "Wolfeschlegelsteinhausenbergerdorff"
    await modern.setup(
        f"/table edition {edition}",
        f'amy: /char new "{long} Esq." smg sword frag',
        f'/npc 199 "{long}s" sword',
        "/map new 52x52",
        "/fight start deploy",
    )
    within_discords_limits((await modern.say("/next @amy")).reply)
    for label in ("Attack…", "pick Weapon: sword", "pick Modifier: -3", "Move…", "More…"):
        within_discords_limits((await modern.tap(label, "amy")).reply)


async def test_an_answered_question_leaves_its_message(modern):
    await modern.setup("bob: /char new Bob sword", "/npc Troll club")
    asked = (await modern.say("/attack Bob as=Troll roll=5")).card
    answered = await modern.tap("Take it", "bob")
    assert (answered.reply.revises, answered.reply.post) == (True, asked.reply.post)
    assert ("defend yourself" in asked, "defend yourself" in answered) == (True, False)


async def test_a_card_that_waited_for_somebody_who_has_gone_loses_its_buttons(modern):
    await modern.setup("bob: /char new Bob sword", "/npc Troll club", "/attack Bob as=Troll roll=5")
    assert len(modern.live()) == 1
    await modern.say("/char remove Troll")
    assert modern.live() == []


async def test_only_the_live_cards_stamp_is_obeyed(fight):
    stamp = (await fight.game.store.load("1")).seats.card.stamp
    for other in (stamp - 1, stamp + 1):
        await fight.refused(f"/attack who=3 ready card={other}", "amy", table="1")
    await fight.say(f"/attack who=3 ready card={stamp}", "amy", table="1")
