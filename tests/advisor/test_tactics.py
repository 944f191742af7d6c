"""The blue button and Auto do what a person would."""

from random import Random

import pytest

from bot.advisor import harm, self_play, simulation, tactics
from bot.books import edition_of
from bot.rules.actions import Attack, Blow, Deed, Opening
from bot.rules.dice import Roller
from bot.rules.events import Attacked, Breach, Check
from bot.rules.map import hexes, maps
from bot.rules.scene import Scene
from bot.rules.spells import Casting

SORCERER = "field=Fire incantation=16 WP12 quarterstaff"
WALL = ("/map new 15x11", "/map cover blocked H3-H9")


def everyone_of(scene):
    return simulation.lineup(scene, Opening(members=tuple(scene.table.combatants)))


async def scene_of(table, seed=0):
    state = await table.state()
    return Scene(state, edition_of(state), Roller(Random(seed)))


async def turn_of(table, name, *lines):
    """Set a fight up, and give somebody the turn."""
    await table.setup(*lines, "/fight start")
    if (await table.up())[1] != name:
        await table.say(f"/next {name}")
    return (await table.say("/turn")).card


async def choice(table, name):
    return tactics.choice(await scene_of(table), name)


def attackers(scene):
    return [event.attacker for event in scene.events if isinstance(event, Attacked)]


async def test_the_harm_of_a_hit_is_its_share_of_four_wounds_and_its_pain(modern):
    await modern.say("/npc Thug")
    scene = await scene_of(modern)
    body = harm.body_of(scene, scene["Thug"])
    # DC 4 at QR1 is two wounds, and an arm has no extra one.
    assert harm.of_hit(body, Blow("", 4, "M", qr=1, locations=("left arm",))) == pytest.approx(2 / 4 + 0.2)
    assert harm.of_hit(body, Blow("", 0, "M", qr=1)) == 0


@pytest.mark.parametrize("layout", ["room", "street"])
async def test_a_swordfight_on_a_map_ends(classic, layout):
    await classic.setup("/npc 3 P like=fair sabre side=party", "/npc 3 Q like=fair sabre", f"/map ready {layout}")
    scene = await scene_of(classic)
    results = [simulation.play_out(everyone_of(scene), seed) for seed in range(6)]
    assert "undecided" not in [result.verdict for result in results]


@pytest.mark.parametrize("state", ["=0", "=4", "dead"])
async def test_a_fighter_goes_round_whoever_is_in_the_way(classic, state):
    cast = ("/npc 2 Guard like=fair sabre", "/npc Scout like=fair sabre side=party", f"/wound Guard2 {state}")
    await turn_of(classic, "Guard1", *cast, "/map new 9x9", "/map place Guard1 E3 Guard2 E4 Scout E5")
    scene = await scene_of(classic)
    self_play.play_turn(scene)
    place = maps.position(scene, "Guard 1")
    assert place != maps.position(scene, "Guard 2")
    assert hexes.distance(place, maps.position(scene, "Scout")) == 1


async def test_a_fighter_steps_over_a_body_that_fills_a_corridor(classic):
    cast = ("/npc 2 Guard like=fair sabre", "/npc Scout like=fair sabre side=party", "/wound Guard2 =4")
    await turn_of(classic, "Guard1", *cast, "/map new 1x9", "/map place Guard1 A3 S Guard2 A4 Scout A5")
    assert (await choice(classic, "Guard 1")).steps[0] == Deed("Guard 1", "move", hex=(0, 3))


@pytest.mark.parametrize(("edition", "rifle"), [("modern", "Assault Rifle"), ("1986", "SL Rifle")])
async def test_the_better_weapon_is_drawn_and_the_label_names_it(modern, edition, rifle):
    amy = f'amy: /char new Amy like={"fair" if edition == "1986" else "spy"} dagger "{rifle}"'
    places = ("/map new 30x5", "/map place Amy A3 SE Thug Z3 NW")
    card = await turn_of(modern, "Amy", f"/table edition {edition}", amy, "/npc Thug smg", *places)
    assert card.blue[0].startswith(f"Draw {rifle}")
    await modern.tap(card.blue[0], "amy")
    assert (await modern.who("Amy")).hands[0] == rifle


@pytest.mark.parametrize(("dropper", "taken"), [("Bob", False), ("Amy", True)])
async def test_only_ones_own_dropped_weapon_is_picked_up(modern, dropper, taken):
    cast = ("amy: /char new Amy firearms=15", "bob: /char new Bob", "/npc Drunk", f"/char {dropper} +crossbow")
    await turn_of(modern, "Amy", *cast)
    card = (await modern.say(f"/act discard as={dropper}")).card
    assert ("Crossbow" in card.blue[0]) == taken
    assert (tactics.weapon_for(await scene_of(modern), "Amy") == "Crossbow") == taken


async def test_a_foe_who_cannot_be_hurt_is_passed_over(modern):
    cast = ("amy: /char new Amy firearms=17 pistol", "/npc Tank pistol powered armor", "/npc Thug")
    card = await turn_of(modern, "Amy", *cast)
    assert card.blue == ["Shoot Thug · 68%"]
    assert not [label for label in card.buttons if "Tank" in label]


async def test_armor_that_stops_a_blow_is_gone_round(modern):
    card = await turn_of(modern, "Amy", "amy: /char new Amy ST9 melee=20 knife", "/npc Knight sword mail")
    assert card.blue == ["Strike Knight in the head · 60%"]  # EF 5, less 2 for a called shot
    assert (await modern.tap(card.blue[0], "amy")).one(Attacked).result.hits[0].location == "head"


async def test_a_gap_is_looked_for_in_armor_that_covers_everything(modern):
    card = await turn_of(modern, "Amy", "amy: /char new Amy ST9 melee=20 knife", "/npc Knight sword plate")
    assert card.blue == ["Strike Knight through a gap · 20%"]  # EF 5, less 4
    assert (await modern.tap(card.blue[0], "amy")).one(Attacked).result.hits[0].damage > 0


async def test_no_attack_is_offered_that_could_not_wound(modern):
    card = await turn_of(modern, "Amy", "amy: /char new Amy firearms=20 pistol", "/npc Tank pistol powered armor")
    assert (card.blue, "can hurt" in card) == (["End turn"], True)


async def test_somebody_who_can_hurt_nobody_gets_away(modern):
    cast = ("amy: /char new Amy firearms=17 pistol", "/npc Tank pistol powered armor")
    card = await turn_of(modern, "Amy", *cast, "/map new 20x5", "/map place Amy J3 Tank L3")
    assert not tactics.can_hurt_anybody(await scene_of(modern), "Amy")
    assert tactics.can_hurt_anybody(await scene_of(modern), "Tank")
    await modern.tap(card.blue[0], "amy")
    assert (await modern.who("Amy")).token.column < hexes.parse_hex("J3")[0]


async def test_a_players_blue_button_may_be_a_spell(modern):
    card = await turn_of(modern, "Amy", f"amy: /char new Amy {SORCERER} ST6", "/npc Thug")
    assert card.blue == ["Cast Bolt of Fire at Thug · 64%"]  # 16 at EF 5, less 1 for its complexity
    assert (await modern.tap(card.blue[0], "amy")).one(Attacked).weapon == "Bolt of Fire"


async def test_a_caster_does_not_risk_the_last_of_their_mana(modern):
    await turn_of(modern, "Mage", "amy: /char new Amy", f"/npc Mage {SORCERER} ST6")
    assert isinstance((await choice(modern, "Mage")).goal, Casting)
    await modern.say("/char Mage mana=4")
    assert isinstance((await choice(modern, "Mage")).goal, Attack)


async def test_a_closed_npcs_card_is_the_same_whatever_they_could_do(modern):
    plain = await turn_of(modern, "Mage", "amy: /char new Amy", "/npc Mage quarterstaff")
    await modern.say("/char Mage field=Fire incantation=20 firearms=20 +pistol")
    card = (await modern.say("/turn")).card
    assert (list(card.buttons), card.blue) == (list(plain.buttons), ["Auto"])
    assert "item=" not in " ".join(card.buttons.values())
    assert (await modern.tap("Auto")).one(Attacked).weapon == "Pistol (9mm)"


@pytest.mark.parametrize(
    ("places", "throws"),
    [("Bomber A1 Pal A2 Scout N1", True), ("Bomber J1 Pal A1 Scout K1", False), ("Bomber A1 Pal K2 Scout K1", False)],
)
@pytest.mark.parametrize(
    ("edition", "kit"), [("modern", "like=athlete grenade"), ("1986", "like=good ST12 he grenade")]
)
async def test_a_grenade_is_thrown_only_clear_of_friends(modern, edition, kit, places, throws):
    cast = (f"/npc Bomber {kit}", "/npc Pal", "/npc Scout sword side=party")
    await turn_of(modern, "Bomber", f"/table edition {edition}", *cast, "/map new 14x3", f"/map place {places}")
    goal = (await choice(modern, "Bomber")).goal
    assert (isinstance(goal, Attack) and "Grenade" in goal.weapon) == throws


async def test_somebody_hidden_changes_no_choice(modern):
    cast = ("amy: /char new Amy like=athlete grenade", "/npc Thug pistol", "/npc Ghost hidden side=party")
    card = await turn_of(modern, "Amy", *cast, "/map new 14x3", "/map place Amy A1 Thug K1 Ghost K2")
    assert card.blue[0].startswith("Throw Hand Grenade at Thug")


@pytest.mark.parametrize("state", ["fainted", "hands up"])
async def test_those_who_are_out_of_it_are_no_target(classic, state):
    await turn_of(classic, "Thug", "/npc Thug like=fair pistol", "/npc 2 Clerk side=party")
    await classic.say(f"/mark Clerk2 {state}")
    assert (await choice(classic, "Thug")).goal.target == "Clerk 1"


@pytest.mark.parametrize("defence", ["parry", "dodge"])
async def test_an_npc_rolls_the_defence_that_they_hold_and_only_once(classic, defence):
    await turn_of(classic, "Guard", "amy: /char new Amy like=fair sabre", "/npc Guard like=fair sabre")
    await classic.setup(f"/act hold {defence}", "/next Amy")
    said = await classic.say("/attack Guard", "amy")
    assert said.one(Check, defends=True).label == defence.capitalize()
    guard = await classic.who("Guard")
    assert (guard.pulse.held, guard.defend) == ((), None)


async def test_an_npc_holds_fire_at_a_corner_and_shoots_whoever_comes(classic):
    cast = ("/npc Guard like=fair pistol", "/npc Scout like=fair pistol side=party")
    await turn_of(classic, "Guard", *cast, *WALL, "/map place Guard K5 NW Scout E5 NE")
    scene = await scene_of(classic)
    self_play.play_turn(scene)
    assert ("fire" in scene["Guard"].pulse.held, maps.can_see(scene, "Guard", "Scout")) == (True, False)
    maps.put(scene, "Scout", hexes.parse_hex("H1"))
    self_play.use_held_attacks(scene, "Scout")
    assert attackers(scene) == ["Guard"]
    assert not [event for event in scene.events if isinstance(event, Breach)]


async def test_two_who_hold_fire_do_not_wait_for_ever(classic):
    cast = ("/npc Guard like=fair pistol", "/npc Scout like=fair pistol side=party")
    await classic.setup(*cast, *WALL, "/map place Guard K5 NW Scout E5 NE")
    scene = await scene_of(classic)
    results = [simulation.play_out(everyone_of(scene), seed) for seed in range(5)]
    assert "undecided" not in [result.verdict for result in results]


async def test_auto_asks_before_every_step_and_stops_when_told(classic):
    cast = ("/npc Guard like=fair sabre", "/npc Scout side=party")
    await turn_of(classic, "Guard", *cast, "/map new 9x9", "/map place Guard E2 S Scout E5")
    scene = await scene_of(classic)
    asked = []

    def stops_before(scene, step):
        asked.append(type(step))
        return isinstance(step, Attack)

    assert not self_play.play_turn(scene, stops_before)
    assert (asked, attackers(scene), scene.table.fight.up) == ([Deed, Attack], [], "Guard")


async def test_a_bead_is_taken_where_a_shot_has_little_chance(classic):
    await turn_of(classic, "Sniper", "/npc Sniper like=fair musket", "/npc Scout side=party")
    await classic.setup("/mark Scout prone three-quarter cover", "/act aim Scout", "/next", "/next Sniper")
    assert (await choice(classic, "Sniper")).goal == Deed("Sniper", "bead", target="Scout")


@pytest.mark.parametrize(("foe", "takes_cover"), [("pistol", True), ("sword", False)])
async def test_cover_is_taken_against_a_gun(modern, foe, takes_cover):
    cast = ("amy: /char new Amy firearms=15 pistol", f"/npc Thug like=soldier {foe}")
    card = await turn_of(modern, "Amy", *cast, "/map new 12x5", "/map cover half C3", "/map place Amy B3 Thug K3")
    assert (card.blue == ["Take cover at C3"]) == takes_cover
    assert card.buttons["Shoot Thug"]


async def test_a_live_grenade_is_thrown_before_anything_else(classic):
    await turn_of(classic, "Bomber", "/npc Bomber like=good ST14 sabre frag open", "/npc Scout pistol side=party")
    await classic.setup("/act prepare frag", "/next", "/next Bomber")
    scene = await scene_of(classic)
    assert "Frag Grenade" in scene["Bomber"].hands
    attacks = [plan.goal for plan in tactics.best(scene, "Bomber") if isinstance(plan.goal, Attack)]
    assert [attack.weapon for attack in attacks] == ["Frag Grenade"]


@pytest.mark.parametrize(("athletics", "throws"), [(3, False), (20, True)])
async def test_a_grenade_is_not_thrown_on_a_wild_chance(modern, athletics, throws):
    await modern.setup(f"amy: /char new Amy athletics={athletics} firearms=8 pistol frag", "/npc Thug rifle armor=4")
    await modern.setup("/map new 20x9", "/map place Amy B5 Thug R5", "/fight start", "/next Amy")
    goal = tactics.choice(await scene_of(modern), "Amy").goal
    assert ("Grenade" in goal.weapon) == throws
