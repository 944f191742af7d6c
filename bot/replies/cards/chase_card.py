"""The card of a chase: the track, and the roll of whoever is up."""

from bot.advisor import plans
from bot.advisor.rehearsal import stage
from bot.controls import Button
from bot.markup import strong
from bot.replies import control_lines, plan_labels, start_buttons
from bot.replies.blocks import Prose, Working, text_of
from bot.replies.cards.calls import Occasion, call_to_act
from bot.replies.plan_labels import per_cent
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules import checks
from bot.rules.actions import Attack
from bot.rules.campaign import chases
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene
from bot.rules.state.chase import Chase


def track(chase: Chase) -> str:
    """Such as "0 1 2 [3] 4 5 6 7"."""
    here = min(chase.range, chases.ESCAPE)
    return " ".join(strong(f"[{chase.range}]") if step == here else str(step) for step in range(chases.ESCAPE + 1))


def _runner(who: Combatant, viewer: Viewer) -> str:
    return f"{strong(who.name)} in {who.aboard}" if who.aboard and viewer.knows(who.aboard) else strong(who.name)


def _distance(chase: Chase) -> str:
    if chase.range >= chases.ESCAPE:
        return "Out of sight, and gone unless this roll closes in."
    return f"{chases.METRES[chase.range]:,} m apart." if chase.range else "Close enough to fight."


def _shot(scene: AnyScene, who: Combatant, other: Combatant, viewer: Viewer, stamp: int) -> list[Button]:
    """With the weapon in hand, if that can reach."""
    weapon = scene.book.weapon(scene.in_hand(who))
    if not weapon.ranged or weapon.grenade:
        return []
    shot = chases.at_its_distance(stage(scene), Attack(who.name, (other.name,), weapon.name), is_a_blow=False)
    plan = plans.as_it_stands(scene, shot)
    if plan is None or not plan.chance:
        return []
    return [Button(plan_labels.label(scene, plan, viewer), control_lines.of_plan(scene, plan, stamp))]


def chase_card(scene: AnyScene, chase: Chase, viewer: Viewer, occasion: Occasion) -> Reply:
    pursuer, quarry = chases.runners(scene, chase)
    who, other = (quarry, pursuer) if chase.quarry_is_up else (pursuer, quarry)
    verb = "Flee" if chase.quarry_is_up else "Pursue"
    odds = checks.success(scene.book, chases.chance(scene, who).sc)
    label = dots(verb, per_cent(odds) if viewer.sees_numbers(who.name) else "")
    blocks = [
        *call_to_act(scene, occasion, f"{who.name} must {verb.lower()}"),
        Prose(f"{_runner(pursuer, viewer)} is after {_runner(quarry, viewer)}."),
        Prose(f"Range {track(chase)}"),
        Prose(_distance(chase)),
        Working(f"Round {chase.round} · A round that ends at {chases.ESCAPE} or more is an escape"),
    ]
    card = f"card={occasion.stamp}"
    buttons = [Button(label, f"/chase roll {card}", primary=True)]
    if chase.range < chases.ESCAPE and who.rank not in chase.attacked:
        buttons += _shot(scene, who, other, viewer, occasion.stamp)
    if not chase.range:
        buttons.append(Button("Fight", start_buttons.START_FIGHT.line))
    return Reply(text_of(blocks), buttons=(*buttons, Button("End the chase", f"/chase end {card}", row=1)))
