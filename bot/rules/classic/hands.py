"""What a 1986 combatant holds: drawing, putting away, reloading and clearing jams."""

from bot.rules import checks, fights, sheets
from bot.rules.classic import costs, pulses
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.orders import Deed

HANDS = 2


def in_use(scene: Classic, names: tuple[str, ...]) -> int:
    """A hand-and-a-half weapon can do with one."""
    return sum(int(scene.book.weapon(name).hands) for name in names)


def off_hand(who: Combatant, weapon: str) -> bool:
    return weapon in who.hands[1:]


def require_ready(scene: Classic, name: str, weapon: str) -> None:
    """Outside a fight there is time to draw."""
    who, row = scene[name], scene.book.weapon(weapon)
    carried = who.carried(weapon)
    if row.use == "UC":
        return
    if carried is None:
        scene.breach("not carried", name, detail=weapon)
    elif carried.broken:
        scene.breach("broken", name, detail=weapon)
    elif weapon not in who.hands:
        if fights.fighting(scene, name):
            scene.breach("not prepared" if row.grenade else "not drawn", name, detail=weapon)
        elif not row.grenade:
            scene.change(name, hands=())
        take_in_hand(scene, name, weapon)


def take_in_hand(scene: Classic, name: str, weapon: str, second: bool = False) -> None:
    others = tuple(held for held in scene[name].hands if held != weapon)
    while others and (len(others) >= HANDS or in_use(scene, (weapon, *others)) > HANDS):
        others = others[:-1]
    scene.change(name, hands=(*others, weapon) if second else (weapon, *others))


def draw(scene: Classic, deed: Deed) -> None:
    """Prepare, for a grenade."""
    who, name = scene[deed.actor], deed.actor
    stowed = [carried.name for carried in who.weapons if carried.name not in who.hands]
    wanted = (weapon for weapon in stowed if scene.book.weapon(weapon).grenade == (deed.action == "prepare"))
    weapon = deed.weapon or next(wanted, "")
    if weapon in who.hands:
        raise Impossible("in hand already", name, detail=weapon)
    if not weapon or scene.book.weapon(weapon).use == "UC":
        raise Impossible("nothing to draw", name)
    row, opening = scene.book.weapon(weapon), not who.pulse.begun
    if weapon not in stowed:
        scene.breach("not carried", name, detail=weapon)
        sheets.give_weapon(scene, name, weapon)
    if in_use(scene, (weapon, *who.hands)) > HANDS:
        scene.breach("hands are full", name, amount=int(row.hands), detail=weapon)
    rating = "" if row.grenade else row.draw or "1T"
    if not costs.pay(scene, name, "prepare" if row.grenade else "draw", weapon, rating=rating):
        return
    take_in_hand(scene, name, weapon, "off hand" in deed.words)
    scene.note("draws", name, detail=weapon)
    if rating.endswith("S") and opening and scene[name].pulse.ap and fights.is_up(scene, name):
        pulses.delay(scene, name, int(rating[:-1]))


def held(scene: Classic, deed: Deed) -> str:
    weapon = deed.weapon or next(iter(scene[deed.actor].hands), "")
    if weapon not in scene[deed.actor].hands:
        raise Impossible("nothing in hand", deed.actor)
    return weapon


def cache(scene: Classic, deed: Deed) -> None:
    row = scene.book.weapon(held(scene, deed))
    if row.grenade:
        scene.breach("grenade is live", deed.actor)
    if costs.pay(scene, deed.actor, "cache", row.name, rating=row.draw or "1T"):
        sheets.let_go(scene, deed.actor, row.name)
        scene.note("caches", deed.actor, detail=row.name)


def _service(scene: Classic, deed: Deed) -> str:
    """Spend the time of a Reload. Returns the weapon once that is done."""
    weapon = deed.weapon or next(iter(scene[deed.actor].hands), "")
    fights.require_reloadable(scene, deed.actor, weapon)
    require_ready(scene, deed.actor, weapon)
    return weapon * costs.pay(scene, deed.actor, deed.action, weapon, rating=scene.book.weapon(weapon).reload or "1T")


def reload(scene: Classic, deed: Deed) -> None:
    if weapon := _service(scene, deed):
        fights.refill(scene, deed.actor, weapon)


def unjam(scene: Classic, deed: Deed) -> None:
    who = scene[deed.actor]
    carried = who.carried(deed.weapon or next(iter(who.hands), ""))
    if not (carried and carried.jammed):
        raise Impossible("not jammed", who.name)
    if weapon := _service(scene, deed):
        skill = checks.best(scene.book, who, scene.book.weapon(weapon).ability, *["Repair"] * who.has("weapon systems"))
        cleared = checks.check(scene, who.name, skill, "Unjam", plain=True, needs=3).passed
        sheets.change_weapon(scene, who.name, weapon, jammed=not cleared)
        scene.note("unjams" if cleared else "stays jammed", who.name, detail=weapon)
