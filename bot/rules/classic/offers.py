"""The 1986 edition's `Offers`."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from msgspec.structs import replace

from bot.rules import fights
from bot.rules.actions import Attack, Blow, Deed, Guard, Hex
from bot.rules.classic import blows, body, defences, fire, ground, hands, movement, pulses
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import dc_mods, fire_blow
from bot.rules.classic.declarations import choices
from bot.rules.classic.rate_of_attack import attacks_to_come as attacks_to_come
from bot.rules.combatant import Combatant, Defence
from bot.rules.events import Check, Reason
from bot.rules.map import hexes, maps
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
from bot.rules.state.classic import Pulse

_FARTHEST = 15  # hexes that the bot looks ahead, however fast somebody is
_AIMING = Pulse(last="aim", aimed_at=fire.ANYONE)


def declarations(scene: Classic, name: str, foes: Sequence[str]) -> Iterator[Deed]:
    return choices(scene, name, foes)


def spent(scene: Classic, name: str) -> bool:
    pulse = scene[name].pulse
    return fights.is_up(scene, name) and pulse.begun and not pulse.ap


def reserved(scene: Classic, name: str) -> bool:
    return any(action not in ("parry", "dodge") for action in scene[name].pulse.held)


def pace(scene: Classic, name: str) -> int:
    metres = floor(scene[name].pulse.ap * movement.rate(scene, name, "move") * movement.stride(scene, name))
    return min(_FARTHEST, max(metres, steps_held(scene, name)))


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
    if shoots and _could_aim_better(scene, attack):
        yield (aim,)
    if scene[name].pulse.unrecovered and (weapon.ranged or blows.just_moved(scene[name])):
        yield (recover,)
        if shoots:
            yield recover, aim


def _could_aim_better(scene: Classic, attack: Attack) -> bool:
    who = scene[attack.attacker]
    if who.pulse.last in fire.FIRING and scene.book.weapon(who.pulse.last_weapon).recoil:
        return True
    return not fire.aimed(who, attack.target, attack.weapon)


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


def against_armor(scene: Classic, weapon: str) -> tuple[str, ...]:
    row = scene.book.weapon(weapon)
    if row.ranged:
        return ("burst",) if row.selects else ()
    return ("powerful blow",)


def blow(scene: Classic, attack: Attack, roll: Check) -> Blow:
    weapon = scene.book.weapon(attack.weapon)
    if not weapon.ranged:
        return blows.dealt(scene, attack, roll)
    if weapon.selects and "burst" not in attack.words:
        weapon = scene.book.weapon(weapon.name.replace(scene.book.base_name(weapon.name), weapon.selects))
    shot = fire_blow(scene, scene[attack.attacker], weapon, attack.target)
    return replace(shot, mods=dc_mods(roll.chance.mods), toward=attack.locations)


def blast(scene: Classic, weapon: str, metres: int) -> Blow | None:
    row = scene.book.weapon(weapon)
    dc = row.dc - ceil(metres / row.metres_per_dc)
    return Blow("", dc, row.dc_type) if dc > 0 else None


def poised(scene: Classic, who: Combatant) -> Combatant:
    """Fatigue tells only through the conditions that it brings."""
    return replace(who, pulse=_AIMING, exhaustion={})


def as_a_target(scene: Classic, name: str) -> tuple[str, ...]:
    place = maps.position(scene, name)
    if scene[name].conditions or (place and maps.terrain_at(scene, place).condition):
        return ground.situated(scene, name).conditions
    return ()


def points(scene: Classic, who: Combatant) -> int:
    return pulses.timing(body.net_speed(scene, who), who.has("quick")).ap


def preparations(scene: Classic, attack: Attack) -> Iterator[Deed]:
    name = attack.attacker
    who = scene[name]
    weapon = scene.book.weapon(attack.weapon)
    if not weapon.ranged and who.has("prone", "kneeling"):
        yield getting_up(name)
    if hands.mount(scene, who, weapon.name) not in who.hands:
        if who.carried(weapon.name) and not (weapon.grenade or weapon.innate):
            yield Deed(name, "draw", weapon=weapon.name)
        return
    if not weapon.ranged:
        return
    if fights.loaded(scene, name, weapon.name) == 0:
        yield Deed(name, "reload", weapon=weapon.name)
        return
    if who.pulse.unrecovered:
        yield Deed(name, "recover")
    elif _could_aim_better(scene, attack):
        yield Deed(name, "aim", target=attack.target)
    if fire.aimed(who, attack.target, weapon.name) and who.pulse.last != "bead" and not who.pulse.begun:
        yield Deed(name, "bead", target=attack.target)


def protections(scene: Classic, name: str) -> Iterator[Deed]:
    who = ground.situated(scene, name)
    if who.has("prone", "kneeling"):
        yield getting_up(name)
    if who.has("prone"):
        return
    if not (who.token and who.has("high cover")):  # nobody can fire from flat on the ground in there
        yield Deed(name, "drop")
    if who.has("low cover", "high cover") and not who.has("kneeling"):
        yield Deed(name, "drop", words=("kneeling",))


def holding_fire(scene: Classic, name: str) -> Deed:
    return Deed(name, "hold", held="fire")


def held_attack(scene: Classic, who: Combatant) -> bool:
    held = who.pulse.held
    return "fire" in held or "burst" in held or "attack" in held


def held_defence(scene: Classic, attack: Attack) -> Defence | None:
    name = attack.target
    start = maps.position(scene, attack.attacker)
    token = scene[name].token
    if start and token and not hexes.ahead((token.column, token.row), token.facing, start):
        attack = replace(attack, found=("behind",))
    for guard in (Guard("parry"), Guard("dodge")):
        if defences.stands_ready(scene, attack, guard, defences.parrying_weapon(scene, name, guard)):
            return guard.kind if guard.kind in scene[name].pulse.held else None
    return None
