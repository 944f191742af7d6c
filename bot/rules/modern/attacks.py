"""Modern shots, bursts and grenades, and the way in to melee."""

from msgspec.structs import replace

from bot.rules import checks, fights, hexes, map_attacks, maps, sheets, wounds
from bot.rules.combatant import NOBODY
from bot.rules.dice import pick
from bot.rules.events import Chance, Impossible
from bot.rules.modern import melee, tasks
from bot.rules.modern.damage import range_band
from bot.rules.modern.melee import aimed_blow
from bot.rules.modern.turns import Modern, set_beat
from bot.rules.orders import Attack, Hex
from bot.rules.values import Mod

BLAST_RADIUS = 2  # hexes, where a grenade is thrown at a hex and nobody is named
WORDS = ("burst", "close", "normal", "reach")


def attack(scene: Modern, order: Attack) -> None:
    name, weapon = order.attacker, scene.book.weapon(order.weapon)
    burst = "burst" in order.words
    fits = WORDS[1:] if not weapon.ranged else ("burst",) * bool(weapon.burst)
    if misfit := next((word for word in order.words if word not in fits), None):
        raise Impossible("weapon cannot", name, detail=f"{weapon.name} has no “{misfit}”")
    order = (map_attacks.lob if weapon.grenade else map_attacks.shot if weapon.ranged else melee.measured)(scene, order)
    if weapon.grenade and order.area and not order.targets:
        order = replace(order, targets=_caught(scene, order.area[0]))
    area = weapon.grenade or (burst and (len(order.targets) > 1 or bool(order.hexes or order.area)))
    if not area and len(order.targets) > 1 and (order.repeats != len(order.targets) or not weapon.ranged):
        raise Impossible("one target", amount=len(order.targets))
    if not weapon.ranged and (order.metres or 0) >= len(map_attacks.BANDS):
        scene.breach("too far to strike", name, order.target, amount=order.metres or 0)
    if weapon.grenade and order.metres and not order.area:
        scene.note("grenade has no range")
    if area and order.locations:
        raise Impossible("area has no location")

    tasks.declare(scene, name, order.ladder, order.asked, order.repeats)
    if weapon.skill in scene[name].beat.fumbled:
        scene.breach("fumbled already", name, detail=weapon.skill)
    set_beat(scene, name, fumbled=tuple(skill for skill in scene[name].beat.fumbled if skill != weapon.skill))
    tasks.ready(scene, name, weapon.name)
    if not weapon.ranged:
        melee.attack(scene, order)
    elif weapon.grenade:
        scene.each(_throw, [order] * order.repeats)
    else:
        _check_shot(scene, order, (weapon.burst if burst else 1) * order.repeats)
        each = [replace(order, targets=(target,)) for target in order.targets]
        scene.each(_spray if area else _shoot, each if len(each) > 1 and not area else [order] * order.repeats)
        fights.tell_ammo(scene, name, weapon.name)
    tasks.lose_bead(scene, name)
    if not fights.fighting(scene, name):
        set_beat(scene, name, fumbled=())


def _caught(scene: Modern, centre: Hex) -> tuple[str, ...]:
    return maps.occupants(scene, (at for at in hexes.around(centre, BLAST_RADIUS) if maps.unwalled(scene, centre, at)))


def _check_shot(scene: Modern, order: Attack, needed: int) -> None:
    weapon, left = scene.book.weapon(order.weapon), fights.loaded(scene, order.attacker, order.weapon)
    if left is not None and left < needed:
        scene.breach("too few rounds" if left else "empty", order.attacker, amount=needed, detail=weapon.name)
    if order.metres is not None and 0 < weapon.long_m < order.metres:
        scene.breach("out of range", order.attacker, amount=weapon.long_m, detail=weapon.name)


def rate_shot(scene: Modern, order: Attack, area: bool = False) -> Chance:
    who, weapon = scene[order.attacker], scene.book.weapon(order.weapon)
    target = NOBODY if area else scene[order.target]
    found: list[str | Mod] = [Mod("PM", weapon.pm), Mod("tasks", order.ladder.ef), *range_band(weapon, order.metres)]
    found += [*order.found, *["called shot"] * bool(order.locations)]
    if who.beat.bead_on in ("", *order.targets):
        found.append(Mod("bead", who.beat.bead))
    if order.cover:  # through the cover, and not past it
        target = replace(
            target, conditions=tuple(c for c in target.conditions if scene.book.conditions[c].group != "cover")
        )
    return checks.rate(
        scene, who, weapon.skill, found, kind="fire", target=target, asked=order.asked, given=order.score
    )


def _fire(scene: Modern, order: Attack, area: bool) -> tuple[Chance, int] | None:
    """Make the roll, unless a fumble has ended the activity. Returns a success."""
    name, weapon = order.attacker, scene.book.weapon(order.weapon)
    if weapon.skill in scene[name].beat.fumbled:
        return None
    label = weapon.name + (" area fire" if area else " burst") * ("burst" in order.words)
    shot = checks.roll(scene, rate_shot(scene, order, area), label, target="" if area else order.target)
    fights.spend_shots(scene, name, weapon.name, weapon.burst if "burst" in order.words else 1)
    tasks.lose_bead(scene, name)
    if shot.qr == 10:
        melee.fumble(scene, name, weapon.skill)
    return (shot.chance, shot.qr) if shot.passed else None


def _shoot(scene: Modern, order: Attack) -> None:
    if hit := _fire(scene, order, area=False):
        wounds.strike(scene, aimed_blow(scene, order, order.target, hit[0].mods, hit[1]))


def _spray(scene: Modern, order: Attack) -> None:
    if hit := _fire(scene, order, area=True):
        exposed = list(order.targets)
        for _ in range(min(len(exposed), max(1, scene.book.weapon(order.weapon).burst // hit[1]))):
            exposed.remove(target := pick(scene.dice, "victim", exposed))
            wounds.strike(scene, aimed_blow(scene, order, target, hit[0].mods))


def _throw(scene: Modern, order: Attack) -> None:
    if scene.book.weapon(order.weapon).skill in scene[order.attacker].beat.fumbled:
        return
    hit = _fire(scene, order, area=True)
    sheets.use_up(scene, order.attacker, order.weapon)
    if hit is None:
        scene.note("grenade goes astray")
        return
    for target in order.targets:
        wounds.strike(scene, aimed_blow(scene, order, target, hit[0].mods))
    if any(order.distances):
        scene.note("blast has no falloff")
