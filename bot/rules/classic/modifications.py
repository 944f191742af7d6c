"""Adjectives on weapons and vehicles: "heavy reliable submachinegun", "fast automobile"."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec.structs import replace

from bot.rules.classic.rows import Track, Vehicle
from bot.rules.events import Impossible
from bot.rules.state.classic_gear import Adjective, ClassicWeapon, Refit
from bot.rules.values import exact, rounded

_TRADES = ("Better-", "Worse-")
_LAST_IN_AP = 3  # one slower than 3S is 1T
_MOST_MODIFICATIONS = 2


def handling(rating: str, steps: int) -> str:
    """Along the ladder 1S, 2S, 3S, 1T, 2T..."""
    if not (rating and steps):
        return rating
    rung = int(rating[:-1])
    if rating.endswith("T"):
        rung += _LAST_IN_AP
    rung = max(1, rung + steps)
    return f"{rung}S" if rung <= _LAST_IN_AP else f"{rung - _LAST_IN_AP}T"


def _fair(trades: list[list[str]]) -> bool:
    """One value is made better, and a different one worse."""
    if len(trades) != 2:
        return False
    (first_way, first_value), (second_way, second_value) = trades
    return first_way != second_way and first_value != second_value


def modified(base: ClassicWeapon, names: Sequence[str], table: Sequence[Adjective]) -> ClassicWeapon:
    rows = [row for row in table if row.name in names and base.use in row.uses.split()]
    trades = [row.name.split("-") for row in rows if row.name.startswith(_TRADES)]
    if not base.firearm:
        raise Impossible("only firearms", weapon=base.name)
    if len(names) > len(rows) or len(rows) - len(trades) > _MOST_MODIFICATIONS:
        raise Impossible("too many modifications")
    if trades and not ("Quality" in names and _fair(trades)):
        raise Impossible("quality trade")

    def plus(column: str) -> int:
        return sum(getattr(row, column) for row in rows)

    def times(column: str) -> Fraction:
        return prod((exact(getattr(row, column)) for row in rows), start=Fraction(1))

    return replace(
        base,
        name=" ".join([*(row.name for row in rows), base.name]),
        recoil=max(0, base.recoil + plus("recoil")) if base.recoil else 0,
        pm=base.pm + plus("pm"),
        dc=base.dc + plus("dc"),
        single_shot_dc=base.single_shot_dc + plus("dc") if base.single_shot_dc else base.single_shot_dc,
        ammo=rounded(base.ammo * times("ammo_x")),
        battery_g_per_shot=rounded(exact(base.battery_g_per_shot) / times("ammo_x")),
        short=rounded(exact(base.short) * times("ranges_x")),
        long_from=rounded(exact(base.long_from) * times("ranges_x")),
        long_to=rounded(exact(base.long_to) * times("ranges_x")),
        draw=handling(base.draw, plus("draw")),
        con=None if base.con is None else base.con + plus("con"),
        jam=max(1, min(100, base.jam + plus("jam"))) if base.jam else 0,  # 100 is the book's 99*
        mass_kg=float(exact(base.mass_kg) * times("mass_x")),
        cost_svu=rounded(exact(base.cost_svu) * times("cost_x")),
    )


def _scaled(cell: str, factor: Fraction) -> str:
    """Some cells are words, or carry a unit."""
    digits = cell.rstrip("t")
    return f"{rounded(int(digits) * factor)}{cell[len(digits) :]}" if digits.isdigit() else cell


def refitted(base: Vehicle, rows: Sequence[Refit], tracks: dict[str, Track]) -> Vehicle:
    def times(column: str) -> Fraction:
        return prod((exact(getattr(row, column)) for row in rows), start=Fraction(1))

    base_value = exact(tracks[base.dt].value) if base.dt in tracks else int(base.dt)
    value = base_value * times("dt_x")
    nearest = min(reversed(tracks.values()), key=lambda track: abs(exact(track.value) - value)).name
    return replace(
        base,
        name=" ".join([*(row.name for row in rows), base.name]),
        pursuit=base.pursuit + sum(row.pursuit for row in rows),
        maneuver=base.maneuver + sum(row.maneuver for row in rows),
        redline=base.redline + sum(row.redline for row in rows),
        size=base.size + sum(row.size for row in rows),
        cruise_kmh=rounded(base.cruise_kmh * times("speed_x")),
        max_kmh=rounded(base.max_kmh * times("speed_x")),
        dt=nearest if value < 1 else str(rounded(value)),
        cargo_kg=_scaled(base.cargo_kg, times("cargo_x")),
        passengers=rounded(base.passengers * times("passengers_x")),
        cost_svu=_scaled(base.cost_svu, times("cost_x")),
    )
