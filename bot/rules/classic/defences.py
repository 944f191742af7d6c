"""The 1986 parry and dodge."""

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.actions import Attack, Blow, Guard
from bot.rules.classic import blows, body, costs, ground, hands, specials
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import modified_dc
from bot.rules.events import Chance
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import FUMBLE, Mod


def parrying_weapon(scene: Classic, name: str, guard: Guard) -> ClassicWeapon:
    """The one that is named, or else one in hand that has not parried yet."""
    if guard.weapon:
        return scene.book.weapon(guard.weapon)
    ready = [weapon for weapon in scene[name].hands if scene.book.weapon(weapon).bands]
    for weapon in ready:
        if not costs.spent(scene, name, "held parry", weapon):
            return scene.book.weapon(weapon)
    return scene.book.weapon(ready[0] if ready and not scene[name].has("defensive") else scene.book.unarmed)


def _slot(guard: Guard, weapon: ClassicWeapon) -> str:
    return blows.slot(weapon) if guard.kind == "parry" else ""


def stands_ready(scene: Classic, attack: Attack, guard: Guard, weapon: ClassicWeapon) -> bool:
    """A standing order lapses quietly where a declared defence would be a breach."""
    name = attack.target
    who = scene[name]
    problem = ""
    if guard.kind == "parry" and weapon.unarmed and not who.has("defensive"):
        problem = "cannot parry unarmed"
    elif guard.kind == "parry" and attack.behind:
        problem = "cannot parry behind"
    if guard.declared:
        if problem:
            scene.breach(problem, name)
        return True
    held = guard.kind in who.pulse.held or not scene.table.fight
    used = costs.spent(scene, name, f"held {guard.kind}", _slot(guard, weapon))
    return held and not (problem or used or scene.helpless(who) or costs.obstacle(scene, name, guard.kind))


def pay(scene: Classic, name: str, guard: Guard, weapon: ClassicWeapon) -> None:
    if guard.kind == "parry":
        hands.require_ready(scene, name, weapon.name)
    costs.pay(scene, name, guard.kind, _slot(guard, weapon))


def defend(scene: Classic, attack: Attack, guard: Guard, weapon: ClassicWeapon, blow: Blow, moved: bool) -> Blow | None:
    """Returns the blow, if it still lands."""
    name = attack.target
    parry = guard.kind == "parry"
    chance = _rate(scene, attack, guard, weapon, blow, moved)
    label = (guard.special or guard.kind).capitalize()
    needs = 2 if guard.special == "disarm" else 3
    result = checks.roll(scene, chance, label, die="defence", needs=needs, minor=True, defends=True)
    if result.passed:
        scene.note("parried" if parry else "dodged", name)
        specials.riposte(scene, attack, guard, result.qr)
    elif result.qr == FUMBLE and not parry:
        ground.topple(scene, name, FUMBLE)
    ground.after_footwork(scene, name, guard.kind, guard.asked)
    if parry and result.qr == FUMBLE:
        return _through_fumbled_parry(blow)
    return None if result.passed else blow


def _through_fumbled_parry(blow: Blow) -> Blow:
    """The attacker picks the location or adds a DC. A line that names a location has picked."""
    if blow.toward:
        return replace(blow, locations=blow.toward)
    return replace(blow, mods=(*blow.mods, Mod("fumbled parry", dc=1)))


def _rate(scene: Classic, attack: Attack, guard: Guard, weapon: ClassicWeapon, blow: Blow, moved: bool) -> Chance:
    who = ground.situated(scene, attack.target)
    found: list[str | Mod] = []
    if moved:
        found.append("just moved")
    if guard.special == "throw":
        found.append(Mod("throw", -1))
    if guard.kind == "parry":
        abilities = [weapon.melee_ability]
        found += _parry_modifiers(scene, attack, weapon, blow)
    else:
        abilities = ["Unarmed Combat", "AG"]
        if attack.behind:
            found.append("out of arc")
    chances = (
        checks.rate(scene, who, ability, found, kind=guard.kind, asked=guard.asked, bef=blow.qr)
        for ability in abilities
    )
    return max(chances, key=lambda chance: chance.sc)


def _parry_modifiers(scene: Classic, attack: Attack, weapon: ClassicWeapon, blow: Blow) -> list[Mod]:
    who = ground.situated(scene, attack.target)
    band = "close" if blows.band_of(scene, attack) == "close" else "normal"
    mods = [Mod("PM", weapon.pm_at(band)), blows.heft(scene, who, weapon)]
    if scene.option("parry-by-dc"):
        heavier_by = max(0, modified_dc(blow) - weapon.blow_at(band, body.ucdc(scene, who)))
        mods.append(Mod("heavier weapon", -(heavier_by // 2)))
    return mods
