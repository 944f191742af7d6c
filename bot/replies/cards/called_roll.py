"""The card on which the GM's call for a roll fills in."""

from bot.controls import Button
from bot.replies.blocks import Working, blocks_of, text_of
from bot.replies.narration.rolls import icon, verb
from bot.replies.narration.sheet_text import spelled_out
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.rolls import called_rolls
from bot.rules.scene import AnyScene
from bot.rules.table import RollCall


def what_is_rolled(call: RollCall) -> str:
    numbers = (f"{number.ef:+}" for number in call.asked.numbers)
    return " ".join([spelled_out(call.ability), *call.asked.named, *numbers])


def _sees_result(viewer: Viewer, call: RollCall, name: str) -> bool:
    return not call.privacy or viewer.sees_secrets(name if call.privacy == "secret" else "")


def roll_call(scene: AnyScene, call: RollCall, viewer: Viewer) -> Reply:
    called = [called for called in call.called if scene[called.name].name and viewer.knows(called.name)]
    done = all(each.qr and _sees_result(viewer, call, each.name) for each in called)
    tally = f"{sum(each.passed for each in called)} of {len(called)} succeed" if done else ""
    text = [dots(f"Roll {what_is_rolled(call)}", call.privacy, tally)]
    dice = []
    for each in called:
        if each.qr is None:
            text.append(f"{each.name} has yet to roll")
        elif not _sees_result(viewer, call, each.name):
            text.append(f"{each.name} has rolled")
        else:
            remark = "cannot act" if scene.helpless(scene[each.name]) else ""
            outcome = f"{icon(each.qr, each.passed)} {each.name} {verb(each.qr, each.passed)}"
            text.append(dots(outcome, f"QR{each.qr}", remark))
            if each.face and viewer.sees_numbers(each.name):
                dice.append(f"{each.name} rolled {each.face} against SC {each.sc}")
    buttons = []
    if called_rolls.still_to_roll(scene, call):
        buttons.append(Button("Roll", f"/roll answer {call.number}", primary=True))
        buttons.append(Button("Roll the rest", f"/roll answer {call.number} all"))
    if call.privacy:
        buttons.append(Button("Results", f"/roll results {call.number}"))
    return Reply(text_of([*blocks_of("\n".join(text)), Working(dots(*dice))]), buttons=tuple(buttons))
