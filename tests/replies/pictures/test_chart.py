from fractions import Fraction

from PIL import ImageStat

from bot.replies.chance_bars import Bar, Panel
from bot.replies.pages.odds import odds_reply
from tests.replies.pictures.scenes import opened


def test_the_chart_is_dark_and_nothing_runs_off_it():
    panel = Panel("The total", (Bar("W" * 60, Fraction(99_999, 100_000)), Bar("0", Fraction(0))))
    image = opened(odds_reply([], [panel]).files[0])
    assert ImageStat.Stat(image.convert("L")).median[0] < 64
    for left in (0, image.width - 8):
        assert len(image.crop((left, 0, left + 8, image.height)).getcolors()) == 1
