"""The controls that lead from nothing to a fight."""

from dataclasses import replace

from bot.advisor import tactics
from bot.controls import Button
from bot.rules.scene import AnyScene

BE_GM = Button("I'm the GM", "/table gm me")
MAKE_CHARACTER = Button("Make a character", "/table character")
USE_SAVED = Button("Use my saved character", "/char load")
PRACTICE = Button("Practice fight", "/fight practice")
FIRST_STEPS = (BE_GM, MAKE_CHARACTER, PRACTICE)

EDITIONS = (Button("Modern", "/table open modern", primary=True), Button("1986", "/table open 1986", primary=True))
JOIN = Button("Join", "/table character", primary=True)
ADD_FOES = Button("Add foes", "/table foes")
START_FIGHT = Button("Start fight", "/fight start deploy", primary=True)
PICK_MAP = Button("Pick a map", "/table maps", primary=True)
TURN_CARD = Button("Turn card", "/turn")
REST = Button("Rest", "/table rest", row=1)
CLEAR_FOES = Button("Clear the foes away", "/char remove npcs", row=1)
BRING_IN = Button("Bring into the fight", "/fight join deploy", primary=True)


def wake_up(scene: AnyScene, stamp: str = "") -> list[Button]:
    """Only the GM wakes the unconscious, where no timer will."""
    players = (who for who in scene.table.combatants.values() if who.owner and not scene.dead(who))
    out_cold = [who for who in players if who.has("unconscious") and not who.due("waking")]
    return [Button(f"Wake {who.name}", f"/mark who={who.rank} not unconscious {stamp}".strip()) for who in out_cold[:2]]


def gm_panel(scene: AnyScene) -> tuple[Button, ...]:
    has_foes = any(not who.owner and not tactics.down(scene, who) for who in scene.table.combatants.values())
    buttons = [replace(ADD_FOES, primary=not has_foes)]
    if scene.table.fight:
        buttons += [Button("Turn card", "/turn"), Button("End the fight", "/fight end")]
    else:
        buttons.append(replace(START_FIGHT, primary=has_foes))
    buttons += [Button("Call a roll", "/table call", row=1), Button("Map", "/table maps", row=1), REST]
    return (*buttons, Button("In secret…", "/table screen", row=1))
