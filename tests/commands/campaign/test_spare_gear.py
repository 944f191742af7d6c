"""Gear that changes hands stays what it was. In 1986, Plate costs 100 for each location, and twice that for a head."""

import pytest

from bot.rules.values import BODY, TORSO


@pytest.fixture
async def looted(classic):
    await classic.setup("/char new Amy", "/char new Bob", "/npc Guard plate:head leather:all")
    await classic.setup("/char give everything to Amy as=Guard")
    return classic


async def worn(table, name="Amy"):
    return {piece.name: set(piece.locations) for piece in (await table.who(name)).armor}


async def money(table):
    return (await table.who("Amy")).career.money


@pytest.mark.parametrize("line", ["+plate", "+plate:head", "+Plate (head)", '+"Plate (head)"', "armor=plate:head"])
async def test_a_looted_helmet_is_put_on_as_a_helmet(looted, line):
    assert "Wears Plate (head)" in await looted.say(f"/char Amy {line}")
    assert (await worn(looted), (await looted.who("Amy")).belongings) == (
        {"Plate": {"head"}},
        ("Leather (whole body)",),
    )


async def test_a_looted_suit_covers_the_whole_body_after_it_is_passed_on(looted):
    await looted.setup("/char give leather to Bob as=Amy", "/char Bob +leather")
    assert await worn(looted, "Bob") == {"Leather": set(BODY)}


@pytest.mark.parametrize("thing", ["leather", "leather:all", '"Leather (whole body)"'])
async def test_a_spare_sells_for_what_it_covers(looted, thing):
    await looted.say(f"/char sell Amy {thing}")
    assert await money(looted) == (2 * 5 + 5 * 10) // 2


async def test_a_second_piece_that_is_bought_covers_the_same(classic):
    await classic.setup("/char new Amy money=400", "/char buy Amy plate:head x2")
    assert (await worn(classic), (await classic.who("Amy")).belongings) == ({"Plate": {"head"}}, ("Plate (head)",))
    await classic.say("/char sell Amy plate x2")
    assert (await worn(classic), await money(classic)) == ({}, 200)


@pytest.mark.parametrize("line", ["/char Amy -{}", "/char sell Amy {}", "/char give {} to Bob"])
@pytest.mark.parametrize("part", ["plate:head", '"Plate (head)"'])
async def test_only_the_part_that_is_named_goes(classic, line, part):
    line = line.format(part)
    await classic.setup("/char new Bob", "/char new Amy plate plate:head")
    await classic.say(line)
    assert await worn(classic) == {"Plate": set(TORSO)}
    assert await money(classic) == (100 if "sell" in line else 0)
    assert await worn(classic, "Bob") == ({"Plate": {"head"}} if "give" in line else {})
    assert "Plate (head)" in await classic.refused(line)


async def test_several_pieces_are_given_at_once(classic):
    await classic.setup("/char new Bob", "/char new Amy money=600", "/char buy Amy plate:head x3")
    assert (await classic.refused("/char give plate x4 to Bob")).stopped_by("has fewer")
    assert "Plate (head) ×2" in await classic.say('/char give "Plate (head)" x2 to Bob')
    assert (await worn(classic), (await classic.who("Bob")).belongings) == ({"Plate": {"head"}}, ("Plate (head)",) * 2)


async def test_a_pick_sells_the_piece_that_it_names(looted):
    await looted.say("/char buy Amy")
    await looted.tap("pick Sell: Leather")
    assert (await money(looted), (await looted.who("Amy")).belongings) == (30, ("Plate (head)",))


async def test_a_buckler_covers_no_location_and_is_kept_all_the_same(party):
    await party.setup("/char Amy armor=mail", "/char Amy +buckler")
    await party.setup("/char Amy -mail", "/char Bob armor=buckler", "/char give buckler to Amy as=Bob")
    assert (await worn(party), (await party.who("Amy")).belongings) == ({"Buckler": set()}, ("Buckler",))


async def test_a_part_of_modern_armor_has_no_price(party):
    await party.say("/char Amy +mail")
    assert (await party.refused("/char sell Amy mail:chest")).stopped_by("not for sale")


async def test_only_what_is_covered_twice_becomes_a_spare(classic):
    await classic.setup("/char new Bob plate:head", "/char new Amy plate plate:head", "/char give plate to Bob")
    assert await worn(classic, "Bob") == {"Plate": {"head", *TORSO}}
    assert (await classic.who("Bob")).belongings == ("Plate (head)",)


async def test_a_jammed_gun_stays_jammed_in_other_hands(classic):
    await classic.setup("/char new Bob pistol", "/npc Thug", "/char new Amy pistol", "/attack Thug roll=99")
    jammed = (await classic.who("Amy")).weapons[0]
    assert jammed.jammed
    await classic.setup("/char give pistol to Bob as=Amy")
    assert not (await classic.who("Bob")).weapons[0].jammed
    await classic.setup("/char give pistol to Amy as=Bob")
    assert (await classic.who("Amy")).weapons == (jammed,)


async def test_the_second_of_two_guns_is_loaded_and_clear(classic):
    await classic.setup("/npc Thug", "/char new Amy pistol x2", "/attack Thug roll=99", "/char sell pistol")
    (left,) = (await classic.who("Amy")).weapons
    assert (left.count, left.ammo, left.jammed) == (1, 18, False)
