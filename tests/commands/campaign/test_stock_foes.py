import pytest

from bot.books import printed


async def test_each_stock_foe_can_be_typed_saved_and_played(either):
    foes = printed((await either.state()).edition).book.foes
    assert len(foes) == 20
    for foe in foes:
        assert (await either.say(f"/npc {foe.name.lower()} offstage")).noted("stock foe")
        assert (await either.who(foe.name)).scores
    await either.say("/import", upload=(await either.say("/export")).files["table.json"])
    await either.setup(*(f'/attack Amy as="{foe.name}" roll=99' for foe in foes))


async def test_a_bare_line_copies_who_is_here_then_the_library_then_the_stock(either):
    assert (await either.say("/npc 2 wolves")).noted("stock foe", model="wolf")
    await either.setup("/char wolves ST17", "/npc save Wolf")
    assert (await either.say("/npc wolf")).noted("copy of an NPC", model="Wolf 1")
    await either.say("/char remove npcs")
    assert (await either.say("/npc wolf")).noted("copy from the library")
    assert (await either.who("Wolf")).scores["ST"] == 17
    assert (await either.say("/npc Reeve")).noted("blank sheet")


async def test_a_line_with_scores_copies_nobody_unless_it_says_like(either):
    await either.setup("/npc Guard WP14", "/npc Sentry like=bandit WP14")
    assert (await either.who("Guard")).weapons == ()
    sentry = await either.who("Sentry")
    assert (sentry.scores["WP"], len(sentry.weapons)) == (14, 1)


@pytest.mark.parametrize("opening", ["Ogre:", "Ogre. Attributes:"])
async def test_a_pasted_stat_block(modern, opening):
    await modern.say(f"/npc {opening} ST 18, CO 9. Skills: Melee 14. Weapons: axe.")
    ogre = await modern.who("Ogre")
    assert (ogre.scores, ogre.hands) == ({"ST": 18, "CO": 9, "Melee": 14}, ("Axe",))


async def test_add_foes_lists_them_first_and_can_keep_them_off_stage(either):
    assert next(iter((await either.say("/table foes")).menus)) == "Stock foes…"
    await either.tap("Keep off stage")
    await either.tap("Police Officer")
    await either.tap("fill Count=3; Name=Cop")
    assert (await either.who("Cop 3")).offstage
    assert (await either.who("Cop 3")).weapons
