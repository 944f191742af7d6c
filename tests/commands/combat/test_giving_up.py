"""Surrender and flight by hand, and how a fight then ends."""

import pytest


@pytest.fixture(params=["modern", "1986"])
async def fight(request, modern):
    await modern.setup(f"/table edition {request.param}", "amy: /char new Amy pistol", "bob: /char new Bob pistol")
    await modern.setup("/npc 3 Thug pistol", "/npc Barman side=neutral", "/fight start", "/next Amy")
    return modern


async def turns(table, count=12):
    """Who is up in the turns that follow."""
    names = set()
    for _ in range(count):
        await table.say("/next")
        names.add((await table.up())[1])
    return names


async def test_those_who_have_given_up_take_no_turns(fight):
    await fight.setup("/mark Thug1 surrendered", "/mark Thug2 fled", "bob: /act surrender")
    assert await turns(fight) == {"Amy", "Thug 3", "Barman"}


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("/act surrender", "surrendered"),
        ("/act hands up", "surrendered"),
        ("/act flee", "fled"),
        ("/act run away", "fled"),
        ("/mark Amy gives up", "surrendered"),
        ("/fight Amy flees", "fled"),
    ],
)
async def test_giving_up_passes_the_turn(fight, line, mark):
    await fight.say(line, "amy")
    assert (await fight.who("Amy")).has(mark)
    assert (await fight.up())[1] != "Amy"


@pytest.mark.parametrize(("pick", "mark"), [("Surrender", "surrendered"), ("Flee", "fled")])
async def test_more_has_both(fight, pick, mark):
    await fight.tap("More…", "amy")
    await fight.tap(f"pick Action: {pick}", "amy")
    assert (await fight.who("Amy")).has(mark)


async def test_a_player_flees_only_in_turn_and_for_their_own(fight):
    await fight.refused("/act flee", "bob")
    await fight.refused("/fight Thug1 surrenders", "amy")


async def test_an_attack_takes_a_surrender_back(fight):
    await fight.say("/mark Thug1 surrendered")
    assert (await fight.say("/attack Amy as=Thug1 roll=91")).noted("fights again", who="Thug 1")
    assert "Thug 1" in await turns(fight)


async def test_the_fled_are_out_of_reach_until_they_join_again(fight):
    await fight.say("/mark Thug1 fled")
    assert (await fight.refused("/attack Thug1", "amy")).stopped_by("has fled")
    await fight.say("/fight join Thug1")
    assert "Thug 1" in await turns(fight)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["/hit Amy DC4 QR1 left leg pain=1", "/wound Amy =2"], "too hurt to flee"),
        (["/map new 9x9", "/map place Amy C3 Thug1 C4"], "too close to flee"),
        (["/map ready room", "/map cover blocked A5 K5 D1 H9"], "no way to flee"),
    ],
)
async def test_what_stops_a_flight(fight, lines, why):
    await fight.setup(*lines)
    assert (await fight.refused("/act flee", "amy")).stopped_by(why)


async def test_the_hidden_and_bystanders_stop_nobody_and_the_fled_leave_the_map(fight):
    await fight.setup("/map new 9x9", "/map place Amy C3 Thug1 C4 Barman C2", "/char Thug1 hidden", "amy: /act flee")
    assert (await fight.who("Amy")).token is None


async def test_a_beaten_side_leaves_prisoners_who_stay_out_of_the_next_fight(fight):
    await fight.setup("bob: /act surrender", "/mark Thug1 dead", "/mark Thug2 fled")
    assert (await fight.say("/mark Thug3 surrendered")).blue == ["End the fight"]
    closing = await fight.tap("End the fight", "amy")
    assert closing.noted("party wins")
    assert "Prisoners: Thug 3" in closing
    assert "Fled: Thug 2" in closing
    assert not (await fight.who("Bob")).conditions

    await fight.setup("/npc Boss", "/fight start deploy")
    await fight.tap("Start with these")
    assert set((await fight.state()).fight.order) == {"Amy", "Bob", "Boss"}
    await fight.setup("/fight end", "/fight start party npcs Thug3")
    assert set((await fight.state()).fight.order) == {"Amy", "Bob", "Boss", "Thug 3"}
    assert not (await fight.who("Thug 3")).conditions


async def test_clearing_the_foes_away_keeps_prisoners(fight):
    await fight.setup("/mark Thug1 dead", "/mark Thug2 fled", "/mark Thug3 surrendered", "/fight end")
    await fight.tap("Clear the foes away")
    assert set((await fight.state()).combatants) == {"Amy", "Bob", "Thug 3", "Barman"}


async def test_a_party_that_has_fled_loses_and_is_in_the_next_fight(fight):
    await fight.setup("amy: /act flee", "/next Bob", "bob: /act flee")
    assert (await fight.tap("End the fight")).noted("party loses")
    await fight.say("/fight start deploy ticked")
    assert {"Amy", "Bob"} <= await turns(fight)


async def test_hands_up_is_surrender(classic):
    await classic.setup("amy: /char new Amy", "/npc 2 Thug", "/fight start", "/mark Thug1 hands up")
    assert await turns(classic) == {"Amy", "Thug 2"}
    await classic.say("/mark Thug2 hands up")
    assert "Prisoners: Thug 1 (unhurt), Thug 2" in await classic.tap("End the fight")


async def test_only_the_gm_learns_who_is_fearless_or_ruthless(fight):
    assert (await fight.say("/mark Thug1 fearless ruthless")).private
    await fight.say("/mark Thug1 not ruthless")
    assert (await fight.who("Thug 1")).conditions == ("fearless",)
    for line in ("/char Thug1", "/party", "/fight", "/log"):
        assert "fearless" not in await fight.say(line, "amy")


@pytest.mark.parametrize("line", ["/fight brawl", "/fight start a fist fight", "Start a brawl"])
async def test_ways_to_start_a_brawl(party, line):
    await party.say("/table")
    await (party.say(line) if line.startswith("/") else party.tap(line))
    assert (await party.state()).fight.brawl
    assert (await party.say("/fight end the brawl")).noted("fight over")


@pytest.mark.parametrize("name", ["Brawl", "Flee", "Fearless"])
async def test_a_stored_name_that_is_one_of_these_words_loads_and_is_reached_by_quotes(modern, name):
    await modern.setup("/char new Zed", "/npc Thug")
    exported = (await modern.say("/export Zed")).files["character.json"]
    await modern.say("/import", "amy", upload=exported.replace(b"Zed", name.encode()))
    await modern.setup(f'/fight start "{name}" Thug', f'/fight "{name}" surrenders')
    fight = (await modern.state()).fight
    assert (set(fight.order), fight.brawl) == ({name, "Thug"}, False)
    assert (await modern.who(name)).has("surrendered")


@pytest.mark.parametrize("line", ["/fight join Bob", "/mark Bob not fled"])
async def test_a_fight_that_flares_up_again_does_not_wait_for_a_prisoner(fight, line):
    await fight.setup("/mark Bob fled", "amy: /act surrender")
    assert (await fight.up())[1] == "Amy"
    await fight.say(line)
    assert (await fight.up())[1] != "Amy"
