"""The numbers of a 1986 melee blow: its range, modifiers, chance and DC."""

from msgspec.structs import replace

from bot.rules import checks, fights
from bot.rules.actions import Attack, Blow
from bot.rules.classic import body, costs, ground, hands, specials
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import dc_mods
from bot.rules.classic.memory import FULL_MOVES, set_pulse
from bot.rules.combatant import Combatant
from bot.rules.events import Chance, Check
from bot.rules.map.map_attacks import BANDS
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import Mod, exact, rounded

LONGEST_REACH = len(BANDS) - 1  # in metres
_DECLARED = {"two weapons": 2, "three weapons": 3}
_HAND_AND_A_HALF = 1.5


def slot(weapon: ClassicWeapon) -> str:
    """What a use of this weapon counts against, for the limits on a pulse."""
    return costs.BODY if weapon.unarmed else weapon.name


def just_moved(who: Combatant) -> bool:
    return who.pulse.last in (*FULL_MOVES, "turn")


def band_of(scene: Classic, attack: Attack) -> str:
    for word in attack.words:
        if word in BANDS:
            return word
    if attack.metres is not None:
        return BANDS[min(LONGEST_REACH, rounded(exact(attack.metres)))]
    special = specials.row(scene, attack)
    if special and special.close:
        return "close"
    return scene.book.weapon(attack.weapon).usual_band


def heft(scene: Classic, who: Combatant, weapon: ClassicWeapon) -> Mod:
    lacking = 0
    if scene.option("minimum-strength") and weapon.mass_kg:
        needed = rounded(exact(weapon.mass_kg) + 5)
        lacking = max(0, needed - body.score(scene, who, "ST"))
    return Mod("minimum strength", -lacking)


def count_weapons(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> None:
    """Every blow of a pulse pays for all the weapons in it, so the first must allow for the rest."""
    name = attack.attacker
    pulse = scene[name].pulse
    fighting = fights.fighting(scene, name)
    earlier = {used for action, used in pulse.uses if fighting and action.endswith("attack")}
    used = len(earlier | {slot(weapon)})
    declared = max((_DECLARED.get(named, 0) for named in attack.asked.named), default=0)
    if fighting and 0 < pulse.weapons < used:
        scene.breach("undeclared weapon", name, modifier="two weapons" if used == 2 else "three weapons")
    set_pulse(scene, name, weapons=max(used, declared, pulse.weapons if fighting else 0))


def modifiers(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> tuple[str | Mod, ...]:
    who = scene[attack.attacker]
    target = scene[attack.target]
    stroke = "underwater thrust" if "thrusting" in weapon.traits or ground.mode(scene, who.name) else "underwater swing"
    is_pinned = target.has("held") and "knockdown" not in attack.words  # whose own EF allows for that
    noticed = {
        "specific blow": bool(attack.locations),
        "two weapons": who.pulse.weapons == 2,
        "three weapons": who.pulse.weapons > 2,
        "unknown technique": target.has("exotic") and not who.has("exotic"),
        "helpless": scene.helpless(target) or target.has("restrained") or is_pinned,
        "off hand": hands.off_hand(who, weapon.name),
        "one-handed": hands.one_handed(scene, who, weapon.name),
        "just moved": just_moved(who),
        "both hands": weapon.hands == _HAND_AND_A_HALF and len(who.hands) <= 1,
        "set against charge": weapon.polearm and target.pulse.last in FULL_MOVES,
        "charge": weapon.polearm and who.pulse.charging,
        "numbed": weapon.unarmed and who.has("numbed"),
        stroke: ground.underwater(scene, who.name),
    }
    return (
        Mod("PM", weapon.pm_at(band_of(scene, attack))),
        *attack.found,
        *(name for name, applies in noticed.items() if applies),
        heft(scene, who, weapon),
        *specials.modifiers(scene, attack),
    )


def rate(scene: Classic, attack: Attack) -> Chance:
    """With the best of the abilities that the blow allows."""
    who = ground.situated(scene, attack.attacker)
    target = scene[attack.target]
    chances = (
        checks.rate(
            scene,
            who,
            ability,
            attack.found,
            kind="melee",
            target=target,
            asked=attack.asked,
            given=attack.score,
            bef=bef,
        )
        for ability, bef in specials.abilities(scene, attack)
    )
    return max(chances, key=lambda chance: chance.sc)


def dealt(scene: Classic, attack: Attack, swing: Check) -> Blow:
    who = scene[attack.attacker]
    weapon = scene.book.weapon(attack.weapon)
    blow = Blow(
        target=attack.target,
        dc=weapon.blow_at(band_of(scene, attack), body.ucdc(scene, who)),
        type="M",
        qr=swing.qr,
        mods=dc_mods(swing.chance.mods),
        toward=attack.locations,
        armor=attack.armor,
        cover=attack.cover,
    )
    harness = body.harness(scene, who)
    if harness is None or not weapon.unarmed:
        return blow
    if "impact" in attack.words:
        return replace(blow, dc=harness.impact_dc, type="I", mods=())
    if "beam" in attack.words:
        return replace(blow, dc=harness.beam_dc, type="B", mods=())
    return replace(blow, mods=(*blow.mods, Mod("harness", dc=harness.dc)))
