from collections import Counter

import pytest

from bot.rules.events import Breach


async def purse(table, name="Amy"):
    who = await table.who(name)
    return who.career.money, dict(Counter(who.belongings))


async def test_quantities(either):
    await either.setup('amy: /char +"arrow" x20', 'amy: /char -"arrow" x3', "amy: /char loses 2 arrows")
    await either.setup('amy: /char give "arrow" x5 to Bob', 'amy: /char +"Arrows" x100')
    assert (await purse(either), await purse(either, "Bob")) == ((100, {"arrow": 110}), (0, {"arrow": 5}))
    assert (await either.refused('/char -"arrow" x111', "amy")).stopped_by("has too few")
    assert (await either.refused('/char +"nail" x891', "amy")).stopped_by("too many things")
    assert "arrow ×110" in await either.say("/char", "amy")


@pytest.mark.parametrize("line", ["/char buy rope x2", "/char buy 2 ropes", '/char Amy buys "rope" x2'])
async def test_a_rope_is_a_thing_and_no_field(party, line):
    await party.setup("/char Amy money=100 points=20", f"amy: {line}")
    assert await purse(party) == (80, {"Rope (15 m)": 2})
    assert (await party.who("Amy")).career.points == 20


async def test_what_was_bought_goes_by_its_short_name(party):
    await party.setup('/char Amy money=100 +"torch"', "amy: /char buy rope x3", "amy: /char give rope to Bob")
    await party.setup('amy: /char -"rope"', "amy: /char sell torch")
    assert (await purse(party), await purse(party, "Bob")) == ((72, {"Rope (15 m)": 1}), (0, {"Rope (15 m)": 1}))


async def test_buying_and_selling_at_the_books_prices(party):
    await party.setup("/char Amy money=70", "amy: /char buy sword", "amy: /char buy knife")
    assert (await purse(party))[0] == 70 - 60 - 5
    for user in ("amy", "gm"):
        assert (await party.refused("/char buy Amy axe", user)).stopped_by("cannot afford", price=30)
    await party.setup("amy: /char sell sword", "amy: /char sell knife")
    assert (await purse(party))[0] == 5 + 30 + 2
    assert [weapon.name for weapon in (await party.who("Amy")).weapons] == ["Pistol (9mm)"]
    await party.refused("/char sell sword", "amy")
    await party.refused("/char sell pistol x2", "amy")


async def test_a_bought_medical_kit_helps_with_care(party):
    await party.setup("/char Amy money=300", "amy: /char buy medical kit")
    assert (await party.who("Amy")).has("medical kit")
    await party.say("/char sell medical kit", "amy")
    assert ((await party.who("Amy")).conditions, await purse(party)) == ((), (150, {}))


@pytest.mark.parametrize(("armor", "price"), [("leather", 2 * 5), ("leather:all", 2 * 5 + 5 * 10)])
async def test_1986_armor_is_priced_by_location(classic, armor, price):
    await classic.setup("amy: /char new Amy money=100", f"amy: /char buy {armor}")
    assert (await purse(classic))[0] == 100 - price


async def test_every_pick_on_the_spending_page_works(either):
    await either.setup("/char Amy money=9000 points=30 +knife", "amy: /char")
    page = (await either.tap("Spend", "amy")).reply
    assert len(page.menus) >= 4
    for menu in page.menus:
        for option in menu.options:
            before = await either.who("Amy")
            await either.say(f"{menu.line} {option.value}", "amy", table=either.channel)
            after = await either.who("Amy")
            paid = (before.career.points - after.career.points) or abs(before.career.money - after.career.money)
            assert option.label.split(" · ")[1].split()[0] == f"{paid:,}", option
            await either.say("/undo")


@pytest.fixture
async def fallen(either):
    await either.setup("/npc 2 bandit", '/char Bandit1 money=31 +"ledger"', "/npc Dog side=party player=@amy")
    await either.setup("/fight start", "/mark bandits dead", "/fight end")
    return either


async def test_everything_and_an_even_split(fallen):
    await fallen.setup("/char give money=31 to party as=Bandit1", "/char give everything to Bob as=Bandit1")
    assert (await purse(fallen))[0] == 115
    assert await purse(fallen, "Bob") == (16, {"Leather": 1, "ledger": 1})
    bandit = await fallen.who("Bandit 1")
    assert (bandit.weapons, bandit.armor, await purse(fallen, "Bandit 1")) == ((), (), (0, {}))
    assert len((await fallen.who("Bob")).weapons) == 2


async def test_only_the_gm_sees_what_the_fallen_carry_and_a_player_asks(fallen):
    assert "ledger" not in await fallen.tap("Loot", "amy")
    assert (await fallen.tap("Take it all", "amy", fails=True)).stopped_by("loot is for the GM")
    await fallen.tap("Ask the GM", "amy")
    await fallen.tap("Allow")
    assert await purse(fallen) == (131, {"Leather": 1, "ledger": 1})
    await fallen.tap("Loot")
    await fallen.tap("pick Give all of it to: Bob")
    assert await purse(fallen, "Bob") == (0, {"Leather": 1})


async def test_a_player_takes_nothing_from_another_player(either):
    await either.refused("/char give everything to Bob as=Amy", "bob")
    assert "Ask the GM" not in (await either.refused("/char give money=5 to Bob as=Amy", "bob")).buttons


async def test_the_award_form(either):
    await either.say("/table award")
    await either.tap("fill Points=5; Money=1,000; A thing=a map")
    assert await purse(either, "Bob") == (1000, {"a map": 1})
    assert (await either.who("Bob")).career.points == 5


async def test_the_gms_gift_adds_to_a_purse(either):
    await either.say("/char give money=30 to party")
    assert ((await purse(either))[0], (await purse(either, "Bob"))[0]) == (130, 30)


async def test_looted_armor_can_be_put_on_or_dropped(fallen):
    await fallen.setup("/char give everything to Amy as=bandits", "amy: /char +leather")
    assert ([worn.name for worn in (await fallen.who("Amy")).armor], (await purse(fallen))[1]["Leather"]) == (
        ["Leather"],
        1,
    )
    await fallen.setup("amy: /char -leather", "amy: /char -leather")
    assert ((await fallen.who("Amy")).armor, (await purse(fallen))[1]) == ((), {"ledger": 1})


async def test_a_new_bandit_is_armed_and_has_nobodys_ledger(fallen):
    await fallen.setup("/npc bandit", "/char remove Bandit3", "/char loot Amy", "/npc bandit offstage")
    assert (await fallen.who("Bandit 3")).weapons
    assert await purse(fallen, "Bandit 3") == (0, {})


async def test_a_medical_kit_changes_hands(party):
    await party.setup("/char Amy money=600", "amy: /char buy medical kit x2", 'amy: /char give "medical kit" x2 to Bob')
    assert [(await party.who(name)).has("medical kit") for name in ("Amy", "Bob")] == [False, True]
    assert await purse(party, "Bob") == (0, {"Medical Kit": 1})


async def test_nobody_pays_for_more_weapons_than_a_sheet_holds(party):
    await party.setup("/char Amy money=99999", "amy: /char buy knife x999")
    assert (await party.refused("/char buy knife", "amy")).stopped_by("too many of a kind")


async def test_the_award_form_can_split(either):
    await either.say("/table award")
    await either.tap("fill To whom=Split among the party; Money=50")
    assert ((await purse(either))[0], (await purse(either, "Bob"))[0]) == (125, 25)


async def test_a_count_of_a_belonging_is_no_skill(either):
    await either.say('/char +"arrow" x5', "amy")
    await either.refused("/char arrows=20", "amy")


async def test_the_last_coin_can_be_spent(party):
    await party.setup("/char Amy money=60", "amy: /char buy sword")
    assert (await purse(party))[0] == 0


async def test_a_dropped_weapon_is_looted_once(party):
    await party.setup("/fight start", "/next Thug1", "/act discard", "/mark Thug1 dead", "/char loot Bob")
    assert ((await party.state()).litter, (await party.who("Bob")).carried("Pistol (9mm)").count) == ((), 1)


async def test_an_npc_has_whatever_money_the_gm_gives_away(fallen):
    assert not (await fallen.say("/char give money=30 to party as=Bandit2")).every(Breach)
    assert [(await purse(fallen, name))[0] for name in ("Amy", "Bob", "Bandit 2")] == [115, 15, 0]
