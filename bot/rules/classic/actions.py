"""The 1986 actions that are not attacks. A row with no `@action` only costs its time."""

from bot.rules import checks, fights, wounds
from bot.rules.actions import Attack, Blow, Deed
from bot.rules.classic import (
    costs,
    cover,  # noqa: F401 (it declares an action)
    declarations,
    fire,
    grenades,
    grips,
    hands,
    inspection,  # noqa: F401 (it declares actions)
    memory,
    movement,
    pulses,
    specials,
)
from bot.rules.classic.action_rules import RULES, Rule, action
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.quality import FAILURE, WORST_PASS
from bot.rules.combat import brawls, giving_up
from bot.rules.events import Impossible
from bot.rules.map import dropped_items, map_attacks, maps
from bot.rules.obstacles import MustAim, OutOfTurn

RECOVERS_TO_UNTANGLE = 3
_MOST_HELD = 20
_USUAL_GLASS_DC = 3


def act(scene: Classic, deed: Deed) -> None:
    rule = RULES.get(deed.action, Rule(_spend_time))
    if rule.needs_fight and not fights.fighting(scene, deed.actor):
        raise Impossible("needs a fight", deed.actor, action=deed.action)
    held = scene[deed.actor].hands
    rule.perform(scene, deed)
    brawls.end_if_drawn(scene, deed.actor, held_before=held)
    if not rule.free:
        costs.tell_ap(scene, deed.actor)


def _pay(scene: Classic, deed: Deed) -> bool:
    """Pay the row's cost, or the AP that the line gives. Says whether the action is done."""
    return costs.pay(scene, deed.actor, deed.action, rating=f"{deed.amount}S" if deed.amount else "")


def _spend_time(scene: Classic, deed: Deed) -> None:
    if _pay(scene, deed):
        scene.note("does", deed.actor, action=deed.action)


@action("improvise")
def _improvise(scene: Classic, deed: Deed) -> None:
    if _pay(scene, deed):
        scene.note("improvises", deed.actor)


@action("flee", needs_fight=True, free=True)
def _flee(scene: Classic, deed: Deed) -> None:
    """It is declared free only so that the reply does not count the AP of somebody who has gone."""
    costs.pay(scene, deed.actor, "flee")
    giving_up.flee(scene, deed.actor)
    grips.let_go(scene, deed.actor)


@action("surrender", free=True)
def _surrender(scene: Classic, deed: Deed) -> None:
    giving_up.surrender(scene, deed.actor)
    grips.let_go(scene, deed.actor)


@action("pass")
def _pass(scene: Classic, deed: Deed) -> None:
    if _pay(scene, deed):
        scene.note("passes a pulse", deed.actor)


@action("fire", "burst", "attack", "lob")
def _use_attack(scene: Classic, deed: Deed) -> None:
    raise Impossible("use attack")


@action("hold", needs_fight=True)
def _hold(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    times = deed.amount or 1
    row = scene.book.actions.get(deed.held)
    if row is None or not row.hold or times > _MOST_HELD:
        holdable = [other.name for other in scene.book.actions.values() if other.hold]
        raise Impossible("cannot hold", choices=tuple(holdable))
    weapon = scene.book.weapon(scene.in_hand(scene[name]))
    if row.name == "fire" and weapon.burst and not weapon.selects:
        row = scene.book.actions["burst"]  # the only way that this weapon fires

    costs.require_possible(scene, name, row.name)
    if fights.is_up(scene, name):
        declarations.require_declared(scene, name, row.name)
        costs.charge(
            scene,
            name,
            f"hold {row.name}",
            row.hold * times * costs.drag(scene, name, row.name),
            whole_pulse=times == 1,
        )
    else:
        scene.breach(OutOfTurn(name))
    held = scene[name].pulse.held[-_MOST_HELD:] + (row.name,) * times
    if row.name == "dodge" and held.count(row.name) > row.limit:
        scene.breach("limit", name, most=row.limit, action=row.name)
    set_pulse(scene, name, held=held)
    scene.note("holds several" if times > 1 else "holds", name, times=times, action=row.name)


@action("aim")
def _aim(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    weapon = _weapon_to_aim(scene, deed, deed.target)
    costs.pay(scene, name, "aim", weapon)
    set_pulse(scene, name, aimed_at=deed.target or fire.ANYONE, aimed_hex=deed.hex)
    scene.note("aims at" if deed.target else "aims", name, deed.target)


@action("bead")
def _bead(scene: Classic, deed: Deed) -> None:
    if deed.hex or deed.target:
        memory.check_aimed_hex(scene, deed.actor, [deed.hex or maps.position(scene, deed.target)])
    who = scene[deed.actor]
    target = deed.target or who.pulse.aimed_at or fire.ANYONE
    weapon = _weapon_to_aim(scene, deed, target)
    if not fire.aimed(who, target, weapon):
        scene.breach(MustAim(who.name))
    done = costs.pay(scene, who.name, "bead", weapon)
    set_pulse(scene, who.name, aimed_at=target, aimed_hex=deed.hex or who.pulse.aimed_hex)
    if done:
        scene.note("takes a bead" if target == fire.ANYONE else "takes a bead at", who.name, target)
    else:
        memory.lose_bead(scene, who.name)


def _weapon_to_aim(scene: Classic, deed: Deed, target: str) -> str:
    name = deed.actor
    area = (deed.hex,) if deed.hex else ()
    if area:
        maps.require_on_map(scene, area)
    weapon = scene.in_hand(scene[name])
    if not (scene.book.weapon(weapon).long_to or scene.book.weapon(weapon).grenade):
        scene.breach("nothing to aim", name)
    if not scene.book.weapon(weapon).grenade:
        map_attacks.require_clear_shot(scene, Attack(name, (target,), weapon, area=area))
    return weapon


@action("drop")
def _drop(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    posture = "kneeling" if "kneeling" in deed.words else "prone"
    if posture == "kneeling" and scene[name].has("prone"):
        raise Impossible("drop only lowers", name)
    if scene[name].pulse.struck and not fights.is_up(scene, name):
        costs.require_possible(scene, name, "drop")
        memory.acts(scene, name, scene.book.actions["drop"])
    else:
        costs.pay(scene, name, "drop")
    scene.mark(name, posture)
    scene.note("is", name, condition=posture)


@action("rise")
def _rise(scene: Classic, deed: Deed) -> None:
    if costs.pay(scene, deed.actor, "rise"):
        scene.unmark(deed.actor, "prone", "kneeling")
        if "kneeling" in deed.words:
            scene.mark(deed.actor, "kneeling")
            scene.note("is", deed.actor, condition="kneeling")
        else:
            scene.note("stands", deed.actor)


@action("discard")
def _discard(scene: Classic, deed: Deed) -> None:
    weapon = hands.held(scene, deed)
    costs.pay(scene, deed.actor, "discard")
    scene.note("lets go", deed.actor, weapon=weapon)
    grenades.let_fall(scene, deed.actor, weapon)


@action("recover")
def _recover(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    if scene[name].has("stunned", "fainted") and not fights.fighting(scene, name):
        pulses.recover_from_stun(scene, name)
        return
    costs.pay(scene, name, "recover")
    set_pulse(scene, name, unrecovered=False)
    scene.unmark(name, "off balance")
    if scene[name].has("entangled"):
        _untangle(scene, name)
    else:
        set_pulse(scene, name, recovers_done=0)
        scene.note("steadies", name)


def _untangle(scene: Classic, name: str) -> None:
    done = scene[name].pulse.recovers_done + 1
    set_pulse(scene, name, recovers_done=done % RECOVERS_TO_UNTANGLE)
    if done == RECOVERS_TO_UNTANGLE:
        scene.unmark(name, "entangled")
        scene.note("is free", name)
    else:
        scene.note("struggles", name, recovers=RECOVERS_TO_UNTANGLE - done)


@action("emplace", "unemplace")
def _emplace(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    if not any(scene.book.weapon(weapon).heavy for weapon in scene[name].hands):
        standing = [
            lying.item.name for lying in dropped_items.seen(scene, name) if scene.book.weapon(lying.item.name).heavy
        ]
        if standing and deed.action == "unemplace":
            hands.pick_up(scene, Deed(name, "pick up", weapon=standing[0]))
            return
        scene.breach("nothing to emplace", name)
    if not costs.pay(scene, name, deed.action):
        return
    if deed.action == "emplace":
        scene.mark(name, "emplaced")
    else:
        scene.unmark(name, "emplaced")
    scene.note("does", name, action=deed.action)


@action("escape")
def _escape(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    hold = scene[name].pulse.hold
    if not scene[name].has("restrained", "held"):
        raise Impossible("not held down", name)
    if not costs.pay(scene, name, "escape"):
        return
    ef = hold.qr if hold else WORST_PASS
    if specials.resist(scene, name, "Escape", "Unarmed Combat", "ST", ef=ef).passed:
        grips.release(scene, name)


@action("dive")
def _dive(scene: Classic, deed: Deed) -> None:
    fights.require_able(scene, scene[deed.actor])
    grenades.dive(scene, deed.actor, deed.asked)


@action("unlock")
def _unlock(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    result = checks.check(scene, name, "DX", "Key", asked=deed.asked)
    left = max(1, scene[name].pulse.ap)
    points = min(result.qr, left) if result.passed else left
    costs.pay(scene, name, "unlock", rating=f"{points}S")
    if result.passed:
        scene.note("turns the key", name)
    elif result.qr == FAILURE:
        scene.note("fumbles the key", name)
    else:
        scene.note("loses the key", name)


@action("leap through glass")
def _glass(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    dc = deed.amount or _USUAL_GLASS_DC
    if not 1 <= dc <= 5:
        raise Impossible("glass is 1 to 5")
    costs.pay(scene, name, deed.action)
    movement.arrive(scene, name, metres=1)
    scene.note("leaps through glass", name)
    wounds.strike(scene, Blow(name, dc, type="M"))
    scene.mark(name, "loose ground")
    scene.note("on loose ground", name)
