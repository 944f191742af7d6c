"""What hurried people type, and what they expect of it."""

import pytest


async def test_what_a_player_settles_for_an_npc_is_marked_in_public(party):
    said = await party.say("/attack Thug1 location=5 pain=100", "amy")
    assert all(part in said for part in ("Pain: QR10 · entered", "Entered: location"))
    assert "QR4 scraping success · -3 · entered" in await party.say(
        "/roll stealth vs Thug2 PC -3 roll=1 roll=30", "amy"
    )
    await party.refused("/roll stealth vs Thug2 PC 1", "amy")


async def test_a_fix_after_a_refusal_mends_the_refused_line(party):
    await party.say("/attack Thug1 roll=60 location=1", "amy")
    await party.refused("/attack Thug2 range=100 location=1", "amy")
    await party.say("/fix range=10", "amy")
    assert [(await party.who(name)).wound for name in ("Thug 1", "Thug 2")] == [1, 4]


async def test_a_hit_with_no_target_uses_only_the_strength_on_its_line(party):
    await party.setup("/char Thug1 ST16", "/fight start", "/next Thug1")
    assert "DC 5 " in await party.say("/hit sword QR1 chest")
    said = await party.say("/hit sword QR1 chest ST16")
    assert "DC 8 " in said
    assert "pain roll due" in said
    await party.refused("/hit DC8 CO15")
    assert "Rolled 1 against SC 68" in await party.say("/roll 68%")


async def test_a_party_is_as_quiet_as_its_loudest(party):
    assert (
        await party.say("/roll stealth party vs Thug1 PC", dice=[1, 100, 50])
    ).first == "Thug 1 wins · QR4 against QR10"
    assert "Thug 2" in await party.say("/roll search npcs")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/roll pistol range=30", "“range” has no use"),
        ("/roll pistol head", "“head” has no use"),
        ("/table option realistic-damage on", "1986 edition"),
        ("/act hold fire", "1986 edition"),
        ("/char new Doc medicine 15", "/lookup medicine"),
        ("/lookup -1", "“-1” has no use"),
        ("/lookup +2 intelligence", "“+2” has no use"),
    ],
)
async def test_a_known_word_in_the_wrong_place_is_not_called_unknown(party, line, expected):
    assert expected in await party.refused(line)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/hit Amy DC8 QR1 chest no armor", "4 wounds"),
        ("/hit DC8 QR1 chest armor=3", "− 3 armor"),
        ("/char Bob kevlar:chest,head", "Ballistic Vest (chest, head)"),
        ("/char Bob armor=mail:arms+head+padded", "Mail (left arm, right arm, head), Padded"),
        ("/act kneel as=Bob", "Bob is kneeling"),
        ("/attack Thug 1 with my pistol at 10m in the head as=Amy", "Thug 1 · head"),
        ("/wound Amy and Bob +1", "Bob · ●"),
        ("/time 3 days of rest", "3 days of rest"),
        ("/wound thu 2 +1", "Thug 2 · ●"),
        ("/wound thu2 +1", "Thug 2 · ●"),
        ("/char set Amy WP12", "Firearms 17"),
        ("/npc list", "nobody is hurt"),
        ("/npc new Wolf parry", "defend=parry"),
        ("/npc help", "Add NPCs"),
        ('/npc "Attack Dog"', "Added Attack Dog"),
        ("/help 1986", "1986 edition"),
        ("/lookup ucdc", "Unarmed combat"),
        ("/attack Amy as=Bob range=30", "too far for a blow"),
        ("/roll 12 vs 14 roll=91 roll=91", "the second roll has the higher Score"),
    ],
)
async def test_natural_lines(party, line, expected):
    assert expected in await party.say(line)


async def test_a_defence_outside_a_fight_can_be_rolled_fixed_or_left_to_next(party):
    await party.say("/attack Bob fist as=Thug1")
    assert "Rolled 20 " in await party.say("/act parry roll=20", "bob")
    assert "Dodge" in await party.say("/fix dodge", "bob")
    await party.setup("/attack Bob fist as=Thug1", "/next")
    assert not (await party.state()).waiting


async def test_a_joining_word_hides_no_name_and_ends_no_line(party):
    await party.setup('/npc "The Boss"', '/npc "Stormtrooper 9"')
    assert "The Boss · ●" in await party.say("/wound the bo +1")
    assert "ST 9" in await party.say("/char Amy ST9")
    assert "Amy · ●" in await party.say("/wound me +1", "amy")
    await party.refused("/attack Thug1 with", "amy")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/char new Zoe Jones WP11", '"Zoe Jones"'),
        ("/char new Amy WP12", "/char Amy WP12"),
        ("/char Amy hidden", "player=none"),
        ("/npc Clear", "a word of the commands"),
    ],
)
async def test_an_error_shows_the_way_on(party, line, expected):
    assert expected in await party.refused(line)


async def test_a_side_is_cleared_away_with_its_dead(party):
    await party.setup("/wound Thug1 =6", "/char remove npcs")
    assert list((await party.state()).combatants) == ["Amy", "Bob"]


async def test_a_reset_keeps_the_edition(modern):
    await modern.setup("/table edition 86", "/npc Thug", "/table reset", "/table yes")
    assert ((await modern.state()).edition, (await modern.state()).combatants) == ("1986", {})


async def test_the_dead_do_not_collect_themselves(party):
    await party.setup("/mark Amy stunned", "/wound Amy =6")
    assert "Amy" not in await party.say("/time 1 day")


@pytest.fixture
async def old_party(classic):
    await classic.setup("amy: /char new Amy handguns=18 hero=9 pistol knife smg", "/npc Guard like=soldier knife")
    return classic


async def test_drawing_what_is_in_hand_says_so(old_party):
    assert "SL Pistol in hand already" in await old_party.refused("/act draw pistol", "amy")


async def test_a_defender_cannot_replace_the_attackers_die(old_party):
    await old_party.say("/attack Amy as=Guard roll=1")
    assert "QR1" in (await old_party.say("/act take roll=99", "amy")).first


async def test_hero_points_are_spent_on_top_of_a_best_of_two(old_party):
    await old_party.setup("amy: /roll pistol hero roll=90 roll=40", "amy: /fix hero QR2")
    assert "Rolled 40 " in await old_party.say("/fix hero QR1", "amy")
    assert (await old_party.who("Amy")).stats["hero"] == 6


async def test_outside_a_fight_weapons_are_swapped_and_thrown(old_party):
    await old_party.say("/attack Guard knife roll=97", "amy")
    assert "off hand" not in await old_party.say("/attack Guard pistol roll=97", "amy")
    assert "Dagger thrown" in await old_party.say("/attack Guard throw knife roll=97", "amy")


async def test_area_fire_does_not_find_a_hidden_npc(old_party):
    await old_party.setup("/npc Sniper hidden prone", "/map new 9x9", "/map place Amy B2 SE Sniper F4 N")
    texts = []
    for place in ("F4", "F5"):
        texts.append((await old_party.say(f"/attack {place} smg burst", "amy")).text.splitlines()[:-1])
        await old_party.say("/undo")
    assert texts[0] == texts[1]


async def test_a_failed_dive_into_water_still_counts_as_the_book_has_it(old_party):
    assert "− 1 Swimming" in await old_party.say("/hazard Amy fall 20m water swimming roll=99")


async def test_a_vehicle_that_is_only_on_the_line_has_nobody_in_it(classic):
    await classic.setup("/npc Guard")
    assert "Guard" not in await classic.say("/hit DC12I QR2 DT3 vehicle location=10")
