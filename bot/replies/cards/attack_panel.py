"""Attack…: each change shows the new chance."""

from functools import partial

from msgspec.structs import replace

from bot.advisor import action_choices, opponents, plans
from bot.advisor.attack_options import options_of
from bot.advisor.plans import Plan
from bot.advisor.rehearsal import rehearse
from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.replies import control_lines, plan_labels
from bot.replies.cards import BACK
from bot.replies.narration.notes import tell_note
from bot.replies.narration.status_line import how_they_are
from bot.replies.pages.map_page import close_up
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots
from bot.rules import fights
from bot.rules.actions import Attack
from bot.rules.events import Impossible
from bot.rules.map import maps
from bot.rules.scene import AnyScene
from bot.rules.values import Asked, Mod

_OPTION_NAMES = {"x2": "two attacks", "head": "aim for the head", "arm": "aim for an arm", "leg": "aim for a leg"}
_MOST_OTHER_WEAPONS = 2
_MOST_CHOSEN = 3  # so that the line still fits a control


def attack_panel(scene: AnyScene, attack: Attack, viewer: Viewer, stamp: int) -> Reply:
    name = attack.attacker
    card = control_lines.on_card(scene, name, stamp)
    plan = plans.readied(scene, attack)
    plain = Attack(name, attack.targets, attack.weapon, asked=Asked(numbers=attack.asked.numbers))

    def menu(placeholder: str, without: Attack, options: list[Option], most: int = 1) -> Menu:
        line = control_lines.joined("/turn attack", card, control_lines.attack_terms(scene, without))
        return Menu(placeholder, line, tuple(options[:MOST_OPTIONS]), most=most)

    menus = (
        menu("Target", replace(attack, targets=()), _targets(scene, attack, viewer)),
        menu("Weapon", replace(plain, weapon=scene.in_hand(scene[name])), _weapons(scene, attack)),
        menu("Options", plain, _options(scene, attack, plain), most=_MOST_CHOSEN),
        menu("Modifier", replace(attack, asked=replace(attack.asked, numbers=())), _modifiers(attack)),
    )
    others = _with_other_weapons(scene, attack, stamp)
    buttons = [_confirm(scene, plan, stamp, f"Confirm {attack.weapon}" if others else "Confirm"), *others, BACK]
    if not fights.is_up(scene, name):
        buttons.insert(-1, Button("More…", f"/turn more {card}", row=BACK.row))
    reply = Reply(
        "\n".join(_text(scene, attack, plan, viewer)),
        buttons=tuple(buttons),
        menus=tuple(menu for menu in menus if menu.options),
    )
    start = maps.position(scene, name)
    if start and (goal := maps.position(scene, attack.target)):
        reply.picture = partial(close_up, scene, viewer, [start, goal], target=goal)
    return reply


def _distance(scene: AnyScene, name: str, other: str) -> str:
    metres = opponents.metres(scene, name, other)
    return "" if metres is None else f"{metres} m"


def _text(scene: AnyScene, attack: Attack, plan: Plan | None, viewer: Viewer) -> list[str]:
    complete = plan is not None and plan.complete
    chance = f"{plan_labels.per_cent(plan.chance)} to hit" if plan and plan.chance is not None else ""
    text = [dots(attack.target, _distance(scene, attack.attacker, attack.target), chance)]
    options = (_OPTION_NAMES.get(option, option) for option in options_of(attack))
    text.append(dots(f"{attack.attacker} with {attack.weapon}", *options))
    if plan and (steps := plan_labels.steps_before(plan)):
        text.append(f"{'First' if complete else 'There is time only to'}: {', '.join(steps)}")
    if plan and plan.chance == 0:
        text.append("That has no chance. Try another target, weapon or option.")
    if plan is None:
        try:
            rehearse(scene, attack)
        except Impossible as refusal:
            text.append(tell_note(refusal.reason, viewer))
    return text


def _confirm(scene: AnyScene, plan: Plan | None, stamp: int, words: str) -> Button:
    if plan is None or plan.chance == 0:
        return Button("Confirm", "/turn back", row=BACK.row, disabled=True)
    label = dots(words, plan_labels.per_cent(plan.chance), plan_labels.price(plan))
    return Button(label, control_lines.of_plan(scene, plan, stamp), primary=True, row=BACK.row)


def _with_other_weapons(scene: AnyScene, attack: Attack, stamp: int) -> list[Button]:
    """One tap to draw another weapon and attack with it. A grenade is left to the menu, since it needs more care."""
    names = (carried.name for carried in scene[attack.attacker].weapons if carried.name != attack.weapon)
    others = [name for name in names if not scene.book.weapon(name).grenade][:_MOST_OTHER_WEAPONS]
    buttons = []
    for weapon in others:
        plain = Attack(attack.attacker, attack.targets, weapon, asked=Asked(numbers=attack.asked.numbers))
        if (plan := plans.readied(scene, plain, may_move=False)) and plan.complete and plan.chance:
            label = dots(f"Attack with {weapon}", plan_labels.per_cent(plan.chance), plan_labels.price(plan))
            buttons.append(Button(label, control_lines.of_plan(scene, plan, stamp), row=BACK.row))
    return buttons


def _targets(scene: AnyScene, attack: Attack, viewer: Viewer) -> list[Option]:
    name = attack.attacker
    foes = opponents.foes(scene, name)
    allies = [who for who in opponents.in_view(scene) if who.side == scene[name].side and not scene.dead(who)]
    shortlist = [who for who in (*foes, *allies) if who.name != name][:MOST_OPTIONS]
    if scene[attack.target] not in shortlist:
        shortlist = [scene[attack.target], *shortlist[:-1]]
    options = []
    for who in shortlist:
        plan = plans.readied(scene, replace(attack, targets=(who.name,)), may_move=False)
        if plan and plan.chance == 0 and who.name != attack.target:
            continue
        label = dots(who.name, _distance(scene, name, who.name), plan_labels.per_cent(plan.chance) if plan else "")
        about = dots("" if who in foes else "ally", how_they_are(scene, who, viewer))
        options.append(Option(label, control_lines.who(scene, who.name), chosen=who.name == attack.target, about=about))
    return options


def _weapons(scene: AnyScene, attack: Attack) -> list[Option]:
    who = scene[attack.attacker]
    ammunition = {}
    for carried in who.weapons[: MOST_OPTIONS - 1]:
        load = scene.book.weapon(carried.name).shots
        ammunition[carried.name] = f"{carried.ammo}/{load}" if load else ""
    ammunition.setdefault(scene.book.unarmed, "")
    return [
        Option(
            dots(weapon, left),
            control_lines.item(scene, who.name, weapon),
            chosen=weapon == attack.weapon,
            about="in hand" if weapon in who.hands else "",
        )
        for weapon, left in ammunition.items()
    ]


def _options(scene: AnyScene, attack: Attack, plain: Attack) -> list[Option]:
    plan = plans.readied(scene, plain)
    allowed = action_choices.attack_options(scene, plan) if plan and plan.complete else {}
    chosen = options_of(attack)
    return [
        Option(
            dots(capital(_OPTION_NAMES.get(option, option)), plan_labels.per_cent(plan.chance)),
            option,
            option in chosen,
        )
        for option, plan in allowed.items()
    ]


def _modifiers(attack: Attack) -> list[Option]:
    chosen = next(iter(attack.asked.numbers), Mod("")).ef
    return [Option(f"Modifier {ef:+}" if ef else "No modifier", f"{ef:+}", ef == chosen) for ef in range(3, -4, -1)]
