"""The 1986 actions that are not attacks. A row with no function here only costs its time."""

from collections.abc import Callable

from bot.rules import checks, fights, sheets, wounds
from bot.rules.classic import costs, fire, grenades, hands, movement, pulses, specials
from bot.rules.classic.body import Classic
from bot.rules.classic.pulses import set_pulse
from bot.rules.events import Impossible
from bot.rules.orders import Attack, Blow, Deed
from bot.rules.values import Mod

RECOVERS_TO_UNTANGLE = 3
OBVIOUS_CON = 5
_UNHIDEABLE = 99


def act(scene: Classic, deed: Deed) -> None:
    if deed.action in ("fire", "burst", "attack", "lob"):
        raise Impossible("use attack", detail=deed.action)
    if deed.action in ("hold", "declare") and not fights.fighting(scene, deed.actor):
        raise Impossible("needs a fight", deed.actor, detail=deed.action)
    _ACTIONS.get(deed.action, _spend_time)(scene, deed)
    if deed.action not in ("declare", "spot"):
        costs.tell_ap(scene, deed.actor)


def _spend_time(scene: Classic, deed: Deed) -> None:
    if costs.pay(scene, deed.actor, deed.action, rating=f"{deed.amount}S" if deed.amount else ""):
        scene.note("does", deed.actor, detail=deed.action)


def _hold(scene: Classic, deed: Deed) -> None:
    name, row, times = deed.actor, scene.book.actions.get(deed.held), deed.amount or 1
    if not (row and row.hold) or times > 20:
        raise Impossible("cannot hold", detail=", ".join(row.name for row in scene.book.actions.values() if row.hold))
    weapon = scene.book.weapon(next(iter(scene[name].hands), scene.book.unarmed))
    if row.name == "fire" and weapon.burst and not weapon.selects:
        row = scene.book.actions["burst"]  # the only way that this weapon fires
    fights.require_able(scene, scene[name])
    if problem := costs.obstacle(scene, name, row.name):
        scene.breach(problem[0], name, detail=problem[1])
    if fights.is_up(scene, name):
        costs.charge(scene, name, f"hold {row.name}", row.hold * times, whole_pulse=times == 1)
    else:
        scene.breach("out of turn", name)
    held = (*scene[name].pulse.held[-20:], *[row.name] * times)
    if row.name == "dodge" and held.count(row.name) > row.limit:
        scene.breach("limit", name, amount=row.limit, detail=row.name)
    set_pulse(scene, name, held=held)
    scene.note("holds", name, detail=row.name + f" ×{times}" * (times > 1))


def _declare(scene: Classic, deed: Deed) -> None:
    if not deed.comment:
        raise Impossible("declare what")
    set_pulse(scene, deed.actor, declared=deed.comment[:60])
    scene.note("declares", deed.actor)


def _aim(scene: Classic, deed: Deed) -> None:
    who, target = scene[deed.actor], deed.target or fire.ANYONE
    weapon = next(iter(who.hands), scene.book.unarmed)
    if not scene.book.weapon(weapon).long_to:
        scene.breach("nothing to aim", who.name)
    if deed.action == "bead":
        target = deed.target or who.pulse.aimed_at or target
        if not fire.aimed(who, target, weapon):
            scene.breach("must aim first", who.name)
    costs.pay(scene, who.name, deed.action, weapon)
    set_pulse(scene, who.name, aimed_at=target)
    verb = "aims" if deed.action == "aim" else "takes a bead"
    scene.note(verb if target == fire.ANYONE else f"{verb} at", who.name, target)


def _drop(scene: Classic, deed: Deed) -> None:
    name, posture = deed.actor, "kneeling" if "kneeling" in deed.words else "prone"
    if scene[name].pulse.struck and not fights.is_up(scene, name):
        set_pulse(scene, name, struck=False, unrecovered=True, last="drop", aimed_at="")
    else:
        costs.pay(scene, name, "drop")
    scene.mark(name, posture)
    scene.note("is", name, detail=posture)


def _rise(scene: Classic, deed: Deed) -> None:
    if costs.pay(scene, deed.actor, "rise"):
        scene.unmark(deed.actor, "prone", "kneeling")
        if "kneeling" in deed.words:
            scene.mark(deed.actor, "kneeling")
        scene.note("is", deed.actor, detail="kneeling" if deed.words else "standing")


def _discard(scene: Classic, deed: Deed) -> None:
    weapon = hands.held(scene, deed)
    costs.pay(scene, deed.actor, "discard")
    scene.note("lets go", deed.actor, detail=weapon)
    sheets.let_go(scene, deed.actor, weapon)
    if scene.book.weapon(weapon).grenade:
        sheets.use_up(scene, deed.actor, weapon)
        grenades.drop(scene, Attack(deed.actor, (), weapon))


def _recover(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    costs.pay(scene, name, "recover")
    done = (scene[name].pulse.recovers_done + 1) * scene[name].has("entangled")
    set_pulse(scene, name, unrecovered=False, recovers_done=done % RECOVERS_TO_UNTANGLE)
    scene.unmark(name, "off balance", *["entangled"] * (done == RECOVERS_TO_UNTANGLE))
    left = RECOVERS_TO_UNTANGLE - done
    scene.note("steadies" if not done else "struggles" if left else "is free", name, amount=left)


def _emplace(scene: Classic, deed: Deed) -> None:
    if all(scene.book.weapon(weapon).use != "E" for weapon in scene[deed.actor].hands):
        scene.breach("nothing to emplace", deed.actor)
    if costs.pay(scene, deed.actor, deed.action):
        (scene.mark if deed.action == "emplace" else scene.unmark)(deed.actor, "emplaced")
        scene.note("does", deed.actor, detail=deed.action)


def _escape(scene: Classic, deed: Deed) -> None:
    name, hold = deed.actor, scene[deed.actor].pulse.hold
    if not scene[name].has("restrained", "held"):
        raise Impossible("not held down", name)
    if not costs.pay(scene, name, "escape"):
        return
    if specials.resist(scene, name, "Escape", hold.qr if hold else 4, "Unarmed Combat", "ST").passed:
        pulses.release(scene, name)


def _dive(scene: Classic, deed: Deed) -> None:
    fights.require_able(scene, scene[deed.actor])
    grenades.dive(scene, deed.actor, deed.asked)


def _spot(scene: Classic, deed: Deed) -> None:
    """The roll is not told, since its modifier would give the answer away."""
    if not deed.target:
        raise Impossible("spot whom")
    target, book = scene[deed.target], scene.book
    stowed = [book.weapon(carried.name) for carried in target.weapons if carried.name not in target.hands]
    worn = [book.armor[piece.name] for piece in target.armor if piece.concealed and piece.name in book.armor]
    ratings = [(row.name, row.con) for row in stowed if row.mass_kg] + [(row.name, row.con) for row in worn]
    hidden = {name: _UNHIDEABLE if con is None else con for name, con in ratings}
    con = max(hidden.values(), default=0)
    chance = checks.rate(scene, scene[deed.actor], "Scan", [Mod("Con", con)], asked=deed.asked)
    qr = checks.throw(scene, chance, "Scan").qr
    if hidden and qr == 1:
        scene.note("spots exactly", deed.actor, target.name, detail=", ".join(hidden))
    else:
        seen = hidden and (qr <= 3 or (con >= OBVIOUS_CON and qr < 10) or con == _UNHIDEABLE)
        scene.note("spots something" if seen else "spots nothing", deed.actor, target.name)


def _unlock(scene: Classic, deed: Deed) -> None:
    qr = checks.check(scene, deed.actor, "DX", "Key", asked=deed.asked).qr
    left = max(1, scene[deed.actor].pulse.ap)
    costs.pay(scene, deed.actor, "unlock", rating=f"{min(qr, left) if qr <= 4 else left}S")
    scene.note({7: "fumbles the key", 10: "loses the key"}.get(qr, "turns the key"), deed.actor)


def _glass(scene: Classic, deed: Deed) -> None:
    if not 1 <= (deed.amount or 3) <= 5:
        raise Impossible("glass is 1 to 5")
    costs.pay(scene, deed.actor, deed.action)
    movement.arrive(scene, deed.actor, 1)
    wounds.strike(scene, Blow(deed.actor, deed.amount or 3, "M"))
    scene.mark(deed.actor, "loose ground")
    scene.note("is", deed.actor, detail="on loose ground")


_ACTIONS: dict[str, Callable[[Classic, Deed], None]] = {
    "move": movement.go,
    "jump": movement.jump,
    "turn": movement.go,
    "combat move": movement.go,
    "combat turn": movement.go,
    "evade": movement.evade,
    "draw": hands.draw,
    "prepare": hands.draw,
    "cache": hands.cache,
    "reload": hands.reload,
    "unjam": hands.unjam,
    "hold": _hold,
    "declare": _declare,
    "aim": _aim,
    "bead": _aim,
    "drop": _drop,
    "rise": _rise,
    "discard": _discard,
    "recover": _recover,
    "emplace": _emplace,
    "unemplace": _emplace,
    "escape": _escape,
    "dive": _dive,
    "spot": _spot,
    "unlock": _unlock,
    "leap through glass": _glass,
}
