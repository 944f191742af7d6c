from itertools import combinations

from bot.replies.narration.phrases import PHRASES


def test_every_set_of_melee_ranges_has_its_words():
    for size in (1, 2, 3):
        for bands in combinations(("normal", "close", "reach"), size):
            phrase = PHRASES[f"strikes at {'/'.join(bands)}"]
            assert all(band in phrase for band in bands)
