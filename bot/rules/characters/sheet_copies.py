"""What a combatant is, apart from what has happened to them, and copies of that at other tables."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules import fights, sheets
from bot.rules.combatant import Carried, Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene, Scene
from bot.rules.state.career import Career
from bot.rules.table import House, Table

# The fields of a Combatant that make up a sheet. The rest are where they stand, and the state of play.
SHEET = (
    "scores",
    "befs",
    "stats",
    "traits",
    "powers",
    "career",
    "track",
    "armor",
    "gear",
    "belongings",
    "model",
    "defend",
    "companion",
)


def unhurt(scene: AnyScene, who: Combatant) -> Combatant:
    """Whole, rested and loaded, with what they have dropped, and with no player and no place."""
    book = scene.book
    counts = Counter({own.name: own.count for own in who.weapons})
    counts.update(lying.item.name for lying in scene.table.litter if lying.owner == who.name)
    weapons = tuple(Carried(name, ammo=book.weapon(name).shots, count=count) for name, count in counts.items())
    arms = [own.name for own in weapons if not book.weapon(own.name).grenade]
    return Combatant(
        who.name,
        side=who.side,
        visibility="hidden" if who.visibility == "hidden" else "normal",
        weapons=weapons,
        hands=tuple(name for name in who.hands if name in arms) or tuple(arms[:1]),
        conditions=tuple(name for name in who.conditions if book.conditions[name].shown == "sheet"),
        **{part: getattr(who, part) for part in SHEET},
    )


def _on_their_own(people: Iterable[Combatant]) -> dict[str, Combatant]:
    """By name. Nobody stays aboard a vehicle that is left behind."""
    everyone = {who.name: who for who in people}
    return {name: who if who.aboard in everyone else replace(who, aboard="") for name, who in everyone.items()}


def packed(scene: AnyScene, people: Iterable[Combatant]) -> Table:
    """A table of their own, with the house gear that they use."""
    everyone = _on_their_own(people)
    weapons = {scene.book.base_name(own.name) for who in everyone.values() for own in who.weapons}
    weapons |= {getattr(scene.book.weapons.get(name), "selects", "") for name in weapons}
    armor = {worn.name for who in everyone.values() for worn in who.armor}
    house = House(
        weapons=tuple(row for row in scene.table.house.weapons if row.name in weapons),
        armor=tuple(row for row in scene.table.house.armor if row.name in armor),
    )
    return Table(edition=scene.table.edition, combatants=everyone, house=house)


def as_first_met(scene: AnyScene, who: Combatant) -> Combatant:
    """An NPC unhurt, in their place on stage, off it or aboard, and with the GM's note."""
    return replace(
        unhurt(scene, who),
        rank=who.rank,
        token=who.token,
        visibility=who.visibility,
        offstage=who.offstage,
        kept_place=who.kept_place,
        aboard=who.aboard,
        secret_note=who.secret_note,
    )


def encounter(scene: AnyScene, npcs: Iterable[Combatant]) -> Table:
    """The NPCs as they would first be met, and the map."""
    return replace(packed(scene, (as_first_met(scene, who) for who in npcs)), map=maps.ground(scene.table))


def characters_alone(scene: AnyScene) -> Table:
    """The table without its NPCs, its fight or its map."""
    old = scene.table
    characters = _on_their_own(who for who in old.combatants.values() if who.owner)
    table = Table(
        edition=old.edition,
        options=old.options,
        gravity=old.gravity,
        wind=old.wind,
        clock=old.clock,
        combatants=characters,
        active={user: name for user, name in old.active.items() if name in characters},
        house=old.house,
        litter=tuple(replace(lying, place=None) for lying in old.litter if lying.owner in characters),
    )
    copy: AnyScene = Scene(table, scene.edition, scene.dice)
    fights.forget_all(copy)
    for name in characters:
        copy.change(name, token=None, kept_place=None)
    return copy.table


def with_gear_of(table: Table, kept: Table) -> Table:
    """Where both have house gear of one name, the table's own stands."""
    own = table.house
    known = {row.name for row in (*own.weapons, *own.armor)}
    house = House(
        weapons=(*own.weapons, *(row for row in kept.house.weapons if row.name not in known)),
        armor=(*own.armor, *(row for row in kept.house.armor if row.name not in known)),
    )
    return table if house == own else replace(table, house=house)


def update(scene: AnyScene, name: str, newer: Combatant) -> None:
    """The newer sheet's abilities, with the wounds, gear, purse, awards and fields that are at the table."""
    old = scene[name]
    own_skills = {skill: old.scores[skill] for skill in sheets.own_skills(scene.book, old)}
    career = _merged(scene, old.career, newer.career)
    scene.change(name, scores=own_skills | newer.scores, befs=newer.befs or old.befs, career=career)
    if scene.edition.heroes:  # where points buy these too, they go with the points
        scene.change(name, stats=newer.stats, track=newer.track)


def _merged(scene: AnyScene, old: Career, newer: Career) -> Career:
    """The newer one's points, with the awards that it has not counted, less the fields that it has not paid for."""
    fields = {field: max(years, old.fields.get(field, 0)) for field, years in (old.fields | newer.fields).items()}
    kept_years = sum(fields.values()) - sum(newer.fields.values())
    year = scene.edition.lore.FIELD_YEAR if scene.edition.lore else 0
    unpaid = min(kept_years * year, old.spent_on_fields)
    uncounted = max(0, old.all_awards - newer.all_awards)
    return replace(
        newer,
        points=newer.points + uncounted - unpaid,
        awarded=newer.all_awards + uncounted,
        spent_on_fields=newer.spent_on_fields + unpaid,
        money=old.money,
        fields=fields,
        familiarities=tuple(dict.fromkeys((*old.familiarities, *newer.familiarities))),
        about=old.about | newer.about,
    )
