"""Finds what is wrong with a table that came from a file. Its shape and bounds have been checked already."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from bot.formats.faults import Fault, Flaw
from bot.rules.actions import Waiting
from bot.rules.book import ARMOR_RATING, AnyBook, Row
from bot.rules.characters.belongings import MAX_THINGS
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.map.hexes import parse_hex
from bot.rules.map.maps import on_map
from bot.rules.scene import AnyScene
from bot.rules.sheets import MAX_ITEMS, own_skills
from bot.rules.state.classic import Turns
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon
from bot.rules.table import MAX_COMBATANTS, MAX_HOUSE, MAX_LYING, Map, Table
from bot.rules.values import BODY

MAX_ENTRY = 10**12  # leaves a log room to go on


def _unknown(kind: Flaw, names: Iterable[str], known: Iterable[str]) -> Iterator[Fault]:
    allowed = set(known)
    return (Fault(kind, name) for name in names if name not in allowed)


def _weapons(book: AnyBook, names: Iterable[str]) -> Iterator[Fault]:
    return (Fault(Flaw.WEAPON, name) for name in names if not _is_weapon(book, name))


def _is_weapon(book: AnyBook, name: str) -> bool:
    """With any adjectives in the book's own order."""
    try:
        return book.weapon(name).name == name
    except (KeyError, Impossible):
        return False


def _can_select(book: AnyBook, row: ClassicWeapon) -> bool:
    selected = book.weapons.get(row.selects)
    return row.firearm and isinstance(selected, ClassicWeapon) and selected.use == row.use


def row_faults(book: AnyBook, row: Row) -> Iterator[Fault]:
    """Of a house weapon or piece of armor."""
    if isinstance(row, ModernWeapon):
        yield from _unknown(Flaw.SKILL, [row.skill], book.skills)
    elif isinstance(row, ModernArmor):
        words = row.locations.replace("_", " ").replace(",", " ").split()
        yield from _unknown(Flaw.LOCATION, words, " ".join(BODY).split())
        if len(" ".join(row.covers).split()) < len(words):
            yield Fault(Flaw.LOCATIONS, row.locations)
    elif isinstance(row, ClassicWeapon) and row.selects and not _can_select(book, row):
        yield Fault(Flaw.WEAPON, row.selects)


def _sheet_names(scene: AnyScene, who: Combatant) -> Iterator[Fault]:
    book = scene.book
    names = book.names()
    carried = [weapon.name for weapon in who.weapons]
    pieces = [worn.name for worn in who.armor if not ARMOR_RATING.fullmatch(worn.name)]
    yield from _unknown(Flaw.ABILITY, who.befs, names["ability"])
    yield from _unknown(Flaw.SKILL, [*who.career.levels, *who.career.conferred], book.skills)
    yield from _unknown(Flaw.COMBATANT, [who.aboard], ["", *scene.table.combatants])
    if who.model and not book.rows_named(who.model):
        yield Fault(Flaw.GEAR, who.model)
    yield from _unknown(Flaw.STAT, who.stats, [*book.stats, "bought DT"])
    yield from _unknown(Flaw.CONDITION, who.conditions, book.conditions)
    yield from _unknown(Flaw.GEAR, who.gear, names.get("gear", ()))
    yield from _unknown(Flaw.TRACK, who.exhaustion, book.tracks)
    yield from _unknown(Flaw.ARMOR, pieces, book.armor)
    yield from _unknown(Flaw.WEAPON_IN_HAND, who.hands, carried)
    yield from _weapons(book, carried)
    yield from _weapons(book, scene.edition.fight.remembered_weapons(who))
    for due in who.schedule:
        if not scene.rules.understands(book, due):
            yield Fault(Flaw.TIMER, due.what)


def _sheet_numbers(scene: AnyScene, who: Combatant) -> Iterator[Fault]:
    book = scene.book
    tracks = [*scene.rules.damage_tracks(book), *map(str, range(1, 1000))]
    if who.track not in tracks or who.wound > scene.rules.fatal_wound(book, who):
        yield Fault(Flaw.WOUND, who.track, level=who.wound)
    lists = (
        who.weapons,
        who.armor,
        who.gear,
        who.effects,
        who.schedule,
        who.hands,
        set(who.belongings),
        who.traits,
        who.powers,
        who.riders,
        who.career.fields,
        who.career.familiarities,
        who.career.quirks,
        who.career.backgrounds,
        who.career.about,
    )
    if any(len(items) > 2 * MAX_ITEMS for items in (*lists, own_skills(book, who))) or len(who.belongings) > MAX_THINGS:
        yield Fault(Flaw.ITEM_COUNT)
    if list(who.schedule) != sorted(who.schedule, key=lambda due: due.at):
        yield Fault(Flaw.SCHEDULE_ORDER)
    too_high = any(value > 999 for stat, value in who.stats.items() if stat not in ("hero", "load", "GP"))
    if too_high or who.stats.get("scale", 1) < 1:
        yield Fault(Flaw.STAT_VALUE)
    if any(level > book.most_tired for level in who.exhaustion.values()):
        yield Fault(Flaw.EXHAUSTION)
    grid = scene.table.map
    if who.token and (grid is None or not on_map(grid, (who.token.column, who.token.row))):
        yield Fault(Flaw.PLACE)


def entry_numbers(table: Table) -> list[int]:
    numbers = [table.fight.turn if table.fight else 0]
    if table.pause:
        numbers += [table.pause.number, table.pause.turn]
    numbers += [call.number for call in table.calls]
    numbers += [clock.number for clock in table.clocks]
    numbers += [who.noted_at for who in table.combatants.values()]
    return numbers + [waiting.number for waiting in table.waiting]


def faults(scene: AnyScene) -> Iterator[Fault]:
    """Take only the first: a later check may rely on what an earlier one has passed."""
    table = scene.table
    book = scene.book
    house = (*table.house.weapons, *table.house.armor)
    if len(table.combatants) > MAX_COMBATANTS or len(house) > MAX_HOUSE:
        yield Fault(Flaw.TABLE_SIZE)
    if max(entry_numbers(table)) > MAX_ENTRY:
        yield Fault(Flaw.TURN_NUMBER)
    if any(isinstance(row, ModernWeapon | ModernArmor) != (table.edition == "modern") for row in house):
        yield Fault(Flaw.HOUSE_EDITION)
    for row in house:
        yield from row_faults(book, row)
    yield from _unknown(Flaw.OPTION, table.options, book.options)
    for who in table.combatants.values():
        for fault in chain(_sheet_names(scene, who), _sheet_numbers(scene, who)):
            yield replace(fault, sheet=who.name)
    yield from _fight(table)
    if table.chase and (table.fight or len({table.chase.pursuer, table.chase.quarry} & _ranks(table)) != 2):
        yield Fault(Flaw.FIGHT)
    if len({clock.number for clock in table.clocks if clock.name.strip()}) < len(table.clocks):
        yield Fault(Flaw.TIMER, "clock")
    yield from _unknown(Flaw.COMBATANT, _mentioned(table), table.combatants)
    for waiting in table.waiting:
        yield from _waiting(book, waiting)
    for call in table.calls:
        yield from _unknown(Flaw.ABILITY, [call.ability], book.names()["ability"])
        yield from _unknown(Flaw.MODIFIER, call.asked.named, book.names()["modifier"])
    yield from _weapons(book, (lying.item.name for lying in table.litter))
    places = [lying.place for lying in table.litter if lying.place]
    if len(table.litter) > MAX_LYING or not all(table.map and on_map(table.map, place) for place in places):
        yield Fault(Flaw.PLACE)
    if table.map:
        yield from _map(book, table.map)


def _ranks(table: Table) -> set[int]:
    return {who.rank for who in table.combatants.values()}


def _fight(table: Table) -> Iterator[Fault]:
    fight = table.fight
    if fight is None:
        return
    yield from _unknown(Flaw.TURN, [fight.up], ["", *fight.order])
    other_edition = isinstance(fight, Turns) == (table.edition == "modern")
    if other_edition or len(set(fight.order)) < len(fight.order):
        yield Fault(Flaw.FIGHT)


def _mentioned(table: Table) -> Iterator[str]:
    """The names that must belong to a combatant."""
    yield from table.active.values()
    yield from table.practice
    yield from table.offered
    for waiting in table.waiting:
        yield waiting.attack.attacker
        yield waiting.attack.target
    if table.fight:
        yield from table.fight.order


def _waiting(book: AnyBook, waiting: Waiting) -> Iterator[Fault]:
    attack = waiting.attack
    yield from _weapons(book, [attack.weapon])
    yield from _unknown(Flaw.MODIFIER, attack.asked.named, book.names()["modifier"])
    if any(qr > 4 for qr in waiting.qrs) or (book.weapon(attack.weapon).grenade and not attack.distances):
        yield Fault(Flaw.WAITING_ATTACK)


def _map(book: AnyBook, grid: Map) -> Iterator[Fault]:
    yield from _unknown(Flaw.TERRAIN, grid.terrain.values(), book.terrain)
    for name in grid.terrain:
        place = parse_hex(name)
        if place is None or not on_map(grid, place):
            yield Fault(Flaw.HEX, name)
