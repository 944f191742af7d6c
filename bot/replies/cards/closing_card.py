"""The card after a fight: how everyone is, and what is left to do."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.advisor import action_choices, opponents
from bot.advisor.plans import Plan, as_it_stands, doer
from bot.controls import Button
from bot.markup import strong
from bot.replies import control_lines, plan_labels, start_buttons
from bot.replies.blocks import Block, Divider, Prose, Working, text_of
from bot.replies.cards.calls import Occasion
from bot.replies.cards.sides import on_the_ground, sides
from bot.replies.narration.status_line import marks, status, wound_words
from bot.replies.pages.loot_page import fallen
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots, listing, some
from bot.rules.actions import Care, Deed
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD

_MOST_HURT = 12
_MOST_DROPPED = 2
_FAIR_CHANCE = 0.2


def closing_card(scene: AnyScene, viewer: Viewer, occasion: Occasion) -> Reply:
    stamp = occasion.stamp
    everyone = [who for who in opponents.in_view(scene) if who.rank in occasion.fought or not occasion.fought]
    party = [who for who in everyone if who.side == "party"]
    cares = action_choices.best_care(scene)
    lacks_a_healer = not cares and any(action_choices.needs_care(scene, who) for who in party)
    casualties = list(_casualties(scene, party, viewer))
    rows = [Prose(status(scene, who, viewer)) for who in party]  # which a treatment need not repeat
    blocks = [
        *(block for block in occasion.story if block not in rows),
        Divider(""),
        *casualties,
        *_the_others(scene, [who for who in everyone if who.side != "party"], viewer),
        Prose("Nobody here can give treatment, so only rest will heal." if lacks_a_healer else ""),
        Prose(_what_next(cares)),
        Working(on_the_ground(scene)),
    ]
    buttons = [_care_button(scene, plan, viewer, stamp) for plan in cares]
    buttons += start_buttons.wake_up(scene, f"card={stamp}")
    buttons += _pick_up_buttons(scene, stamp)
    rest = [start_buttons.REST]
    if any(who.side == "npcs" and not giving_up.is_prisoner(scene, who) for who in everyone):
        clear = replace(start_buttons.CLEAR_FOES, line=f"{start_buttons.CLEAR_FOES.line} card={stamp}")
        rest.insert(1 if any(0 < scene.severity(who) < DEAD for who in party) else 0, clear)
    if fallen(scene):  # whatever they carry, so that the button tells of no closed sheet
        rest.append(Button("Loot", "/char loot", row=1))
    if lacks_a_healer:
        rest.append(Button("Who can treat?", "/lookup treatment", row=1))
    long_shots = [button for button, plan in zip(buttons, cares, strict=False) if _is_a_long_shot(scene, plan)]
    blue = next(button for button in (*buttons, *rest) if button not in long_shots)
    return Reply(text_of(blocks), buttons=tuple(replace(one, primary=one is blue) for one in (*buttons, *rest)))


def _the_others(scene: AnyScene, others: list[Combatant], viewer: Viewer) -> Iterator[Block]:
    """A line for each side but the party, and then the prisoners and those who fled."""

    def described(who: Combatant) -> str:
        return f"{who.name} ({wound_words(scene.book, scene.severity(who), who.machine)})"

    prisoners = [who for who in others if giving_up.is_prisoner(scene, who)]
    fled = [who for who in others if who.has("fled")]
    yield from sides(scene, (who for who in others if who not in (*prisoners, *fled)), viewer)
    if prisoners:
        yield Prose(f"🏳️ {strong('Prisoners')}: {some(map(described, prisoners))}")
    if fled:
        yield Prose(f"🏃 {strong('Fled')}: {some(who.name for who in fled)}")


def _is_a_long_shot(scene: AnyScene, care: Plan) -> bool:
    """Whether rest is the better advice. It never is for somebody who is down."""
    assert isinstance(care.goal, Care)
    return (care.chance or 0) < _FAIR_CHANCE and not opponents.down(scene, scene[care.goal.patient])


def _what_next(cares: list[Plan]) -> str:
    if healers := dict.fromkeys(doer(plan.goal) for plan in cares):
        return f"{listing(healers)} may give treatment. After that, it is for the GM to go on."
    return "It is for the GM to go on."


def _casualties(scene: AnyScene, party: list[Combatant], viewer: Viewer) -> Iterator[Block]:
    hurt = [who for who in party if scene.severity(who) or marks(scene, who, viewer)]
    hurt.sort(key=scene.severity, reverse=True)
    for who in hurt[:_MOST_HURT]:
        yield Prose(dots(status(scene, who, viewer), "treated" if who.treated and not scene.dead(who) else ""))
    unhurt = [strong(who.name) for who in party if who not in hurt]
    if len(unhurt) > _MOST_HURT:
        yield Prose(f"{len(unhurt)} of the party are unhurt.")
    elif unhurt:
        yield Prose(f"{listing(unhurt)} {'is' if len(unhurt) == 1 else 'are'} unhurt.")


def _care_button(scene: AnyScene, plan: Plan, viewer: Viewer, stamp: int) -> Button:
    label = dots(plan_labels.label(scene, plan, viewer), f"by {doer(plan.goal)}")
    return Button(label, control_lines.of_plan(scene, plan, stamp))


def _pick_up_buttons(scene: AnyScene, stamp: int) -> list[Button]:
    """For what the players' characters have dropped."""
    theirs = [lying for lying in dropped_items.seen(scene, "") if scene[lying.owner].owner]
    return [
        Button(f"{lying.owner}: pick up {lying.item.name}", control_lines.of_plan(scene, plan, stamp), row=1)
        for lying in theirs[:_MOST_DROPPED]
        if (plan := as_it_stands(scene, Deed(lying.owner, "pick up", weapon=lying.item.name)))
    ]
