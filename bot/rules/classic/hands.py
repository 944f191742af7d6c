"""What a 1986 combatant holds: drawing, putting away, reloading and clearing jams."""

from bot.rules import checks, fights, sheets
from bot.rules.actions import Deed
from bot.rules.classic import costs, grips, pulses
from bot.rules.classic.action_rules import action
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.map import dropped_items
from bot.rules.obstacles import HandsFull, NotDrawn, NotPrepared, StillEmplaced

HANDS = 2
_UNRATED = "1T"  # the time that a blank Draw or Reload rating takes


def in_use(scene: Classic, names: tuple[str, ...]) -> int:
    """A hand-and-a-half weapon can do with one, and so can a longarm that has to."""
    rows = [scene.book.weapon(name) for name in names]
    return sum(1 if row.longarm and len(rows) > 1 else int(row.hands) for row in rows)


def one_handed(scene: Classic, who: Combatant, weapon: str) -> bool:
    """Of a longarm that should have both."""
    row = scene.book.weapon(mount(scene, who, weapon))
    return row.longarm and row.two_handed and row.name in who.hands and len(who.hands) > 1


def mount(scene: Classic, who: Combatant, weapon: str) -> str:
    """What has to be held to use a weapon. A fixed bayonet is on the longarm, if there is one."""
    if "fixed" not in scene.book.weapon(weapon).traits or not who.carried(weapon):
        return weapon
    carried = (*who.hands, *(other.name for other in who.weapons))
    return next((other for other in carried if weapon not in who.hands and scene.book.weapon(other).longarm), weapon)


def off_hand(who: Combatant, weapon: str) -> bool:
    return weapon in who.hands[1:]


def main(who: Combatant) -> str:
    """The weapon in the main hand, or blank."""
    return who.hands[0] if who.hands else ""


def require_ready(scene: Classic, name: str, weapon: str) -> None:
    """Outside a fight there is time to draw."""
    weapon = mount(scene, scene[name], weapon)
    row = scene.book.weapon(weapon)
    if row.unarmed or row.innate:
        return
    _fetch(scene, name, weapon)
    who = scene[name]
    carried = who.carried(weapon)
    if carried is None:
        scene.breach("not carried", name, weapon=weapon)
    elif carried.broken:
        scene.breach("broken", name, weapon=weapon)
    elif weapon not in who.hands:
        if fights.fighting(scene, name):
            scene.breach(NotPrepared(name, weapon) if row.grenade else NotDrawn(name, weapon))
        elif not row.grenade:
            scene.change(name, hands=tuple(held for held in who.hands if scene.book.weapon(held).grenade))
        take_in_hand(scene, name, weapon)


def _fetch(scene: Classic, name: str, weapon: str) -> None:
    """Whoever is allowed to use a weapon that is on the ground has picked it up."""
    if lying := dropped_items.lost(scene, name, weapon):
        if scene.table.fight:
            dropped_items.breach(scene, name, lying)
        dropped_items.pick_up(scene, name, lying)


def take_in_hand(scene: Classic, name: str, weapon: str, second: bool = False) -> None:
    """What no longer fits is put away, and a live grenade last of all."""
    others = [held for held in scene[name].hands if held != weapon]
    others.sort(key=lambda held: not scene.book.weapon(held).grenade)
    while others and (len(others) >= HANDS or in_use(scene, (weapon, *others)) > HANDS):
        others.pop()
    scene.change(name, hands=(*others, weapon) if second else (weapon, *others))
    grips.let_go(scene, name)


def _require_a_hand(scene: Classic, name: str, weapon: str) -> None:
    if in_use(scene, (weapon, *scene[name].hands)) > HANDS:
        scene.breach(HandsFull(name, weapon, hands=int(scene.book.weapon(weapon).hands)))


@action("pick up")
def pick_up(scene: Classic, deed: Deed) -> None:
    """A grenade goes on the belt, and anything else in the hand, if one is free."""
    name = deed.actor
    lying = dropped_items.wanted(scene, name, deed.weapon)
    weapon = lying.item.name
    if costs.pay(scene, name, "pick up", weapon):
        room = in_use(scene, (weapon, *scene[name].hands)) <= HANDS
        dropped_items.pick_up(scene, name, lying)
        if room and not scene.book.weapon(weapon).grenade:
            take_in_hand(scene, name, weapon)


@action("draw", "prepare")
def draw(scene: Classic, deed: Deed) -> None:
    """Prepare, for a grenade."""
    name = deed.actor
    who = scene[name]
    stowed = [carried.name for carried in who.weapons if carried.name not in who.hands]
    weapon = deed.weapon or _first_of_kind(scene, stowed, grenade=deed.action == "prepare")
    if weapon in who.hands:
        raise Impossible("in hand already", name, weapon=weapon)
    if not weapon or scene.book.weapon(weapon).unarmed:
        raise Impossible("nothing to draw", name)
    row = scene.book.weapon(weapon)
    _require_a_hand(scene, name, weapon)
    _fetch(scene, name, weapon)
    if not scene[name].carried(weapon):
        scene.breach("not carried", name, weapon=weapon)
        sheets.give_weapon(scene, name, weapon)
    if row.grenade:
        action, rating = "prepare", ""
    else:
        action, rating = "draw", row.draw or _UNRATED
    if not costs.pay(scene, name, action, weapon, rating=rating):
        return
    take_in_hand(scene, name, weapon, second="off hand" in deed.words)
    scene.note("draws", name, weapon=weapon)
    _slow_down(scene, name, rating)


def _slow_down(scene: Classic, name: str, rating: str) -> None:
    """A Draw or a Reload that is rated in AP also lowers Speed by as much, for the rest of the pulse."""
    if rating.endswith("S") and scene[name].pulse.ap and fights.is_up(scene, name):
        pulses.delay(scene, name, speed=int(rating.removesuffix("S")))


def _first_of_kind(scene: Classic, weapons: list[str], grenade: bool) -> str:
    for weapon in weapons:
        if scene.book.weapon(weapon).grenade == grenade:
            return weapon
    return ""


def held(scene: Classic, deed: Deed) -> str:
    weapon = deed.weapon or main(scene[deed.actor])
    if weapon not in scene[deed.actor].hands:
        raise Impossible("nothing in hand", deed.actor)
    return weapon


@action("cache")
def cache(scene: Classic, deed: Deed) -> None:
    row = scene.book.weapon(held(scene, deed))
    if row.grenade:
        scene.breach("grenade is live", deed.actor)
    if row.heavy and scene[deed.actor].has("emplaced"):
        scene.breach(StillEmplaced(deed.actor, row.name))
        scene.unmark(deed.actor, "emplaced")
    if costs.pay(scene, deed.actor, "cache", row.name, rating=row.draw or _UNRATED):
        sheets.let_go(scene, deed.actor, row.name)
        scene.note("caches", deed.actor, weapon=row.name)


def _service(scene: Classic, deed: Deed, weapon: str) -> bool:
    """Spend the time of a Reload. Says whether that is done."""
    fights.require_reloadable(scene, deed.actor, weapon)
    require_ready(scene, deed.actor, weapon)
    rating = scene.book.weapon(weapon).reload or _UNRATED
    return costs.pay(scene, deed.actor, deed.action, weapon, rating=rating)


@action("reload")
def reload(scene: Classic, deed: Deed) -> None:
    weapon = deed.weapon or main(scene[deed.actor])
    if _service(scene, deed, weapon):
        fights.refill(scene, deed.actor, weapon)
        _slow_down(scene, deed.actor, scene.book.weapon(weapon).reload)


@action("unjam")
def unjam(scene: Classic, deed: Deed) -> None:
    who = scene[deed.actor]
    weapon = deed.weapon or main(who)
    carried = who.carried(weapon)
    if not (carried and carried.jammed):
        raise Impossible("not jammed", who.name)
    if not _service(scene, deed, weapon):
        return
    skills = [scene.book.weapon(weapon).ability]
    if who.has("weapon systems"):
        skills.append("Repair")
    skill = checks.best(scene.book, who, *skills)
    cleared = checks.check(scene, who.name, skill, "Unjam", plain=True, needs=3).passed
    sheets.change_weapon(scene, who.name, weapon, jammed=not cleared)
    scene.note("unjams" if cleared else "stays jammed", who.name, weapon=weapon)
