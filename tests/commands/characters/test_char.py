import pytest


async def test_a_sheet_changes_in_one_line(party):
    await party.say("/char Amy WP12 +knife -kevlar stealth 14 ammo=9", "amy")
    amy = await party.who("Amy")
    assert amy.scores == {"WP": 12, "Firearms": 17, "Stealth": 14}
    assert [(weapon.name, weapon.ammo) for weapon in amy.weapons] == [("Pistol (9mm)", 9), ("Knife / Dagger", 0)]
    assert (amy.armor, amy.hands) == ((), ("Pistol (9mm)",))


async def test_switching_characters(party):
    await party.setup("amy: /char new Ann")
    assert (await party.say("/roll WP", "amy")).roll.chance.who == "Ann"
    await party.say("/char use Amy", "amy")
    assert (await party.say("/roll WP", "amy")).roll.chance.who == "Amy"
    await party.say("/char remove Amy", "amy")
    assert (await party.say("/roll WP", "amy")).roll.chance.who == "Ann"


async def test_the_gm_makes_a_character_for_a_player(party):
    await party.say("/char new Eve player=@eve")
    assert (await party.say("/roll WP", "eve")).roll.chance.who == "Eve"
    assert "Eve" in await party.say("/wound @eve +1")


async def test_npcs_are_numbered_on_from_the_last(party):
    assert "Added Thug 3, Thug 4." in await party.say("/npc 2 Thug like=soldier")
    assert (await party.who("Thug 4")).scores["Melee"] == 20


@pytest.mark.parametrize(
    "name",
    [
        "pistol",
        "Chest",
        "DC8",
        "P2",
        "WP11",
        "17",
        "d6",
        "secret",
        "vs",
        "T-800",
        "hard",
        "new",
        '"!!"',
        "x" * 41,
        "amy",
    ],
)
async def test_names_that_would_be_misread_are_refused(party, name):
    assert (await party.refused(f"/char new {name}", "eve")).private


@pytest.mark.parametrize(
    "name", ["Al", "Kev", "R2-D2", "李", '"Big Jim"', '"Dr. No"', "🐉", '"a_b*c"', "Guard", '"#1 Fan"']
)
async def test_a_new_name_can_be_typed_back(party, name):
    await party.say(f"/char new {name}", "eve")
    await party.say(f"/wound {name} +1", "eve")
    assert (await party.who(name.strip('"'))).wound == 1


async def test_the_table_has_a_limit(party):
    await party.say("/npc 196 Goon")
    assert "200" in await party.refused("/npc Boss")
    assert "200" in await party.refused("/npc 999999 Rat")


@pytest.mark.parametrize(("line", "level"), [("+1", 3), ("-1", 1), ("=5", 5), ("0", 0), ("-9", 0), ("+9", 6)])
async def test_wound(party, line, level):
    await party.setup("/wound Amy=2", f"/wound Amy {line}")
    assert (await party.who("Amy")).wound == level


async def test_a_bare_number_asks_what_was_meant(party):
    await party.setup("/wound Amy +1")
    said = await party.refused("/wound Amy 2")
    assert "/wound Amy +2" in said
    assert "/wound Amy =2" in said


@pytest.mark.parametrize(
    "line",
    [
        "/wound Amy +1",
        "/wound Thug1 +1",
        "/hit Thug1 DC8",
        "/char Amy WP3",
        "/char remove Amy",
        "/char use Amy",
        "/char Bob player=@amy",
        "/npc Dragon",
        "/roll Thug1 firearms",
        "/roll firearms as=Amy",
        "/table edition 1986",
        "/table gm me",
        "/table reset",
    ],
)
async def test_a_player_changes_only_their_own(party, line):
    assert (await party.refused(line, "bob")).private


async def test_the_form_loses_nothing_to_a_comment_or_to_a_change_behind_it(party):
    form = (await party.say("/char edit", "amy")).reply.form
    await party.refused(f"{form.line} WP12 # trained firearms=17", "amy")
    await party.say("/char Amy +rifle")
    question = await party.say(f"{form.line} WP12 pistol", "amy")
    assert len((await party.who("Amy")).weapons) == 2
    await party.say(question.buttons["Replace"], "amy")
    assert len((await party.who("Amy")).weapons) == 1
