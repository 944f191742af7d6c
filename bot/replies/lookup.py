"""One row of data/ in words."""

from msgspec.structs import fields

from bot.replies.words import DAMAGE_TYPES, count, dots, figure
from bot.rules.book import Action, Modifier, Row, Skill, Template
from bot.rules.classic.rows import Adjective, ClassicArmor, ClassicWeapon, Refit
from bot.rules.modern.book import ModernArmor, ModernWeapon

_LABELS = {
    "pm": "PM",
    "dc": "DC",
    "ef": "EF",
    "st": "ST",
    "dt": "DT",
    "tl": "TL",
    "rof": "ROF",
    "con": "Con",
    "co_ef": "CO rolls",
    "pc_ef": "PC rolls",
    "kg": "kg",
    "mass_kg": "kg",
    "cost_svu": "SVU",
    "capture_ef": "EF with Capture",
    "needs": "needs QR",
    "gap": "gap on a D10 up to",
    "footing": "footing EF",
    "cost": "movement ×",
    "emergency": "emergency Diagnose",
    "standard": "standard Diagnose",
}
_SIGNED = ("pm", "ef", "con", "parry", "co_ef", "pc_ef", "vision", "capture_ef", "pursuit", "maneuver", "redline")
_UNTOLD = (
    "name",
    "summary",
    "terms",
    "tags",
    "shown",
    "group",
    "helpless",
    "color",
    "symbol",
    "trips",
    "seconds",
    "stuns",
)


def _columns(row: Row, *told: str) -> str:
    """Every column that is not blank, and not told some other way."""
    parts = []
    for column in fields(row):
        value, label = (
            getattr(row, column.name),
            _LABELS.get(column.name, column.name.replace("_x", " ×").replace("_", " ")),
        )
        if column.name in _UNTOLD or {column.name, column.name.partition("_")[0]} & {*told} or value == column.default:
            continue
        shown = value if isinstance(value, str) else f"{value:+}" if column.name in _SIGNED else figure(value)
        parts.append(label if value is True else f"{shown} {label}" if label in ("kg", "SVU") else f"{label} {shown}")
    return dots(*parts)


def _modern_weapon(row: ModernWeapon) -> list[str]:
    dc = f"DC {'UCDC + ' * row.add_ucdc}{row.dc} {DAMAGE_TYPES[row.type]}"
    reach = (
        f"{row.reach} reach"
        if not row.ranged
        else row.long_m and f"short {figure(row.short_m)} m, long {figure(row.long_m)} m"
    )
    return [dots(dc, row.skill, reach), _columns(row, "dc", "add", "type", "skill", "kind", "reach", "short", "long")]


def _classic_weapon(row: ClassicWeapon) -> list[str]:
    lines = [row.ability]
    if row.long_to:
        hits = f"{row.dc_hits}×" * (row.dc_hits > 1)
        dc = f"DC {hits}{'UCDC + ' * row.dc_plus_ucdc}{row.dc} {DAMAGE_TYPES[row.dc_type]}"
        unit, rof = "m" if row.range_unit == "m" else "× ST m", f"[{row.rof}]" if row.burst else row.rof
        short = row.short and f"short {figure(row.short)} {unit}"
        long = f"long {figure(row.long_from)} to {figure(row.long_to)} {unit}"
        jam = row.jam and f"jam {'99*' if row.jam > 99 else row.jam}"
        lines[0] = dots(row.dc and dc, row.ability, rof and f"ROF {rof}", jam, short, long)
    if row.bands:
        lines.append("Melee: " + dots(*(f"{band} PM {pm:+}, DC UCDC {dc:+}" for band, (pm, dc) in row.bands.items())))
    told = ("dc", "use", "rof", "burst", "jam", "range", "short", "long", "close", "normal", "reach")
    if row.firearm and row.battery_g_per_shot:
        lines.append(f"A battery for {row.shots} shots weighs {figure((row.shots + 1) * row.battery_g_per_shot)} g")
    elif row.firearm and row.ammo:
        lines.append(
            f"A clip weighs {figure(row.mass_kg / 10)} kg and costs {figure((row.dc + row.tl) * row.ammo / 100)} SVU"
        )
    return [*lines, _columns(row, *told)]


def _armor(row: ModernArmor | ClassicArmor) -> list[str]:
    ratings = (f"{DAMAGE_TYPES[kind]} {row.against(kind)[0]}{'A' * row.against(kind)[1]}" for kind in ("M", "I", "B"))
    columns = [
        column for column in ("m", "i", "b", "absorb", "locations", "melee", "impact", "beam") if hasattr(row, column)
    ]
    return [dots(*ratings), f"Covers {', '.join(row.covers) or 'nothing'}", _columns(row, *columns)]


def _action(row: Action) -> list[str]:
    cost = dots(
        row.ap and f"{row.ap} AP",
        row.pulses and count(row.pulses, "pulse"),
        row.fatigue and f"{figure(row.fatigue)} fatigue",
        row.hold and f"{row.hold} AP to hold",
        row.limit and f"{row.limit} in a pulse",
        row.unsettles and "calls for a Recover",
    )
    return [cost, row.postures and f"While {row.postures.replace(' ', ' or ')}"]


def _skill(row: Skill) -> list[str]:
    total = f"({row.attributes.replace(' ', ' + ')})" if " " in row.attributes else row.attributes
    formula = f"{total}{f' ÷ {row.divisor}' * (row.divisor > 1)} + level"
    bef = " + ".join([*row.familiarities.split(), str(row.bef)])
    return [dots(f"Score {formula}", f"BEF {bef}", row.free_level is not None and "everyone has it")]


def modifier(row: Modifier) -> str:
    ef = "varies" if row.ef is None else row.ef and f"EF {row.ef:+}"
    change = ", ".join(filter(None, [ef or "", f"DC {row.dc:+}" * bool(row.dc)])) or "no change"
    return f"{change} ({row.applies.replace(' ', ', ')})"


def describe(row: Row) -> list[str]:
    match row:
        case ModernWeapon():
            lines = _modern_weapon(row)
        case ClassicWeapon():
            lines = _classic_weapon(row)
        case ModernArmor() | ClassicArmor():
            lines = _armor(row)
        case Action():
            lines = _action(row)
        case Skill():
            lines = _skill(row)
        case Modifier():
            lines = [f"As a modifier{' for an attacker' * row.when.startswith('target')}: {modifier(row)}"]
        case Adjective() | Refit():
            lines = [f"On a {'vehicle' if isinstance(row, Refit) else 'weapon'}: {_columns(row)}"]
        case Template():
            lines = [row.scores.replace(";", ",")]
        case _:
            lines = [_columns(row)]
    return [line for line in (getattr(row, "summary", ""), *lines) if line]
