"""Plain dice, for /roll and /odds."""

from fractions import Fraction

from bot.controls import LONGEST_LINE, Button
from bot.engine.call import Call
from bot.language import kinds
from bot.language.dice import Roll, parse_rolls
from bot.language.terms import Terms
from bot.plain_dice import exact_totals, rolling
from bot.replies.chance_bars import percent
from bot.replies.pages import odds as panels
from bot.replies.reply import Reply
from bot.replies.words import dots
from bot.rules.events import Impossible, Thrown

_OTHER_WAYS = {"multiplies": "Roll {times} times", "counts": "Compare the total", "repeats": "Add them up"}


def rolls(terms: Terms) -> tuple[Roll, ...]:
    """What a /fix adds goes before the label."""
    text, *fixes = (term.value for term in terms.take(kinds.DICE))
    if fixes and (label := parse_rolls(text)[-1].label) and text.endswith(label):
        return parse_rolls(" ".join([text.removesuffix(label).strip(), *fixes, label]))
    return parse_rolls(" ".join([text, *fixes]))


def throw(call: Call) -> None:
    scene = call.scene
    found = rolls(call.terms)
    call.terms.finish()
    thrown = []
    for roll in found:
        for _ in range(roll.times):
            total, working = rolling.evaluate(scene.dice, roll.expression)
            passed = roll.target.met_by(total) if roll.target else None
            counts = roll.remark == "counts"
            thrown.append(Thrown("", roll.text, working, total, label=roll.label, passed=passed, counts=counts))
    scene.events += thrown
    for remark in dict.fromkeys(roll.remark for roll in found if roll.remark):
        scene.note(remark)
    first = found[0]
    line = f"/roll {first.other_way} {first.label} {call.line.privacy}".strip()
    if first.other_way and len(found) == 1 and len(line) <= LONGEST_LINE:
        times, _, _ = first.other_way.partition("x")
        call.outcome.buttons.append(Button(_OTHER_WAYS[first.remark].format(times=times), line))


def odds(found: tuple[Roll, ...]) -> Reply:
    expressions = [roll.expression for roll in found]
    remarks = []
    try:
        all_totals = exact_totals.totals_of(expressions)
    except Impossible:
        if not any(map(rolling.explodes, expressions)):
            raise
        all_totals = exact_totals.totals_of(expressions, roughly=True)
        remarks.append(f"With so many dice, runs of explosions rarer than 1 in {exact_totals.RAREST:,} are left out.")
    lines = []
    shown = []
    for roll, totals in zip(found, all_totals, strict=True):
        verdict = ""
        if target := roll.target:
            chance = sum((chance for total, chance in totals.items() if target.met_by(total)), Fraction(0))
            verdict = f"{percent(chance)} to succeed"
        lines.append(dots(roll.text, verdict, panels.totals_summary(totals), "each" if roll.times > 1 else ""))
        shown.append(panels.totals_panel(totals))
    return panels.odds_reply([*lines, *remarks], shown)
