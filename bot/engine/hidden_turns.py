"""The GM's side of a hidden NPC's turn, which the table takes for that of a foe whom it can see."""

from msgspec.structs import replace

from bot.engine.call import Call
from bot.engine.outcome import CardRole
from bot.language import keys
from bot.replies.cards import turn_card
from bot.rules.combat.secrets import seemingly_up
from bot.rules.scene import AnyScene, Scene


def add_card(call: Call) -> None:
    """Send a GM the real card in private, whenever their command brings the table's card up to date."""
    fight = call.table.fight
    up = call.targets.up()
    if fight is None or up.visibility != "hidden" or call.table.waiting or not call.rights.is_gm(call.request.user):
        return
    if call.outcome.card is CardRole.NONE and not call.line.on_card and fight.turn == call.seats.hidden_turn_seen:
        return
    call.seat(hidden_turn_seen=fight.turn)
    card = turn_card.hidden_card(call.scene, call.stamp, call.viewer())
    call.outcome.then.append(replace(card, private=True).addressed(in_place=True))


def _shown_instead(call: Call) -> str:
    """For a GM: whose card the table had in place of a hidden NPC's, when the line came. Else blank."""
    before: AnyScene = Scene(call.saved.table, call.scene.edition, call.scene.dice)
    fight = before.table.fight
    if fight is None or not call.rights.gm or seemingly_up(before) == fight.up:
        return ""
    return seemingly_up(before)


def is_for_the_stand_in(call: Call, name: str) -> bool:
    """Whether a GM has tapped the table's card, for somebody who only seems to be up."""
    return call.line.on_card and not call.saved.table.waiting and bool(name) and name == _shown_instead(call)


def explained(call: Call) -> str:
    """Tells a GM who is really up, if the table was being shown somebody else. Else blank."""
    fight = call.saved.table.fight
    shown = _shown_instead(call)
    return f"{fight.up} is up, and hidden\nThe table is shown {shown}'s card instead." if fight and shown else ""


def require_known(call: Call) -> None:
    """Ask a GM who has seen only the table's card, before their line acts for the hidden NPC or ends that turn."""
    fight = call.saved.table.fight
    if fight is None or fight.turn == call.seats.hidden_turn_seen or call.order.table:
        return
    ends_the_turn = call.line.command == "next" and all(term.kind == keys.TURN_NUMBER for term in call.line.as_read)
    if (call.targets.chosen == fight.up or ends_the_turn) and (question := explained(call)):
        call.outcome.ways_out.append(turn_card.SHOW)
        call.confirm(question, f"End {fight.up}'s turn" if ends_the_turn else f"Do it as {fight.up}")
