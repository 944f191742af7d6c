"""What many simulated fights came to."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt

from bot.advisor.simulation import MOST_ROUNDS, FightResult
from bot.replies.reply import Reply
from bot.replies.words import count, dots

_SURE = 1.96  # standard errors, for 95%


def _margin(wins: int, fights: int) -> int:
    """In points. Agresti and Coull's, which stays honest when one side wins every time."""
    share = (wins + 2) / (fights + 4)
    return ceil(100 * _SURE * sqrt(share * (1 - share) / (fights + 4)))


def fight_odds(results: Sequence[FightResult], party: Sequence[str]) -> Reply:
    def share(times: int) -> str:
        return f"{times / len(results):.0%}"

    verdicts = Counter(result.verdict for result in results)
    lengths = sorted(result.rounds for result in results)
    short, usual, long = (lengths[len(lengths) * tenths // 10] for tenths in (1, 5, 9))
    lines = [
        f"The party wins {share(verdicts['won'])} of the time, give or take {_margin(verdicts['won'], len(results))}"
    ]
    if verdicts["undecided"]:
        lines.append(f"{share(verdicts['undecided'])} are undecided after {count(MOST_ROUNDS, 'round')}.")
    lines.append(f"It usually takes {count(usual, 'round')}, and mostly {short} to {long}.")
    for name in party:
        down = sum(name in result.down for result in results)
        dead = sum(name in result.dead for result in results)
        lines.append(dots(name, f"goes down {share(down)}", f"dies {share(dead)}"))
    lines.append(
        f"This is a simulation of {len(results)} fights. Everyone takes the first action on their card, and players"
        " parry. Nobody flees, casts, throws a grenade or gives care, and the dying count as down."
    )
    return Reply("\n".join(lines), private=True)
