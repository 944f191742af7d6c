"""Has a command's story say what it did to some sheets."""

from collections.abc import Sequence

from bot.controls import Button
from bot.engine.call import Call
from bot.replies import control_lines, start_buttons
from bot.replies.narration.sheet_text import changes
from bot.replies.words import some
from bot.rules.combatant import Combatant
from bot.rules.events import Event, Note, Secret, Sheet

_MOST_SHOWN = 12


def sheet_button(call: Call, name: str) -> Button:
    return Button("Sheet", f"/char {control_lines.who(call.scene, name)}")


def tell(call: Call, before: Sequence[Combatant], at: int) -> None:
    """Tell how each sheet now differs, ahead of the events from `at` on. If none does, only the caller hears."""
    scene = call.scene
    if not any(isinstance(event, Sheet) for event in scene.events):
        is_a_party = len(before) > 1 and all(who.owner for who in before)
        call.outcome.buttons.append(start_buttons.OWN_SHEET if is_a_party else sheet_button(call, before[0].name))
    changed = [who for who in before if changes(scene, who, scene[who.name])]
    events: list[Event] = [Sheet(who.name, before=who) for who in changed[:_MOST_SHOWN]]
    if not changed:
        unchanged = Note("sheets unchanged", names=some(who.name for who in before))
        events = [Secret((unchanged,), shared_with=(before[0].name,))]
    elif len(changed) > 1:
        events.insert(0, Note("sheets changed", names=some(who.name for who in changed)))
    scene.events[at:at] = events
