"""The buttons and the ping that tell the table what comes next in a fight."""

from bot.engine.call import Call
from bot.replies.board import next_button
from bot.replies.reply import Button


def offer_next(call: Call) -> None:
    """The button that ends the turn, and a ping for a player whose turn has just begun."""
    if fight := call.table.fight:
        call.outcome.buttons.insert(0, next_button(fight.turn))
        if fight.turn == call.scene.number:
            call.outcome.ping = call.scene[fight.up].owner


def offer_answers(call: Call) -> None:
    """The defences, while an attack of this command waits, and otherwise Next."""
    number = call.outcome.joined or call.scene.number
    waiting = next((waiting for waiting in call.table.waiting if waiting.number == number), None)
    if waiting is None:
        offer_next(call)
        return
    target = call.scene[waiting.attack.target]
    which = f"attack number={waiting.number} target number={target.rank}"
    defences = ("dive",) if call.scene.book.weapon(waiting.attack.weapon).grenade else ("parry", "dodge")
    call.outcome.ping = target.owner
    call.outcome.buttons += [Button(action.capitalize(), f"/act {action} {which}", primary=True) for action in defences]
    call.outcome.buttons.append(Button("Take it", f"/act take {which}"))
