"""Plain dice."""

from fractions import Fraction

import pytest

from bot.language.dice import parse_dice
from bot.plain_dice.exact_totals import totals
from bot.rules.events import Thrown


@pytest.mark.parametrize(
    ("line", "dice", "totals"),
    [
        ("2 4d6kh3", [1, 2, 3, 4, 6, 6, 6, 1], [9, 18]),
        ("2x2d6", [1, 2, 3, 4], [3, 7]),
        ("3#d20", [1, 2, 3], [1, 2, 3]),
        ("2d6, 1d8", [1, 2, 8], [3, 8]),
        ("1d20, +5", [10], [15]),
        ("3d6!", [6, 6, 2, 1, 1], [16]),
        ("4d6dl1", [1, 2, 3, 4], [9]),
        ("4d6dh1", [1, 2, 3, 4], [6]),
        ("2d6r1", [1, 1, 3], [4]),
        ("d20 adv", [3, 17], [17]),
        ("d20+2 with disadvantage", [3, 17], [5]),
        ("4dF", [1, 1, 2, 3], [-1]),
        ("3W6", [1, 2, 3], [6]),
        ("1d20+5 x3", [1], [16]),
    ],
)
async def test_notation(empty, line, dice, totals):
    said = await empty.say(f"/roll {line}", dice=dice)
    assert [thrown.total for thrown in said.every(Thrown, counts=False, passed=None)] == totals


@pytest.mark.parametrize(("line", "dice", "successes"), [("5d10>=7", [6, 7, 10, 1, 8], 3), ("2d10!>=7", [10, 7, 1], 2)])
async def test_a_pool_counts_its_successes(empty, line, dice, successes):
    assert (await empty.say(f"/roll {line}", dice=dice)).one(Thrown, counts=True).total == successes


@pytest.mark.parametrize(
    ("line", "dice", "total", "passed"),
    [("d100<=55", [55], 55, True), ("d100<=55", [56], 56, False), ("3d6<=12", [6, 6, 1], 13, False)],
)
async def test_a_total_is_compared_with_its_target(empty, line, dice, total, passed):
    thrown = (await empty.say(f"/roll {line}", dice=dice)).one(Thrown)
    assert (thrown.total, thrown.passed) == (total, passed)


async def test_words_are_a_label_and_stay_after_a_fix(empty):
    first = (await empty.say("/roll 1d20+5 sword", dice=[10])).one(Thrown)
    assert (first.label, first.expression, first.total) == ("sword", "1d20+5", 15)
    fixed = (await empty.say("/fix +2")).one(Thrown)
    assert (fixed.label, fixed.expression, fixed.total) == ("sword", "1d20+5 +2", 17)


@pytest.mark.parametrize(
    ("line", "label", "other"),
    [
        ("1d20+5 x3", "Roll 3 times", "/roll 3x1d20+5"),
        ("2d6>=5", "Compare the total", "/roll (2d6)>=5"),
        ("2 d6", "Add them up", "/roll 2d6"),
    ],
)
async def test_what_other_bots_read_differently_is_said_and_offered(empty, line, label, other):
    assert (await empty.say(f"/roll {line}")).buttons[label] == other
    await empty.tap(label)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("4d6--2", "--"),
        ("1d1!", "1d1!"),
        ("d6r<7", "d6r<7"),
        ("21x1d6", "20"),
        ("3x400d6", "1,000"),
        ("2d6 fire + 3", "+ 3"),
    ],
)
async def test_a_refusal_names_the_fault_or_the_limit(empty, line, named):
    assert named in await empty.refused(f"/roll {line}")


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [
        ("1d6!", 7, Fraction(1, 36)),
        ("1d6!", 37, Fraction(1, 6**7)),
        ("1d6r1", 1, Fraction(1, 36)),
        ("1d6r1", 2, Fraction(7, 36)),
        ("5d10>=7", 5, Fraction(4, 10) ** 5),
        ("4dF", 0, Fraction(19, 81)),
        ("d20 adv", 20, Fraction(39, 400)),
        ("2d6r1kl1", 6, Fraction(7, 36) ** 2),
    ],
)
def test_exact_odds(text, total, chance):
    assert totals(parse_dice(text))[total] == chance


def test_the_odds_follow_a_die_through_all_twenty_explosions():
    assert totals(parse_dice("1d6!"))[6 * 21] == Fraction(1, 6**21)


async def test_a_total_that_only_a_rare_run_reaches_is_not_called_impossible(modern):
    assert "<0.01% to succeed" in await modern.say("/odds 1d6!>=37")


async def test_a_large_exploding_pool_gets_rough_odds_and_says_so(modern):
    assert "left out" in await modern.say("/odds 10d10!kh5")
    assert "left out" not in await modern.say("/odds 3d6!")


async def test_the_odds_follow_a_small_die_through_many_explosions(modern):
    """Fourteen takes seven twos, since six and a one make thirteen: one time in 128."""
    assert "0.78% to succeed" in await modern.say("/odds 1d2!>=14")
