"""One row of data/ in words."""

from msgspec.structs import fields

from bot.replies.words import DAMAGE_TYPES, count, dots, figure
from bot.rules.book import Action, Modifier, Row, Skill, Template
from bot.rules.map.maps import CLOUD_RADIUS
from bot.rules.spells import Spell
from bot.rules.state.classic_gear import Adjective, ClassicArmor, ClassicWeapon, Refit
from bot.rules.state.modern_gear import BLAST_RADIUS, ModernArmor, ModernWeapon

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
_UNITS = ("kg", "SVU")  # labels that follow their number
_SIGNED = (
    "pm",
    "ef",
    "bonus",
    "penalty",
    "con",
    "parry",
    "co_ef",
    "pc_ef",
    "vision",
    "capture_ef",
    "pursuit",
    "maneuver",
    "redline",
)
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
    "offered",
    "magical",
)


def _column(name: str, value: str | float) -> str:
    label = _LABELS.get(name, name.replace("_x", " ×").replace("_", " "))
    if value is True:
        return label
    if isinstance(value, str):
        shown = value
    elif name in _SIGNED:
        shown = f"{value:+}"
    else:
        shown = figure(value)
    return f"{shown} {label}" if label in _UNITS else f"{label} {shown}"


def _columns(row: Row, told: tuple[str, ...] = ()) -> str:
    """Every column that is not blank, and not `told` some other way. There "dc" stands for "dc_type" too."""
    parts = []
    for column in fields(row):
        first_word = column.name.partition("_")[0]
        if column.name in _UNTOLD or column.name in told or first_word in told:
            continue
        value = getattr(row, column.name)
        if value != column.default:
            parts.append(_column(column.name, value))
    return dots(*parts)


def _modern_weapon(row: ModernWeapon) -> list[str]:
    dc = f"UCDC + {row.dc}" if row.add_ucdc else row.dc
    parts = [f"DC {dc} {DAMAGE_TYPES[row.type]}", row.skill]
    if not row.ranged:
        parts.append(f"{row.reach} reach")
    elif row.long_m:
        parts.append(f"short {figure(row.short_m)} m, long {figure(row.long_m)} m")
    if row.grenade:
        parts.append(f"the full DC on those named, or within {BLAST_RADIUS} hexes")
    return [dots(*parts), _columns(row, told=("dc", "add", "type", "skill", "kind", "reach", "short", "long"))]


def _classic_weapon(row: ClassicWeapon) -> list[str]:
    lines = [_classic_shot(row) if row.long_to else row.ability]
    if row.bands:
        lines.append("Melee: " + dots(*(f"{band} PM {pm:+}, DC UCDC {dc:+}" for band, (pm, dc) in row.bands.items())))
    if row.grenade:
        lines.append(_blast(row))
    if row.firearm and row.battery_g_per_shot:
        grams = (row.shots + 1) * row.battery_g_per_shot
        lines.append(f"A battery for {row.shots} shots weighs {figure(grams)} g")
    elif row.firearm and row.ammo:
        price = (row.dc + row.tl) * row.ammo / 100
        lines.append(f"A clip weighs {figure(row.mass_kg / 10)} kg and costs {figure(price)} SVU")
    told = ("dc", "use", "rof", "burst", "jam", "range", "short", "long", "close", "normal", "reach")
    return [*lines, _columns(row, told)]


def _blast(grenade: ClassicWeapon) -> str:
    if not grenade.dc:
        return f"Its cloud reaches {CLOUD_RADIUS} m from where it lands"
    return f"The blast loses 1 DC for each {grenade.metres_per_dc} m from where it lands"


def _classic_shot(row: ClassicWeapon) -> str:
    parts = []
    if row.dc:
        hits = f"{row.dc_hits}×" if row.dc_hits > 1 else ""
        dc = f"UCDC + {row.dc}" if row.dc_plus_ucdc else row.dc
        parts.append(f"DC {hits}{dc} {DAMAGE_TYPES[row.dc_type]}")
    parts.append(row.ability)
    if row.burst:
        parts.append(f"ROF [{row.rof}]")
    elif row.rof:
        parts.append(f"ROF {row.rof}")
    if row.jam:
        parts.append("jam 99*" if row.jam > 99 else f"jam {row.jam}")
    unit = "m" if row.range_unit == "m" else "× ST m"
    if row.short:
        parts.append(f"short {figure(row.short)} {unit}")
    parts.append(f"long {figure(row.long_from)} to {figure(row.long_to)} {unit}")
    return dots(*parts)


def _armor(row: ModernArmor | ClassicArmor) -> list[str]:
    ratings = []
    for kind in ("M", "I", "B"):
        protection, absorb = row.against(kind)
        ratings.append(f"{DAMAGE_TYPES[kind]} {protection}{'A' * absorb}")
    told = ("m", "i", "b", "absorb", "locations", "melee", "impact", "beam")
    return [dots(*ratings), f"Covers {', '.join(row.covers) or 'nothing'}", _columns(row, told)]


def _action(row: Action) -> list[str]:
    costs = []
    if row.ap:
        costs.append(f"{row.ap} AP")
    if row.pulses:
        costs.append(count(row.pulses, "turn"))
    if row.fatigue:
        costs.append(f"{figure(row.fatigue)} fatigue")
    if row.hold:
        costs.append(f"{row.hold} AP to hold")
    if row.limit:
        costs.append(f"{row.limit} in a turn")
    if row.unsettles:
        costs.append("calls for a Recover")
    lines = [row.typed, dots(*costs)]
    if row.postures:
        lines.append(f"While {row.postures.replace(' ', ' or ')}")
    return lines


def _spell(row: Spell) -> list[str]:
    limits = [] if row.adjusts else [f"range {row.range}" if row.range else "", f"duration {row.duration}"]
    lines = [dots(row.fundamental, f"intensity {row.intensity}", *limits)]
    if row.dc_by_hex:
        gains = f"each further intensity adds {', '.join(row.dc_per_intensity.split())}" if row.dc_per_intensity else ""
        lines.append(dots(f"DC {', '.join(row.dc_by_hex.split())}", "an area" if row.area else "", gains))
    return [*lines, f"By the bot's ruling, the weave and the mana roll are both at {-row.intensity}."]


def _skill(row: Skill) -> list[str]:
    base = f"({row.attributes.replace(' ', ' + ')})" if " " in row.attributes else row.attributes
    if row.divisor > 1:
        base += f" ÷ {row.divisor}"
    bef = " + ".join([*row.familiarities.split(), str(row.bef)])
    parts = [f"Score {base} + level", f"BEF {bef}"]
    if row.free_level is not None:
        parts.append("everyone has it")
    return [dots(*parts)]


def modifier(row: Modifier) -> str:
    changes = []
    if row.ef is None:
        changes.append("varies")
    elif row.ef:
        changes.append(f"EF {row.ef:+}")
    if row.dc:
        changes.append(f"DC {row.dc:+}")
    return f"{', '.join(changes) or 'no change'} ({row.applies.replace(' ', ', ')})"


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
        case Modifier() if row.when.startswith("target"):
            lines = [f"As a modifier for an attacker: {modifier(row)}"]
        case Modifier():
            lines = [f"As a modifier: {modifier(row)}"]
        case Refit():
            lines = [f"On a vehicle: {_columns(row)}"]
        case Adjective():
            lines = [f"On a weapon: {_columns(row)}"]
        case Spell():
            lines = _spell(row)
        case Template():
            lines = [row.scores.replace(";", ","), row.kit and f"Comes with {', '.join(row.conditions)}"]
        case _:
            lines = [_columns(row)]
    return [line for line in (getattr(row, "summary", ""), *lines) if line]
