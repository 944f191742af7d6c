"""How long a 1986 fight remembers things. Whatever holds only "until", "since" or "while" lapses here."""

from collections.abc import Collection
from typing import Unpack

from msgspec.structs import replace

from bot.rules.actions import Hex
from bot.rules.book import Action
from bot.rules.classic.body import Classic
from bot.rules.map import dropped_items, map_attacks
from bot.rules.state.classic import MAX_COUNT, Pulse, PulseFields

MOVES = ("move", "jump", "turn", "combat move", "combat turn")
FULL_MOVES = ("move", "jump", "leap through glass")  # what the book's "after a Move" means
_OF_THE_SPOT = ("braced", "emplaced", "low cover", "high cover", "half cover", "three-quarter cover", "solid cover")


def set_pulse(scene: Classic, name: str, **fields: Unpack[PulseFields]) -> None:
    scene.change(name, pulse=replace(scene[name].pulse, **fields))


def acts(scene: Classic, name: str, action: Action, weapon: str = "") -> None:
    """Any action ends an aim, an Evade, and the moment for a free Drop or for other cover."""
    pulse = scene[name].pulse
    scene.unmark(name, "evading")
    if action.name not in (*MOVES, "drop", "rise", "recover"):
        scene.unmark(name, "hands up")
    if action.name in ("drop", "rise"):
        scene.unmark(name, "braced")
    set_pulse(
        scene,
        name,
        last=action.name,
        last_weapon=weapon,
        unrecovered=pulse.unrecovered or action.unsettles,
        charging=pulse.charging or action.name in FULL_MOVES,
        aimed_at="",
        aimed_hex=None,
        struck=False,
        other_cover=(),
    )


def pulse_begins(scene: Classic, name: str) -> None:
    pulse = scene[name].pulse
    scene.unmark(name, "evading")
    set_pulse(
        scene,
        name,
        ap=0,
        begun=False,
        suspended=False,
        lost=max(0, pulse.lost - 1),
        uses=(),
        weapons=0,
        struck=False,
        metres=0,
        metres_before=pulse.metres,
        charging=False,
        half_paid=False,
    )
    check_beads(scene)


def pulse_ends(scene: Classic, name: str) -> None:
    """A pulse that passes unused takes with it a bead, what was held, and any work under way."""
    if not scene[name].pulse.begun:
        lose_bead(scene, name)
        set_pulse(scene, name, held=(), work_done=0)
    set_pulse(scene, name, metres_before=0, other_cover=(), delay=scene[name].pulse.next_delay, next_delay=0)
    set_pulse(scene, name, declared="", bound_to="", bound_at="", moves_declared=0)
    for who in scene.table.combatants.values():
        if who.pulse.struck:
            set_pulse(scene, who.name, struck=False)


def lose_bead(scene: Classic, name: str) -> None:
    """The aim that it was built on stays."""
    if scene[name].pulse.last == "bead":
        set_pulse(scene, name, last="aim")


def check_aimed_hex(scene: Classic, name: str, places: Collection[Hex | None]) -> None:
    """An aim at a hex does nothing for an attack on any other place."""
    if scene[name].pulse.aimed_hex not in (None, *places):
        set_pulse(scene, name, last="", aimed_at="", aimed_hex=None)


def check_beads(scene: Classic) -> None:
    """A bead lasts only while its target stays in the arc of fire."""
    for who in scene.table.combatants.values():
        if who.pulse.last == "bead" and not map_attacks.can_fire_at(scene, who.name, who.pulse.aimed_at):
            lose_bead(scene, who.name)
            scene.note("loses the bead", who.name, who.pulse.aimed_at)


def is_dazed(scene: Classic, name: str) -> None:
    """A stun ends whatever was reserved or under way."""
    scene.unmark(name, "evading")
    set_pulse(scene, name, held=(), aimed_at="", work="", work_done=0)


def is_stopped(scene: Classic, name: str) -> None:
    """By a fall or a grip."""
    scene.unmark(name, "evading", "braced")
    lose_bead(scene, name)


def leaves_the_spot(scene: Classic, name: str, metres: int) -> None:
    """Call it before the token moves: an emplaced weapon stays where it stands."""
    who = scene[name]
    if who.has("emplaced"):
        for weapon in (weapon for weapon in who.hands if scene.book.weapon(weapon).heavy):
            dropped_items.drop(scene, name, weapon)
            scene.note("leaves emplaced", name, weapon=weapon)
    scene.unmark(name, *_OF_THE_SPOT)
    dropped_items.walk_away(scene, name)
    set_pulse(scene, name, metres=min(MAX_COUNT, who.pulse.metres + metres))


def forget(scene: Classic, name: str) -> None:
    """A grip outlasts the fight, and an exoskeleton recharges."""
    blank = Pulse(hold=scene[name].pulse.hold)
    if scene[name].pulse != blank:
        scene.change(name, pulse=blank)
    scene.unmark(name, "evading")
