"""/turn: the card of whoever is up, and what its buttons open."""

from msgspec.structs import replace

from bot.advisor import action_choices, defence_choices, opponents, tactics
from bot.commands import arguments
from bot.commands.combat import attack as attack_command
from bot.commands.combat.after_action import move_on, practising, running_fight
from bot.controls import Box, Button, Form
from bot.engine import auto_play, held_actions, privacy
from bot.engine.call import Call
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.markup import person
from bot.replies import control_lines
from bot.replies.cards import BACK
from bot.replies.cards.attack_panel import attack_panel
from bot.replies.cards.cast_panel import spell_menus
from bot.replies.cards.more_panel import list_panel
from bot.replies.cards.move_panel import move_panel
from bot.replies.reply import Reply
from bot.replies.words import some
from bot.rules import fights
from bot.rules.actions import Guard
from bot.rules.combat import unseen_attackers
from bot.rules.combatant import Combatant
from bot.rules.map.hexes import FACINGS

_FOR_SOMEBODY = Syntax(keys=(keys.AS,))


@command("turn", "Show the card of whoever is up, with what they can do", "/turn")
async def turn(call: Call) -> None:
    fight = running_fight(call)
    fights.announce(call.scene, fight.up, fight.round)
    call.outcome.card = CardRole.LIVE_ANEW


@command(
    "turn auto",
    "Let the NPCs play themselves until a player is needed, or play an absent player's turn",
    "/turn auto",
    "/turn auto Amy",
    syntax=Syntax(names=(kinds.COMBATANT,)),
)
async def auto(call: Call) -> None:
    running_fight(call)
    if not practising(call):
        call.rights.require_gm("Only the GM plays the NPCs.")
    named = call.targets.one_named()
    call.terms.finish()
    if named.owner:
        _stand_in(call, named)
    elif not auto_play.npc_is_up(call.scene):
        raise NotAllowed("No NPC has anything to do now.")
    elif named.name not in ("", call.targets.up().name):
        raise NotAllowed(f"{named.name} is not up.")
    call.seat(auto_stop=replace(call.seats.auto_stop, holders=()))
    call.outcome.auto = True
    move_on(call)


def _stand_in(call: Call, absent: Combatant) -> None:
    """Answer any attack on them with their best defence, or else have their turn play itself."""
    scene = call.scene
    attacks = [waiting for waiting in call.table.waiting if waiting.attack.target == absent.name]
    for waiting in attacks:
        chances = defence_choices.defences(scene, waiting)
        best = max(chances, key=lambda kind: chances[kind] or 0, default=None)
        fights.answer(scene, waiting, Guard(best, declared=True) if best else Guard("undefended"))
    if attacks or absent.name in held_actions.holding_things_up(scene, call.seats):
        return
    if call.table.waiting or not fights.is_up(scene, absent.name):
        raise NotAllowed(f"The fight is not waiting for {absent.name}.")
    call.outcome.stands_in_for = absent.name


@command("turn let-pass", "Keep a held action, and let the foe go on")
async def let_it_pass(call: Call) -> None:
    holders = [call.scene[name] for name in held_actions.holding_things_up(call.scene, call.seats)]
    others = tuple(who.rank for who in holders if not call.rights.controls(who))
    if len(others) == len(holders):
        raise NotAllowed("Nothing is waiting for a held action of yours.")
    for who in holders:
        if who.rank not in others:
            call.scene.note("keeps holding", who.name)
    call.seat(auto_stop=replace(call.seats.auto_stop, holders=others))
    move_on(call)


@command("turn look", "Look for a hidden attacker", syntax=Syntax(keys=(keys.AS, keys.ROLL, keys.RESIST)))
async def look(call: Call) -> None:
    running_fight(call)
    who = call.targets.acting()
    call.terms.finish()
    unseen_attackers.look_for(call.scene, who.name)
    move_on(call)


@command("turn reveal", "Reveal the hidden NPCs who have attacked", gm=True)
async def reveal(call: Call) -> None:
    hidden = unseen_attackers.still_hidden(call.scene)
    if not hidden:
        raise NotAllowed("Nobody hidden has attacked.")
    names = some(who.name for who in hidden)
    if len(hidden) > 1:
        call.confirm(f"Reveal {names}?\nEach of them has attacked.", "Reveal them all")
    for who in hidden:
        unseen_attackers.reveal(call.scene, who.name)
    move_on(call)


@command("turn else", "Ask the GM about something that the book has no action for", syntax=_FOR_SOMEBODY, form=True)
async def something_else(call: Call) -> Reply | None:
    who = call.targets.acting()
    subject = control_lines.who(call.scene, who.name)
    if not call.answers(1):
        box = Box("What do you try?", placeholder="Swing from the chandelier", required=True, long=True)
        form = Form("Something else", f"/turn else by={who.rank}", (box,))
        return Reply("Something else\nSay what you try, and the GM will answer.", private=True, form=form)
    (wish,) = call.answers(1)
    if not wish:
        raise UserError("Say what you try.")
    privacy.weigh(call, wish)
    call.scene.note("tries something else", who.name, wish=wish, gms=" ".join(map(person, call.rights.gms)) or "GM")
    call.outcome.pings = call.rights.gms
    call.outcome.buttons.append(Button("Call a roll", f"/table call {subject}", primary=True))
    return None


def _player(call: Call) -> Combatant:
    running_fight(call)
    call.only_look()
    return call.targets.acting()


def _private(panel: Reply) -> Reply:
    return replace(panel, private=True).addressed(in_place=True)


@command("turn attack", "Choose an attack from menus", syntax=attack_command.SYNTAX)
async def choose_attack(call: Call) -> Reply:
    scene = call.scene
    who = _player(call)
    others = [*opponents.foes(scene, who.name), *(other for other in opponents.in_view(scene) if other is not who)]
    if not others:
        raise NotAllowed(f"{who.name} has nobody to attack.")
    weapon = tactics.weapon_for(scene, who.name)
    attack = attack_command.read_attack(call, who, usual_target=others[0].name, usual_weapon=weapon)
    return _private(attack_panel(scene, attack, call.viewer(), call.stamp))


@command("turn move", "Choose a move", syntax=Syntax(names=(kinds.HEX, kinds.FACING), keys=(keys.AS,)))
async def choose_move(call: Call) -> Reply:
    scene = call.scene
    who = _player(call)
    if who.token is None:
        moves = action_choices.moves(scene, who.name)
        return _private(list_panel(scene, f"{who.name} moves", moves, call.viewer(), call.stamp))
    goal = next(iter(arguments.hexes(call.terms)), None)
    direction = call.terms.one(kinds.FACING)
    facing = FACINGS.index(direction) if direction else None
    return _private(move_panel(scene, who.name, goal, facing, call.viewer(), call.stamp))


@command("turn more", "Choose any other action", syntax=_FOR_SOMEBODY)
async def choose_other(call: Call) -> Reply:
    scene = call.scene
    who = _player(call)
    subject = control_lines.who(scene, who.name)
    extras = [Button("Sheet", f"/char {subject}", row=BACK.row)]
    magic = scene.edition.magic
    tie = control_lines.on_card(scene, who.name, call.stamp)
    spells = spell_menus(scene, magic, who.name, tie) if magic else []
    if len(spells) > 1:
        extras.insert(0, Button("All spells…", f"/cast {tie}", row=BACK.row))
    if who.owner and not practising(call):
        extras.append(Button("Something else…", f"/turn else by={who.rank}", row=BACK.row))
    if who.owner and who.owner != call.user and call.rights.gm and fights.is_up(scene, who.name):
        extras.append(Button(f"Auto for {who.name}", f"/turn auto {subject} card={call.stamp}", row=BACK.row))
    if who.defend:
        extras.append(Button(f"Stop always {who.defend}", f"/char {subject} defend=ask", row=BACK.row))
    if call.rights.gm or practising(call):
        extras.append(Button("End the fight", f"/fight end card={call.stamp}", row=BACK.row))
    plans = action_choices.others(scene, who.name)
    panel = list_panel(scene, f"What else {who.name} can do", plans, call.viewer(), call.stamp, extras)
    return _private(replace(panel, menus=(*spells[:1], *panel.menus)))


@command("turn back", "Close a panel")
async def back(call: Call) -> Reply:
    return Reply("Nothing was done.", private=True).addressed(in_place=True, dismisses=True)
