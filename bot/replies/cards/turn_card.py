"""The live card: who must act, how things stand, and what can be tapped next."""

from functools import partial

from msgspec.structs import replace

from bot.advisor import opponents, tactics
from bot.advisor.plans import Plan
from bot.advisor.self_play import QUICK_PLAY
from bot.controls import Button, Menu, Option
from bot.replies import control_lines, plan_labels
from bot.replies.blocks import Heading, Prose, blocks_of, text_of
from bot.replies.cards import practice_hints
from bot.replies.cards.calls import Occasion, call_to_act, choosing_side
from bot.replies.cards.chase_card import chase_card
from bot.replies.cards.closing_card import closing_card
from bot.replies.cards.defence_card import defence_card
from bot.replies.cards.held_action_card import held_action_card
from bot.replies.cards.sides import sides
from bot.replies.cards.turn_text import turn_text
from bot.replies.pages.map_page import Offer, close_up
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.actions import Attack
from bot.rules.combat import unseen_attackers
from bot.rules.combat.secrets import as_players_know, seemingly_up
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene

PANELS, RECORD = 1, 4  # the rows under the best actions

_MOST_FOES = 6
_MOST_RESERVED = 2
_LEADS = (
    Option("Move first", "first", about="The whole side acts before the others in this round"),
    Option("Neither", "neither", about="The fight goes on as it stands"),
    Option("Keep far off", "far", about="No blows between the sides in this round"),
    Option("Fight at reach", "reach", about="Best for spears and long weapons"),
    Option("Fight at normal range", "normal", about="Best for swords and axes"),
    Option("Fight close", "close", about="Best for knives and fists"),
)

SHOW = Button("Turn card", "/turn")


def card(scene: AnyScene, occasion: Occasion) -> Reply:
    """The same for everyone, so it holds only what everyone may see."""
    scene = as_players_know(scene)
    viewer = Viewer(scene.table.combatants)
    if scene.table.waiting:
        return defence_card(scene, viewer, occasion)
    if scene.table.chase:
        return chase_card(scene, scene.table.chase, viewer, occasion)
    if scene.table.fight is None:
        return closing_card(scene, viewer, occasion)
    if occasion.holders:
        return held_action_card(scene, viewer, occasion)
    if choosing_side(scene):
        return _choice_of_the_lead(scene, viewer, occasion)
    return _turn(scene, viewer, occasion)


def hidden_card(scene: AnyScene, stamp: int, gm: Viewer) -> Reply:
    """The card of a hidden NPC who is up, for the GM alone."""
    assert scene.table.fight is not None
    up, seeming = scene.table.fight.up, seemingly_up(scene)
    shown = "only that it waits for you" if seeming == up else f"{seeming}'s card"
    reply = _turn(scene, gm, Occasion(stamp, story=[Prose(f"The table sees {shown}.")]))
    _, *under_the_call = blocks_of(reply.text)
    return replace(reply, text=text_of([Heading(f"{up} is up, and hidden"), *under_the_call]))


def _choice_of_the_lead(scene: AnyScene, viewer: Viewer, occasion: Occasion) -> Reply:
    blocks = [
        *call_to_act(scene, occasion, "your side has the lead"),
        Prose("It may move first." if scene.table.map else "It may move first, or pick the range."),
        *sides(scene, opponents.in_view(scene), viewer),
    ]
    first = Button("Move first", f"/fight lead card={occasion.stamp} first", primary=True)
    return Reply(text_of(blocks), buttons=(first,), menus=_lead_menus(scene, viewer, occasion.stamp))


def _called_to(scene: AnyScene, who: Combatant, is_seen: bool) -> str:
    if opponents.decided(scene):
        if "party" in opponents.sides_standing(scene):
            return "the foes are beaten"
        has_a_party = any(other.side == "party" for other in opponents.in_view(scene))
        return "the party is beaten" if has_a_party else "the fight is decided"
    if not who.name:
        return "nobody can act"
    if not is_seen:
        return "the table waits for you"
    if scene.dead(who):
        return f"{who.name} is dead, so end the turn"
    return "your turn" if who.owner else f"{who.name} is up"


def _turn(scene: AnyScene, viewer: Viewer, occasion: Occasion) -> Reply:
    assert scene.table.fight is not None
    who = scene[scene.table.fight.up]
    stamp = occasion.stamp
    is_seen = bool(who.name) and viewer.knows(who.name)
    plans = _worth_a_button(who, tactics.best(scene, who.name)) if is_seen else []
    blocks = call_to_act(scene, occasion, _called_to(scene, who, is_seen))
    blocks += turn_text(scene, who, plans, viewer) if is_seen else sides(scene, opponents.in_view(scene), viewer)
    if scene.table.practice:
        blocks.append(Prose(practice_hints.hint(scene, plans)))
    may_look = bool(who.owner) and unseen_attackers.may_look(scene, who.name)
    buttons = _quick(scene, who, plans, viewer, stamp)
    if may_look:
        buttons.append(Button("Look for them", f"/turn look card={stamp}", primary=not plans))
    buttons += _panels(scene, who, stamp, done=is_seen and not plans, ends=not may_look)
    if unseen_attackers.still_hidden(scene) and not opponents.decided(scene):
        blocks.append(Prose("Somebody who is hidden has attacked."))
        buttons.append(Button("Reveal", f"/turn reveal card={stamp}", row=RECORD))
    if not (who.owner or scene.option(QUICK_PLAY) or scene.table.practice or opponents.decided(scene)):
        buttons.append(Button("Quick play", f"/table option {QUICK_PLAY} on card={stamp}", row=RECORD))
    reply = Reply(text_of(blocks), buttons=tuple(buttons), menus=_lead_menus(scene, viewer, stamp))
    if scene.table.map:
        near = [who, *opponents.foes(scene, who.name)[:_MOST_FOES]] if is_seen else []
        places = [place for other in near if (place := maps.position(scene, other.name))]
        focus = [*places, *maps.places_in_view(scene)]
        offer = _offer(plans) if who.owner else None
        reply.picture = partial(
            close_up, scene, viewer, focus, trails=occasion.trails, struck=occasion.struck, offer=offer
        )
    return reply


def _offer(plans: list[Plan]) -> Offer | None:
    """The attack that the blue button makes, for the map."""
    if not (plans and isinstance(attack := plans[0].goal, Attack) and attack.target):
        return None
    return Offer(attack.attacker, attack.target, label=plan_labels.per_cent(plans[0].chance))


def _worth_a_button(who: Combatant, plans: list[Plan]) -> list[Plan]:
    """A player's blue button never stands beside a better chance, which Attack… still offers."""
    if not (plans and who.owner):
        return plans
    best, *others = plans
    return [best, *(plan for plan in others if best.chance is None or (plan.chance or 0) <= best.chance)]


def _lead_menus(scene: AnyScene, viewer: Viewer, stamp: int) -> tuple[Menu, ...]:
    """The choice of a side that has the better of the approach. On a map, the tokens give the range."""
    side = scene.edition.fight.leading_side(scene)
    if not (side and viewer.knows_side(side)):
        return ()
    options = _LEADS[:2] if scene.table.map else _LEADS
    return (
        Menu(
            "Move first, or pick the range" if side == "party" else f"For {side}: move first, or pick the range",
            f"/fight lead card={stamp}",
            options,
        ),
    )


def _quick(scene: AnyScene, who: Combatant, plans: list[Plan], viewer: Viewer, stamp: int) -> list[Button]:
    if opponents.decided(scene) or not who.name:
        return [Button("End the fight", f"/fight end card={stamp}", primary=opponents.decided(scene))]
    buttons = [
        Button(
            plan_labels.label(scene, plan, viewer),
            control_lines.of_plan(scene, plan, stamp),
            primary=plan is plans[0] and bool(who.owner),
        )
        for plan in plans
    ]
    if not who.owner:
        buttons.append(Button("Auto", f"/turn auto card={stamp}", primary=True))
    reserved = [other for other in opponents.in_view(scene) if scene.edition.offers.reserved(scene, other.name)]
    reserved = [other for other in reserved if other.name != who.name and not scene.helpless(other)]
    for other in sorted(reserved, key=lambda other: not other.owner)[:_MOST_RESERVED]:
        buttons.append(
            Button(f"{other.name} acts now…", f"/turn attack {control_lines.on_card(scene, other.name, stamp)}")
        )
    return buttons


def _end_turn(turn: int, label: str = "End turn", primary: bool = False) -> Button:
    return Button(label, f"/next turn number={turn}", primary=primary, row=PANELS)


def _panels(scene: AnyScene, who: Combatant, stamp: int, done: bool, ends: bool) -> list[Button]:
    """`done` says that no action is worth a button, and `ends` that nothing else is either."""
    fight = scene.table.fight
    assert fight is not None
    if not who.name:
        return [_end_turn(fight.turn, "Next round", primary=not opponents.decided(scene))]
    if tactics.declarations(scene, who.name):
        return [Button("More…", f"/turn more card={stamp}", row=PANELS), _end_turn(fight.turn, "End turn: pass")]
    spent = done and scene.edition.offers.spent(scene, who.name)
    buttons = [Button("Attack…", f"/turn attack card={stamp}", row=PANELS, disabled=spent)]
    magic = scene.edition.magic
    if who.owner and magic and magic.known(scene.book, who):  # an NPC's magic is not for the table to see
        buttons.append(Button("Cast…", f"/cast card={stamp}", row=PANELS, disabled=spent))
    return [
        *buttons,
        Button("Move…", f"/turn move card={stamp}", row=PANELS),
        Button("More…", f"/turn more card={stamp}", row=PANELS),
        _end_turn(fight.turn, primary=done and ends and bool(who.owner) and not opponents.decided(scene)),
    ]
