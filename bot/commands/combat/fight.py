"""/fight."""

import re
from typing import get_args

from bot.advisor import opponents
from bot.commands import arguments
from bot.commands.combat.after_action import finish, move_on, practising, running_fight
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, no_use, quote
from bot.markup import code, person
from bot.replies import start_buttons as controls
from bot.replies.cards import turn_card
from bot.replies.cards.board import board
from bot.replies.cards.calls import who_must_act
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules import fights
from bot.rules.actions import Opening
from bot.rules.combat import practice_fight
from bot.rules.combatant import Combatant
from bot.rules.map import ready_maps
from bot.rules.state.modern import Lead, Range

TURN_DICE = (keys.INITIATIVE, keys.RECOVERY, keys.ROLL, keys.DEFENCE, *keys.HIT_DICE, keys.RESIST)
_AGAINST = re.compile(r"\b(against|vs?|versus|with)\b", re.IGNORECASE)
_LEADS: dict[str, Lead] = {name: name for name in get_args(Lead)}
_SUBCOMMANDS = {"join": "join", "leave": "leave", "vs": "start", "end": "end"}


def _position(term: Term[str]) -> int:
    """The +2 of Amy=+2."""
    position = term.given or 0
    if abs(position) > 9 or position != int(position):
        raise UserError(f"{quote(term.text)}: a position is a whole modifier to initiative, from -9 to +9.")
    return int(position)


@command(
    "fight",
    "Show the fight, or start, join, leave or end one",
    "/fight",
    syntax=Syntax(
        names=(kinds.COMBATANT,),
        words=tuple(_SUBCOMMANDS),
        keys=TURN_DICE,
        verbs="board",
        often_secret=True,
        pairs=True,
    ),
)
async def fight(call: Call) -> Reply | Order:
    if word := call.terms.choice(*_SUBCOMMANDS):  # Thug 1 flees
        return call.run_instead(f"fight {_SUBCOMMANDS[word]}")
    if named := [term for term in call.terms.left if term.kind in kinds.PEOPLE]:
        guess = f"{'join' if call.table.fight else 'start'} {call.line.text}"
        raise Misread(f"What does {named[0].text} do? Say start, join or leave.", call.line.text, [guess])
    running_fight(call)
    call.outcome.board = True
    if call.line.privacy:
        return Reply(board(call.scene, call.viewer()).text, private=True)
    reply = board(call.scene, Viewer(call.table.combatants))
    if call.rights.gm:
        reply.full_text = board(call.scene, call.viewer()).text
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
        names=(kinds.COMBATANT,),
        words=("deploy", *keys.STANCES),
        keys=(*keys.STANCES, keys.TERRAIN, *TURN_DICE),
        verbs="fight",
        pairs=True,
        numbered_names=True,
    ),
    gm=True,
)
async def start(call: Call) -> None:
    scene = call.scene
    if call.table.fight:
        raise NotAllowed(f"A fight is on. End it first, with {code('/fight end')}.", turn_card.SHOW)
    placed = call.terms.take(kinds.COMBATANT, given=True, sign=0)
    if stray := call.terms.peek(kinds.PERSON, given=True):
        raise no_use(stray[0].text)
    deploy = call.terms.flag("deploy")
    _name_the_sides(call)
    members = _members(call, placed=[term.value for term in placed], by_button=deploy)
    opening = Opening(
        members=tuple(who.name for who in members),
        stances=_stances(call, sides=list(dict.fromkeys(who.side for who in members))),
        positions=tuple((term.value, _position(term)) for term in placed),
        terrain=arguments.edition_setting(call, keys.TERRAIN),
    )
    if deploy or (call.table.map and call.table.map.layout):  # a ready map places everyone
        ready_maps.deploy(scene, opening.members)
    fights.settle_waiting(scene)
    scene.note("fight begins")
    scene.edition.fight.start(scene, opening)
    call.keep_board_here()
    move_on(call)


def _name_the_sides(call: Call) -> None:
    """Read "the thugs are surprised" and "surprised npcs" as surprised=npcs."""
    left = call.terms.left
    for stance in call.terms.peek(kinds.WORD, *keys.STANCES, sign=0):
        place = left.index(stance)
        beside = [
            term
            for term in (*left[max(0, place - 1) : place], *left[place + 1 : place + 2])
            if term.kind == kinds.GROUP
        ]
        sides = {call.scene[name].side for term in beside for name in term.value.members}
        whole_side = {who.name for who in call.table.combatants.values() if who.side in sides}
        if len(beside) != 1 or len(sides) != 1 or whole_side != set(beside[0].value.members):
            guesses = [f"{stance.value}={side}" for side in ("npcs", "party") if not call.terms.has(*kinds.PEOPLE)]
            raise Misread(f"Which side? Say {stance.value}=npcs or {stance.value}=party.", stance.text, guesses)
        call.terms.use(*beside)
        stance.kind, stance.value = keys.KEYS[stance.value], sides.pop()


def _members(call: Call, placed: list[str], by_button: bool) -> list[Combatant]:
    """Who takes part: those who are named, or else everyone alive. The button leaves out NPCs who are down."""
    scene = call.scene
    members = [who for who in call.table.combatants.values() if not scene.dead(who)]
    first = next((term for term in call.terms.left if term.kind in kinds.PEOPLE), None)
    if named := call.targets.group():
        # "Against the thugs" names only the other side.
        has_the_party = first and _AGAINST.search(first.gap) and all(who.side != "party" for who in named)
        names = {*placed, *(who.name for who in named)}
        members = [who for who in members if who.name in names or (has_the_party and who.side == "party")]
    elif by_button:
        members = [who for who in members if who.owner or not opponents.down(scene, who)]
        if len({who.side for who in members}) == 1:
            raise NotAllowed("A fight takes two sides.", controls.ADD_FOES, controls.MAKE_CHARACTER)
    if not members:
        raise NotAllowed("Nobody is here to fight yet.", controls.ADD_FOES, controls.MAKE_CHARACTER)
    return members


def _stances(call: Call, sides: list[str]) -> tuple[tuple[str, str], ...]:
    terms = [term for key in keys.STANCES if key in call.scene.book.stances for term in call.terms.take(key)]
    for term in terms:
        if term.value not in sides:
            raise UserError(f"{quote(term.text)} names no side in this fight. The sides are {', '.join(sides)}.")
    return tuple((str(term.kind), term.value) for term in terms)


@command(
    "fight join",
    "Bring latecomers into the fight, or your own character",
    "/fight join Thug4",
    syntax=Syntax(
        names=(kinds.COMBATANT,),
        words=("deploy",),
        keys=(keys.INITIATIVE, keys.ROLL),
        verbs="fight",
        numbered_names=True,
        pairs=True,
    ),
)
async def join(call: Call) -> None:
    scene = call.scene
    running_fight(call)
    named = call.targets.named()
    outside = [who for who in call.targets.visible() if not (fights.fighting(scene, who.name) or scene.dead(who))]
    if not (named or call.rights.gm):
        named = [Term(kinds.COMBATANT, who.name, who.name) for who in call.targets.subjects()]
    for term in named:
        call.rights.require_control(scene[term.value])
        if term.given is not None:
            call.rights.require_gm("Only the GM gives a position.")
    if call.terms.flag("deploy"):
        call.rights.require_gm()
        named = named or [Term(kinds.COMBATANT, who.name) for who in outside if who.visibility != "hidden"]
        ready_maps.deploy(scene, [term.value for term in named])
    if not named:
        raise Incomplete("Who joins?", f'"{outside[0].name}"' if outside else "")
    for term in named:
        if (
            fights.fighting(scene, term.value)
            and not term.text
            and not all(fights.fighting(scene, other.value) for other in named)
        ):
            call.targets.passed_over[term.value] = "in it already"
            continue
        if fights.fighting(scene, term.value):
            raise NotAllowed(f"{term.value} is in the fight already.")
        scene.note("joins", term.value)
        scene.edition.fight.join(scene, term.value, _position(term))


@command(
    "fight leave",
    "Take someone out of the fight",
    "/fight leave Amy",
    syntax=Syntax(names=(kinds.COMBATANT,), keys=TURN_DICE, verbs="leave"),
)
async def leave(call: Call) -> None:
    running_fight(call)
    names = [who.name for who in call.targets.subjects()]
    for name in names:
        if not fights.fighting(call.scene, name):
            raise NotAllowed(f"{name} is not in the fight.")
        call.scene.note("leaves", name)
    fights.settle_waiting(call.scene, names)
    fights.leave(call.scene, names)


@command(
    "fight order",
    "Show the order of turns, set it by hand, or go back to initiative",
    "modern: /fight order Bob Amy Thug1",
    "modern: /fight order initiative",
    "/fight order",
    syntax=Syntax(names=(kinds.COMBATANT,), words=("initiative",), verbs="order"),
)
async def order(call: Call) -> Order | None:
    running_fight(call)
    if not call.terms.left:
        return call.run("/fight secret")
    call.rights.require_gm()
    by_initiative = call.terms.flag("initiative")
    typed = [term.value for term in call.terms.peek(kinds.COMBATANT)]
    if twice := next((name for name in typed if typed.count(name) > 1), None):
        raise UserError(f"{twice} is named twice, and has only one turn in a round.")
    names = [] if by_initiative else [who.name for who in call.targets.group()]
    if outsider := next((name for name in names if not fights.fighting(call.scene, name)), None):
        raise NotAllowed(f"{outsider} is not in the fight.")
    call.scene.note("order by hand" if names else "order by initiative")
    call.scene.edition.fight.set_order(call.scene, names)
    move_on(call)
    return None


@command(
    "fight lead",
    "Pick the range or the first move, for the side that has won that choice",
    syntax=Syntax(words=tuple(_LEADS)),
)
async def lead(call: Call) -> None:
    scene = call.scene
    fight = running_fight(call)
    side = scene.edition.fight.leading_side(scene)
    if not side:
        raise NotAllowed("No side has that choice now.")
    if not any(scene[name].owner == call.user and scene[name].side == side for name in fight.order):
        call.rights.require_gm("The choice is the other side's.")
    choice = call.terms.choice(*_LEADS)
    if not choice:
        raise Incomplete("Move first, or fight at what range?", choices=list(_LEADS))
    if choice in get_args(Range) and call.table.map:
        raise NotAllowed(f"The map sets the range. The GM moves the tokens with {code('/map place')}.")
    scene.edition.fight.use_the_lead(scene, _LEADS[choice])
    move_on(call)


@command("fight remind", "Ping whoever is holding things up, with their card", "/fight remind")
async def remind(call: Call) -> None:
    scene = call.scene
    running_fight(call)
    users = who_must_act(scene, call.rights.gms)
    scene.note("reminder", users=", ".join(map(person, users)) or "the GM")
    call.outcome.reminds = True
    call.outcome.card = CardRole.LIVE_ANEW


@command(
    "fight end",
    "End the fight. Wounds stay, and those who can get up and shake off a stun",
    "/fight end",
    syntax=Syntax(verbs="fight"),
)
async def end(call: Call) -> None:
    running_fight(call)
    won_on_own_turn = opponents.decided(call.scene) and call.targets.up().owner == call.user
    if not (won_on_own_turn or practising(call)):
        call.rights.require_gm()
    finish(call)


@command("fight practice", "Try a fight alone, against a foe who plays itself", "/fight practice")
async def practise(call: Call) -> None:
    scene = call.scene
    if practising(call):
        practice_fight.clear(scene)
    if call.table.combatants or call.table.map:
        raise NotAllowed("A practice fight needs an empty table. Try it in another channel, or in a DM with me.")
    practice_fight.begin(scene, player=call.user)
    move_on(call)
