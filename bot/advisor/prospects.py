"""The measure that plans are ranked by: the harm that they are likely to do, now and later, less what they invite."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.advisor import duels, harm, opponents
from bot.advisor.arms import Arm
from bot.advisor.attack_options import with_option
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

_STUNNED = 0.25  # what is left of the threat of somebody who cannot act for now
_AFTER_A_WALK = 0.85  # and of an attack that needs a walk, which turns one's back on whoever is nearer
_FRIEND = 3  # harm to one's own side counts so many times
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
        metres = opponents.metres(self.scene, self.name, foe.name) if foe.token else None
        found: Prospect | None
        if isinstance(arm, Spell):
            found = self._with_spell(foe, arm, metres)
        else:
            found = self._with_weapon(foe, arm, metres)
        return found if found and found.harm > 0 else None

    def _courses(self, attack: Attack, closing: int) -> Sequence[Mapping[int, float]]:
        return self.scene.edition.offers.attacks_to_come(
            self.scene,
            attack,
            points=self._fighter.points,
            closing=closing,
            this_turn=self.this_turn,
            discount=NEXT_TURN,
        )

    def _with_weapon(self, foe: Combatant, weapon: Weapon, metres: int | None) -> Prospect | None:
        scene = self.scene
        ranged = weapon.ranged
        conditions = scene.edition.offers.as_a_target(scene, foe.name)
        body = scene.for_each_sheet(harm.body_of, [foe.name])[foe.name]
        duel = duels.duel(self._fighter, weapon.name, body, conditions, metres if ranged else None)
        if duel is None:
            return None
        attack = with_option(scene, Attack(self.name, (foe.name,), weapon.name), duel.option)
        closing = self._closing(foe, metres, reach=duel.strike.metres if ranged else 1)
        courses = self._courses(attack, closing)
        if weapon.grenade:
            done, suffered = _of_grenade(scene, attack)
            throws = ((times, duel.sc(ef)) for course in courses for ef, times in course.items())
            once = max((times * (_success(scene, sc) * done - suffered) for times, sc in throws), default=0)
            return Prospect(once, foe, weapon, attack, duel.strike.chance.sc, last_shot=once)
        most = max([sum([times * duel.harm(ef) for ef, times in course.items()]) for course in courses])
        if closing:
            most *= _AFTER_A_WALK
        if weapon.shots == 1 and self._is_ready(weapon):
            return Prospect(most, foe, weapon, attack, duel.strike.chance.sc, last_shot=min(most, duel.harm()))
        return Prospect(most, foe, weapon, attack, duel.strike.chance.sc)

    def _with_spell(self, foe: Combatant, spell: Spell, metres: int | None) -> Prospect:
        scene = self.scene
        casting = Casting(caster=self.name, parts=(spell.name,), targets=(foe.name,))
        # A spell takes a turn, as a blow with bare hands does.
        blow = Attack(self.name, casting.targets, scene.book.unarmed)
        course = self._courses(blow, self._closing(foe, metres, reach=spell.metres))[0]
        return Prospect(sum(course.values()) * _of_spell(scene, casting), foe, spell, casting)

    def _closing(self, foe: Combatant, metres: int | None, reach: float | None) -> int:
        """About how far they must walk first."""
        if metres is None or reach is None:
            return 0
        closing = int(max(0, metres - reach))
        if not maps.can_see(self.scene, self.name, foe.name):
            return max(closing, 1, metres // 3)
        return closing

    def threat_to(self, victim: Combatant) -> float:
        """The harm that they would do with what they hold. What they have stowed is not there to be seen."""
        weapon = self.scene.book.weapon(self.scene.in_hand(self.scene[self.name]))
        found = self.against(victim, weapon)
        if found is None:
            return 0
        return found.harm * _STUNNED if self.scene.helpless(self.scene[self.name]) else found.harm


def threats(scene: AnyScene, name: str, foes: Iterable[str]) -> dict[str, float]:
    """The harm that somebody invites from each of these foes, from the next turn on."""
    return {foe: Outlook(scene, foe, this_turn=False).threat_to(scene[name]) for foe in foes}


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
