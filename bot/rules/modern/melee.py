"""Modern melee: the attack roll, the defence, and the blocking table."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from bot.rules import checks, fights, wounds
from bot.rules.actions import Attack, Blow, Guard, Waiting
from bot.rules.combatant import NOBODY
from bot.rules.events import AttackResult, Awaiting, Check, Defended, Impossible, Missed
from bot.rules.map import map_attacks
from bot.rules.modern import lore
from bot.rules.modern.damage import shield_parry, weapon_blow
from bot.rules.modern.turns import Modern, find_the_will, set_beat, set_rounds
from bot.rules.modifiers import gather
from bot.rules.state.modern import BANDS, Band, Rounds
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


def aimed_blow(scene: Modern, attack: Attack, target: str, mods: Iterable[Mod], qr: int | None = None) -> Blow:
    return replace(
        weapon_blow(scene, scene[attack.attacker], attack.weapon, target, metres=None),
        qr=qr,
        mods=tuple(mod for mod in mods if mod.dc),
        locations=attack.locations,
        armor=attack.armor,
        cover=attack.cover,
        through_gap="gap shot" in attack.asked.named,
        from_behind=attack.behind,
    )


def fumble(scene: Modern, name: str, skill: str) -> None:
    set_beat(scene, name, fumbled=(*scene[name].beat.fumbled, skill))
    scene.note("activity ends", name, skill=skill)


def band_between(scene: Modern, one: str, other: str) -> Band | None:
    fight = scene.table.fight
    if not isinstance(fight, Rounds):
        return None
    won = next((band for first, second, band in fight.bands if {first, second} == {one, other}), None)
    if won or scene[one].side == scene[other].side or fight.opening_range == "far":
        return won
    return fight.opening_range


def set_band(scene: Modern, one: str, other: str, band: str) -> None:
    fight = scene.table.fight
    if isinstance(fight, Rounds) and one in fight.order and other in fight.order:
        kept = [(first, second, old) for first, second, old in fight.bands if {first, second} != {one, other}]
        set_rounds(scene, bands=(*kept, (one, other, cast(Band, band))))


def measured(scene: Modern, attack: Attack) -> Attack:
    """A band that the two have won with /act band stands over the distance between their tokens."""
    band = band_between(scene, attack.attacker, attack.target)
    if band and not attack.words:
        attack = replace(attack, words=(band,))
    return map_attacks.blow(scene, attack)


def _require_possible(scene: Modern, attack: Attack) -> None:
    who = scene[attack.attacker]
    if "lethal" in attack.asked.named and attack.weapon != scene.book.unarmed:
        raise Impossible("special is unarmed", special="lethal")
    if "lethal" in attack.asked.named and not lore.has_field(scene.book, who, "Lethal"):
        scene.breach("lacks the field", who.name, field="Lethal")
    fight = scene.table.fight
    is_far = isinstance(fight, Rounds) and fight.opening_range == "far" and fight.round == 1
    if is_far and who.side != scene[attack.target].side:
        scene.breach("sides are far apart")


def make_attack(scene: Modern, attack: Attack) -> None:
    _require_possible(scene, attack)
    mapped = map_attacks.aim_point(scene, attack) is not None
    if attack.words and not mapped and band_between(scene, attack.attacker, attack.target) is None:
        set_band(scene, attack.attacker, attack.target, attack.words[0])
    if guard := fights.chosen_defence(scene, attack):
        scene.each(_exchange, [(attack, guard)] * attack.repeats)
        return
    swings = [_swing(scene, attack) for _ in range(attack.repeats)]
    on_target = [swing for swing in swings if swing]
    if on_target:
        fights.wait_for_defence(scene, attack, qrs=tuple(cast(QR, swing.qr) for swing in on_target))
    for swing in on_target:
        fights.tell_result(scene, attack, swing, Awaiting())


def _swing(scene: Modern, attack: Attack) -> Check | None:
    """Returns a roll that would hit."""
    who = scene[attack.attacker]
    weapon = scene.book.weapon(attack.weapon)
    if weapon.skill in who.beat.fumbled:
        return None
    found: list[str | Mod] = [Mod("PM", weapon.pm), Mod("tasks", attack.ladder.ef)]
    if attack.locations:
        found.append("called shot")
    band = attack.words[0] if attack.words else band_between(scene, who.name, attack.target)
    if band:
        found.append(_REACH[abs(BANDS.index(band) - BANDS.index(weapon.reach))])
    target = scene[attack.target]
    chance = checks.rate(
        scene, who, weapon.skill, found, kind="melee", target=target, asked=attack.asked, given=attack.score
    )
    blow = checks.roll(scene, chance, weapon.name, target=attack.target)
    if not blow.passed:
        fights.tell_result(scene, attack, blow, Missed())
    if blow.qr == 10:
        fumble(scene, who.name, weapon.skill)
    return blow if blow.passed else None


def _exchange(scene: Modern, exchange: tuple[Attack, Guard]) -> None:
    attack, guard = exchange
    if swing := _swing(scene, attack):
        defence = _meet(scene, attack, guard, leads=False)
        fights.tell_result(scene, attack, swing, _resolve(scene, attack, guard, swing.qr, defence))


def defend(scene: Modern, waiting: Waiting, guard: Guard) -> None:
    attack = waiting.attack
    for qr in waiting.qrs:
        defence = _meet(scene, attack, guard, leads=True)
        fights.tell_result(scene, attack, defence, _resolve(scene, attack, guard, qr, defence))


def _meet(scene: Modern, attack: Attack, guard: Guard, leads: bool) -> Check | None:
    """Roll the target's defence, if they make one. It `leads` the reply when the attack was told earlier."""
    target = scene[attack.target]
    if guard.kind != "undefended" and guard.declared:
        fights.require_able(scene, target)
    if guard.kind != "undefended" and not (scene.helpless(target) or find_the_will(scene, target.name)):
        scene.note("too weak to defend", target.name)
        return None
    if guard.kind != "undefended" and (guard.declared or not scene.helpless(target)):
        return _defence(scene, attack, guard, leads)
    if not leads and not scene.helpless(target):
        scene.note("undefended", target.name)
    return None


def _resolve(scene: Modern, attack: Attack, guard: Guard, qr: int, defence: Check | None) -> AttackResult:
    """Read the blocking table, and land whatever is left of the blow."""
    name = attack.target
    defence_qr = defence.qr if defence else UNDEFENDED
    effective = BLOCKING[qr][defence_qr]
    if effective == BLOCKED:
        parry = guard.kind == "parry"
        scene.note("parried" if parry else "dodged", name)
        margin = qr - defence_qr
        if parry and margin >= 2:
            scene.note("may disarm" if margin >= 3 else "may counter", name, attack.attacker)
        return Defended("parry" if parry else "dodge")
    if effective != qr:
        scene.note("blow changes", name, qr=qr, to=effective)
    told = len(scene.events)
    wounds.strike(
        scene, aimed_blow(scene, attack, name, gather(scene.book, "melee", NOBODY, asked=attack.asked), effective)
    )
    return wounds.landing(scene, name, since=told)


def _defence(scene: Modern, attack: Attack, guard: Guard, leads: bool) -> Check:
    who = scene[attack.target]
    found = [_spend_defence(scene, who.name)]
    ability = "CO"
    if guard.kind == "parry":
        ability = "Melee"
        weapon = scene.book.weapon(guard.weapon or next(iter(who.hands), scene.book.unarmed))
        shield = 0 if attack.behind else shield_parry(scene, who)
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
