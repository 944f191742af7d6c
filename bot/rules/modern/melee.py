"""Modern melee: the attack roll, the defence, and the blocking table."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from bot.rules import checks, fights, wounds
from bot.rules.actions import Attack, Blow, Guard, Waiting
from bot.rules.events import AttackResult, Awaiting, Check, Defended, Missed
from bot.rules.map import map_attacks
from bot.rules.modern.damage import weapon_blow
from bot.rules.modern.turns import Modern, set_beat, set_rounds
from bot.rules.state.modern import BANDS, Band, Rounds
from bot.rules.state.modern_gear import ModernArmor
from bot.rules.values import QR, QRS, Mod

BLOCKED = 0
UNDEFENDED = 7
# The effective QR, by the attack's QR and then by the defence's.
BLOCKING = {
    1: dict(zip(QRS, (BLOCKED, 4, 3, 2, 1, 1), strict=True)),
    2: dict(zip(QRS, (BLOCKED, BLOCKED, 4, 3, 2, 1), strict=True)),
    3: dict(zip(QRS, (BLOCKED, BLOCKED, BLOCKED, 4, 3, 2), strict=True)),
    4: dict(zip(QRS, (BLOCKED, BLOCKED, BLOCKED, BLOCKED, 4, 3), strict=True)),
}
_REACH = ("own band", "one band off", "two bands off")


def aimed_blow(scene: Modern, order: Attack, target: str, mods: Iterable[Mod], qr: int | None = None) -> Blow:
    return replace(
        weapon_blow(scene, scene[order.attacker], order.weapon, target, metres=None),
        qr=qr,
        mods=tuple(mod for mod in mods if mod.dc),
        locations=order.locations,
        armor=order.armor,
        cover=order.cover,
        through_gap="gap shot" in order.asked.named,
        from_behind=order.behind,
    )


def fumble(scene: Modern, name: str, skill: str) -> None:
    set_beat(scene, name, fumbled=(*scene[name].beat.fumbled, skill))
    scene.note("activity ends", name, detail=skill)


def band_between(scene: Modern, one: str, other: str) -> Band | None:
    fight = scene.table.fight
    if not isinstance(fight, Rounds):
        return None
    return next((band for first, second, band in fight.bands if {first, second} == {one, other}), None)


def set_band(scene: Modern, one: str, other: str, band: str) -> None:
    fight = scene.table.fight
    if isinstance(fight, Rounds) and one in fight.order and other in fight.order:
        kept = [(first, second, old) for first, second, old in fight.bands if {first, second} != {one, other}]
        set_rounds(scene, bands=(*kept, (one, other, cast(Band, band))))


def measured(scene: Modern, order: Attack) -> Attack:
    """A band that the two have won with /act band stands over the distance between their tokens."""
    band = band_between(scene, order.attacker, order.target)
    if band and not order.words:
        order = replace(order, words=(band,))
    return map_attacks.blow(scene, order)


def attack(scene: Modern, order: Attack) -> None:
    mapped = map_attacks.aim_point(scene, order) is not None
    if order.words and not mapped and band_between(scene, order.attacker, order.target) is None:
        set_band(scene, order.attacker, order.target, order.words[0])
    if guard := fights.chosen_defence(scene, order):
        scene.each(_exchange, [(order, guard)] * order.repeats)
        return
    swings = [_swing(scene, order) for _ in range(order.repeats)]
    on_target = [swing for swing in swings if swing]
    if on_target:
        fights.wait_for_defence(scene, order, qrs=tuple(cast(QR, swing.qr) for swing in on_target))
    for swing in on_target:
        fights.tell_result(scene, order, swing, Awaiting())


def _swing(scene: Modern, order: Attack) -> Check | None:
    """Returns a roll that would hit."""
    who = scene[order.attacker]
    weapon = scene.book.weapon(order.weapon)
    if weapon.skill in who.beat.fumbled:
        return None
    found: list[str | Mod] = [Mod("PM", weapon.pm), Mod("tasks", order.ladder.ef)]
    if order.locations:
        found.append("called shot")
    band = order.words[0] if order.words else band_between(scene, who.name, order.target)
    if band:
        found.append(_REACH[abs(BANDS.index(band) - BANDS.index(weapon.reach))])
    target = scene[order.target]
    chance = checks.rate(
        scene, who, weapon.skill, found, kind="melee", target=target, asked=order.asked, given=order.score
    )
    blow = checks.roll(scene, chance, weapon.name, target=order.target)
    if not blow.passed:
        fights.tell_result(scene, order, blow, Missed())
    if blow.qr == 10:
        fumble(scene, who.name, weapon.skill)
    return blow if blow.passed else None


def _exchange(scene: Modern, exchange: tuple[Attack, Guard]) -> None:
    order, guard = exchange
    if swing := _swing(scene, order):
        defence = _meet(scene, order, guard, leads=False)
        fights.tell_result(scene, order, swing, _resolve(scene, order, guard, swing.qr, defence))


def defend(scene: Modern, waiting: Waiting, guard: Guard) -> None:
    order = waiting.attack
    for qr in waiting.qrs:
        defence = _meet(scene, order, guard, leads=True)
        fights.tell_result(scene, order, defence, _resolve(scene, order, guard, qr, defence))


def _meet(scene: Modern, order: Attack, guard: Guard, leads: bool) -> Check | None:
    """Roll the target's defence, if they make one. It `leads` the reply when the attack was told earlier."""
    target = scene[order.target]
    if guard.kind != "undefended" and guard.declared:
        fights.require_able(scene, target)
    if guard.kind != "undefended" and (guard.declared or not scene.helpless(target)):
        return _defence(scene, order, guard, leads)
    if not leads and not scene.helpless(target):
        scene.note("undefended", target.name)
    return None


def _resolve(scene: Modern, order: Attack, guard: Guard, qr: int, defence: Check | None) -> AttackResult:
    """Read the blocking table, and land whatever is left of the blow."""
    name = order.target
    defence_qr = defence.qr if defence else UNDEFENDED
    effective = BLOCKING[qr][defence_qr]
    if effective == BLOCKED:
        parry = guard.kind == "parry"
        scene.note("parried" if parry else "dodged", name)
        margin = qr - defence_qr
        if parry and margin >= 2:
            scene.note("may disarm" if margin >= 3 else "may counter", name, order.attacker)
        return Defended("parry" if parry else "dodge")
    if effective != qr:
        scene.note("blow changes", name, amount=qr, detail=str(effective))
    told = len(scene.events)
    wounds.strike(scene, aimed_blow(scene, order, name, mods=(), qr=effective))
    return wounds.landing(scene, name, since=told)


def _defence(scene: Modern, order: Attack, guard: Guard, leads: bool) -> Check:
    who = scene[order.target]
    found = [_spend_defence(scene, who.name)]
    ability = "CO"
    if guard.kind == "parry":
        ability = "Melee"
        weapon = scene.book.weapon(guard.weapon or next(iter(who.hands), scene.book.unarmed))
        pieces = (scene.book.piece(worn.name) for worn in who.armor if not order.behind)
        shield = max((piece.parry for piece in pieces if isinstance(piece, ModernArmor)), default=0)
        found += [Mod(weapon.name, weapon.parry), Mod("shield", shield)]
    chance = checks.rate(scene, who, ability, found, kind=guard.kind, asked=guard.asked)
    return checks.roll(scene, chance, guard.kind.capitalize(), die="defence", minor=not leads, defends=True)


def _spend_defence(scene: Modern, name: str) -> Mod:
    """Returns the modifier for this defence, and makes the next one harder. Either way, a bead is lost."""
    beat = scene[name].beat
    if beat.guard is not None:
        set_beat(scene, name, guard=max(-999, beat.guard - 2), bead=0, bead_on="")
        return Mod("guard", beat.guard)
    penalty = 2 * (beat.reactions + 1)
    if beat.concentrating:
        penalty += 1
    reactions = beat.reactions
    if fights.fighting(scene, name):
        reactions += 1
    set_beat(scene, name, reactions=reactions, bead=0, bead_on="")
    return Mod("reaction", -penalty)
