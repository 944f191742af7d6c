"""The measure that plans are ranked by: the harm that they are likely to do, now and later, less what they invite."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.advisor import duels, harm, opponents
from bot.advisor.arms import Arm
from bot.advisor.attack_options import with_option
from bot.advisor.duels import Courses
from bot.advisor.plans import Assault, Rehearsed
from bot.advisor.rehearsal import stage
from bot.rules import checks, fights
from bot.rules.actions import Attack, Blow
from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting, Spell
from bot.rules.values import INCAPACITATED

NEXT_TURN = 0.7  # what harm counts for, with each turn that it is put off

_STUNNED = 0.7  # what is left of the threat of somebody who cannot act for now
_AFTER_A_WALK = 0.85  # and of an attack that needs a walk, which turns one's back on whoever is nearer
_FRIEND = 3  # harm to one's own side counts so many times
_STRAY = 0.3  # of a grenade's harm: what a bad throw is taken to risk, since it may land anywhere
_THRIFT = 0.7  # what the harm of a grenade counts for, while it could be kept for later
_MANA_LEVEL = 0.06  # as harm to the caster
_MOST_IN_A_BLAST = 12


class Prospect(NamedTuple):
    """What it would come to, to keep attacking one foe with one weapon or spell."""

    harm: float
    foe: Combatant
    arm: Arm
    attack: Assault
    sc: int = 0  # of one attack, with the time to aim
    last_shot: float = 0  # the harm of one attack, if another weapon may then have to take over


class Outlook:
    """One combatant's prospects, as a scene stands."""

    def __init__(self, scene: AnyScene, name: str, this_turn: bool = True) -> None:
        self.scene = scene
        self.name = name
        self.this_turn = this_turn  # or else they are counted from the next
        self._fighter = scene.for_each_sheet(duels.fighter, [name])[name]

    def options(self, foe: Combatant, usable: Sequence[Arm]) -> list[Prospect]:
        """One for each weapon or spell that could harm a foe."""
        found: list[Prospect] = []
        for arm in usable:
            if arm.name == self.scene.book.unarmed and found and not self._may_punch(foe, found):
                continue
            if prospect := self.against(foe, arm):
                found.append(prospect)
        if len(found) > 1 and any(prospect.last_shot for prospect in found):
            follows = NEXT_TURN * max((other.harm for other in found if not other.last_shot), default=0)
            return [one._replace(harm=max(one.harm, one.last_shot + follows)) for one in found]
        return found

    def _may_punch(self, foe: Combatant, others: Sequence[Prospect]) -> bool:
        """Somebody who has a weapon does so only if it is not ready, and the foe is at hand."""
        if any(self._is_ready(other.arm) for other in others):
            return False
        return (opponents.metres(self.scene, self.name, foe.name) or 0) <= 1

    def _is_ready(self, arm: Arm) -> bool:
        return arm.name in self.scene[self.name].hands and fights.loaded(self.scene, self.name, arm.name) != 0

    def against(self, foe: Combatant, arm: Arm) -> Prospect | None:
        """None if it could do no harm."""
        found = self._with_spell(foe, arm) if isinstance(arm, Spell) else self._with_weapon(foe, arm)
        return found if found and found.harm > 0 else None

    def _courses(self, attack: Attack, closing: int) -> Courses:
        return _courses(self.scene, self._fighter, attack, closing, this_turn=self.this_turn)

    def _with_weapon(self, foe: Combatant, weapon: Weapon) -> Prospect | None:
        scene = self.scene
        body = scene.for_each_sheet(harm.body_of, [foe.name])[foe.name]
        conditions = scene.edition.offers.as_a_target(scene, foe.name)
        metres = opponents.metres(scene, self.name, foe.name) if foe.token else None
        duel = duels.duel(self._fighter, weapon.name, body, conditions, metres if weapon.ranged else None)
        if duel is None:
            return None
        attack = with_option(scene, Attack(self.name, (foe.name,), weapon.name), duel.option)
        closing = _closing(scene, self.name, foe.name, metres, duel.reach)
        courses = self._courses(attack, closing)
        sc = duel.strike.chance.sc
        if weapon.grenade:
            done, suffered = _of_grenade(scene, attack)
            throws = ((times, duel.sc(ef)) for course in courses for ef, times in course.items())
            stray = 0 if weapon.name in scene[self.name].hands else _STRAY * done  # one in the hand is live already
            chances = ((times, _success(scene, throw)) for times, throw in throws)
            once = max((times * (hits * done - (1 - hits) * stray - suffered) for times, hits in chances), default=0)
            return Prospect(once, foe, weapon, attack, sc, last_shot=once)
        most = duel.kept_up(courses)
        if closing:
            most *= _AFTER_A_WALK
        if weapon.shots == 1 and self._is_ready(weapon):
            return Prospect(most, foe, weapon, attack, sc, last_shot=min(most, duel.harm()))
        return Prospect(most, foe, weapon, attack, sc)

    def _with_spell(self, foe: Combatant, spell: Spell) -> Prospect:
        scene = self.scene
        casting = Casting(caster=self.name, parts=(spell.name,), targets=(foe.name,))
        closing = _closing(scene, self.name, foe.name, opponents.metres(scene, self.name, foe.name), spell.metres)
        # A spell takes a turn, as a blow with bare hands does.
        course, *_ = self._courses(Attack(self.name, casting.targets, scene.book.unarmed), closing)
        return Prospect(sum(course.values()) * _of_spell(scene, casting), foe, spell, casting)


def _courses(scene: AnyScene, fighter: duels.Fighter, attack: Attack, closing: int, this_turn: bool) -> Courses:
    return scene.edition.offers.attacks_to_come(
        scene, attack, points=fighter.points, closing=closing, this_turn=this_turn, discount=NEXT_TURN
    )


def _closing(scene: AnyScene, name: str, foe: str, metres: int | None, reach: float) -> int:
    """About how far somebody must walk before they can attack."""
    if metres is None:
        return 0
    closing = int(max(0, metres - reach))
    if not maps.can_see(scene, name, foe):
        return max(closing, 1, metres // 3)
    return closing


class _Threat(NamedTuple):
    """What a foe's sheet alone says of the danger from them."""

    fighter: duels.Fighter
    weapon: Weapon  # the one in hand, since what they have stowed is not there to be seen
    attack: Attack
    courses: Courses  # if they need not walk
    share: float


def _threat(scene: AnyScene, who: Combatant) -> _Threat:
    fighter = scene.for_each_sheet(duels.fighter, [who.name])[who.name]
    attack = Attack(who.name, (), scene.in_hand(who))
    courses = _courses(scene, fighter, attack, closing=0, this_turn=False)
    return _Threat(fighter, scene.book.weapon(attack.weapon), attack, courses, _STUNNED if scene.helpless(who) else 1)


class Danger:
    """The harm that somebody invites from each of a few foes, from the next turn on."""

    def __init__(self, scene: AnyScene, name: str, foes: Iterable[str]) -> None:
        self.name = name
        self._threats = scene.for_each_sheet(_threat, foes)

    def in_scene(self, scene: AnyScene) -> dict[str, float]:
        """Where they may have moved, and the foes are as they were."""
        body = scene.for_each_sheet(harm.body_of, [self.name])[self.name]
        conditions = scene.edition.offers.as_a_target(scene, self.name)
        found = dict.fromkeys(self._threats, 0.0)
        for foe, (fighter, weapon, attack, courses, share) in self._threats.items():
            metres = opponents.metres(scene, foe, self.name) if scene.table.map else None
            if duel := duels.duel(fighter, weapon.name, body, conditions, metres if weapon.ranged else None):
                if closing := _closing(scene, foe, self.name, metres, duel.reach):
                    courses = _courses(scene, fighter, attack, closing, this_turn=False)
                found[foe] = share * duel.kept_up(courses)
        return found


def at_once(found: Rehearsed) -> float:
    """The harm that a plan does in this turn."""
    plan, scene, _ = found
    if isinstance(plan.goal, Casting) and plan.complete:
        return _of_spell(scene, plan.goal)
    if not (isinstance(plan.goal, Attack) and plan.roll):
        return 0
    sc = plan.roll.chance.sc
    if scene.book.weapon(plan.goal.weapon).grenade:
        done, suffered = _of_grenade(scene, plan.goal)
        return _success(scene, sc) * done - suffered
    blow = replace(scene.edition.offers.blow(scene, plan.goal, plan.roll), target="", qr=None)
    return harm.of_roll(harm.body_of(scene, scene[plan.goal.target]), blow, sc)


def _success(scene: AnyScene, sc: int, needs: int = 4) -> float:
    return float(checks.success(scene.book, sc, needs))


def _of_grenade(scene: AnyScene, attack: Attack) -> tuple[float, float]:
    """The harm to foes if it lands on its target, and the weight of that to everyone else."""
    blows = {who.name: scene.edition.offers.blast(scene, attack.weapon, metres) for who, metres in _near(scene, attack)}
    done, suffered = _of_blast(scene, attack.attacker, blows)
    return done if attack.weapon in scene[attack.attacker].hands else _THRIFT * done, suffered


def _near(scene: AnyScene, attack: Assault) -> Iterator[tuple[Combatant, int]]:
    """Those in view who are nearest to an attack's target with no wall between, and their metres from it."""
    target = scene[attack.targets[0]]
    name = attack.attacker if isinstance(attack, Attack) else attack.caster
    centre = maps.position(scene, target.name)
    everyone = (who for who in scene.table.combatants.values() if who.visibility != "hidden")
    if centre is None or scene[name].token is None:
        yield target, 0
        if friend := _in_melee(scene, name, target):
            yield friend, 1
        return
    places = [(who, place) for who in everyone if (place := maps.position(scene, who.name))]
    places.sort(key=lambda pair: (pair[0].name != name, hexes.distance(centre, pair[1])))
    for who, place in places[:_MOST_IN_A_BLAST]:
        if not scene.dead(who) and maps.unwalled(scene, centre, place):
            yield who, hexes.distance(centre, place)


def _in_melee(scene: AnyScene, name: str, target: Combatant) -> Combatant | None:
    """With no map: the one of a side who is taken to be beside a target, since one of the two has no ranged weapon."""

    def strikes(who: Combatant) -> bool:
        return not scene.book.weapon(scene.in_hand(who)).ranged

    friends = (who for who in opponents.in_view(scene) if who.side == scene[name].side and who.name != name)
    if friend := next((who for who in friends if who.hands and strikes(who) and not opponents.down(scene, who)), None):
        return friend
    return scene[name] if target.hands and strikes(target) else None


def _of_blast(scene: AnyScene, name: str, blows: Mapping[str, Blow | None]) -> tuple[float, float]:
    """The harm to foes, and the weight of that to friends, bystanders and prisoners."""
    done = suffered = 0.0
    for victim, blow in blows.items():
        if blow is None:
            continue
        who = scene[victim]
        hurt = harm.of_hit(harm.body_of(scene, who), blow)
        if opponents.is_fair_game(scene, name, who):
            done += hurt
        elif who.side == scene[name].side or not (scene.helpless(who) or scene.severity(who) >= INCAPACITATED):
            suffered += _FRIEND * hurt
    return done, suffered


def _of_spell(scene: AnyScene, casting: Casting) -> float:
    """Of casting it once, less what its mana is likely to cost."""
    magic = scene.edition.magic
    assert magic is not None
    (spell,) = magic.parts_of(scene.book, casting)
    target = scene[casting.targets[0]]
    sc = magic.weave(scene, casting).sc
    blows = [Blow("", dc, type="B", unplaced=True) for dc in spell.dcs()]
    if spell.area:
        caught = {who.name: blows[metres] for who, metres in _near(scene, casting) if metres < len(blows)}
        done, suffered = _of_blast(scene, casting.caster, caught)
        hurt = _success(scene, sc) * (done - suffered)
    else:
        hurt = harm.of_roll(harm.body_of(scene, target), blows[0], sc)
    if spell.direct and not target.machine:
        hurt *= 1 - _success(scene, checks.rate(scene, Combatant(target.name), "WP").sc, needs=3)
    unpaid = 1 - _success(scene, magic.payment(scene, casting).sc)
    return hurt - unpaid * _price_of_mana(scene, casting.caster)


def _price_of_mana(scene: AnyScene, name: str) -> float:
    """The last level costs the caster the fight."""
    if not scene[name].exhaustion:
        return _MANA_LEVEL
    tired = stage(scene)
    scene.rules.tire(tired, name, "mana", amount=1)
    return 1 if tired.helpless(tired[name]) else _MANA_LEVEL
