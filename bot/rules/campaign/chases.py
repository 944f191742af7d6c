"""A chase: one roll each a round shifts the range, until the quarry gets away or is caught."""

from msgspec.structs import replace

from bot.rules import checks, fights, schedule, wounds
from bot.rules.actions import Attack, Blow
from bot.rules.campaign import stage
from bot.rules.combatant import Combatant
from bot.rules.events import Chance, Fact, Impossible, Status
from bot.rules.modifiers import NOTHING
from bot.rules.scene import AnyScene
from bot.rules.state.chase import Chase
from bot.rules.values import DEAD, INCAPACITATED, Asked, Mod

ESCAPE = 7  # the range at the end of a round
METRES = (5, 20, 50, 100, 500, 1000, 2000)  # by range
_CRASH_DC = {7: 8, 10: 12}  # by the QR of the safety roll, and before the vehicle's bulk


class Escapes(Fact):
    """The quarry has got away from the `other`."""

    other: str


class IsCaught(Fact):
    """The quarry can go no further."""

    other: str


def runners(scene: AnyScene, chase: Chase) -> tuple[Combatant, Combatant]:
    """The pursuer and the quarry."""
    by_rank = {who.rank: who for who in scene.table.combatants.values()}
    return by_rank[chase.pursuer], by_rank[chase.quarry]


def up(scene: AnyScene, chase: Chase) -> Combatant:
    pursuer, quarry = runners(scene, chase)
    return quarry if chase.quarry_is_up else pursuer


def is_running(scene: AnyScene, name: str) -> bool:
    return scene.table.chase is not None and scene[name] in runners(scene, scene.table.chase)


def driver_of(scene: AnyScene, who: Combatant) -> Combatant:
    """For a vehicle, whoever aboard drives it best. Anybody else runs or drives for themselves."""
    aboard = [other for other in scene.table.combatants.values() if other.aboard == who.name]
    aboard = [other for other in aboard if who.offstage or not other.offstage]
    if able := [other for other in aboard if not _is_stopped(scene, other)]:
        return max(able, key=lambda other: chance(scene, other).sc)
    if aboard or (who.model and who.machine):
        raise Impossible("nobody aboard", who.name)
    return who


def _is_stopped(scene: AnyScene, who: Combatant) -> bool:
    """Whether they, or their vehicle, can go no further. A stun passes."""
    held = (name for name in who.conditions if name not in scene.book.fleeting)
    is_out = any(scene.book.conditions[name].helpless for name in held) or who.has("surrendered")
    return is_out or max(scene.severity(who), scene.severity(scene[who.aboard])) >= INCAPACITATED


def begin(scene: AnyScene, pursuer: Combatant, quarry: Combatant, start: int) -> None:
    if scene.table.fight:
        raise Impossible("chase in a fight")
    if _with(pursuer) == _with(quarry):
        raise Impossible("chases self", pursuer.name)
    for who in (pursuer, quarry):
        if _is_stopped(scene, who):
            raise Impossible("cannot run", who.name)
        stage.bring_on(scene, [who.name, who.aboard])
        scene.unmark(who.name, "fled")
    fights.settle_waiting(scene)
    scene.update(chase=Chase(pursuer.rank, quarry.rank, range=start))
    scene.note("chase begins", pursuer.name, quarry.name)


def _with(who: Combatant) -> str:
    """What moves them: their vehicle, or themselves."""
    return who.aboard or who.name


def taking_part(scene: AnyScene, chase: Chase) -> list[Combatant]:
    """The two, and whoever rides with them."""
    ends = set(map(_with, runners(scene, chase)))
    return [who for who in stage.present(scene) if _with(who) in ends and not (who.name in ends and who.model)]


def chance(scene: AnyScene, who: Combatant, asked: Asked = NOTHING) -> Chance:
    """Of their roll to flee or pursue."""
    if not who.aboard:
        return checks.rate(scene, who, scene.book.on_foot, asked=asked)
    vehicle = scene.rules.handling(scene, scene[who.aboard])
    return checks.rate(scene, who, vehicle.skill, [Mod("Pursuit", vehicle.pursuit)], asked=asked)


def roll(scene: AnyScene, chase: Chase, asked: Asked) -> None:
    """Whoever is up rolls, and the range shifts by 5 - QR their way. The pursuer's roll ends the round."""
    fights.settle_waiting(scene)
    fights.collect(scene, up(scene, chase).name)
    who = up(scene, chase)
    rated = chance(scene, who, asked)
    result = checks.roll(scene, rated, rated.ability)
    gain = checks.carry(result.qr)
    after = max(0, chase.range + (gain if chase.quarry_is_up else -gain))
    _tell_the_shift(scene, chase, who.name, after)
    if who.aboard and not result.passed:
        _keep_control(scene, who)
    if chase.quarry_is_up:
        scene.update(chase=replace(chase, range=after, quarry_is_up=False))
        return
    schedule.end_of_round(scene)
    scene.update(chase=replace(chase, range=after, quarry_is_up=True, round=chase.round + 1, attacked=()))
    if after >= ESCAPE:
        _end(scene, chase, escapes=True)


def _tell_the_shift(scene: AnyScene, chase: Chase, name: str, after: int) -> None:
    widens = after > chase.range
    if after == chase.range:
        scene.note("range holds", name, after=after)
    elif chase.quarry_is_up:
        scene.note("pulls away" if widens else "loses ground", name, before=chase.range, after=after)
    else:
        scene.note("falls back" if widens else "closes in", name, before=chase.range, after=after)


def _keep_control(scene: AnyScene, driver: Combatant) -> None:
    """The safety roll of a driver who has failed."""
    name = driver.aboard
    vehicle = scene.rules.handling(scene, scene[name])
    qr = checks.check(scene, driver.name, vehicle.skill, "Safety roll", Mod("Redline", -vehicle.redline)).qr
    if qr < 4:
        scene.note("keeps control", driver.name)
    elif qr == 4:
        scene.note("vehicle damaged", name)
        _damage(scene, name, scene.severity(scene[name]) + 1)
    else:
        scene.note("vehicle disabled" if qr == 7 else "vehicle wrecked", name)
        _damage(scene, name, INCAPACITATED if qr == 7 else DEAD)
        dc = _CRASH_DC[qr] - vehicle.bulk
        for who in stage.present(scene):
            if who.aboard == name and dc > 0:
                wounds.strike(scene, Blow(who.name, dc, type="I"))


def _damage(scene: AnyScene, name: str, severity: int) -> None:
    """Give a vehicle the least damage that is this bad."""
    vehicle = scene[name]
    levels = range(vehicle.wound, scene.rules.fatal_wound(scene.book, vehicle) + 1)
    level = next(level for level in levels if scene.severity(replace(vehicle, wound=level)) >= min(severity, DEAD))
    scene.rules.set_wound(scene, name, level)
    scene.events.append(Status(name))


def _end(scene: AnyScene, chase: Chase, escapes: bool) -> None:
    pursuer, quarry = runners(scene, chase)
    scene.update(chase=None)
    ending = Escapes if escapes else IsCaught
    scene.events.append(ending(quarry.name, pursuer.name))


def call_off(scene: AnyScene) -> None:
    scene.update(chase=None)
    scene.note("chase called off")


def end_if_over(scene: AnyScene) -> None:
    """A chase ends when a fight starts, or when one of the two has gone or can go no further."""
    chase = scene.table.chase
    if chase is None:
        return
    pursuer, quarry = runners(scene, chase)
    if scene.table.fight:
        scene.update(chase=None)
    elif any(who.offstage or who.out_of_sight for who in (pursuer, quarry)):
        call_off(scene)
    elif _is_stopped(scene, pursuer) or _is_stopped(scene, quarry):
        _end(scene, chase, escapes=not _is_stopped(scene, quarry))


def at_its_distance(scene: AnyScene, attack: Attack, is_a_blow: bool) -> Attack:
    """An attack from one end of a chase on the other, with the chase's range. Everybody has one in each round."""
    chase = scene.table.chase
    attacker = scene[attack.attacker]
    if chase is None or {_with(attacker), _with(scene[attack.target])} != set(map(_with, runners(scene, chase))):
        return attack
    if attacker.rank in chase.attacked:
        scene.breach("has shot in the chase", attacker.name)
    if is_a_blow and chase.range:
        scene.breach("too far in the chase", attacker.name, attack.target)
    elif chase.range >= ESCAPE:
        scene.breach("beyond the chase", attacker.name, attack.target)
    if attack.metres is not None and scene.strict:
        scene.breach("the chase sets the range", attacker.name)
    if is_a_blow or attack.metres is not None:
        return attack
    return replace(attack, metres=METRES[min(chase.range, ESCAPE - 1)])


def note_attack(scene: AnyScene, name: str) -> None:
    """Remember that somebody has had their attack of this round."""
    chase = scene.table.chase
    if chase and scene[name].rank not in chase.attacked:
        scene.update(chase=replace(chase, attacked=(*chase.attacked, scene[name].rank)))
