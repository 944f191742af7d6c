import pytest

from bot.engine.registry import slash_commands

ANSWERS = {
    "what do I do": "ForeSight",
    "how do I play": "How to play",
    "what is this": "ForeSight",
    "how do I end the fight": "Ending a fight",
    "how do I start": "ForeSight",
    "how do I join": "Making a character",
    "how do I make a character": "Making a character",
    "how do I attack": "Attacking",
    "how do I shoot someone": "Attacking",
    "whose turn is it": "Whose turn it is",
    "is it my turn": "Whose turn it is",
    "how do I roll": "Rolling",
    "what dice do I roll": "Rolling",
    "is high or low good": "Chances and good rolls",
    "what does the % mean": "Chances and good rolls",
    "what is QR": "QR",
    "how much health do I have": "Wounds and health",
    "am I dead": "Dying and death",
    "how do I heal": "Healing",
    "how do I see my character": "Your sheet",
    "how do I change my weapon": "Weapons and gear",
    "how do I get a gun": "Weapons and gear",
    "I made a mistake": "Mistakes",
    "how do I move": "Maps and moving",
    "how do I run away": "Running away",
    "how do I reload": "Ammunition",
    "why did I miss": "Chances and good rolls",
    "how do I add enemies": "Adding foes",
    "how do I start a fight": "Starting a fight",
    "how do I become the GM": "Being the GM",
    "someone is afk": "Somebody is away",
    "how do I level up": "Points and advancing",
    "can I cast spells": "Magic",
    "how do I roll in secret": "Secrets",
    "how do I delete my character": "Removing or renaming",
    "how do I save my character": "Keeping things",
    "what does stunned mean": "Stunned",
    "how do I switch to 1986": "Editions and options",
    "where is the map": "Maps and moving",
    "how do I dodge": "Defending",
    "how do i atack": "Attacking",
    "who goes first": "Whose turn it is",
    "is there a manual": "How to play",
    "what is IN": "IN",
}


def blue(said):
    return [button.label for button in said.reply.buttons if button.primary]


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_a_newcomers_questions_find_their_pages(modern, edition):
    await modern.say(f"/table edition {edition}")
    assert {question: (await modern.say(f"/help {question}?", "eve")).first for question in ANSWERS} == ANSWERS


async def test_a_question_with_no_answer_offers_the_topics(empty):
    said = await empty.refused("/help zorblat")
    assert "Healing" in said.menus["Help with…"]


async def test_the_blue_button_follows_the_table(empty):
    assert blue(await empty.say("/help", "amy")) == ["Practice fight"]
    await empty.say("/table gm me")
    assert blue(await empty.say("/help", "amy")) == ["Join"]
    assert blue(await empty.say("/help")) == ["GM's panel"]
    await empty.setup("amy: /char new Amy", "/npc Thug")
    assert blue(await empty.say("/help", "amy")) == ["Sheet"]
    await empty.setup("/fight start", "/next Thug")
    said = await empty.say("/help", "amy")
    assert ("Thug" in said.first, blue(said)) == (True, ["Turn card"])


@pytest.mark.parametrize("others", ["", "Thug1"])
async def test_a_hidden_turn_goes_unnamed(party, others):
    await party.setup("/npc Sniper rifle hidden", f"/fight start Amy Sniper {others}", "/next Sniper")
    assert "Sniper" not in await party.say("/help", "amy")


async def test_an_answer_offers_only_what_the_caller_may_do(party):
    await party.say("/fight start")
    assert blue(await party.say("/help how do I end the fight")) == ["End the fight"]
    assert blue(await party.say("/help how do I end the fight", "eve")) == []


async def test_all_commands_lists_them(modern):
    await modern.say("/help")
    said = await modern.tap("All commands")
    absent = [found.name for found in slash_commands() if f"/{found.name} " not in said]
    assert (absent, said.reply.envelope.in_place) == ([], True)
