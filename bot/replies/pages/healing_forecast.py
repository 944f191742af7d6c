"""The question before a rest until healed: how long it is likely to take, and at what risk."""

from collections.abc import Sequence
from functools import partial

from bot.advisor import convalescence
from bot.advisor.convalescence import Forecast
from bot.markup import strong
from bot.replies.blocks import Block, Headline, Prose, Working, text_of
from bot.replies.narration.status_line import wound_level
from bot.replies.words import capital, dots, some, span
from bot.rules.scene import AnyScene
from bot.rules.values import DAY

MOST_FORECAST = 6  # people


def _rounded(seconds: int) -> str:
    return span(round(seconds / DAY) * DAY if seconds > 2 * DAY else seconds)


def _in_words(found: Forecast) -> str:
    if found.usual is None or found.long is None:
        time = "rest alone is unlikely to mend it"
    elif _rounded(found.long) == _rounded(found.usual):
        time = f"about {_rounded(found.usual)}"
    else:
        time = f"about {_rounded(found.usual)}, and maybe {_rounded(found.long)}"
    return dots(
        time,
        f"{found.worse:.0%} to get worse" if found.worse else "little risk",
        f"{found.dies:.0%} to die" if found.dies else "",
    )


def healing_forecast(scene: AnyScene, wounded: Sequence[str], outdoors: bool) -> str:
    """For the worst hurt, who come first."""
    worst_first = sorted(wounded, key=lambda name: scene.severity(scene[name]), reverse=True)
    shown, others = worst_first[:MOST_FORECAST], worst_first[MOST_FORECAST:]
    helped = [name for name in shown if convalescence.can_be_helped(scene, name) and not scene[name].offstage]
    forecast = partial(convalescence.forecast, scene, most_dice=convalescence.MOST_DICE // len([*shown, *helped]))
    resting = {name: forecast(name, outdoors=outdoors) for name in shown}
    cared_for = {name: forecast(name, outdoors=False, in_hospital=True) for name in helped}
    blocks: list[Block] = [Headline("Rest until everyone is healed?")]
    for name in shown:
        blocks += [
            Prose(
                dots(
                    strong(name),
                    wound_level(scene.book, scene.severity(scene[name])),
                    "off stage" if scene[name].offstage else "",
                )
            ),
            Prose(capital(_in_words(resting[name]))),
            Prose(f"With a hospital: {_in_words(cared_for[name])}" if name in helped else ""),
        ]
    fewest = min(found.trials for found in (*resting.values(), *cared_for.values()))
    blocks += [
        Prose(f"Also hurt: {some(others)}" if others else ""),
        Prose("The rest stops if a player's character gets worse."),
        Working(f"From at least {fewest} simulated rests each, by the real rules, so the figures are rough."),
    ]
    return text_of(blocks)
