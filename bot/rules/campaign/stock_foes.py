"""Makes a sheet from one of the stock foes or vehicles in data/."""

from bot.rules import sheets
from bot.rules.book import StockFoe
from bot.rules.combatant import Combatant, Worn
from bot.rules.scene import AnyScene, Scene
from bot.rules.state.career import Career
from bot.rules.table import Table


def _listed(cell: str) -> list[str]:
    return cell.split("; ") if cell else []


def _empty(scene: AnyScene) -> AnyScene:
    return Scene(Table(edition=scene.table.edition), scene.edition, scene.dice)


def vehicle(scene: AnyScene, model: str) -> Combatant:
    """One of the book's vehicles, not yet at any table."""
    alone = _empty(scene)
    alone.put(Combatant(model))
    alone.rules.build_vehicle(alone, model, model)
    return alone[model]


def sheet(scene: AnyScene, row: StockFoe) -> Combatant:
    """The foe, armed and armored, and not yet at any table."""
    book = scene.book
    lore = scene.edition.lore
    scores = (entry.rpartition(" ") for entry in _listed(row.scores))
    fields = {field: lore.years_for(book, field) for field in _listed(row.fields) if lore}
    alone = _empty(scene)
    alone.put(
        Combatant(
            row.name,
            scores={ability: int(score) for ability, _, score in scores},
            armor=tuple(Worn(piece, book.piece(piece).covers) for piece in _listed(row.armor)),
            conditions=tuple(_listed(row.conditions)),
            career=Career(fields=fields),
            model=row.mount,
        )
    )
    for weapon in _listed(row.weapons):
        sheets.give_weapon(alone, row.name, weapon)
    if row.size and "scale" in book.stats:
        alone.change(row.name, stats={"scale": int(row.size)})
    elif row.size:
        alone.change(row.name, track=row.size)
    return alone[row.name]
