"""/turn: the card of whoever is up, and what its buttons open."""

import time
from dataclasses import replace

from bot.advisor import action_choices, opponents, self_play, tactics
from bot.commands import arguments
from bot.commands.combat import attack as attack_command
from bot.commands.combat.after_action import move_on, npc_is_up, practising, running_fight
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.replies import control_lines
from bot.replies.cards import BACK
from bot.replies.cards.attack_panel import attack_panel
from bot.replies.cards.cast_panel import spell_menus
from bot.replies.cards.more_panel import list_panel
from bot.replies.cards.move_panel import move_panel
from bot.replies.reply import Reply
from bot.rules import fights
from bot.rules.combatant import Combatant
from bot.rules.map.hexes import FACINGS

_AUTO_SECONDS = 2  # after which the rest of a large fight takes another tap, since the table waits meanwhile


@command("turn", "Show the card of whoever is up, with what they can do", "/turn")
async def turn(call: Call) -> None:
    fight = running_fight(call)
    fights.announce(call.scene, fight.up, fight.round)
    call.outcome.card = CardRole.LIVE_ANEW


@command("turn auto", "Play each NPC's best action, until a player is up or must answer", "/turn auto")
async def auto(call: Call) -> None:
    fight = running_fight(call)
    if not practising(call):
        call.rights.require_gm("Only the GM plays the NPCs.")
    last_round = fight.round + 1
    if not npc_is_up(call, last_round):
        raise NotAllowed("No NPC has anything to do now.")
    has_allies = any(who.side == "party" and not who.owner for who in opponents.in_view(call.scene))
    call.scene.note("NPCs act" if has_allies else "foes act")
    deadline = time.monotonic() + _AUTO_SECONDS
    while npc_is_up(call, last_round) and not call.trial:
        self_play.play_turn(call.scene)
        if time.monotonic() > deadline:
            break
    move_on(call)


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


@command("turn more", "Choose any other action", syntax=Syntax(keys=(keys.AS,)))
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
