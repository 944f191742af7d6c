"""Adding, equipping and removing combatants."""

from typing import Unpack

from msgspec.structs import replace

from bot.rules.book import AnyBook, ReadyMade
from bot.rules.combatant import Carried, CarriedFields, Combatant, Spare, Worn
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.table import MAX_COMBATANTS

MAX_ITEMS = 30
MAX_OF_A_KIND = 999


def add(scene: AnyScene, who: Combatant) -> None:
    """Put a new combatant at the table, after those who are there."""
    others = scene.table.combatants
    if len(others) >= MAX_COMBATANTS:
        raise Impossible("table is full", most=MAX_COMBATANTS)
    scene.last_rank = 1 + max([scene.last_rank, *(other.rank for other in others.values())])
    scene.put(replace(who, rank=scene.last_rank))


def remove(scene: AnyScene, names: list[str]) -> None:
    """Take combatants from the table, with what they have dropped and any chase that they are in."""
    table = scene.table
    staying = (who for who in table.combatants.values() if who.name not in names)
    ranks = {table.combatants[name].rank for name in names if name in table.combatants}
    if table.chase and ranks & {table.chase.pursuer, table.chase.quarry}:
        scene.update(chase=None)
        scene.note("chase called off")
    scene.update(
        combatants={who.name: replace(who, aboard="") if who.aboard in names else who for who in staying},
        litter=tuple(lying for lying in table.litter if lying.owner not in names),
        active={user: name for user, name in table.active.items() if name not in names},
        offered=tuple(name for name in table.offered if name not in names),
        practice=tuple(name for name in table.practice if name not in names),
    )


def hand_to(scene: AnyScene, name: str, owner: str) -> None:
    """Give a combatant to a player, as the one whom they now play unless it is a companion. With none, it is an NPC."""
    active = {user: played for user, played in scene.table.active.items() if played != name}
    if owner and not scene[name].companion:
        active[owner] = name
    if not owner:
        scene.change(name, side="npcs")
    elif not scene[name].owner:
        scene.change(name, side="party")
    scene.change(name, owner=owner, visibility="normal", queued="")
    scene.update(active=active, offered=tuple(other for other in scene.table.offered if other != name))


def attributes(book: AnyBook, who: Combatant) -> list[str]:
    """The names of the attributes that they have.

    An optional one, such as the modern EN, counts only if it is written down.
    """
    return [name for name in book.attributes if name in who.scores or name not in book.optional_attributes]


def own_skills(book: AnyBook, who: Combatant) -> list[str]:
    """The skills on their sheet that the book does not have."""
    return [name for name in who.scores if name not in book.skills and name not in book.attributes]


def give_weapon(scene: AnyScene, name: str, weapon: str, count: int = 1) -> None:
    """Add a loaded weapon to a sheet.

    A second one of a kind adds to the count. The first weapon listed starts in hand, unless it is a grenade.
    """
    who = scene[name]
    if carried := who.carried(weapon):
        whole = 0 if carried.broken else carried.count
        if whole + count > MAX_OF_A_KIND:
            raise Impossible("too many of a kind", name, most=MAX_OF_A_KIND)
        change_weapon(
            scene, name, weapon, count=whole + count, broken=False, spares=carried.spares[: max(0, whole - 1)]
        )
        return
    if len(who.weapons) >= MAX_ITEMS:
        raise Impossible("too many items", name, most=MAX_ITEMS)
    carried = Carried(weapon, ammo=scene.book.weapon(weapon).shots, count=count)
    arms = [other for other in (*who.weapons, carried) if not scene.book.weapon(other.name).grenade]
    scene.change(
        name, weapons=(*who.weapons, carried), hands=(weapon,) if arms == [carried] and not who.hands else who.hands
    )


def change_weapon(scene: AnyScene, name: str, weapon: str, **fields: Unpack[CarriedFields]) -> None:
    weapons = (replace(carried, **fields) if carried.name == weapon else carried for carried in scene[name].weapons)
    scene.change(name, weapons=tuple(weapons))


def take_weapon(scene: AnyScene, name: str, weapon: str) -> None:
    """Remove every weapon of a kind from a sheet."""
    let_go(scene, name, weapon)
    scene.change(name, weapons=tuple(carried for carried in scene[name].weapons if carried.name != weapon))


def receive(scene: AnyScene, name: str, item: Carried) -> None:
    """Add one weapon to a sheet, as it is. Of a whole one and a broken one of a kind, only the whole one is kept."""
    own = scene[name].carried(item.name)
    if own is None or (own.broken and not item.broken):
        give_weapon(scene, name, item.name)
        change_weapon(scene, name, item.name, ammo=item.ammo, jammed=item.jammed, broken=item.broken)
    elif not item.broken:
        give_weapon(scene, name, item.name)
        if scene.book.weapon(item.name).shots:
            change_weapon(scene, name, item.name, spares=(*own.spares, Spare(item.ammo, item.jammed)))


def hand_over(scene: AnyScene, owner: str, taker: str, carried: Carried) -> None:
    """Move one weapon from one sheet to another. Of several, it is the one that came last."""
    if carried.spares and carried.count > 1:
        last = carried.spares[-1]
        receive(scene, taker, Carried(carried.name, ammo=last.ammo, jammed=last.jammed))
        change_weapon(scene, owner, carried.name, count=carried.count - 1, spares=carried.spares[:-1])
    else:
        receive(scene, taker, carried)
        use_up(scene, owner, carried.name)


def use_up(scene: AnyScene, name: str, weapon: str) -> None:
    """Remove the weapon in use, as when it is thrown or lost. The next is loaded, unless it came from somebody else."""
    carried = scene[name].carried(weapon)
    if carried and carried.count > 1:
        *spares, last = carried.spares or (Spare(scene.book.weapon(weapon).shots),)
        left = carried.count - 1
        change_weapon(scene, name, weapon, count=left, ammo=last.ammo, jammed=last.jammed, spares=tuple(spares))
        let_go(scene, name, weapon)
    else:
        take_weapon(scene, name, weapon)


def carry_over(scene: AnyScene, old: Combatant) -> None:
    """Keep the state of what stays on a rewritten sheet: rounds left, a jam, the hand that holds it, concealment."""
    new = scene[old.name]
    concealed = {worn.name for worn in old.armor if worn.concealed}
    weapons = tuple(replace(old.carried(weapon.name) or weapon, count=weapon.count) for weapon in new.weapons)
    hands = tuple(name for name in old.hands if new.carried(name))
    armor = tuple(replace(worn, concealed=worn.concealed or worn.name in concealed) for worn in new.armor)
    empty_handed = bool(old.weapons) and not old.hands
    if not hands and not empty_handed:
        hands = new.hands
    scene.change(old.name, weapons=weapons, hands=hands, armor=armor)


def let_go(scene: AnyScene, name: str, weapon: str) -> None:
    """Take a weapon out of their hands. They still carry it."""
    scene.change(name, hands=tuple(held for held in scene[name].hands if held != weapon))


def wear(scene: AnyScene, name: str, piece: Worn) -> None:
    """Put on a piece of armor. More of the same armor extends what it covers."""
    armor = scene[name].armor
    if old := scene[name].wearing(piece.name):
        piece = replace(piece, locations=tuple(dict.fromkeys((*old.locations, *piece.locations))))
    elif len(armor) >= MAX_ITEMS:
        raise Impossible("too many items", name, most=MAX_ITEMS)
    scene.change(name, armor=(*(worn for worn in armor if worn is not old), piece))


def add_ready_made(scene: AnyScene, row: ReadyMade, owner: str) -> None:
    """Put one of the practice fight's combatants at the table, armed and armored."""
    add(scene, Combatant(row.name, owner=owner, side=row.side, scores=scene.book.templates[row.template].sheet))
    give_weapon(scene, row.name, row.weapon)
    wear(scene, row.name, Worn(row.armor, scene.book.piece(row.armor).covers))
