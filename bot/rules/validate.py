"""Finds what is wrong with a table that came from a file. Its shape and bounds have been checked already."""

from collections.abc import Iterable, Iterator

from bot.rules.book import ARMOR_RATING, AnyBook, Row
from bot.rules.classic.rows import ClassicWeapon
from bot.rules.classic.state import Turns
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.hexes import parse_hex
from bot.rules.modern.book import ModernArmor, ModernWeapon
from bot.rules.scene import AnyScene
from bot.rules.sheets import MAX_ITEMS
from bot.rules.table import MAX_COMBATANTS, Table
from bot.rules.values import BODY

MAX_HOUSE = 500
MAX_ENTRY = 10**12  # leaves a log room to go on


def _unknown(kind: str, names: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    allowed = set(known)
    return (f"{kind} “{name}”" for name in names if name not in allowed)


def _weapons(book: AnyBook, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        try:
            if book.weapon(name).name != name:
                yield f"weapon “{name}”"
        except (KeyError, Impossible):
            yield f"weapon “{name}”"


def _same_use(selected: Row, row: ClassicWeapon) -> bool:
    return isinstance(selected, ClassicWeapon) and selected.use == row.use


def row_faults(book: AnyBook, row: Row) -> Iterator[str]:
    """Of a house weapon or piece of armor."""
    if isinstance(row, ModernWeapon):
        yield from _unknown("skill", [row.skill], book.skills)
    elif isinstance(row, ModernArmor):
        words = row.locations.replace("_", " ").replace(",", " ").split()
        yield from _unknown("location", words, " ".join(BODY).split())
        if len(" ".join(row.covers).split()) < len(words):
            yield f"locations “{row.locations}”"
    elif (
        isinstance(row, ClassicWeapon)
        and row.selects
        and not (row.firearm and row.selects in book.weapons and _same_use(book.weapons[row.selects], row))
    ):
        yield f"weapon “{row.selects}”"


def _sheet(scene: AnyScene, who: Combatant) -> Iterator[str]:
    book, names = scene.book, scene.book.names()
    yield from _unknown("ability", [*who.scores, *who.befs], names["ability"])
    yield from _unknown("figure", who.stats, [*book.stats, "bought DT"])
    yield from _unknown("condition", who.conditions, book.conditions)
    yield from _unknown("gear", who.gear, names.get("gear", ()))
    yield from _unknown("track", who.exhaustion, book.tracks)
    yield from _unknown("armor", (worn.name for worn in who.armor if not ARMOR_RATING.fullmatch(worn.name)), book.armor)
    yield from _unknown("weapon in hand", who.hands, (carried.name for carried in who.weapons))
    yield from _weapons(book, (carried.name for carried in who.weapons))
    yield from _weapons(book, [who.pulse.last_weapon] * (who.pulse.last in ("fire", "burst", "lob")))
    yield from _unknown("timer", (due.what for due in who.schedule if not scene.rules.understands(book, due)), ())
    tracks = [*getattr(book, "damage_tracks", ()), *map(str, range(1, 1000))]
    if who.track not in tracks or who.wound > scene.rules.fatal_wound(book, who):
        yield f"wound level {who.wound} on damage track “{who.track}”"
    if max(map(len, (who.weapons, who.armor, who.gear, who.effects, who.schedule, who.hands))) > 2 * MAX_ITEMS:
        yield "number of items"
    if list(who.schedule) != sorted(who.schedule, key=lambda due: due.at):
        yield "order of its schedule"
    if who.stats.get("scale", 1) < 1 or any(
        value > 999 for key, value in who.stats.items() if key not in ("hero", "load")
    ):
        yield "figure"
    if any(level > book.most_tired for level in who.exhaustion.values()):
        yield "exhaustion"
    grid = scene.table.map
    if who.token and not (grid and who.token.column < grid.columns and who.token.row < grid.rows):
        yield "place on the map"


def entry_numbers(table: Table) -> list[int]:
    pause = (table.pause.number, table.pause.turn) if table.pause else ()
    return [table.fight.turn if table.fight else 0, *pause, *(waiting.number for waiting in table.waiting)]


def faults(scene: AnyScene) -> Iterator[str]:
    """Each is a short phrase that names the thing."""
    table, book = scene.table, scene.book
    house = (*table.house.weapons, *table.house.armor)
    if len(table.combatants) > MAX_COMBATANTS or len(house) > MAX_HOUSE:
        yield "number of combatants or of house gear"
    if max(entry_numbers(table)) > MAX_ENTRY:
        yield "number of a turn"
    if any(isinstance(row, ModernWeapon | ModernArmor) != (table.edition == "modern") for row in house):
        yield "house gear of the other edition"
    yield from (fault for row in house for fault in row_faults(book, row))
    yield from _unknown("option", table.options, book.options)
    for who in table.combatants.values():
        yield from (f"{fault} for {who.name}" for fault in _sheet(scene, who))
    named = [*table.active.values(), *(name for w in table.waiting for name in (w.attack.attacker, w.attack.target))]
    if fight := table.fight:
        named += fight.order
        yield from _unknown("turn of", [fight.up], ["", *fight.order])
        if isinstance(fight, Turns) == (table.edition == "modern") or len(set(fight.order)) < len(fight.order):
            yield "fight"
    yield from _unknown("combatant", named, table.combatants)
    for waiting in table.waiting:
        attack = waiting.attack
        yield from _weapons(book, [attack.weapon])
        yield from _unknown("modifier", attack.asked.named, book.names()["modifier"])
        if any(qr > 4 for qr in waiting.qrs) or (book.weapon(attack.weapon).grenade and not attack.distances):
            yield "waiting attack"
    if grid := table.map:
        yield from _unknown("terrain", grid.terrain.values(), book.terrain)
        for name in grid.terrain:
            place = parse_hex(name)
            if not (place and place[0] < grid.columns and 0 <= place[1] < grid.rows):
                yield f"hex “{name}”"
