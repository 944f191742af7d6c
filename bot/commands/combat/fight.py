"""/fight."""

from dataclasses import replace
from typing import get_args

from bot.advisor import morale, opponents
from bot.commands.combat import opening_terms
from bot.commands.combat.after_action import finish, move_on, practising, running_fight
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term
from bot.markup import code, person
from bot.replies.cards import turn_card
from bot.replies.cards.board import board
from bot.replies.cards.calls import who_must_act
from bot.replies.pages import scene_page
from bot.replies.pages.gm_panel import gm_panel
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules import fights
from bot.rules.campaign import stage
from bot.rules.combat import giving_up, practice_fight
from bot.rules.map import maps, ready_maps
from bot.rules.state.modern import Lead, Range

TURN_DICE = (keys.INITIATIVE, keys.RECOVERY, keys.ROLL, keys.DEFENCE, *keys.HIT_DICE, keys.RESIST)
_LEADS: dict[str, Lead] = {name: name for name in get_args(Lead)}
_SUBCOMMANDS = {"join": "join", "leave": "leave", "vs": "start", "end": "end", "brawl": "start"}
_GIVING_UP = {"surrender": "surrendered", "flee": "fled"}


@command(
    "fight",
    "Show the fight, or start, join, leave or end one",
    "/fight",
    syntax=Syntax(
        names=(kinds.COMBATANT,),
        words=(*_SUBCOMMANDS, *_GIVING_UP),
        keys=TURN_DICE,
        verbs="board",
        often_secret=True,
        pairs=True,
    ),
)
async def fight(call: Call) -> Reply | Order:
    if word := call.terms.choice(*_GIVING_UP):  # Thug 1 flees
        names = " ".join(f'"{who.name}"' for who in call.targets.subjects())
        return call.run(f"/mark {names} {_GIVING_UP[word]}")
    if word := call.terms.choice(*_SUBCOMMANDS):  # Thug 1 leaves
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
    "Roll initiative and pin a live board. All on stage take part, unless you name some",
    "/fight start",
    "/fight start surprised=npcs",
    "/fight start party Thug1 Amy=+2",
    "/fight start brawl",
    "modern: /fight start ambush=npcs cautious=party",
    "1986: /fight start terrain=urban",
    syntax=replace(
        opening_terms.SYNTAX,
        words=("deploy", "ticked", *opening_terms.SYNTAX.words),
        keys=(*opening_terms.SYNTAX.keys, *TURN_DICE),
    ),
    gm=True,
)
async def start(call: Call) -> Reply | None:
    scene = call.scene
    if call.table.fight:
        raise NotAllowed(f"A fight is on. End it first, with {code('/fight end')}.", turn_card.SHOW)
    deploy = call.terms.flag("deploy")
    was_asked = call.terms.flag("ticked")
    is_settled = was_asked or call.terms.has(*kinds.PEOPLE)
    opening = opening_terms.read_opening(call, by_button=deploy)
    if deploy and not is_settled and (question := scene_page.who_fights(scene, call.line.text)):
        return question
    stage.bring_on(scene, opening.members)
    maps.use_again(scene)
    giving_up.start_afresh(scene, opening.members)
    if deploy or (call.table.map and call.table.map.layout):  # a ready map places everyone
        ready_maps.deploy(scene, opening.members)
    fights.settle_waiting(scene)
    scene.note("brawl begins" if opening.brawl else "fight begins")
    scene.edition.fight.start(scene, opening)
    call.keep_board_here()
    move_on(call)
    if was_asked:
        call.outcome.then.append(gm_panel(scene, call.rights.gms).addressed(in_place=True))
    return None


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
    outside = [who for who in call.targets.present() if not (fights.fighting(scene, who.name) or scene.dead(who))]
    outside = [who for who in outside if not giving_up.stays_out(who)]
    if not (named or call.rights.gm):
        named = [Term(kinds.COMBATANT, who.name, who.name) for who in call.targets.subjects()]
    for term in named:
        call.rights.require_control(scene[term.value])
        if term.given is not None:
            call.rights.require_gm("Only the GM gives a position.")
    stage.bring_on(scene, [term.value for term in named])
    returning = [term.value for term in named if term.text and giving_up.has_given_up(scene[term.value])]
    for name in returning:
        giving_up.take_back(scene, name)
    if returning and call.table.map and call.table.map.layout:
        ready_maps.deploy(scene, returning)
    if call.terms.flag("deploy"):
        call.rights.require_gm()
        named = named or [Term(kinds.COMBATANT, who.name) for who in outside if who.visibility != "hidden"]
        ready_maps.deploy(scene, [term.value for term in named])
    if not named:
        raise Incomplete("Who joins?", f'"{outside[0].name}"' if outside else "")
    for term in named:
        if term.value in returning and fights.fighting(scene, term.value):
            continue
        if giving_up.stays_out(scene[term.value]):
            call.targets.passed_over[term.value] = giving_up.how(scene[term.value])
            continue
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
        scene.edition.fight.join(scene, term.value, opening_terms.position(term))
    if morale.pass_the_turn(scene):  # the fight had been decided by whoever is up
        move_on(call)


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
    giving_up.settle(call.scene, winners=opponents.sides_standing(call.scene) if opponents.decided(call.scene) else ())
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
