"""The measure that plans are ranked by: the harm that they are likely to do, now and later, less what they invite."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from bot.advisor import duels, harm, opponents
from bot.advisor.arms import Arm
from bot.advisor.attack_options import with_option
from bot.advisor.plans import Assault, Rehearsed
from bot.advisor.rehearsal import stage
from bot.rules import checks
from bot.rules.actions import Attack, Blow
from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting, Spell
from bot.rules.values import Frozen

NEXT_TURN = 0.7  # what harm counts for, with each turn that it is put off

_FRIEND = 3  # harm to one's own side counts so many times
_LAST_GRENADE = 0.6  # what is left of a throw's worth, since the grenade is then gone
_MANA_LEVEL = 0.06  # as harm to the caster
_MOST_IN_A_BLAST = 12


class Prospect(Frozen):
    """What it would come to, to keep attacking one foe with one weapon or spell."""

    attack: Assault
    harm: float


class Outlook:
    """One combatant's prospects, as a scene stands."""

    def __init__(self, scene: AnyScene, name: str, this_turn: bool = True) -> None:
        self.scene = scene
        self.name = name
        self.this_turn = this_turn  # or else they are counted from the next

    @cached_property
    def _fighter(self) -> duels.Fighter:
        return duels.fighter(self.scene, self.name)

    def against(self, foe: Combatant, arm: Arm) -> Prospect | None:
        """None if it could do no harm."""
        metres = opponents.metres(self.scene, self.name, foe.name)
        found: Prospect | None
        if isinstance(arm, Spell):
            found = self._with_spell(foe, arm, metres)
        else:
            found = self._with_weapon(foe, arm, metres)
        return found if found and found.harm > 0 else None

    def _with_weapon(self, foe: Combatant, weapon: Weapon, metres: int | None) -> Prospect | None:
        scene = self.scene
        offers = scene.edition.offers
        body = harm.body_of(scene, foe)
        conditions = offers.as_a_target(scene, foe.name)
        found = duels.best_strike(self._fighter, weapon.name, body, conditions, metres if weapon.ranged else None)
        if found is None:
            return None
        option, strike = found
        attack = with_option(scene, Attack(self.name, (foe.name,), weapon.name), option)
        courses = offers.attacks_to_come(
            scene,
            attack,
            points=duels.points(self._fighter),
            closing=self._closing(foe, metres, reach=strike.metres if weapon.ranged else 1),
            this_turn=self.this_turn,
            discount=NEXT_TURN,
        )

        def at(ef: int) -> float:
            return _of_attack(scene, attack, body, strike.blow, duels.shifted(body, strike.chance, ef))

        return Prospect(attack, max(sum(times * at(ef) for ef, times in course.items()) for course in courses))

    def _with_spell(self, foe: Combatant, spell: Spell, metres: int | None) -> Prospect:
        scene = self.scene
        casting = Casting(caster=self.name, parts=(spell.name,), targets=(foe.name,))
        # A spell takes a turn, as a blow with bare hands does.
        (course, *_) = scene.edition.offers.attacks_to_come(
            scene,
            Attack(self.name, casting.targets, scene.book.unarmed),
            points=duels.points(self._fighter),
            closing=self._closing(foe, metres, reach=spell.metres),
            this_turn=self.this_turn,
            discount=NEXT_TURN,
        )
        return Prospect(casting, sum(course.values()) * _of_spell(scene, casting))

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
        return found.harm * NEXT_TURN**2 if self.scene.helpless(self.scene[self.name]) else found.harm


def threats(scene: AnyScene, name: str, foes: Sequence[str]) -> dict[str, float]:
    """The harm that somebody invites from each of these foes, from the next turn on."""
    return {foe: Outlook(scene, foe, this_turn=False).threat_to(scene[name]) for foe in foes}


def at_once(found: Rehearsed) -> float:
    """The harm that a plan does in this turn."""
    plan, scene, _ = found
    if isinstance(plan.goal, Casting) and plan.complete:
        return _of_spell(scene, plan.goal)
    if not (isinstance(plan.goal, Attack) and plan.roll):
        return 0
    blow = replace(scene.edition.offers.blow(scene, plan.goal, plan.roll), target="", qr=None)
    return _of_attack(scene, plan.goal, harm.body_of(scene, scene[plan.goal.target]), blow, plan.roll.chance.sc)


def _of_attack(scene: AnyScene, attack: Attack, body: harm.Body, blow: Blow, sc: int) -> float:
    if not scene.book.weapon(attack.weapon).grenade:
        return harm.of_roll(body, blow, sc)
    blows = {who.name: scene.edition.offers.blast(scene, attack.weapon, metres) for who, metres in _near(scene, attack)}
    done, suffered = _of_blast(scene, attack.attacker, blows)
    return _LAST_GRENADE * (float(checks.success(scene.book, sc)) * done - suffered)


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
    """The harm to foes, and the weight of that to friends and to whoever else is no target."""
    done = suffered = 0.0
    for victim, blow in blows.items():
        if blow is None:
            continue
        who = scene[victim]
        hurt = harm.of_hit(harm.body_of(scene, who), blow)
        if opponents.is_fair_game(scene, name, who):
            done += hurt
        elif who.side == scene[name].side or not opponents.down(scene, who):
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
        hurt = float(checks.success(scene.book, sc)) * (done - suffered)
    else:
        hurt = harm.of_roll(harm.body_of(scene, target), blows[0], sc)
    if spell.direct and not target.machine:
        hurt *= 1 - float(checks.success(scene.book, checks.rate(scene, Combatant(target.name), "WP").sc, needs=3))
    unpaid = 1 - float(checks.success(scene.book, magic.payment(scene, casting).sc))
    return hurt - unpaid * _price_of_mana(scene, casting.caster)


def _price_of_mana(scene: AnyScene, name: str) -> float:
    """The last level costs the caster the fight."""
    if not scene[name].exhaustion:
        return _MANA_LEVEL
    tired = stage(scene)
    scene.rules.tire(tired, name, "mana", amount=1)
    return 1 if tired.helpless(tired[name]) else _MANA_LEVEL
