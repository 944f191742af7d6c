"""The card that asks players whether they use a held action, before a foe goes on."""

from msgspec.structs import replace

from bot.advisor import opponents, plans, tactics
from bot.controls import Button
from bot.replies import control_lines, plan_labels
from bot.replies.blocks import Prose, text_of
from bot.replies.cards.calls import Occasion, call_to_act
from bot.replies.cards.sides import sides
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import listing
from bot.rules.actions import Attack
from bot.rules.scene import AnyScene

_MOST_HOLDERS = 3  # who get a row of buttons


def held_action_card(scene: AnyScene, viewer: Viewer, occasion: Occasion) -> Reply:
    assert scene.table.fight is not None
    foe = scene.table.fight.up
    stamp = occasion.stamp
    blocks = [
        *call_to_act(scene, occasion, "use your held action?"),
        Prose(f"{foe} is about to act, and {listing(occasion.holders)} may go first."),
        *sides(scene, opponents.in_view(scene), viewer),
    ]
    buttons = []
    attacks = []
    for row, name in enumerate(occasion.holders[:_MOST_HOLDERS]):
        plan = plans.as_it_stands(scene, Attack(name, (foe,), tactics.weapon_for(scene, name)))
        if plan and plan.chance:
            label = f"{name}: {plan_labels.label(scene, plan, viewer)}"
            attacks.append(Button(label, control_lines.of_plan(scene, plan, stamp), row=row))
            buttons.append(attacks[-1])
        buttons.append(
            Button(f"{name} acts now…", f"/turn attack {control_lines.on_card(scene, name, stamp)}", row=row)
        )
    lets_pass = Button("Let it pass", f"/turn let-pass card={stamp}", row=_MOST_HOLDERS)
    blue = attacks[0] if len(attacks) == 1 else lets_pass
    return Reply(
        text_of(blocks), tone="fair", buttons=tuple(replace(one, primary=one is blue) for one in (*buttons, lets_pass))
    )
