"""The 1986 edition's `Offers`."""

from collections.abc import Iterator, Sequence
from math import floor

from bot.rules import fights
from bot.rules.actions import Attack, Deed, Hex
from bot.rules.classic import hands, movement
from bot.rules.classic.body import Classic
from bot.rules.classic.declarations import choices
from bot.rules.events import Reason
from bot.rules.obstacles import (
    AtTheirFeet,
    Empty,
    HandsFull,
    Jammed,
    MustAim,
    MustEscape,
    MustRecover,
    NotDrawn,
    NotEmplaced,
    NotFacing,
    NotPrepared,
    StillEmplaced,
    TooFewRounds,
    WrongPosture,
)

_FARTHEST = 15  # hexes that the bot looks ahead, however fast somebody is


def declarations(scene: Classic, name: str, foes: Sequence[str]) -> Iterator[Deed]:
    return choices(scene, name, foes)


def spent(scene: Classic, name: str) -> bool:
    pulse = scene[name].pulse
    return fights.is_up(scene, name) and pulse.begun and not pulse.ap


def reserved(scene: Classic, name: str) -> bool:
    return any(action not in ("parry", "dodge") for action in scene[name].pulse.held)


def pace(scene: Classic, name: str) -> int:
    hexes = floor(scene[name].pulse.ap * movement.rate(scene, name, "move") * movement.stride(scene, name))
    return min(_FARTHEST, max(hexes, steps_held(scene, name)))


def steps_held(scene: Classic, name: str) -> int:
    return scene[name].pulse.held.count("combat move")


def other_cover(scene: Classic, name: str) -> dict[int, str]:
    return {qr: found for qr, found in enumerate(scene[name].pulse.other_cover, 1) if found}


def reachable(scene: Classic, name: str, start: Hex, within: int) -> set[Hex]:
    return movement.reachable(scene, name, within)


def getting_up(name: str) -> Deed:
    return Deed(name, "rise")


def remedy(scene: Classic, reason: Reason) -> Deed | None:
    return _for_the_weapon(reason) or _for_the_body(reason)


def _for_the_weapon(reason: Reason) -> Deed | None:
    match reason:
        case Empty(who, weapon) | TooFewRounds(who, weapon):
            return Deed(who, "reload", weapon=weapon)
        case Jammed(who, weapon):
            return Deed(who, "unjam", weapon=weapon)
        case NotDrawn(who, weapon):
            return Deed(who, "draw", weapon=weapon)
        case NotPrepared(who, weapon):
            return Deed(who, "prepare", weapon=weapon)
        case AtTheirFeet(who, weapon):
            return Deed(who, "pick up", weapon=weapon)
        case NotEmplaced(who):
            return Deed(who, "emplace")
        case StillEmplaced(who):
            return Deed(who, "unemplace")
        case HandsFull(who):
            return Deed(who, "cache")
    return None


def _for_the_body(reason: Reason) -> Deed | None:
    match reason:
        case NotFacing(who, bearing):
            return Deed(who, "turn", facing=bearing)
        case WrongPosture(who, "prone" | "kneeling"):
            return Deed(who, "rise")
        case MustRecover(who):
            return Deed(who, "recover")
        case MustEscape(who):
            return Deed(who, "escape")
        case MustAim(who):
            return Deed(who, "aim")
    return None


def refinements(scene: Classic, attack: Attack) -> Iterator[tuple[Deed, ...]]:
    name = attack.attacker
    aim = Deed(name, "aim", target=attack.target)
    recover = Deed(name, "recover")
    weapon = scene.book.weapon(attack.weapon)
    shoots = weapon.ranged and not weapon.grenade
    if shoots:
        yield (aim,)
    if scene[name].pulse.unrecovered:
        yield (recover,)
        if shoots:
            yield recover, aim


def fallbacks(scene: Classic, name: str) -> Iterator[Deed]:
    who = scene[name]
    if who.has("prone", "kneeling"):
        yield getting_up(name)
    weapon = scene.book.weapon(scene.in_hand(who))
    defence = "dodge" if weapon.unarmed or weapon.ranged else "parry"
    if defence not in who.pulse.held:
        yield Deed(name, "hold", held=defence)
    if who.pulse.unrecovered:
        yield Deed(name, "recover")


def useful(scene: Classic, deed: Deed) -> bool:
    who = scene[deed.actor]
    match deed.action:
        case "draw" | "prepare":
            return scene.book.weapon(deed.weapon).grenade == (deed.action == "prepare")
        case "reload":
            return fights.loaded(scene, who.name, deed.weapon) != scene.book.weapon(deed.weapon).shots
        case "recover":
            return who.pulse.unrecovered or who.has("off balance", "entangled")
        case "drop" | "rise":
            return not (deed.words and who.has("kneeling"))
        case "emplace" | "unemplace":
            return who.has("emplaced") == (deed.action == "unemplace")
        case "study":
            return any(other.powers for other in scene.table.combatants.values())
        case "hold":
            return _worth_holding(scene, deed)
    return True


def _worth_holding(scene: Classic, deed: Deed) -> bool:
    who = scene[deed.actor]
    weapon = scene.book.weapon(scene.in_hand(who))
    match deed.held:
        case "aim" | "fire":
            return weapon.ranged and not weapon.grenade
        case "burst":
            return weapon.burst and bool(weapon.selects)  # for any other, holding fire holds a burst
        case "parry":
            return bool(hands.main(who)) or who.has("defensive")
    return True


def moves(scene: Classic, name: str, nearest: Sequence[str]) -> Iterator[Deed]:
    stride = movement.stride(scene, name)
    yield from (Deed(name, "move", metres=metres) for metres in range(stride, pace(scene, name) + 1, stride))
    yield from (Deed(name, action) for action in ("combat move", "turn", "combat turn", "jump"))


def attack_options(scene: Classic, attack: Attack) -> tuple[str, ...]:
    weapon = scene.book.weapon(attack.weapon)
    if weapon.ranged:
        return ("burst",) if weapon.selects else ()
    specials = scene.book.specials if attack.weapon == scene.in_hand(scene[attack.attacker]) else ()
    second = ("two weapons",) if scene[attack.attacker].hands else ()
    return "powerful blow", "thrown", *second, *specials
