import pytest

from bot.replies.pages.body_diagram import body_picture
from bot.replies.pictures import BLOOD
from bot.rules.combatant import Combatant, Worn
from bot.rules.values import BODY, TORSO
from tests.replies.pictures.scenes import changed, opened, pixels_of, scene_of


def body(edition="modern", name="Amy", **fields):
    who = Combatant(name, **fields)
    return body_picture(scene_of(who, edition=edition), who)


@pytest.mark.parametrize("edition", ["modern", "1986"])
def test_a_bare_body(edition):
    file = body(edition)
    width, height = opened(file).size
    assert (file.name, file.alt.count("no armor")) == ("body.png", 7)
    assert width > 1.5 * height
    assert not pixels_of(file, BLOOD)


def test_modern_layers_add_up_and_the_best_absorb_counts():
    # Mail is 3/0/0 and absorbs 1. Tactical Armor is 3/4/0 and absorbs 2.
    alt = body(armor=(Worn("Mail", BODY), Worn("Tactical Armor", TORSO))).alt
    assert "Chest: Mail, Tactical Armor, Melee 6 absorb 2, Impact 4 absorb 2, Beam 0." in alt
    assert "Left leg: Mail, Melee 3 absorb 1, Impact 0, Beam 0." in alt


def test_gaps_and_the_skull_are_mentioned():
    assert "has gaps. Chest: no armor" in body(armor=(Worn("Helmet", ("head",)),)).alt
    assert "Skull adds 1" in body().alt
    assert "Skull" not in body(conditions=("machine",)).alt + body("1986").alt


def test_concealed_1986_armor_is_weaker_against_beams():
    # An Impermasuit is 3, 4A and 3A.
    alt = body("1986", armor=(Worn("Impermasuit", TORSO, concealed=True),)).alt
    assert "Chest: Impermasuit, Melee 3, Impact 4 absorb 1, Beam 1 absorb 1." in alt


def test_a_1986_vehicle_counts_its_hull():
    assert "Head: Melee 4, Impact 2, Beam 1." in body("1986", track="4", conditions=("vehicle",)).alt


def test_a_wound_shows_where_it_is():
    one = body(injuries={"left arm": 1})
    assert pixels_of(one, BLOOD) > 500
    assert "Left arm: no armor, 1 wound." in one.alt
    head = changed(body(injuries={"head": 1}), body(injuries={"head": 2}))
    left = changed(one, body(injuries={"left arm": 2}))
    right = changed(body(injuries={"right arm": 1}), body(injuries={"right arm": 2}))
    assert right[0] < head[0] < left[0]
    assert head[1] < left[1]


@pytest.mark.parametrize("edition", ["modern", "1986"])
def test_a_long_name_and_every_armor_still_fit(edition):
    armor = tuple(Worn(name, BODY) for name in [*scene_of(edition=edition).book.armor, "999AAA"])
    file = body(edition, name="W" * 40, armor=armor, injuries=dict.fromkeys(BODY, 1000))
    image = opened(file)
    margin = image.crop((image.width - 12, 0, image.width, image.height))
    assert len(margin.getcolors()) == 1
    assert len(file.alt) <= 1024
    assert "Right leg" in file.alt
