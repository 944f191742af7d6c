"""The card on which the GM's call for a roll fills in."""

from bot.controls import Button
from bot.replies.narration.rolls import outcome_of
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.rolls import called_rolls
from bot.rules.scene import AnyScene
from bot.rules.table import RollCall


def what_is_rolled(call: RollCall) -> str:
    numbers = (f"{number.ef:+}" for number in call.asked.numbers)
    return " ".join([call.ability, *call.asked.named, *numbers])


def roll_call(scene: AnyScene, call: RollCall) -> Reply:
    viewer = Viewer(scene.table.combatants)
    called = [called for called in call.called if scene[called.name].name and viewer.knows(called.name)]
    done = all(each.qr for each in called)
    tally = f"{sum(each.passed for each in called)} of {len(called)} succeed" if done else ""
    text = [dots(f"Roll {what_is_rolled(call)}", tally)]
    for each in called:
        if each.qr is None:
            text.append(f"○ {each.name}")
        else:
            text.append(dots(f"{'✓' if each.passed else '✕'} {each.name}", outcome_of(each.qr, each.passed)))
    buttons = []
    if called_rolls.still_to_roll(scene, call):
        buttons.append(Button("Roll", f"/roll answer {call.number}", primary=True))
        buttons.append(Button("Roll the rest", f"/roll answer {call.number} all"))
    return Reply("\n".join(text), buttons=tuple(buttons))
