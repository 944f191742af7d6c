"""What the live card shows under its story: how things stand, and what can be tapped next."""

from dataclasses import replace
from functools import partial

from bot.advisor import action_choices, defence_choices, tactics
from bot.advisor.plans import Plan, as_it_stands, doer
from bot.controls import Button, Menu, Option
from bot.markup import code
from bot.replies import control_lines, plan_labels, start_buttons
from bot.replies.cards import practice_hints
from bot.replies.narration.status_line import marks, status
from bot.replies.pages.map_page import close_up
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots, some
from bot.rules.actions import Deed
from bot.rules.combat.secrets import as_players_know, seemingly_up
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items, maps
from bot.rules.map.hexes import hex_name
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD

PANELS, RECORD = 1, 2  # the rows under the best actions

_MOST_FOES = 6
_MOST_RESERVED = 2
_MOST_HURT = 12

_LEADS = (
    Option("Move first", "first", about="The whole side acts before the others in this round"),
    Option("Neither", "neither", about="The fight goes on as it stands"),
    Option("Keep far off", "far", about="No blows between the sides in this round"),
    Option("Fight at reach", "reach", about="Best for spears and long weapons"),
    Option("Fight at normal range", "normal", about="Best for swords and axes"),
    Option("Fight close", "close", about="Best for knives and fists"),
)

SHOW = Button("Turn card", "/turn")


def end_turn(turn: int, label: str = "End turn", primary: bool = False) -> Button:
    return Button(label, f"/next turn number={turn}", primary=primary, row=PANELS)


def card(scene: AnyScene, stamp: int) -> Reply:
    """The same for everyone, so it holds only what everyone may see."""
    scene = as_players_know(scene)
    viewer = Viewer(scene.table.combatants)
    if scene.table.waiting:
        return _defence(scene, viewer, stamp)
    if scene.table.fight is None:
        return _closing(scene, viewer, stamp)
    return _turn(scene, viewer, stamp)


def hidden_card(scene: AnyScene, stamp: int, gm: Viewer) -> Reply:
    """The card of a hidden NPC who is up, for the GM alone."""
    assert scene.table.fight is not None
    up, seeming = scene.table.fight.up, seemingly_up(scene)
    shown = "only that it waits for you" if seeming == up else f"{seeming}'s card"
    reply = _turn(scene, gm, stamp)
    return replace(reply, text=f"{up} is up, and hidden\nThe table sees {shown}.\n{reply.text}")


def _turn(scene: AnyScene, viewer: Viewer, stamp: int) -> Reply:
    assert scene.table.fight is not None
    who = scene[scene.table.fight.up]
    leaders = scene.edition.fight.leading_side(scene)
    if leaders not in ("", who.side) and viewer.knows_side(leaders):
        return Reply(
            f"First, the range or the first move is to be chosen for {leaders}.",
            menus=_lead_menus(scene, viewer, stamp),
        )
    seen = bool(who.name) and viewer.knows(who.name)
    plans = tactics.best(scene, who.name) if seen else []
    text = [_own_line(scene, who, viewer), _foes_line(scene, who, viewer), _on_the_ground(scene)] if seen else []
    if scene.table.practice:
        text.append(practice_hints.hint(scene, plans))
    buttons = [*_quick(scene, who, plans, viewer, stamp), *_panels(scene, who, stamp, done=seen and not plans)]
    reply = Reply("\n".join(filter(None, text)), buttons=tuple(buttons), menus=_lead_menus(scene, viewer, stamp))
    if scene.table.map:
        near = [who, *tactics.foes(scene, who.name)[:_MOST_FOES]] if seen else []
        places = [place for other in near if (place := maps.position(scene, other.name))]
        reply.picture = partial(close_up, scene, viewer, [*places, *maps.places_in_view(scene)])
    return reply


def _lead_menus(scene: AnyScene, viewer: Viewer, stamp: int) -> tuple[Menu, ...]:
    """The choice of a side that has the better of the approach. On a map, the tokens give the range."""
    side = scene.edition.fight.leading_side(scene)
    if not (side and viewer.knows_side(side)):
        return ()
    options = _LEADS[:2] if scene.table.map else _LEADS
    return (Menu(f"For {side}: move first, or pick the range", f"/fight lead card={stamp}", options),)


def _own_line(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    parts = [f"▶ {status(scene, who, viewer)}"]
    carried = who.carried(scene.in_hand(who))
    if carried and viewer.sees_numbers(who.name):
        load = scene.book.weapon(carried.name).shots
        parts.append(f"{carried.name} {carried.ammo}/{load}" if load else carried.name)
    if (ap := scene.edition.fight.ap(who)) is not None:
        parts.append(f"{ap} AP")
    return dots(*parts)


def how_they_are(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    severity = scene.severity(who)
    state = [scene.book.state(severity, who.machine)] if severity else []
    if severity == DEAD:
        return state[0]
    return ", ".join([*state, *marks(scene, who, viewer)]) or "unhurt"


def _foes_line(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    foes = tactics.foes(scene, who.name)
    told = [
        f"{foe.name} {how_they_are(scene, foe, viewer)}" for foe in sorted(foes[:_MOST_FOES], key=lambda foe: foe.rank)
    ]
    if len(foes) > _MOST_FOES:
        told.append(f"{len(foes) - _MOST_FOES} more")
    return dots(*told)


def _quick(scene: AnyScene, who: Combatant, plans: list[Plan], viewer: Viewer, stamp: int) -> list[Button]:
    if tactics.decided(scene) or not who.name:
        return [Button("End the fight", f"/fight end card={stamp}", primary=tactics.decided(scene))]
    buttons = [
        Button(
            plan_labels.label(scene, plan, viewer),
            control_lines.of_plan(scene, plan, stamp),
            primary=plan is plans[0],
        )
        for plan in plans
    ]
    if not who.owner:
        buttons.append(Button("Auto", f"/turn auto card={stamp}", primary=True))
    reserved = [other for other in tactics.in_view(scene) if scene.edition.offers.reserved(scene, other.name)]
    reserved = [other for other in reserved if other.name != who.name and not scene.helpless(other)]
    for other in sorted(reserved, key=lambda other: not other.owner)[:_MOST_RESERVED]:
        buttons.append(
            Button(f"{other.name} acts now…", f"/turn attack {control_lines.on_card(scene, other.name, stamp)}")
        )
    return buttons


def _panels(scene: AnyScene, who: Combatant, stamp: int, done: bool) -> list[Button]:
    fight = scene.table.fight
    assert fight is not None
    if not who.name:
        return [end_turn(fight.turn, f"Next {scene.book.round_name.lower()}", primary=not tactics.decided(scene))]
    if tactics.declarations(scene, who.name):
        return [Button("More…", f"/turn more card={stamp}", row=PANELS), end_turn(fight.turn, "End turn: pass")]
    spent = done and scene.edition.offers.spent(scene, who.name)
    buttons = [
        Button("Attack…", f"/turn attack card={stamp}", row=PANELS, disabled=spent),
        Button("Move…", f"/turn move card={stamp}", row=PANELS),
        Button("More…", f"/turn more card={stamp}", row=PANELS),
    ]
    return [*buttons, end_turn(fight.turn, primary=done and not tactics.decided(scene))]


def _defence(scene: AnyScene, viewer: Viewer, stamp: int) -> Reply:
    waiting, *others = sorted(scene.table.waiting, key=lambda waiting: -waiting.number)
    target = scene[waiting.attack.target]
    blast = scene.book.weapon(waiting.attack.weapon).grenade
    # Everyone in a blast taps the same buttons, so no one chance is right for them.
    shared = any(other.number == waiting.number and other.attack.target != target.name for other in others)
    which = f"attack number={waiting.number} target number={target.rank}"
    defences = defence_choices.defences(scene, waiting)
    buttons = []
    for kind, chance in defences.items():
        action = "dive" if blast else kind
        odds = plan_labels.per_cent(chance) if viewer.sees_numbers(target.name) and not shared else ""
        buttons.append(Button(f"{action.capitalize()} {odds}".strip(), f"/act {action} {which}", primary=True))
    if blast:
        drop = as_it_stands(scene, Deed(target.name, "drop"))
        for plan in filter(None, (action_choices.away_from(scene, waiting.attack), drop)):
            label = f"{target.name}: {plan_labels.label(scene, plan, viewer)}"
            buttons.append(Button(label, control_lines.of_plan(scene, plan, stamp), primary=True))
    buttons.append(Button("Take it", f"/act take {which}"))
    if defences and not blast:
        usual = max(defences, key=lambda kind: defences[kind] or 0)
        buttons.append(Button(f"Always {usual}", f"/act {usual} always {which}"))
    unanswered = dict.fromkeys(viewer.name(other.attack.target) for other in scene.table.waiting)
    text = [f"Waiting for {some(unanswered)}"]
    if scene.table.practice:
        text.append(practice_hints.DEFENCE)
    reply = Reply("\n".join(text), buttons=tuple(buttons))
    if blast and waiting.attack.area and scene.table.map:
        reply.picture = partial(close_up, scene, viewer, [*waiting.attack.area, *maps.places_in_view(scene)])
    return reply


def _on_the_ground(scene: AnyScene) -> str:
    things = [
        f"{lying.item.name} at {hex_name(lying.place)}" if lying.place else lying.item.name
        for lying in dropped_items.seen(scene, "")
    ]
    return f"On the ground: {some(things, most=4)}" if things else ""


def _closing(scene: AnyScene, viewer: Viewer, stamp: int) -> Reply:
    """The card after a fight: how everyone is, and what is left to do."""
    everyone = tactics.in_view(scene)
    party = [who for who in everyone if who.side == "party"]
    cares = action_choices.best_care(scene)
    text = [*_casualties(scene, party, viewer), _others_line(scene, everyone, viewer), _on_the_ground(scene)]
    if not cares and any(action_choices.needs_care(scene, who) for who in party):
        text.append(f"Nobody here can give treatment, so only rest will heal. {code('/lookup treatment')} says why.")
    buttons = [_care_button(scene, plan, viewer, stamp) for plan in cares]
    buttons += _pick_up_buttons(scene, stamp)
    buttons += start_buttons.wake_up(scene, f"card={stamp}")
    buttons.append(start_buttons.REST)
    if any(who.side == "npcs" for who in everyone):
        buttons.append(replace(start_buttons.CLEAR_FOES, line=f"{start_buttons.CLEAR_FOES.line} card={stamp}"))
    return Reply("\n".join(filter(None, text)), buttons=tuple(buttons))


def _casualties(scene: AnyScene, party: list[Combatant], viewer: Viewer) -> list[str]:
    hurt = [status(scene, who, viewer) for who in party if scene.severity(who) or marks(scene, who, viewer)]
    return hurt[:_MOST_HURT] or ["Nobody in the party is hurt."]


def _others_line(scene: AnyScene, everyone: list[Combatant], viewer: Viewer) -> str:
    others = [f"{who.name} {how_they_are(scene, who, viewer)}" for who in everyone if who.side != "party"]
    return dots(*others[:_MOST_HURT])


def _care_button(scene: AnyScene, plan: Plan, viewer: Viewer, stamp: int) -> Button:
    label = dots(plan_labels.label(scene, plan, viewer), f"by {doer(plan.goal)}")
    return Button(label, control_lines.of_plan(scene, plan, stamp))


def _pick_up_buttons(scene: AnyScene, stamp: int) -> list[Button]:
    """For what the players' characters have dropped."""
    theirs = [lying for lying in dropped_items.seen(scene, "") if scene[lying.owner].owner]
    return [
        Button(f"{lying.owner}: pick up {lying.item.name}", control_lines.of_plan(scene, plan, stamp), row=1)
        for lying in theirs[:_MOST_RESERVED]
        if (plan := as_it_stands(scene, Deed(lying.owner, "pick up", weapon=lying.item.name)))
    ]
