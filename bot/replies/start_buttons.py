"""The controls that lead from nothing to a fight."""

from msgspec.structs import replace

from bot.books import EDITIONS
from bot.controls import Button
from bot.replies.words import capital
from bot.rules.scene import AnyScene

BE_GM = Button("I'm the GM", "/table gm me")
MAKE_CHARACTER = Button("Make a character", "/table character")
USE_SAVED = Button("Use my saved character", "/char load")
PRACTICE = Button("Practice fight", "/fight practice")
FIRST_STEPS = (BE_GM, replace(MAKE_CHARACTER, primary=True), PRACTICE)
OWN_SHEET = Button("Sheet", "/char")
GM_PANEL = Button("GM's panel", "/table")

JOIN = Button("Join", "/table character", primary=True)
ADD_FOES = Button("Add foes", "/table foes")
START_FIGHT = Button("Start fight", "/fight start deploy", primary=True)
START_BRAWL = Button("Start a brawl", "/fight start deploy brawl")
CHASE = Button("Chase", "/chase form")
PICK_MAP = Button("Pick a map", "/table maps", primary=True)
TURN_CARD = Button("Turn card", "/turn")
REST = Button("Rest", "/table rest", row=1)
HOSPITAL = Button("Hospital", "/treat party hospital", row=1)
CLEAR_FOES = Button("Clear the foes away", "/char remove npcs", row=1)
BRING_IN = Button("Bring into the fight", "/fight join deploy", primary=True)


def wake_up(scene: AnyScene, stamp: str = "") -> list[Button]:
    """Only the GM wakes the unconscious, where no timer will."""
    players = (who for who in scene.table.combatants.values() if who.owner and not (who.offstage or scene.dead(who)))
    out_cold = [who for who in players if who.has("unconscious") and not who.due("waking")]
    return [Button(f"Wake {who.name}", f"/mark who={who.rank} not unconscious {stamp}".strip()) for who in out_cold[:2]]


def editions(present: str) -> list[Button]:
    """A button for each edition. The one that the table plays now is blue."""
    return [Button(capital(edition), f"/table open {edition}", primary=edition == present) for edition in EDITIONS]
