"""The modern actions that are not attacks."""

from collections.abc import Callable
from typing import cast

from bot.rules import checks, fights, sheets
from bot.rules.actions import Attack, Deed, Ladder
from bot.rules.combat import brawls, giving_up
from bot.rules.events import Check, Impossible
from bot.rules.map import dropped_items, hexes, map_attacks, maps
from bot.rules.modern import melee, tasks
from bot.rules.modern.attacks import rate_shot
from bot.rules.modern.turns import PANIC, Modern, nerve, recover, rounds, set_beat, steady
from bot.rules.state.modern import BANDS
from bot.rules.values import QR, Asked, Frozen, Mod

Perform = Callable[[Modern, Deed], None]


class Rule(Frozen, kw_only=True):
    perform: Perform
    needs_fight: bool
    needs_turn: bool
    keeps_bead: bool
    counts: bool  # as the one action of somebody shaken


RULES: dict[str, Rule] = {}


def action(
    name: str, *, needs_fight: bool = False, needs_turn: bool = True, keeps_bead: bool = False, counts: bool = False
) -> Callable[[Perform], Perform]:
    """Declare the function that plays a row of actions.csv."""

    def declare(perform: Perform) -> Perform:
        RULES[name] = Rule(
            perform=perform, needs_fight=needs_fight, needs_turn=needs_turn, keeps_bead=keeps_bead, counts=counts
        )
        return perform

    return declare


def act(scene: Modern, deed: Deed) -> None:
    rule = RULES[deed.action]
    if rule.needs_fight and not fights.fighting(scene, deed.actor):
        raise Impossible("needs a fight", deed.actor, action=deed.action)
    if rule.needs_turn:
        tasks.require_turn(scene, deed.actor)
    if rule.counts:
        tasks.take_action(scene, deed.actor)
    held = scene[deed.actor].hands
    rule.perform(scene, deed)
    brawls.end_if_drawn(scene, deed.actor, held_before=held)
    if not rule.keeps_bead:
        tasks.lose_bead(scene, deed.actor)


def _weapon_meant(scene: Modern, deed: Deed) -> str:
    """The one that the line names, or else the one in the main hand. Blank if there is neither."""
    return deed.weapon or next(iter(scene[deed.actor].hands), "")


def _roll_coordination(scene: Modern, deed: Deed, mod: Mod, label: str) -> Check:
    chance = checks.rate(scene, scene[deed.actor], "CO", [mod], asked=deed.asked)
    return checks.roll(scene, chance, label)


@action("aim", keeps_bead=True, counts=True)
def _aim(scene: Modern, deed: Deed) -> None:
    weapon = _weapon_meant(scene, deed) or scene.book.unarmed
    if not scene.book.weapon(weapon).ranged:
        raise Impossible("nothing to aim", deed.actor)
    tasks.ready(scene, deed.actor, weapon)
    attack = Attack(attacker=deed.actor, targets=(deed.target,), weapon=weapon, asked=deed.asked, metres=deed.metres)
    shot = map_attacks.shot(scene, attack)
    bead = checks.carry(checks.roll(scene, rate_shot(scene, shot), "Aim").qr)
    set_beat(scene, deed.actor, bead=bead, bead_on=deed.target)
    scene.note("bead on" if deed.target else "bead", deed.actor, deed.target, ef=bead)


@action("wait", needs_fight=True, keeps_bead=True)
def _wait(scene: Modern, deed: Deed) -> None:
    if nerve(scene, deed.actor) == PANIC:
        scene.breach("too panicked to wait", deed.actor)
    elif scene[deed.actor].beat.tasks:
        scene.breach("has acted", deed.actor)
    set_beat(scene, deed.actor, waiting=True)
    scene.note("waits", deed.actor)


@action("preempt", needs_fight=True, keeps_bead=True)
def _preempt(scene: Modern, deed: Deed) -> None:
    name = deed.actor
    if not scene[name].beat.waiting and rounds(scene).up == name:
        scene.breach("not waiting", name)
    elif scene[name].beat.preempted:
        scene.breach("has tried to pre-empt", name)
    initiative = rounds(scene).initiative.get(name)
    carried = Mod("initiative", checks.carry(initiative) if initiative else 0)
    result = _roll_coordination(scene, deed, carried, "Pre-empt")
    set_beat(scene, name, preempted=cast(QR, result.qr), waiting=True)
    scene.note("pre-empts" if result.passed else "too slow", name)
    if result.passed:
        _race(scene, name)


def _race(scene: Modern, name: str) -> None:
    """Against each of the others who have pre-empted and are still waiting."""

    def qr(who: str) -> int:
        return scene[who].beat.preempted or 10

    def speed(who: str) -> tuple[int, int]:
        return qr(who), -checks.score(scene.book, scene[who], "Initiative")

    for rival in rounds(scene).order:
        if rival != name and scene[rival].beat.waiting and qr(rival) <= 4:
            first, second = sorted((rival, name), key=speed)
            scene.note("goes before", first, second)


@action("guard", needs_fight=True, needs_turn=False)
def _guard(scene: Modern, deed: Deed) -> None:
    guard = tasks.declare(scene, deed.actor, deed.ladder, deed.asked).ef
    if "concentrating" in deed.asked.named:
        guard += 1
    set_beat(scene, deed.actor, guard=guard)
    scene.note("guards", deed.actor, ef=guard)


@action("band", needs_fight=True, needs_turn=False)
def _band(scene: Modern, deed: Deed) -> None:
    band = next((word for word in deed.words if word in BANDS), None)
    if not (band and fights.fighting(scene, deed.target)):
        raise Impossible("band needs")
    ladder = tasks.declare(scene, deed.actor, deed.ladder, deed.asked)
    move = _roll_coordination(scene, deed, ladder, f"To {band}")
    moved = move.passed
    if moved and "resisted" in deed.words:
        moved = move.qr < checks.check(scene, deed.target, "CO", "Resisting", die="resist").qr
    if moved:
        melee.set_band(scene, deed.actor, deed.target, band)
    scene.note("band changes" if moved else "band stays", deed.actor, deed.target, band=band)


@action("draw", counts=True)
def _draw(scene: Modern, deed: Deed) -> None:
    who = scene[deed.actor]
    weapon = deed.weapon or next((carried.name for carried in who.weapons if carried.name not in who.hands), "")
    if not weapon:
        raise Impossible("nothing to draw", who.name)
    tasks.fetch(scene, who.name, weapon)
    if not scene[who.name].carried(weapon):
        scene.breach("not carried", who.name, weapon=weapon)
        sheets.give_weapon(scene, who.name, weapon)
    scene.change(who.name, hands=(weapon,))
    scene.note("draws", who.name, weapon=weapon)
    brawls.end_if_drawn(scene, who.name, held_before=())  # even one that the sheet had in hand


@action("discard")
def _discard(scene: Modern, deed: Deed) -> None:
    weapon = _weapon_meant(scene, deed)
    if weapon not in scene[deed.actor].hands:
        raise Impossible("nothing in hand", deed.actor)
    dropped_items.drop(scene, deed.actor, weapon)
    scene.note("lets go", deed.actor, weapon=weapon)


def _hex_of(scene: Modern, name: str) -> str:
    place = maps.position(scene, name)
    return hexes.hex_name(place) if place else ""


@action("pick up shield", counts=True)
def _pick_up_shield(scene: Modern, deed: Deed) -> None:
    if not scene[deed.actor].has("shield dropped"):
        raise Impossible("nothing to pick up", deed.actor)
    if scene[deed.actor].beat.shield_at not in ("", _hex_of(scene, deed.actor)):
        scene.breach("shield is out of reach", deed.actor)
    set_beat(scene, deed.actor, shield_at="")
    scene.unmark(deed.actor, "shield dropped")
    scene.note("takes up the shield", deed.actor)


@action("pick up", counts=True)
def _pick_up(scene: Modern, deed: Deed) -> None:
    if not (deed.weapon or dropped_items.find(scene, deed.actor, weapon="")) and scene[deed.actor].has(
        "shield dropped"
    ):
        _pick_up_shield(scene, deed)
        return
    lying = dropped_items.wanted(scene, deed.actor, deed.weapon)
    dropped_items.pick_up(scene, deed.actor, lying)
    if not scene[deed.actor].hands:
        scene.change(deed.actor, hands=(lying.item.name,))


@action("recover", needs_turn=False)
def _recover(scene: Modern, deed: Deed) -> None:
    """In a fight these rolls come with the turn."""
    if fights.fighting(scene, deed.actor) or not scene[deed.actor].has("stunned", "shaken"):
        raise Impossible("nothing to recover from", deed.actor)
    if scene[deed.actor].has("stunned"):
        recover(scene, deed.actor)
    else:
        steady(scene, deed.actor)


@action("reload", needs_turn=False)
def _reload(scene: Modern, deed: Deed) -> None:
    weapon = _weapon_meant(scene, deed)
    fights.require_reloadable(scene, deed.actor, weapon)
    if scene.book.weapon(weapon).slow_to_load:
        tasks.declare(scene, deed.actor, Ladder(), Asked())
        set_beat(scene, deed.actor, loading=fights.fighting(scene, deed.actor))
    else:
        tasks.require_turn(scene, deed.actor)
        tasks.take_action(scene, deed.actor)
    fights.refill(scene, deed.actor, weapon)


@action("stand", counts=True)
def _stand(scene: Modern, deed: Deed) -> None:
    scene.unmark(deed.actor, "prone", "kneeling", "off balance")
    scene.note("stands", deed.actor)


@action("drop")
def _drop(scene: Modern, deed: Deed) -> None:
    posture = "kneeling" if "kneeling" in deed.words else "prone"
    scene.mark(deed.actor, posture)
    scene.note("is", deed.actor, condition=posture)


@action("move", needs_turn=False)
def _move(scene: Modern, deed: Deed) -> None:
    name = deed.actor
    if "risky" not in deed.words:
        tasks.require_turn(scene, name)
        tasks.take_action(scene, name)
        _relocate(scene, deed)
        return
    ladder = tasks.declare(scene, name, deed.ladder, deed.asked)
    result = _roll_coordination(scene, deed, ladder, "Risky move")
    _relocate(scene, deed)
    if not result.passed:
        mishap = "prone" if result.qr == 10 else "off balance"
        scene.mark(name, mishap)
        scene.note("is", name, condition=mishap)


@action("flee", needs_fight=True, counts=True)
def _flee(scene: Modern, deed: Deed) -> None:
    if scene[deed.actor].beat.tasks:
        scene.breach("has acted", deed.actor)
    giving_up.flee(scene, deed.actor)


@action("surrender", needs_turn=False)
def _surrender(scene: Modern, deed: Deed) -> None:
    giving_up.surrender(scene, deed.actor)


@action("improvise")
def _improvise(scene: Modern, deed: Deed) -> None:
    scene.note("improvises", deed.actor)


@action("turn")
def _turn(scene: Modern, deed: Deed) -> None:
    _relocate(scene, deed)


def _relocate(scene: Modern, deed: Deed) -> None:
    """The modern edition has no costs for moving, so this only moves the token."""
    name = deed.actor
    moving = deed.action == "move"
    if moving:
        dropped_items.walk_away(scene, name)
    if moving and fights.fighting(scene, name) and scene[name].has("shield dropped") and not scene[name].beat.shield_at:
        set_beat(scene, name, shield_at=_hex_of(scene, name) or "off the map")
    if deed.hex is None and (deed.facing is None or scene[name].token is None):
        scene.note("moves" if moving else "turns", name)
        return
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    goal = deed.hex or start
    maps.require_on_map(scene, [goal])
    if start not in maps.walking_distances(scene, start, goal):
        scene.breach("way is blocked", name, place=hexes.hex_name(goal))
    facing = deed.facing
    if facing is None and goal != start:
        facing = hexes.bearing(start, goal)
    maps.put(scene, name, goal, facing)
    if fights.fighting(scene, name):
        set_beat(scene, name, metres=min(999, scene[name].beat.metres + hexes.distance(start, goal)))
    at, faces = maps.whereabouts(scene, name)
    scene.note(
        "moves to" if moving else "turns to face", name, metres=hexes.distance(start, goal), place=at, facing=faces
    )
