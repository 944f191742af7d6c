"""Trip, Knockout, Grab and the other special melee attacks. Their numbers are rows of specials.csv."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.rules import checks, schedule, sheets, wounds
from bot.rules.actions import Attack, Blow, Guard
from bot.rules.classic import body, breath, damage, grips, ground, hands, memory
from bot.rules.classic.body import Classic
from bot.rules.classic.quality import WORST_PASS
from bot.rules.classic.rows import Special
from bot.rules.classic.tracks import level_of, track_value
from bot.rules.combatant import Due
from bot.rules.events import NO_EFFECT, Check
from bot.rules.map import dropped_items, maps
from bot.rules.state.classic import Hold
from bot.rules.values import FUMBLE, HOUR, LIGHT, Mod

KICK = "Knee/Kick"
# Where somebody is moved to, in sixths of a circle from straight ahead, in the order tried.
_STRAIGHT_BACK = (3,)
_BACK = (3, 2, 4)
_ANY_SIDE = (0, 1, 5, 2, 4, 3)


def row(scene: Classic, attack: Attack) -> Special | None:
    for word in attack.words:
        if word in scene.book.specials:
            return scene.book.specials[word]
    return None


def armed(scene: Classic, attack: Attack) -> Attack:
    """The attack with the weapon that its kind calls for."""
    special = row(scene, attack)
    if special is None:
        return attack
    weapon = scene.book.weapon(attack.weapon)
    if special.name == "trip" and not weapon.polearm:
        return replace(attack, weapon=KICK)
    if special.unarmed or (special.close and "close" not in weapon.bands):
        return replace(attack, weapon=scene.book.unarmed)
    return attack


def label(scene: Classic, attack: Attack) -> str:
    special = row(scene, attack)
    return special.name.capitalize() if special else attack.weapon


def _free_hands(scene: Classic, name: str) -> int:
    return hands.HANDS - hands.in_use(scene, scene[name].hands)


def require(scene: Classic, attack: Attack, band: str) -> None:
    special = row(scene, attack)
    if special is None:
        return
    if special.close and band != "close":
        scene.breach("must be close", attack.attacker, special=special.name)
    if _free_hands(scene, attack.attacker) < special.free_hands:
        scene.breach("needs free hands", attack.attacker, hands=special.free_hands, special=special.name)
    hold = scene[attack.target].pulse.hold
    if special.name == "knockdown" and not (hold and attack.attacker in hold.by):
        scene.breach("needs a tackle", attack.attacker, attack.target)


def require_throwable(scene: Classic, attack: Attack, band: str) -> None:
    if band != "close" and not (band == "normal" and scene.book.weapon(attack.weapon).polearm):
        scene.breach("must be close", attack.target, special="throw")


def modifiers(scene: Classic, attack: Attack) -> list[str | Mod]:
    special = row(scene, attack)
    if special is None:
        return []
    if special.name == "tackle":
        found: list[str | Mod] = [Mod("tackle", 1 if attack.behind else -1)]
        if _free_hands(scene, attack.attacker) < hands.HANDS:
            found.append("one-handed")
        return found
    return [Mod(special.name, special.capture_ef if scene[attack.attacker].has("capture") else special.ef)]


def needs(scene: Classic, attack: Attack) -> int:
    special = row(scene, attack)
    if special is None:
        return WORST_PASS
    if special.name == "knockout" and attack.behind:
        return special.needs + 1
    return special.needs


def abilities(scene: Classic, attack: Attack) -> list[tuple[str, int | None]]:
    """What a blow can be rolled with, and at which BEF if not the usual one."""
    if "knockdown" in attack.words:
        hold = scene[attack.target].pulse.hold
        return [("ST", hold.qr if hold else None)]
    if "tackle" in attack.words:
        nimble = 1 + int(scene.stat(scene[attack.attacker], "G"))
        return [("Unarmed Combat", None), ("AG", nimble), ("Sporting Skills", None)]
    return [(scene.book.weapon(attack.weapon).melee_ability, None)]


def resist(scene: Classic, name: str, label: str, *choices: str, ef: int | None = None) -> Check:
    """A roll at a set EF, with whichever of the abilities gives the best chance."""
    chances = (checks.rate(scene, scene[name], ability, bef=ef) for ability in choices)
    return checks.roll(scene, max(chances, key=lambda chance: chance.sc), label, die="resist", minor=True)


def land(scene: Classic, attack: Attack, blow: Blow, parried_with: str) -> None:
    special = row(scene, attack)
    if special is None:
        wounds.strike(scene, blow)
    elif special.name == "disarm":
        _disarm(scene, attack.target, parried_with or scene.in_hand(scene[attack.target]))
    else:
        effect = _EFFECTS[special.name]
        effect(scene, attack, blow)


def riposte(scene: Classic, attack: Attack, guard: Guard, qr: int) -> None:
    """What a successful defence does beyond stopping the blow."""
    if guard.special == "disarm":
        _disarm(scene, attack.attacker, attack.weapon)
    elif guard.kind == "dodge" and not guard.special:
        _displace(scene, attack.target, attack.target, _BACK)
    elif guard.special == "throw":
        counter = Attack(attacker=attack.target, targets=(attack.attacker,), weapon=attack.weapon)
        _throw(scene, counter, Blow(attack.attacker, dc=0, type="M", qr=qr))


def _displace(scene: Classic, name: str, origin: str, turns: tuple[int, ...]) -> None:
    memory.leaves_the_spot(scene, name, metres=1)
    grips.let_go(scene, name)
    maps.shove(scene, name, origin, turns)


def _trip(scene: Classic, attack: Attack, blow: Blow) -> None:
    name = attack.target
    balance = resist(scene, name, "Balance", "AG", "Acrobatics", ef=blow.qr)
    if ground.topple(scene, name, balance.qr):
        damage.suffer(scene, name)


def _knockout(scene: Classic, attack: Attack, blow: Blow) -> None:
    before = scene[attack.target]
    wounds.strike(scene, replace(blow, locations=("head",)))
    after = scene[attack.target]
    light_wound = level_of(scene.book, after, LIGHT, step=1) or 1
    if after.wound - before.wound >= light_wound and not after.machine:
        damage.daze(scene, after.name, "unconscious")
        scene.note("is knocked out", after.name)


def _entangle(scene: Classic, attack: Attack, blow: Blow) -> None:
    name = attack.target
    if not resist(scene, name, "Balance", "AG", ef=blow.qr).passed:
        ground.topple(scene, name, FUMBLE)
    scene.mark(name, "entangled")
    memory.is_stopped(scene, name)
    memory.set_pulse(scene, name, recovers_done=0)
    scene.note("is", name, condition="entangled")


def _grab(scene: Classic, attack: Attack, blow: Blow) -> None:
    name = attack.attacker
    owner = scene[attack.target]
    pull = resist(scene, name, "Pull", "ST")
    grip = resist(scene, owner.name, "Grip", "ST")
    carried = owner.carried(hands.main(owner))
    if pull.qr >= grip.qr:
        scene.note("keeps hold", owner.name)
    elif carried is None:
        scene.note("takes it", name, owner.name)
    else:
        sheets.hand_over(scene, owner.name, name, carried)
        hands.take_in_hand(scene, name, carried.name, second=True)
        scene.note("takes", name, owner.name, weapon=carried.name)


def _disarm(scene: Classic, name: str, weapon: str) -> None:
    if not scene.book.weapon(weapon).unarmed:
        weapon = hands.mount(scene, scene[name], weapon)
        dropped_items.drop(scene, name, weapon)
        scene.note("is disarmed", name, weapon=weapon)
        return
    hours = resist(scene, name, "Numbness", "EN", ef=5).qr
    scene.mark(name, "numbed")
    scene.plan(name, Due(scene.table.clock + hours * HOUR, schedule.EXPIRES, "numbed"))
    scene.note("is numbed", name, seconds=hours * HOUR)


def _restrain(scene: Classic, attack: Attack, blow: Blow) -> None:
    """Those who hold on add their ST, and the best QR among them counts."""
    target = scene[attack.target]
    old = target.pulse.hold
    only_tackled = target.has("held") and not target.has("restrained")
    if old is None or only_tackled:
        old = Hold(by=(), qr=WORST_PASS)
    holders = tuple(dict.fromkeys((*old.by, attack.attacker)))
    strength = sum(body.score(scene, scene[name], "ST") for name in holders if scene[name].name)
    firm = target.has("entangled") or strength > body.score(scene, target, "ST")
    memory.set_pulse(scene, target.name, hold=Hold(holders, min(blow.qr or WORST_PASS, old.qr)))
    if firm:
        scene.mark(target.name, "restrained")
        memory.is_stopped(scene, target.name)
    scene.note("restrains" if firm else "too weak to restrain", attack.attacker, target.name)


def _strangle(scene: Classic, attack: Attack, blow: Blow) -> None:
    _restrain(scene, attack, blow)
    results = []
    for location in ("head", "chest"):
        layers, absorb, _ = damage.protection(scene, blow, location)
        net = damage.net_dc(blow, layers)
        results.append(damage.damage_result(scene.book, net, blow.qr or WORST_PASS) - absorb)
    if max(results) <= NO_EFFECT:
        scene.note("neck is armored", attack.target)
    elif scene[attack.target].has("restrained") and not scene[attack.target].due("breathless"):
        breath.stop(scene, attack.target, prepared=False, cause="strangled")


def _knockback(scene: Classic, attack: Attack, blow: Blow) -> None:
    target = scene[attack.target]
    force = max(0, damage.damage_result(scene.book, damage.modified_dc(blow), blow.qr or WORST_PASS))
    own = body.ucdc(scene, target)
    if force <= own * track_value(scene.book, target.track):
        scene.note("stands firm", target.name)
        return
    scene.note("is knocked back", target.name)
    _displace(scene, target.name, target.name, _STRAIGHT_BACK)
    balance = resist(scene, target.name, "Balance", "AG", "Acrobatics", ef=5 + own - force)
    ground.topple(scene, target.name, balance.qr)


def _throw(scene: Classic, attack: Attack, blow: Blow) -> None:
    scene.note("throws", attack.attacker, attack.target)
    _displace(scene, attack.target, attack.attacker, _ANY_SIDE)
    memory.is_stopped(scene, attack.target)
    scene.mark(attack.target, "prone")
    dc = body.ucdc(scene, scene[attack.attacker]) + 1
    wounds.strike(scene, Blow(attack.target, dc, type="M", qr=blow.qr, armor=attack.armor))


def _tackle(scene: Classic, attack: Attack, blow: Blow) -> None:
    name = attack.target
    qr = resist(scene, name, "Breaking the tackle", "ST", ef=blow.qr).qr
    if qr <= 2:
        scene.note("is free", name)
        return
    scene.mark(name, "held")
    memory.is_stopped(scene, name)
    memory.set_pulse(scene, name, hold=Hold(by=(attack.attacker,), qr=qr))
    scene.note("is", name, condition="held")
    ground.topple(scene, name, qr)


def _knockdown(scene: Classic, attack: Attack, blow: Blow) -> None:
    ground.topple(scene, attack.target, FUMBLE)


_EFFECTS: dict[str, Callable[[Classic, Attack, Blow], None]] = {
    "trip": _trip,
    "knockout": _knockout,
    "entangle": _entangle,
    "grab": _grab,
    "restrain": _restrain,
    "strangle": _strangle,
    "knockback": _knockback,
    "throw": _throw,
    "tackle": _tackle,
    "knockdown": _knockdown,
}
