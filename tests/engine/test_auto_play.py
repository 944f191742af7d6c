"""Auto leaves the GM in charge, and quick play needs no tap of theirs."""

import pytest

from bot.rules.events import Attacked, Check
from tests.table import Said

MISS = 91


def attackers(said):
    return [attack.attacker for attack in said.every(Attacked)]


async def fight_of(table, *lines, order):
    await table.setup(*lines, "/fight start", f"/fight order {order}")
    return table


@pytest.fixture
async def gunfight(modern):
    lines = ("amy: /char new Amy firearms=17 pistol", "bob: /char new Bob pistol", "/npc 2 Thug firearms=15 pistol")
    return await fight_of(modern, *lines, order="Amy Thug1 Thug2 Bob")


async def test_auto_carries_on_after_the_defence_that_it_stopped_for(modern):
    lines = ("amy: /char new Amy sword", "/npc Brute melee=15 axe", "/npc Thug firearms=15 pistol")
    await fight_of(modern, *lines, order="Brute Thug Amy")
    assert (await modern.tap("Auto", dice=[70])).pings == {"amy"}
    answered = await modern.tap("Parry", "amy", dice=[1, MISS])
    assert (attackers(answered), await modern.up(), answered.pings) == (["Brute", "Thug"], (1, "Amy"), {"amy"})


async def test_a_defence_against_the_gms_own_attack_starts_no_auto(modern):
    await fight_of(modern, "amy: /char new Amy sword", "/npc Brute melee=15 axe", order="Brute Amy")
    await modern.say("/attack Amy roll=70")
    await modern.tap("Parry", "amy", dice=[1])
    assert await modern.up() == (1, "Brute")


@pytest.mark.parametrize(
    ("wounds", "heading", "offers"), [(3, "💀 Amy is dead", True), (1, "Amy is near death", False)]
)
async def test_auto_stops_at_a_players_death_with_a_message_of_its_own(modern, wounds, heading, offers):
    lines = ("amy: /char new Amy", "/npc 2 Thug firearms=15 pistol")
    await fight_of(modern, *lines, order="Thug1 Thug2 Amy")
    await modern.setup(f"/wound Amy ={wounds}")
    said = await modern.tap("Auto", dice=[1, 5])  # QR1 to the chest: DC 8 × 100% ÷ 2 is 4 wounds
    assert (attackers(said), said.reply.revises, "amy" in said.reply.pings) == (["Thug 1"], False, True)
    assert said.first.startswith(heading)
    assert ("Make a character" in said.buttons, "Undo" in said.buttons) == (offers, True)


@pytest.fixture
async def covered(classic):
    await classic.setup("amy: /char new Amy AG20 PC20 handguns=15 pistol", "/npc Thug handguns=15 pistol")
    await classic.setup("/fight start", "/mark Thug prone", "amy: /act hold fire", "amy: /next")
    return classic


async def test_auto_stops_for_a_held_action_and_goes_on_when_it_has_been_used(covered):
    stopped = await covered.tap("Auto")
    assert (attackers(stopped), stopped.pings, stopped.card.first) == ([], {"amy"}, "@amy, use your held action?")
    await covered.tap("Let it pass", "bob", fails=True)
    (blue,) = stopped.blue
    fired = await covered.tap(blue, "amy", dice=[MISS, MISS])
    assert (attackers(fired)[:2], await covered.up()) == (["Amy", "Thug"], (2, "Amy"))


async def test_a_held_action_can_be_kept_and_is_asked_about_once_in_a_turn(covered):
    await covered.tap("Auto")
    passed = await covered.tap("Let it pass", "amy", dice=[MISS])
    assert (attackers(passed)[0], await covered.up()) == ("Thug", (2, "Amy"))


async def test_auto_asks_somebody_who_waits_and_announces_nothing_before_that(gunfight):
    await gunfight.setup("amy: /act wait", "amy: /next")
    stopped = await gunfight.tap("Auto")
    assert (stopped.first, "The foes act" in stopped) == ("@amy, use your held action?", False)


async def test_the_gm_can_have_an_absent_players_turn_played(gunfight):
    await gunfight.refused("/turn auto Amy", "bob")
    await gunfight.refused("/turn auto Bob")
    said = await gunfight.say("/turn auto Amy", dice=[MISS] * 3)
    assert (attackers(said), await gunfight.up(), said.pings) == (
        ["Amy", "Thug 1", "Thug 2"],
        (1, "Bob"),
        {"amy", "bob"},
    )


async def test_an_absent_player_defends_as_well_as_they_can(modern):
    await fight_of(modern, "amy: /char new Amy melee=18 sword", "/npc Brute melee=15 axe", order="Brute Amy")
    await modern.say("/attack Amy roll=70")
    assert (await modern.say("/turn auto Amy", dice=[1])).one(Check, defends=True).label == "Parry"


async def test_in_quick_play_a_players_turn_is_one_tap_and_the_gm_needs_none(gunfight):
    await gunfight.say("/table option quick-play on")
    said = await gunfight.tap("Shoot", "amy", dice=[MISS] * 3)
    assert (attackers(said), await gunfight.up(), said.pings) == (["Amy", "Thug 1", "Thug 2"], (1, "Bob"), {"bob"})
    await gunfight.tap("Undo", "amy", fails=True)
    await gunfight.tap("Undo")
    assert await gunfight.up() == (1, "Amy")


async def test_in_quick_play_a_player_can_undo_until_a_foe_has_rolled(gunfight):
    await gunfight.setup("/fight order Amy Bob", "/table option quick-play on")
    await gunfight.tap("Shoot", "amy", dice=[MISS])
    assert await gunfight.up() == (1, "Bob")
    await gunfight.tap("Undo", "amy")
    assert await gunfight.up() == (1, "Amy")


async def test_a_typed_line_never_ends_a_turn_or_lends_its_dice_to_the_foes(gunfight):
    await gunfight.say("/table option quick-play on")
    await gunfight.say("/attack Thug1 roll=91", "amy")
    assert await gunfight.up() == (1, "Amy")
    said = await gunfight.say("/next roll=100", "amy", dice=[MISS] * 2)
    assert [attack.roll.qr for attack in said.every(Attacked)] == [7, 7]


async def test_an_npcs_card_offers_quick_play_which_starts_at_once(gunfight):
    await gunfight.say("/next")
    said = await gunfight.tap("Quick play", dice=[MISS] * 2)
    assert (attackers(said), await gunfight.up()) == (["Thug 1", "Thug 2"], (1, "Bob"))


async def test_something_else_asks_the_gm_who_answers_with_a_roll(gunfight):
    await gunfight.tap("More…", "amy")
    await gunfight.tap("Something else…", "amy")
    asked = await gunfight.tap("fill What=swing from the chandelier", "amy")
    assert (asked.private, asked.reply.pings, "swing from the chandelier" in asked) == (False, ("gm",), True)
    await gunfight.tap("Call a roll", "amy", fails=True)
    await gunfight.tap("Call a roll")
    called = await gunfight.tap("fill Or another=athletics")
    assert (Said(called.reply).first, called.reply.pings) == ("Roll Athletics", ("amy",))


@pytest.fixture
async def sniped(modern):
    lines = ("amy: /char new Amy search=10 pistol", "/npc Sniper firearms=15 stealth=10 rifle hidden")
    await fight_of(modern, *lines, order="Sniper Amy")
    assert "Reveal" not in (await modern.say("/turn")).buttons
    said = await modern.say("/turn auto", dice=[MISS])
    assert (said.blue, "Reveal" in said.buttons, "Sniper" in said) == (["Look for them"], True, False)
    return modern


async def test_only_the_gm_reveals_a_hidden_attacker(sniped):
    await sniped.tap("Reveal", "amy", fails=True)
    assert "Sniper appears" in await sniped.tap("Reveal")


# Search 10 and Stealth 10, both at EF 5: 5 is QR1, 45 is QR4, and 70 fails.
@pytest.mark.parametrize(("dice", "found"), [([5, 45], True), ([45, 70], True), ([45, 45], False), ([70], False)])
async def test_a_hidden_attacker_is_found_by_the_better_roll_once_in_a_turn(sniped, dice, found):
    said = await sniped.tap("Look for them", "amy", dice=dice)
    assert ((await sniped.who("Sniper")).visibility != "hidden", "Sniper" in said) == (found, found)
    assert "Look for them" not in said.buttons
    await sniped.refused("/turn look", "amy")


async def test_a_fight_is_not_won_while_a_hidden_attacker_stands(sniped):
    await sniped.setup("/npc Thug", "/fight join Thug")
    assert "End the fight" not in (await sniped.say("/wound Thug dead")).buttons
    await sniped.refused("/fight end", "amy")


@pytest.mark.parametrize(("privacy", "visibility"), [("", "normal"), ("secret", "hidden")])
@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_a_blow_gives_a_hidden_npc_away_unless_it_is_secret(modern, edition, privacy, visibility):
    await modern.setup(f"/table edition {edition}", "amy: /char new Amy", "/npc Lurker knife hidden")
    await modern.say(f"/attack Amy as=Lurker {privacy}")
    assert (await modern.who("Lurker")).visibility == visibility


async def test_a_queued_attack_is_not_spent_on_a_corpse(gunfight):
    await gunfight.setup("bob: /act queue attack Thug1", "/wound Thug1 dead", "/next Thug2")
    said = await gunfight.say("/next")
    assert (attackers(said), await gunfight.up(), said.pings) == ([], (1, "Bob"), {"bob"})
    assert (await gunfight.who("Bob")).weapons[0].ammo == 15


async def test_fire_that_auto_has_held_meets_a_player_who_steps_into_sight(classic):
    await classic.setup("amy: /char new Amy AG8 PC8 handguns=15 pistol", "/npc Thug AG16 PC16 handguns=18 pistol")
    await classic.setup(
        "/map new 12x9", "/map cover blocked F1-F5", "/map place Amy E5 facing S", "/map place Thug H6 facing NW"
    )
    await classic.setup("/map place Amy E3 facing S", "/fight start", "/next Thug", "/act hold fire")
    await classic.setup("/char Thug ap=0", "/turn auto")
    assert "fire" in (await classic.who("Thug")).pulse.held
    said = await classic.attempt("/act move E6", "amy", dice=[MISS])
    assert attackers(said) == ["Thug"]


async def test_a_lone_sniper_who_has_downed_the_party_has_won(sniped):
    assert (await sniped.say("/wound Amy dead")).card.first == "@gm, the party is beaten"


async def test_an_absent_player_looks_for_a_sniper(sniped):
    assert (await sniped.say("/turn auto Amy", dice=[5, 70])).noted("revealed", who="Sniper")


async def test_it_is_for_the_gm_to_end_the_turn_of_somebody_who_has_died_in_it(gunfight):
    card = (await gunfight.say("/wound Amy dead")).card
    assert (card.first, card.blue) == ("@gm, Amy is dead, so end the turn", ["End turn"])


async def test_a_lurker_appears_before_their_blow_is_told(modern):
    await fight_of(modern, "amy: /char new Amy", "/npc Lurker melee=15 knife hidden", order="Lurker Amy")
    said = await modern.say("/turn auto", dice=[MISS])
    assert said.text.index("Lurker appears") < said.text.index("Lurker misses Amy")
