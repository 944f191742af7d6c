"""1986 melee: the blow, the parry or dodge that was declared against it, and fumbles."""

from msgspec.structs import replace

from bot.rules import checks, fights, wounds
from bot.rules.actions import Attack, Guard
from bot.rules.classic import blows, body, costs, defences, grips, ground, hands, specials
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import spend
from bot.rules.classic.quality import FAILURE
from bot.rules.combatant import Combatant
from bot.rules.events import AttackResult, Check, Defended, Impossible, Missed
from bot.rules.map import dropped_items, map_attacks
from bot.rules.obstacles import WrongDistance
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import ARMS, FUMBLE, LEGS, MEDIUM, Location

_UNDEFENDED = Guard("undefended")


def make_attack(scene: Classic, attack: Attack) -> None:
    """Pay for the blows, and work out their modifiers now: the defence may come in a later command."""
    attack = map_attacks.blow(scene, specials.armed(scene, attack))
    name = attack.attacker
    weapon = scene.book.weapon(attack.weapon)
    if len(attack.targets) != 1:
        raise Impossible("one opponent")
    if not weapon.bands:
        raise Impossible("cannot strike", name, weapon=weapon.name)
    hands.require_ready(scene, name, weapon.name)
    _require_reach(scene, attack, weapon)
    blows.count_weapons(scene, attack, weapon)
    for _ in range(attack.repeats):
        blow = replace(attack, repeats=1, found=blows.modifiers(scene, attack, weapon))
        costs.pay(scene, name, "attack", blows.slot(weapon))
        if "powerful blow" in attack.asked.named:
            spend(scene, name, points=1)
        blows.rate(scene, blow)  # a modifier that does not fit is refused now, and not when the defence comes
        guard = _UNDEFENDED if "knockdown" in attack.words else fights.chosen_defence(scene, attack)
        if guard:
            scene.each(_exchange, [(blow, guard)])
        else:
            fights.wait_for_defence(scene, blow)


def _require_reach(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> None:
    who = scene[attack.attacker]
    band = blows.band_of(scene, attack)
    if band not in weapon.bands or (attack.metres or 0) > blows.LONGEST_REACH:
        scene.breach(WrongDistance(who.name, attack.target, weapon.name, tuple(weapon.bands)))
    limbs = _limbs_used(weapon)
    if limbs and all(_badly_hurt(scene, who, limb) for limb in limbs):
        scene.breach("limbs are hurt", who.name, weapon=weapon.name)
    powered = "impact" in attack.words or "beam" in attack.words
    if powered and not (weapon.unarmed and body.harness(scene, who)):
        raise Impossible("needs a harness")
    specials.require(scene, attack, band)


def _limbs_used(weapon: ClassicWeapon) -> tuple[Location, ...]:
    if "leg" in weapon.traits:
        return LEGS
    if "arm" in weapon.traits:
        return ARMS
    return ()


def _badly_hurt(scene: Classic, who: Combatant, limb: Location) -> bool:
    """Whether this limb's damage alone is a medium wound or worse."""
    return scene.severity(replace(who, wound=who.injuries.get(limb, 0))) >= MEDIUM


def _exchange(scene: Classic, exchange: tuple[Attack, Guard]) -> None:
    resolve(scene, *exchange)


def resolve(scene: Classic, attack: Attack, guard: Guard) -> None:
    name = attack.target
    weapon = defences.parrying_weapon(scene, name, guard)
    if guard.kind != "undefended" and not defences.stands_ready(scene, attack, guard, weapon):
        guard = _UNDEFENDED
    if "disarm" in attack.words and guard.kind != "parry":
        scene.note("no parry to disarm", name)
        attack = replace(attack, words=tuple(word for word in attack.words if word != "disarm"))
    moved = blows.just_moved(scene[name])  # read now, since the defence becomes their last action
    if guard.special == "throw":
        specials.require_throwable(scene, attack, blows.band_of(scene, attack))
    if guard.kind != "undefended":
        defences.pay(scene, name, guard, weapon)
    if guard.kind == "parry" and "knockback" in attack.words:
        _meet_knockback(scene, attack, guard, weapon)
        if scene.helpless(scene[attack.attacker]):
            return
        guard = _UNDEFENDED

    label = specials.label(scene, attack)
    swing = checks.roll(scene, blows.rate(scene, attack), label, target=name, needs=specials.needs(scene, attack))
    result = _connect(scene, attack, swing, guard, weapon, moved) if swing.passed else _miss(scene, attack, swing)
    fights.tell_result(scene, attack, swing, result)
    ground.after_footwork(scene, attack.attacker, "melee", attack.asked)


def _connect(
    scene: Classic, attack: Attack, swing: Check, guard: Guard, weapon: ClassicWeapon, moved: bool
) -> AttackResult:
    """Let a blow that is on target meet its defence, and land it if it gets through."""
    blow = blows.dealt(scene, attack, swing)
    parry = guard.kind == "parry"
    landed = blow if guard.kind == "undefended" else defences.defend(scene, attack, guard, weapon, blow, moved)
    if landed is None:
        return Defended("parry" if parry else "dodge")
    told = len(scene.events)
    specials.land(scene, attack, landed, parried_with=weapon.name if parry else "")
    return wounds.landing(scene, attack.target, since=told)


def _miss(scene: Classic, attack: Attack, swing: Check) -> Missed:
    if swing.qr == FUMBLE and "knockdown" in attack.words:
        grips.release(scene, attack.target)
    elif swing.qr == FUMBLE:
        _fumble(scene, attack, swing)
    return Missed()


def _meet_knockback(scene: Classic, attack: Attack, guard: Guard, weapon: ClassicWeapon) -> None:
    """A parry against a knockback is a blow of its own, and it comes first."""
    counter = Attack(
        attacker=attack.target, targets=(attack.attacker,), weapon=weapon.name, asked=guard.asked, words=("close",)
    )
    resolve(scene, replace(counter, found=blows.modifiers(scene, counter, weapon)), _UNDEFENDED)


def _fumble(scene: Classic, attack: Attack, swing: Check) -> None:
    name = attack.attacker
    weapon = scene.book.weapon(attack.weapon)
    if weapon.unarmed:
        return
    grip = checks.check(scene, name, weapon.melee_ability, "Grip", die="fumble", plain=True, needs=3)
    if grip.qr == FUMBLE and scene.option("self-hit"):
        blow = blows.dealt(scene, attack, swing)
        wounds.strike(scene, replace(blow, target=name, qr=None, toward=(), armor=None, cover=0))
    elif not grip.passed:
        dropped_items.drop(scene, name, hands.mount(scene, scene[name], weapon.name), broken=grip.qr == FUMBLE)
        if grip.qr == FUMBLE:
            scene.note("breaks weapon", name, attack.target, weapon=weapon.name)
        else:
            scene.note("loses weapon" if grip.qr == FAILURE else "lets go", name, attack.target, weapon=weapon.name)
    else:
        scene.note("keeps weapon", name, attack.target, weapon=weapon.name)
