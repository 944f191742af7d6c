"""Reads data/ into the two editions."""

import csv
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

from bot.resources import installed
from bot.rules.book import (
    Action,
    Alias,
    Condition,
    Feature,
    Goods,
    Hazard,
    Jargon,
    Layout,
    Modifier,
    OptionalRule,
    ReadyMade,
    Row,
    Skill,
    Starter,
    StockFoe,
    Template,
    Terrain,
)
from bot.rules.classic import (
    fight as classic_fight,
    heroes,
    offers as classic_offers,
    prices as classic_prices,
    resolution as classic_resolution,
    rows,
)
from bot.rules.classic.book import ClassicBook
from bot.rules.edition import Edition
from bot.rules.modern import (
    fight as modern_fight,
    lore,
    magic,
    offers as modern_offers,
    prices as modern_prices,
    resolution as modern_resolution,
)
from bot.rules.modern.book import Field, ModernBook, ModernVehicle, Quirk, Tool, Wealth
from bot.rules.scene import Scene
from bot.rules.spells import Spell
from bot.rules.state.classic import TRAVEL_MODES
from bot.rules.state.classic_gear import Adjective, ClassicArmor, ClassicWeapon, Refit
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon
from bot.rules.table import House, Table
from bot.rules.values import DAY, DYING, HOUR, INCAPACITATED, MINUTE, Frozen

F = TypeVar("F", bound=Frozen)
R = TypeVar("R", bound=Row)

EDITIONS = ("modern", "1986")


def _rows(edition: str, name: str, kind: type[F]) -> tuple[F, ...]:
    lines = installed("bot.data", f"{edition}/{name}.csv").splitlines()
    # A blank cell is left out, so that it takes the field's default.
    filled = ({column: cell for column, cell in row.items() if cell} for row in csv.DictReader(lines))
    return tuple(msgspec.convert(row, kind, strict=False) for row in filled)


def _named(edition: str, name: str, kind: type[R]) -> dict[str, R]:
    return {row.name: row for row in _rows(edition, name, kind)}


def _common(edition: str) -> dict[str, Any]:
    return {
        "edition": edition,
        "skills": _named(edition, "skills", Skill),
        "modifiers": _rows(edition, "modifiers", Modifier),
        "conditions": _named(edition, "conditions", Condition),
        "options": _named(edition, "options", OptionalRule),
        "actions": _named(edition, "actions", Action),
        "hazards": _named(edition, "hazards", Hazard),
        "terrain": _named(".", "terrain", Terrain),
        "templates": _named(edition, "templates", Template),
        "glossary": _named(edition, "glossary", Jargon),
        "aliases": _rows(edition, "aliases", Alias),
        "everyday": _rows(edition, "everyday", Alias),
        "layouts": _rows(".", "layouts", Layout),
        "starters": _rows(edition, "starters", Starter),
        "practice": _rows(edition, "practice", ReadyMade),
        "foes": _rows(edition, "foes", StockFoe),
    }


def _modern() -> Edition[Scene[ModernBook]]:
    book = ModernBook(
        attributes=("ST", "CO", "IN", "PC", "WP", "EN"),
        optional_attributes=("EN",),
        default_attribute=8,
        wrecked={4: "Disabled", 5: "Failing", 6: "Destroyed"},
        stun_result="0",
        default_type="I",
        top_ef=15,
        ef_zero=-2,
        good_divisor=4,
        yields={1: 100, 2: 80, 3: 50, 4: 25},
        round_seconds=4,
        stances=("surprised", "ambush", "cautious", "hiding", "scanning"),
        keys=("P", "worst"),
        features=frozenset({Feature.CHARACTER_BUILDER}),
        severities=("Healthy", "Light", "Medium", "Heavy", "Incapacitated", "Dying", "Dead"),
        unarmed="Fist / Kick",
        stats={"scale": 1},
        tracks=("fatigue", "mana"),
        most_tired=5,
        healing_times={1: DAY, 2: 5 * DAY, 3: 20 * DAY, 4: DAY, 5: 5 * MINUTE},
        helpless_from=DYING,
        fleeting=("shaken", "stunned", "off balance"),
        weapon_row=ModernWeapon,
        armor_row=ModernArmor,
        weapons=_named("modern", "weapons", ModernWeapon),
        armor=_named("modern", "armor", ModernArmor),
        fields=_named("modern", "fields", Field),
        tools=_named("modern", "tools", Tool),
        spells=_named("modern", "spells", Spell),
        quirks=_named("modern", "quirks", Quirk),
        wealth={row.name: row for row in _rows("modern", "wealth", Wealth)},
        goods=_rows("modern", "goods", Goods),
        hospital=("medical kit",),
        on_foot="Athletics",
        vehicles=_named("modern", "vehicles", ModernVehicle),
        **_common("modern"),
    )
    return Edition(
        book,
        resolution=modern_resolution,
        fight=modern_fight,
        offers=modern_offers,
        prices=modern_prices,
        lore=lore,
        magic=magic,
    )


def _classic() -> Edition[Scene[ClassicBook]]:
    book = ClassicBook(
        attributes=("ST", "EN", "DX", "AG", "IN", "PC", "WP", "EM", "AP"),
        default_attribute=10,
        wrecked={4: "Partly destroyed", 5: "Destroyed", 6: "Destroyed"},
        stun_result="S",
        default_type="M",
        top_ef=10,
        ef_zero=0,
        good_divisor=5,
        yields={1: 100, 2: 90, 3: 75, 4: 50},
        round_seconds=3,
        stances=("surprised", "hands up"),
        keys=("DT", "ap", "terrain"),
        features=frozenset({Feature.GRAVITY, Feature.WIND, Feature.OUTDOOR_REST}),
        severities=("Okay", "Light", "Medium", "Heavy", "Incapacitated", "Gravely incapacitated", "Dead"),
        unarmed="Bare Hand/Fist",
        stats={"G": 2, "T": 2, "E": 2, "load": 0, "hero": 0, "speed": 0, "move": 1, "turn": 1, "GP": 0}
        | {f"{mode} {rate}": 0 for mode in TRAVEL_MODES.values() for rate in ("move", "turn")},
        tracks=("fatigue",),
        most_tired=9999,
        healing_times={1: DAY, 2: 5 * DAY, 3: 30 * DAY, 5: HOUR},
        helpless_from=INCAPACITATED,
        fleeting=("stunned", "fainted", "off balance", "evading", "hands up", "tear gas"),
        while_resting=("healing",),
        while_active=("climate",),
        sources=_named("1986", "hazard-sources", rows.Source),
        poisons=_named("1986", "poisons", rows.Poison),
        treatment=_named("1986", "treatment", rows.Treatment),
        weapon_row=ClassicWeapon,
        armor_row=ClassicArmor,
        weapons=_named("1986", "weapons", ClassicWeapon),
        armor=_named("1986", "armor", ClassicArmor),
        damage_tracks=_named("1986", "damage-tracks", rows.Track),
        adjectives=_rows("1986", "weapon-mods", Adjective),
        gear=_named("1986", "gear", rows.Gear),
        specials=_named("1986", "specials", rows.Special),
        finding_cover=_rows("1986", "finding-cover", rows.Cover),
        vehicles=_named("1986", "vehicles", rows.Vehicle),
        refits=_named("1986", "vehicle-mods", Refit),
        facing_matters=True,
        hospital=("large facility",),
        on_foot="Running",
        **_common("1986"),
    )
    return Edition(
        book,
        resolution=classic_resolution,
        fight=classic_fight,
        offers=classic_offers,
        prices=classic_prices,
        heroes=heroes,
    )


@cache
def printed(edition: str) -> Edition[Any]:
    """An edition as the book has it."""
    return _modern() if edition == "modern" else _classic()


@cache
def listed(name: str, kind: type[F]) -> tuple[F, ...]:
    """A table that belongs to neither edition."""
    return _rows(".", name, kind)


@cache
def pairs(name: str) -> list[tuple[str, str]]:
    """A table of two columns."""
    _, *lines = installed("bot.data", f"{name}.csv").splitlines()
    return [(first, second) for first, second in csv.reader(lines)]


@lru_cache(maxsize=64)
def _with_house(name: str, house: House) -> Edition[Any]:
    edition = printed(name)
    return replace(edition, book=edition.book.with_house(house.weapons, house.armor))


def edition_of(table: Table) -> Edition[Any]:
    """An edition as this table plays it."""
    house = table.house
    if house.weapons or house.armor:
        return _with_house(table.edition, house)
    return printed(table.edition)
