"""From nothing to a fight."""

import re
from random import Random

import pytest

from bot.books import printed
from bot.rules.combatant import NOBODY
from tests.table import Table

FIRST_STEPS = ["I'm the GM", "Make a character", "Practice fight"]


def blue(reply):
    return [button.label for button in reply.buttons if button.primary]


async def play(table, most=400):
    """Everyone taps their first button, until the fight is over. Gives the last reply."""
    said = None
    for _ in range(most):
        state = await table.state()
        if state.fight is None:
            return said
        (card,) = table.live()
        label = next(label for label in card.buttons if "…" not in label)
        who = state.waiting[-1].attack.target if state.waiting else state.fight.up
        user = state.combatants.get(who, NOBODY).owner or "gm"
        said = await table.tap("Auto" if "Auto" in card.buttons else label, user)
    pytest.fail("The fight does not end.")


@pytest.mark.parametrize("edition", ["Modern", "1986"])
@pytest.mark.parametrize("layout", ["", "Open ground", "A street", "A room"])
async def test_a_whole_fight_from_help_by_taps(store, edition, layout):
    table = Table(store, Random(1))
    assert set((await table.say("/help")).buttons) >= set(FIRST_STEPS)
    await table.tap("I'm the GM")
    (panel,) = (await table.tap(edition)).reply.then
    assert blue(panel) == ["Add foes"]
    for user, weapon in (("amy", "pistol"), ("bob", "spear")):
        form = (await table.tap("Join", user)).reply.form
        assert [box.label for box in form.boxes] == ["Name", "Template", "Weapon", "Armor"]
        await table.tap(f"fill Name={user.title()} the Bold; Weapon={weapon}", user)
    await table.tap("Add foes")
    form = (await table.tap("Make a new one")).reply.form
    assert [box.label for box in form.boxes] == ["Template", "Count", "Weapon", "Armor", "Name"]
    await table.tap("fill Count=3; Weapon=mace")
    if layout:
        await table.tap("Map")
        await table.tap(layout)
    await table.tap("Start fight")
    assert len((await table.state()).fight.order) == 5
    assert (await play(table)).noted("fight over")
    assert "Rest" in table.live()[0].buttons


@pytest.mark.parametrize("edition", ["modern", "1986"])
def test_every_starter_is_in_the_book(edition):
    book = printed(edition).book
    assert [row for row in book.starters if row.name not in book.names()[row.kind]] == []


@pytest.mark.parametrize("line", ["/char", "/party", "/table", "/attack"])
async def test_a_newcomer_is_shown_the_first_steps(empty, line):
    assert list((await empty.attempt(line, "amy")).buttons) == FIRST_STEPS


async def test_a_form_that_fails_keeps_what_was_typed(modern):
    await modern.say("/table character", "amy")
    await modern.tap("fill Name=chest; Template=Spy; Weapon=Sword", "amy", fails=True)
    modern.game.store.drop_caches()
    form = (await modern.tap("Fix", "amy")).reply.form
    assert [box.text for box in form.boxes][:3] == ["chest", "Spy", "Sword"]
    (sheet,) = (await modern.tap("fill Name=Chester", "amy")).reply.then
    assert "Chester" in sheet.text
    assert (await modern.who("Chester")).hands == ("Sword",)


async def test_the_edit_form_can_be_fixed_too(party):
    await party.say("/char edit", "amy")
    await party.tap("fill Weapons=pistl", "amy", fails=True)
    assert (await party.tap("Fix", "amy")).reply.form.boxes[2].text == "pistl"
    await party.tap("fill Weapons=knife", "amy")
    assert (await party.who("Amy")).hands == ("Knife / Dagger",)


@pytest.mark.parametrize("seed", range(4))
async def test_the_practice_fight_plays_its_foe_and_leaves_nothing(store, seed):
    table = Table(store, Random(seed))
    assert "💡" in await table.say("/fight practice", "amy")
    await play(table)
    assert not (await table.state()).combatants
    assert (await store.load("1")).seats.gms == ()


async def test_a_real_game_can_begin_in_the_middle_of_practice(empty):
    await empty.say("/fight practice", "amy")
    await empty.say("/table gm me")
    await empty.tap("1986")
    state = await empty.state()
    assert (state.edition, state.combatants, state.fight, state.map, empty.live()) == ("1986", {}, None, None, [])


async def test_the_sheet_rolls_on_a_tap(party):
    await party.say("/char Amy stealth=12")
    sheet = await party.say("/char", "amy")
    assert list(sheet.buttons)[:2] == ["Roll · 68%", "Stealth · 60%"]
    assert "Pistol (9mm)" in sheet.reply.buttons[0].beside
    assert re.search(r"Impact\W+3", sheet.reply.picture().alt)
    assert (await party.tap("pick Difficulty: Hard (-1)", "amy")).reply.envelope.in_place
    rolled = await party.tap("Stealth · 48%", "amy", dice=[48])
    assert not rolled.private
    assert (rolled.roll.chance.who, rolled.roll.chance.ability, rolled.roll.qr) == ("Amy", "Stealth", 4)
    chance = (await party.tap("Willpower", "amy")).roll.chance
    assert (chance.who, chance.ability) == ("Amy", "WP")


async def test_a_call_for_a_roll_fills_in(party):
    card = await party.say("/roll ask party stealth hard")
    assert card.pings == {"amy", "bob"}
    filled = await party.tap("Roll", "amy", dice=[97])
    assert (filled.reply.post, filled.reply.revises) == (card.reply.post, True)
    (call,) = (await party.state()).calls
    assert [(who.name, who.qr, who.passed) for who in call.called] == [("Amy", 7, False), ("Bob", None, False)]
    assert all(part in filled for part in ("Amy", "QR7", "Bob"))
    await party.tap("Roll", "amy", fails=True)
    await party.tap("Roll the rest", "amy", fails=True)
    done = await party.tap("Roll the rest")
    assert (done.roll.chance.who, done.roll.passed, list(done.buttons)) == ("Bob", True, ["Details"])
    assert re.findall(r"\b\d\b", done.first) == ["1", "2"]  # how many passed, and of how many


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_join_gives_a_weapon_that_the_template_is_trained_in(modern, edition):
    await modern.say(f"/table edition {edition}")
    book = printed(edition).book
    fighting = {weapon.ability for weapon in book.weapons.values() if not weapon.grenade}
    for number, template in enumerate(book.templates):
        await modern.say("/table character")
        await modern.tap(f"fill Name=Zed {number}; Template={template}")
        who = await modern.who(f"Zed {number}")
        (weapon,) = who.hands
        assert book.weapon(weapon).ability in who.scores or fighting.isdisjoint(who.scores), template


@pytest.mark.parametrize(("edition", "template"), [("modern", "Doctor"), ("1986", "Medic")])
async def test_a_healer_from_join_can_treat(modern, edition, template):
    await modern.setup(f"/table edition {edition}", "bob: /char new Bob", "/wound Bob +1", "amy: /table character")
    await modern.tap(f"fill Name=Amy; Template={template}", "amy")
    assert (await modern.who("Amy")).has("medical kit", "standard kit")
    assert (await modern.say("/treat Bob", "amy")).roll.passed


async def test_the_panel_leads_from_step_to_step(modern):
    steps = [
        ("/npc Thug pistol", "Invite players"),
        ("amy: /char new Amy", "Start fight"),
        ("/fight start", "Turn card"),
        ("/mark Thug unconscious", "End the fight"),
    ]
    assert blue((await modern.say("/table")).reply) == ["Add foes"]
    for line, step in steps:
        await modern.setup(line)
        assert blue((await modern.say("/table")).reply) == [step]


async def test_a_players_page_of_the_table_names_no_npc(party):
    said = await party.say("/table", "eve")
    assert ("Amy" in said, "Thug" in said, list(said.buttons)) == (True, False, ["Join"])
