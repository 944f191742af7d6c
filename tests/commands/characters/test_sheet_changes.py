"""A change to a sheet says only what changed."""

import pytest

from bot.rules.events import Sheet


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ("firearms+1", "Firearms 17 → 18"),
        ("ST12", "Strength 8 → 12"),
        ("stealth=14", "Gains Stealth 14"),
        ("-firearms", "Loses Firearms 17"),
        ("firearms=+9", "Firearms follows its attributes, at level +9"),
        ("+sword", "Gains Sword"),
        ("+pistol", "Gains Pistol (9mm)"),
        ("-kevlar", "Loses Ballistic Vest"),
        ("mail:head", "Gains Mail (head)"),
        ("ammo=9", "Pistol (9mm) shots 15 → 9"),
        ('+"rope"', "Gains rope"),
        ("money=200", "Money 0 → 200"),
        ("points+5", "Points to spend 0 → 5"),
        ('note="owes Bob"', "Note: owes Bob"),
        ("field=Medicine", "Gains Medicine (field) 3 years"),
        ("quirk=Striking", "Gains the quirk Striking"),
        ("ltf=Tracking", "Gains familiarity with Tracking"),
        ("medical kit", "Gains medical kit"),
        ("prone", "Now prone"),
        ("worst=2", "Penalty to healing 0 → 2"),
        ("scale=4", "Size scale 1 → 4"),
        ("defend=parry", "Always parries a blow"),
        ("side=raiders", "On the side of raiders"),
        ("player=@bob", "Played by @bob"),
    ],
)
async def test_one_change_is_one_line(party, terms, told):
    said = await party.say(f"/char Amy {terms}")
    assert (said.text, said.private, "Sheet" in said.buttons) == (f"Amy · {told}", False, True)


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ("AP12", "Appearance 10 → 12"),
        ("ap=3", "Action points 0 → 3"),
        ("DT3", "Damage track 1 → 3"),
        ("hero=5", "Hero points 0 → 5"),
        ("G3", "Gravity familiarity 2 → 3"),
        ("scuba", "Gains SCUBA"),
    ],
)
async def test_a_1986_change_is_in_words(classic, terms, told):
    await classic.setup("amy: /char new Amy")
    assert (await classic.say(f"/char Amy {terms}")).text == f"Amy · {told}"


async def test_what_the_rules_note_follows_the_change(party):
    assert (await party.say("/char Amy fatigue=2")).first == "Amy · Fatigue level 0 → 2"


async def test_several_sheets_each_get_a_line(party):
    said = await party.say("/char party WP11 +knife")
    assert said.text.split("\n")[1:] == ["Amy · Gains Knife / Dagger", "Bob · Willpower 8 → 11 · Gains Knife / Dagger"]


async def test_the_form_tells_only_what_was_edited(party):
    await party.say("/char edit", "amy")
    assert (await party.tap("fill Weapons=pistol, knife", "amy")).text == "Amy · Gains Knife / Dagger"


async def test_a_purchase_tells_the_score_and_the_points(party):
    await party.say("/char Amy points=50")
    said = await party.say("/char buy ST", "amy")
    assert ("Strength 8 → 9" in said, "Points to spend 50 → " in said, "Pistol" in said) == (True, True, False)


async def test_no_change_is_told_in_private(party):
    before = await party.state()
    typed = await party.say("/char Amy WP11", "amy")
    await party.say("/char edit", "amy")
    for said in (typed, await party.tap("fill Weapons=pistol", "amy")):
        assert (said.private, "Amy" in said, "Undo" in said.buttons) == (True, True, False)
    assert await party.state() == before


async def test_loading_a_saved_sheet_tells_only_what_differs(party):
    await party.setup("amy: /char save", "amy: /char load Amy")
    assert (await party.tap("Replace", "amy")).private
    await party.setup("/char Amy WP9", "amy: /char load Amy")
    said = await party.tap("Replace", "amy")
    assert (said.private, said.text.split("\n")[1:]) == (False, ["Amy · Willpower 9 → 11"])


async def test_a_clause_that_changes_nothing_hides_no_other(party):
    await party.setup("amy: /char new Ann")
    said = await party.say("/char Amy WP11 Ann WP15", "amy")
    assert (said.private, "Willpower 8 → 15" in said) == (False, True)


async def test_a_reveal_shows_no_numbers(party):
    await party.say("/npc Sniper firearms=19 hidden")
    said = await party.say("/char Sniper reveal firearms=23")
    assert (said.private, "23" in said, "19 → 23" in said.full) == (False, False, True)


async def test_a_new_character_is_summed_up(modern):
    said = await modern.say('/char new Amy firearms=17 pistol note="A long life story"', "amy")
    assert said.one(Sheet).before is None
    assert ("Firearms 17" in said, "Pistol (9mm)" in said, "life story" in said) == (True, True, False)
