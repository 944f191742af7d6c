"""The modern edition's `Lore`: what fields, familiarities, quirks and tools do to a roll."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.rules.characters import advancement
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.modern.book import ModernBook, Quirk
from bot.rules.modern.prices import FIELD_YEAR as FIELD_YEAR
from bot.rules.scene import Scene
from bot.rules.state.career import MAX_LISTED
from bot.rules.values import Asked, Mod

_STUDIED, _NEARLY, _NEVER = 0, -1, -2
_ADDING_UP = ("", "Appearance")  # families whose quirks all count


def fields(book: ModernBook) -> Collection[str]:
    return book.fields.keys()


def quirks(book: ModernBook) -> Collection[str]:
    return book.quirks.keys()


def wealth(book: ModernBook) -> dict[str, int]:
    return {row.name: row.points for row in book.wealth.values()}


def years_for(book: ModernBook, field: str) -> int:
    """Any will do for one that the book does not list."""
    return book.fields[field].years if field in book.fields else 1


def has_field(book: ModernBook, who: Combatant, field: str) -> bool:
    return field in who.career.fields and (
        field not in book.fields or who.career.fields[field] >= years_for(book, field)
    )


def _neighbours(book: ModernBook, field: str) -> set[str]:
    links = ({row.name, row.related_to} for row in book.fields.values())
    return {other for link in links if field in link for other in link}


def _field(book: ModernBook, who: Combatant, field: str) -> Mod:
    if has_field(book, who, field):
        return Mod(field, _STUDIED)
    if _neighbours(book, field) & who.career.fields.keys():
        return Mod(f"near {field}", _NEARLY)
    return Mod(f"no {field}", _NEVER)


def in_care(book: ModernBook, healer: Combatant) -> list[Mod]:
    """Their best medical field. A sheet that lists no fields is not held to have none."""
    if not healer.career.fields:
        return []
    return [
        max((_field(book, healer, row.name) for row in book.fields.values() if row.medical), key=lambda mod: mod.ef)
    ]


def _stacked(found: Sequence[tuple[Quirk, int]]) -> list[Mod]:
    """Of each family, the largest bonus and the worst penalty."""
    kept: dict[tuple[str, bool], Mod] = {}
    for quirk, ef in found:
        slot = (quirk.name if quirk.family in _ADDING_UP else quirk.family, ef > 0)
        if slot not in kept or abs(ef) > abs(kept[slot].ef):
            kept[slot] = Mod(quirk.name, ef)
    return list(kept.values())


def automatic(book: ModernBook, who: Combatant, roll: str) -> list[Mod]:
    """What their quirks do to a roll that the bot makes for them."""
    rows = (book.quirks[name] for name in who.career.quirks if name in book.quirks)
    return _stacked([(row, row.by_itself[roll]) for row in rows if roll in row.by_itself])


def _quirk(scene: Scene[ModernBook], who: Combatant, name: str, against: bool) -> tuple[Quirk, int]:
    row = scene.book.quirks.get(name) or Quirk(name)
    if who.name and name not in who.career.quirks:
        raise Impossible("has no quirk", who.name, quirk=name)
    ef = row.penalty if against else row.bonus or row.penalty
    if not ef:
        raise Impossible("quirk has no figure", quirk=name)
    return row, ef


def edges(
    scene: Scene[ModernBook], who: Combatant, asked: Asked, named: Sequence[str], against: Sequence[str]
) -> Asked:
    """Somebody else's familiarity adds nothing, so that a whole party can make one roll."""
    book = scene.book
    mods: list[Mod] = []
    familiar, tools = [], []
    quirks = [_quirk(scene, who, name, against=True) for name in against]
    for name in named:
        if name in who.career.familiarities:
            familiar.append(Mod(name, 1))
        elif name in book.quirks or name in who.career.quirks:
            quirks.append(_quirk(scene, who, name, against=False))
        elif name in book.tools:
            tools.append(Mod(name, book.tools[name].pm))
        elif name in book.fields or any(name in other.career.fields for other in scene.table.combatants.values()):
            mods.append(_field(book, who, name))
    tools.sort(key=lambda tool: -tool.ef)
    if "familiar" in asked.named:  # that is the one +1 which familiarity gives
        familiar = []
    return replace(asked, numbers=(*asked.numbers, *mods, *familiar[:1], *tools[:1], *_stacked(quirks)))


def study(scene: Scene[ModernBook], name: str, field: str) -> None:
    """Points buy a year of a field."""
    career = scene[name].career
    if field not in career.fields and len(career.fields) >= MAX_LISTED:
        raise Impossible("list is full", most=MAX_LISTED)
    needs = scene.book.fields[field].needs if field in scene.book.fields else ""
    if needs and needs not in career.backgrounds:
        scene.breach("lacks background", name, background=needs)
    years = min(999, career.fields.get(field, 0) + 1)
    spent = career.spent_on_fields + FIELD_YEAR
    scene.change(name, career=replace(career, fields={**career.fields, field: years}, spent_on_fields=spent))
    scene.note("studies", name, years=years, field=field)
    advancement.spend(scene, name, FIELD_YEAR)
