"""The command lines that controls carry. They name things by number, since a name can be too long."""

from bot.advisor.attack_options import options_of
from bot.advisor.plans import Plan, doer
from bot.rules import fights
from bot.rules.actions import Attack, Care, Deed
from bot.rules.map.hexes import FACINGS, hex_name
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def who(scene: AnyScene, name: str) -> str:
    return f"who={scene[name].rank}" if name else ""


def mention(user: str) -> str:
    return f"<@{user}>" if user.isdecimal() else f"@{user}"  # the console's users have no ids


def item(scene: AnyScene, name: str, weapon: str) -> str:
    carried = [carried.name for carried in scene[name].weapons]
    if weapon in carried:
        return f"item={carried.index(weapon) + 1}"
    base = scene.book.base_name(weapon)
    return f'{weapon.removesuffix(base)}"{base}"' if weapon else ""


def on_card(scene: AnyScene, name: str, stamp: int) -> str:
    """What ties a line to the card as it stands, and to whoever acts.

    An NPC is named even on their own card, which is also shown while a hidden one is up.
    """
    is_a_players_turn = fights.is_up(scene, name) and scene[name].owner
    return joined(f"card={stamp}", "" if is_a_players_turn else f"by={scene[name].rank}")


def attack_terms(scene: AnyScene, attack: Attack) -> str:
    usual = attack.weapon == scene.in_hand(scene[attack.attacker])
    return joined(
        who(scene, attack.target),
        "" if usual else item(scene, attack.attacker, attack.weapon),
        *options_of(attack),
        *(f"{number.ef:+}" for number in attack.asked.numbers if number.ef),
    )


def deed_terms(scene: AnyScene, deed: Deed) -> str:
    return joined(
        deed.held,
        who(scene, deed.target),
        item(scene, deed.actor, deed.weapon),
        *deed.words,
        hex_name(deed.hex) if deed.hex else "",
        "" if deed.facing is None else FACINGS[deed.facing],
        f"{deed.metres:g}m" if deed.metres else "",
        str(deed.amount or ""),
    )


def of_plan(scene: AnyScene, plan: Plan, stamp: int) -> str:
    card = on_card(scene, doer(plan.goal), stamp)
    match plan.goal:
        case Attack() as attack:
            return joined("/attack", attack_terms(scene, attack), "careful" if plan.careful else "ready", card)
        case Deed() as deed:
            return joined("/act", deed.action, deed_terms(scene, deed), card)
        case Care() as care:
            return joined("/treat", who(scene, care.patient), card)
        case Casting() as casting:
            return joined("/cast", f'"{casting.parts[0]}"', who(scene, casting.targets[0]), card)
