"""Everything that a combatant may do now, beside the best attacks: other deeds, moves, care and ways to attack."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.advisor import opponents, plans, tactics
from bot.advisor.attack_options import AIM_POINTS, TWICE, with_option
from bot.advisor.plans import Plan
from bot.advisor.rehearsal import Step, attempt
from bot.rules.actions import Attack, Care, Deed, Hex
from bot.rules.book import Action
from bot.rules.combat import legality
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items, hexes, maps
from bot.rules.scene import AnyScene

_MOST_NAMED = 3  # foes or patients, for each action
_MOST_WEAPONS = 8
_MOST_PLACES = 4  # of each kind


def _legal(scene: AnyScene, steps: Iterable[Step]) -> list[Plan]:
    return [plan for step in steps if (plan := plans.as_it_stands(scene, step)) and plan.chance != 0]


def _deeds(scene: AnyScene, name: str, row: Action) -> Iterator[Deed]:
    """Each way of filling in an action's terms."""
    takes = row.terms.split()
    deed = Deed(name, row.name)
    if "target" in takes:
        yield from (replace(deed, target=foe.name) for foe in opponents.foes(scene, name)[:_MOST_NAMED])
    elif "lying" in takes:
        yield from (replace(deed, weapon=lying.item.name) for lying in dropped_items.seen(scene, name)[:_MOST_WEAPONS])
    elif "cover" in takes:
        covers = scene.edition.offers.other_cover(scene, name)
        yield from (replace(deed, amount=qr, comment=found) for qr, found in covers.items())
    elif "weapon" in takes:
        yield from (replace(deed, weapon=carried.name) for carried in scene[name].weapons[:_MOST_WEAPONS])
    elif "action" in takes:
        yield from (replace(deed, held=other.name) for other in scene.book.actions.values() if other.hold)
    else:
        yield deed
        if "kneeling" in takes:
            yield replace(deed, words=("kneeling",))


def others(scene: AnyScene, name: str) -> list[Plan]:
    """Every deed that is legal now and would do something, in the book's order, and then care."""
    if declared := tactics.declarations(scene, name):
        return declared
    rows = [row for row in scene.book.actions.values() if row.offered]
    every = dict.fromkeys(deed for row in rows for deed in _deeds(scene, name, row))
    deeds = [deed for deed in every if scene.edition.offers.useful(scene, deed)]
    return _legal(scene, deeds) + _legal(scene, (Care(name, patient) for patient in _patients(scene, scene[name].side)))


def needs_care(scene: AnyScene, who: Combatant) -> bool:
    is_untreated = who.wound > 0 and not who.treated
    return (is_untreated or who.has("cardiac arrest")) and legality.treatable(scene, who)


def _patients(scene: AnyScene, side: str) -> list[str]:
    """The worst hurt first."""
    allies = [who for who in opponents.in_view(scene) if who.side == side]
    hurt = [who for who in allies if needs_care(scene, who)]
    hurt.sort(key=lambda who: (who.has("cardiac arrest"), scene.severity(who)), reverse=True)
    return [who.name for who in hurt[:_MOST_NAMED]]


def best_care(scene: AnyScene) -> list[Plan]:
    """For each of the party's worst hurt, by the player's character who can act and has the best chance."""
    healers = [who.name for who in opponents.in_view(scene) if who.owner and not opponents.down(scene, who)]
    options = (_legal(scene, (Care(healer, patient) for healer in healers)) for patient in _patients(scene, "party"))
    return [max(cares, key=lambda plan: plan.chance or 0) for cares in options if cares]


def moves(scene: AnyScene, name: str) -> list[Plan]:
    """For somebody who is not on a map."""
    nearest = [foe.name for foe in opponents.foes(scene, name)[:1]]
    return _legal(scene, scene.edition.offers.moves(scene, name, nearest))


def away_from(scene: AnyScene, blast: Attack) -> Plan | None:
    """As far from a live grenade as the Combat Moves that they hold will take them."""
    name = blast.target
    steps = min(_MOST_PLACES, scene.edition.offers.steps_held(scene, name))
    start = maps.position(scene, name)
    if start and blast.area:
        (centre,) = blast.area
        places = [at for at in hexes.around(start, steps) if maps.passable(scene, at)]
        further = [at for at in places if hexes.distance(centre, at) > hexes.distance(centre, start)]
        further.sort(key=lambda at: hexes.distance(centre, at), reverse=True)
        deeds = [Deed(name, "combat move", hex=at) for at in further]
    else:
        deeds = [Deed(name, "combat move", metres=metres) for metres in range(steps, 0, -1)]
    return next(filter(None, (plans.as_it_stands(scene, deed) for deed in deeds)), None)


def move_to(scene: AnyScene, name: str, place: Hex, facing: int | None = None) -> Plan | None:
    return plans.as_it_stands(scene, Deed(name, "move", hex=place, facing=facing))


def cover(scene: AnyScene, name: str, start: Hex) -> list[Plan]:
    """Moves to the nearest hexes that give cover."""
    near = hexes.around(start, scene.edition.offers.pace(scene, name))
    places = [
        at
        for at in near
        if at != start and maps.passable(scene, at) and "cover" in maps.terrain_at(scene, at).condition
    ]
    places.sort(key=lambda place: hexes.distance(start, place))
    return _legal(scene, (Deed(name, "move", hex=place) for place in places[:_MOST_PLACES]))


def beside_foes(scene: AnyScene, name: str, start: Hex) -> dict[str, Plan]:
    """A move to the near side of each foe who is within reach."""
    found = {}
    for foe in opponents.foes(scene, name)[:_MOST_PLACES]:
        goal = maps.position(scene, foe.name)
        if goal is None or not 1 < hexes.distance(start, goal) <= scene.edition.offers.pace(scene, name) + 1:
            continue
        way = maps.way(scene, start, goal)
        if len(way) > 1 and (plan := move_to(scene, name, way[-2])):
            found[foe.name] = plan
    return found


def attack_options(scene: AnyScene, plan: Plan) -> dict[str, Plan]:
    """Each way of varying a plain attack that the rules allow."""
    attack = plan.goal
    assert isinstance(attack, Attack)
    ready = attempt(scene, plan.steps[:-1]) or scene
    options = (*AIM_POINTS, TWICE, *scene.edition.offers.attack_options(scene, attack))
    varied = {option: plans.as_it_stands(ready, with_option(scene, attack, option)) for option in options}
    return {option: plan for option, plan in varied.items() if plan and plan.chance != 0}
