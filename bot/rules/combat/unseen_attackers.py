"""Hidden NPCs who have attacked: a blow gives one away, and any other can be looked for."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules import checks, fights
from bot.rules.combatant import Combatant
from bot.rules.events import Attacked, Check, Impossible
from bot.rules.map import maps
from bot.rules.scene import AnyScene


def still_hidden(scene: AnyScene) -> list[Combatant]:
    """Those who have attacked in this fight, and have yet to be found."""
    fight = scene.table.fight
    if fight is None or not fight.unseen.ranks:
        return []
    members = (scene[name] for name in fight.order)
    return [who for who in members if who.rank in fight.unseen.ranks and who.visibility == "hidden"]


def _attacks(scene: AnyScene) -> Iterator[tuple[str, bool]]:
    """Who has attacked somebody in view in this command, and whether with a blow."""
    for event in scene.events:
        if isinstance(event, Attacked) and scene[event.target].visibility != "hidden":
            yield event.attacker, event.roll is not None and event.roll.chance.kind == "melee"
    for waiting in scene.table.waiting:
        if waiting.number == scene.number:
            yield waiting.attack.attacker, not scene.book.weapon(waiting.attack.weapon).grenade


def take_note(scene: AnyScene) -> None:
    """Reveal each hidden NPC who has just struck a blow, and remember any who has attacked from afar."""
    for name, is_a_blow in list(_attacks(scene)):
        who = scene[name]
        fight = scene.table.fight
        if who.visibility != "hidden":
            continue
        if is_a_blow:
            reveal(scene, name)
            _tell_first(scene, name)
        elif fight and who.rank not in fight.unseen.ranks:
            unseen = replace(fight.unseen, ranks=(*fight.unseen.ranks, who.rank))
            scene.update(fight=replace(fight, unseen=unseen))


def _tell_first(scene: AnyScene, name: str) -> None:
    """Move the latest note to before their attack."""
    note = scene.events.pop()
    for place, event in enumerate(scene.events):
        if isinstance(event, Check) and event.target and event.chance.who == name:
            scene.events.insert(place, note)
            return
    scene.events.append(note)


def reveal(scene: AnyScene, name: str) -> None:
    scene.change(name, visibility="normal")
    scene.note("revealed", name)


def may_look(scene: AnyScene, name: str) -> bool:
    """Whoever is up may look once in their turn. Where there are action points, it takes one."""
    fight = scene.table.fight
    if fight is None or not fights.is_up(scene, name) or fight.unseen.looked_for_in == fight.turn:
        return False
    return bool(still_hidden(scene)) and scene.edition.fight.ap(scene[name]) != 0 and not scene.helpless(scene[name])


def look_for(scene: AnyScene, name: str) -> None:
    """Roll against the Stealth of each. The seeker must succeed, with the better QR and a line of sight."""
    fight = scene.table.fight
    if fight is None or not may_look(scene, name):
        raise Impossible("cannot look", name)
    scene.update(fight=replace(fight, unseen=replace(fight.unseen, looked_for_in=fight.turn)))
    if ap := scene.edition.fight.ap(scene[name]):
        scene.edition.fight.set_ap(scene, name, ap - 1)
    skill = "Scan" if "Scan" in scene.book.skills else "Search"
    search = checks.roll(scene, checks.rate(scene, scene[name], skill), skill)
    found = [who.name for who in still_hidden(scene) if search.passed and _is_seen(scene, search, who)]
    for other in found:
        reveal(scene, other)
    if not found:
        scene.note("finds nobody", name)


def _is_seen(scene: AnyScene, search: Check, who: Combatant) -> bool:
    stealth = checks.check(scene, who.name, "Stealth", "Stealth", die="resist")
    return search.qr < stealth.qr and maps.can_see(scene, search.chance.who, who.name)
