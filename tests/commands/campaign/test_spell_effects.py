import pytest


@pytest.fixture
async def caster(party):
    await party.setup("/char Amy incantation=25 field=Apportation field=Fire")
    return party


@pytest.mark.parametrize(
    ("line", "prompts"),
    [
        ("fling Thug1 roll=1 resist=100", True),
        ("fling Thug1 roll=4 resist=1", False),
        ("fling Thug1 roll=100", False),
        ("bolt of fire Thug1 roll=1", False),
    ],
)
async def test_only_a_spell_that_works_and_changes_nothing_prompts(caster, line, prompts):
    said = await caster.say(f"/cast {line} as=Amy")
    assert (said.noted("the GM applies it"), "GM: apply it" in said.buttons) == (prompts, prompts)


async def test_the_form_gives_a_modifier_a_condition_or_wounds(caster):
    await caster.say("/cast fling Thug2 roll=1 as=Amy willing")
    await caster.tap("GM: apply it", "amy", fails=True)
    for answers in ("Effect=-2 to every roll; For how long=3 rounds", "Effect=Prone", "Effect=Deals 2 wounds"):
        await caster.tap("GM: apply it")
        await caster.tap(f"fill {answers}")
    thug = await caster.who("Thug 2")
    assert ([(mod.name, mod.ef) for mod in thug.effects], thug.has("prone"), thug.wound) == ([("Fling", -2)], True, 2)
    assert thug.due("expires").at == 3 * 4
