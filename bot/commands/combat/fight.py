"""/fight and /next."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.terms import Term, quote
from bot.markup import code
from bot.replies.board import board, next_button
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules import fights
from bot.rules.classic.state import Turns
from bot.rules.modern.state import Rounds
from bot.rules.orders import Opening

_TURN_DICE = "initiative, recovery, roll, defence, location, quality, extra, gap, pain, resist"


def running_fight(call: Call) -> Rounds | Turns:
    if call.table.fight is None:
        raise NotAllowed(f"No fight is on. The GM starts one with {code('/fight start')}.")
    return call.table.fight


def offer_next(call: Call) -> None:
    """The button that ends the turn, and a ping for a player whose turn has just begun."""
    if fight := call.table.fight:
        call.buttons.insert(0, next_button(fight.turn))
        if fight.turn == call.scene.number:
            call.ping = call.scene[fight.up].owner


def _position(term: Term) -> int:
    if term.given is not None and (abs(term.given) > 9 or term.given != int(term.given)):
        raise UserError(f"{quote(term.text)}: a position is a whole modifier to initiative, from -9 to +9.")
    return int(term.given or 0)


@command("fight", "Show the fight, or start, join, leave or end one", "/fight", syntax=Syntax(words="secret"))
async def fight(call: Call) -> Reply:
    running_fight(call)
    call.board = True
    if call.privacy:
        return Reply(board(call.scene, call.viewer()).text, private=True)
    reply = board(call.scene, Viewer(call.table.combatants))
    reply.full_text = board(call.scene, call.viewer()).text if call.gm else ""
    return reply


@command(
    "fight start",
    "Roll initiative and pin a live board. Everyone takes part, unless you name some",
    "/fight start",
    "/fight start surprised=npcs",
    "/fight start party Thug1 Amy=+2",
    "modern: /fight start ambush=npcs cautious=party",
    "1986: /fight start terrain=urban",
    syntax=Syntax(
        "combatant", "party, npcs", f"surprised, ambush, cautious, hiding, scanning, hands up, terrain, {_TURN_DICE}"
    ),
    gm=True,
)
async def start(call: Call) -> None:
    scene, terms = call.scene, call.terms
    if call.table.fight:
        raise NotAllowed(f"A fight is on. End it first, with {code('/fight end')}.")
    placed = terms.take("combatant", given=True, sign=0)
    chosen = {who.name for who in call.group()}
    everyone = [who for who in call.table.combatants.values() if not scene.dead(who)]
    members = [who for who in everyone if not chosen or who.name in chosen | {term.value for term in placed}]
    if not members:
        raise NotAllowed(f"Nobody is here to fight. Add someone with {code('/char new Amy')} or {code('/npc 2 Thug')}.")
    sides = list(dict.fromkeys(who.side for who in members))
    stances = [term for stance in scene.book.stances for term in terms.take(stance)]
    if stray := next((term for term in stances if term.value not in sides), None):
        raise UserError(f"{quote(stray.text)} names no side in this fight. The sides are {', '.join(sides)}.")
    opening = Opening(
        tuple(who.name for who in members),
        tuple((term.kind, term.value) for term in stances),
        tuple((term.value, _position(term)) for term in placed),
        call.setting("terrain"),
    )
    fights.settle_waiting(scene)
    scene.edition.fight.start(scene, opening)
    call.seat(board_channel=call.request.place.channel)
    offer_next(call)


@command(
    "fight join",
    "Bring latecomers into the fight",
    "/fight join Thug4",
    syntax=Syntax("combatant", keys="initiative, roll"),
    gm=True,
)
async def join(call: Call) -> None:
    running_fight(call)
    named = call.named()
    if not named:
        outside = [who.name for who in call.visible() if not fights.fighting(call.scene, who.name)]
        raise Incomplete("Who joins?", f'"{outside[0]}"' if outside else "")
    for term in named:
        if fights.fighting(call.scene, term.value):
            raise NotAllowed(f"{term.value} is in the fight already.")
        call.scene.note("joins", term.value)
        call.scene.edition.fight.join(call.scene, term.value, _position(term))


@command(
    "fight leave",
    "Take someone out of the fight",
    "/fight leave Amy",
    syntax=Syntax("combatant", "party, npcs", _TURN_DICE),
)
async def leave(call: Call) -> None:
    running_fight(call)
    chosen = call.subjects()
    for who in chosen:
        if not fights.fighting(call.scene, who.name):
            raise NotAllowed(f"{who.name} is not in the fight.")
        call.scene.note("leaves", who.name)
    names = [who.name for who in chosen]
    fights.settle_waiting(call.scene, names)
    fights.leave(call.scene, names)
    offer_next(call)


@command("fight end", "End the fight. Wounds and conditions stay", "/fight end", gm=True)
async def end(call: Call) -> None:
    fights.end(call.scene, running_fight(call).round)


@command(
    "next",
    "End the turn, make the rolls that are due, and ping whoever is up",
    "/next",
    "/next Amy",
    syntax=Syntax("combatant", keys=f"turn number, {_TURN_DICE}"),
)
async def next_(call: Call) -> None:
    if call.table.waiting and not call.table.fight and not call.terms.left:
        call.require_gm()
        fights.settle_waiting(call.scene)
        return
    scene, state, to = call.scene, running_fight(call), call.one_named()
    if call.terms.one("turn number", state.turn) != state.turn:
        raise NotAllowed("That turn has already ended.")
    if to.name or scene[state.up].owner != call.user:
        call.require_gm("Only the GM jumps to someone." if to.name else "It is not your turn to end.")
    if to.name and not fights.fighting(scene, to.name):
        raise NotAllowed(f"{to.name} is not in the fight. Bring them in with {code('/fight join')}.")
    call.terms.finish()
    fights.settle_waiting(scene)
    scene.edition.fight.advance(scene, to.name)
    offer_next(call)
