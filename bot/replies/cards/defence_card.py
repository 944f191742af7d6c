"""The card that asks how an attack is met."""

from functools import partial

from msgspec.structs import replace

from bot.advisor import action_choices, defence_choices, opponents
from bot.advisor.plans import as_it_stands
from bot.controls import Button
from bot.replies import control_lines, plan_labels
from bot.replies.blocks import Block, Prose, Working, text_of
from bot.replies.cards import practice_hints
from bot.replies.cards.calls import Occasion, call_to_act, to_be_answered
from bot.replies.cards.sides import sides
from bot.replies.narration.attacks import weapon_seen
from bot.replies.narration.status_line import status
from bot.replies.pages.map_page import close_up
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots, listing, some
from bot.rules.actions import Deed, Waiting
from bot.rules.map import maps
from bot.rules.scene import AnyScene

_MOST_ROWS = 6


def defence_card(scene: AnyScene, viewer: Viewer, occasion: Occasion) -> Reply:
    answering = to_be_answered(scene)
    waiting = answering[0]
    targets = list(dict.fromkeys(one.attack.target for one in answering if viewer.knows(one.attack.target)))
    later = [viewer.name(one.attack.target) for one in scene.table.waiting if one not in answering]
    is_a_blast = bool(scene.book.weapon(waiting.attack.weapon).grenade)
    allies = (who for who in opponents.in_view(scene) if who.owner and who.name not in targets)
    blocks = [
        *call_to_act(scene, occasion, "a grenade!" if is_a_blast else "defend yourself!"),
        *(_blast(targets) if is_a_blast else _blow(scene, waiting, viewer)),
        *(Prose(status(scene, scene[name], viewer)) for name in targets[:_MOST_ROWS]),
        *sides(scene, allies if scene.table.fight else (), viewer),
        Working(f"After that, an answer is due from {some(dict.fromkeys(later))}." if later else ""),
        Prose(practice_hints.DEFENCE if scene.table.practice else ""),
    ]
    # Everyone in a blast taps the same buttons, so no one chance is right for them.
    shows_chances = viewer.sees_numbers(waiting.attack.target) and len(targets) == 1
    first, *others = _answers(scene, waiting, viewer, occasion.stamp, shows_chances)
    reply = Reply(text_of(blocks), tone="fair", buttons=(replace(first, primary=True), *others))
    if is_a_blast and waiting.attack.area and scene.table.map:
        reply.picture = partial(close_up, scene, viewer, [*waiting.attack.area, *maps.places_in_view(scene)])
    return reply


def _blast(targets: list[str]) -> list[Block]:
    return [Prose(f"It is about to go off near {listing(targets) or 'somebody'}."), Prose("Dive, or take the blast.")]


def _blow(scene: AnyScene, waiting: Waiting, viewer: Viewer) -> list[Block]:
    attack = waiting.attack
    target = viewer.name(attack.target)
    if waiting.secret:
        return [Prose(f"{target} is attacked.")]
    weapon = weapon_seen(scene, attack.attacker, attack.weapon, viewer)
    attacks = Prose(
        f"{viewer.name(attack.attacker) or 'Someone'} attacks {target}{f' with {weapon}' if weapon else ''}."
    )
    if not waiting.qrs:
        return [attacks, Prose("Choose before the blow is rolled.")]
    blows = "It" if len(waiting.qrs) == 1 else f"{len(waiting.qrs)} blows"
    return [attacks, Prose(f"{blows} will hit unless you stop {'it' if len(waiting.qrs) == 1 else 'them'}.")]


def _answers(scene: AnyScene, waiting: Waiting, viewer: Viewer, stamp: int, shows_chances: bool) -> list[Button]:
    """The best first."""
    target = scene[waiting.attack.target]
    is_a_blast = scene.book.weapon(waiting.attack.weapon).grenade
    which = f"attack number={waiting.number} target number={target.rank}"
    chances = defence_choices.defences(scene, waiting)
    hopeless = [kind for kind, chance in chances.items() if shows_chances and plan_labels.is_hopeless(chance)]
    kinds = sorted((kind for kind in chances if kind not in hopeless), key=lambda kind: -(chances[kind] or 0))
    buttons = []
    for kind in kinds:
        action = "dive" if is_a_blast else kind
        odds = plan_labels.per_cent(chances[kind]) if shows_chances else ""
        buttons.append(Button(dots(action.capitalize(), odds), f"/act {action} {which}"))
    if is_a_blast:
        drop = as_it_stands(scene, Deed(target.name, "drop"))
        for plan in filter(None, (action_choices.away_from(scene, waiting.attack), drop)):
            label = f"{target.name}: {plan_labels.label(scene, plan, viewer)}"
            buttons.append(Button(label, control_lines.of_plan(scene, plan, stamp)))
    buttons.append(Button("Take it", f"/act take {which}"))
    if kinds and not is_a_blast:
        buttons.append(Button(f"Always {kinds[0]}", f"/act {kinds[0]} always {which}", row=1))
    return buttons
