"""Finds the plans that are worth weighing, and puts them in order by the measure of prospects.py."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from bot import pacing
from bot.advisor import arms, opponents, places, plans, prospects
from bot.advisor.arms import Arm
from bot.advisor.plans import Plan, Rehearsed
from bot.advisor.prospects import NEXT_TURN, Danger, Outlook, Prospect
from bot.advisor.rehearsal import attempt
from bot.rules import fights
from bot.rules.actions import Attack, Deed
from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting

FOES_WEIGHED = 3

_HARMLESS_FOE = 0.1  # what harm to one counts for, beside the same to the most dangerous
_CAUTION = 0.4  # what harm that is invited counts for, since a foe may pick another target
_SURE = 1.2  # what the harm of a rehearsed attack counts for, beside one that is only foreseen
_CAREFUL = 1.08  # of two that are about as good, one sure shot is better than two wild ones
_CLEARLY = 1.03  # how much better than an attack anything else must be
_A_CHARGE = 6  # metres, which a foe can cross and still strike
_PATIENCE = 3  # rounds, in the last of which nobody holds back, so that two sides never wait for each other


class _Weighed:
    """A plan, whose worth is worked out only if it has a rival."""

    def __init__(self, plan: Plan, after: AnyScene, weigh: Callable[[], float]) -> None:
        self.plan = plan
        self.after = after
        self._weigh = weigh

    @cached_property
    def worth(self) -> float:
        return round(self._weigh(), 9)  # so that plans which are alike keep their order


class Ranking:
    """One combatant's choice, as a scene stands. `foes` has the most pressing first."""

    def __init__(self, scene: AnyScene, name: str, foes: Sequence[Combatant]) -> None:
        self.scene = scene
        self.name = name
        self.usable = arms.usable(scene, name)
        found = self._prospects(foes)
        near = [*foes[:FOES_WEIGHED], *(prospect.foe for prospect in found)]
        self.danger = Danger(scene, name, dict.fromkeys(foe.name for foe in near))
        self.threats = self.danger.in_scene(scene)
        self.worst_threat = max(self.threats.values(), default=0)
        self.prospects = sorted(found, key=self._worth, reverse=True)

    def _prospects(self, foes: Sequence[Combatant]) -> list[Prospect]:
        """For the first few foes who can be hurt: with the best weapon or spell, and with the one in hand."""
        outlook = Outlook(self.scene, self.name)
        hands = self.scene[self.name].hands
        found: list[Prospect] = []
        for options in islice(filter(None, (outlook.options(foe, self.usable) for foe in foes)), FOES_WEIGHED):
            pacing.give_way()
            # A grenade in the hand is live, so it goes first.
            best = max(options, key=lambda one: (one.arm.name in hands and _is_grenade(one.arm), one.harm))
            found.append(best)
            if options[0] is not best and options[0].arm.name in hands:
                found.append(options[0])
        return found

    def _weight(self, foe: Combatant) -> float:
        """Harm to a foe counts for more, the more that they threaten."""
        if not self.worst_threat:
            return NEXT_TURN if self.scene.helpless(foe) else 1
        return _HARMLESS_FOE + (1 - _HARMLESS_FOE) * self.threats[foe.name] / self.worst_threat

    def _worth(self, prospect: Prospect) -> float:
        return prospect.harm * self._weight(prospect.foe)

    def best(self, most: int) -> list[Plan]:
        if not self.prospects:
            return self._way_out()
        attacks = self._attacks(most)
        attack = attacks[0] if attacks else None
        first = self._shelter(attack) or self._preparation(attack) or self._holding_back(attack)
        ranked = [first] if first else []
        ranked += (other.plan for other in attacks if not first or other.plan.steps != first.steps)
        return ranked[:most]

    def _attacks(self, most: int) -> list[_Weighed]:
        """A prospect is about the most that its plans can come to, so it is rehearsed only if it could win."""
        found: list[_Weighed] = []
        variants: list[_Weighed] = []
        for prospect in self.prospects:
            if len(found) >= most and found[most - 1].worth * _CLEARLY >= self._worth(prospect):
                break
            # Once there is something to do, no other foe is worth a move.
            options = _best_first(list(self._rehearsals(prospect, may_move=not found)))
            if not options or any(_are_alike(options[0].plan, other.plan) for other in found):
                continue
            found = _best_first([*found, options[0]])
            variants += options[1:]
            if len(found) >= most and _lives_up_to(options[0].plan, prospect):
                break
        return [*found, *variants]

    def _rehearsals(self, prospect: Prospect, may_move: bool) -> Iterator[_Weighed]:
        hasty = plans.rehearsed(self.scene, prospect.attack, may_move)
        if hasty is None:
            return
        is_second_best = prospect.arm.name != self.prospects[0].arm.name
        if is_second_best and not hasty.plan.complete and (_walks(hasty.plan) or not may_move):
            return  # it would be time spent on the worse weapon
        if hasty.plan.chance == 0 and len(hasty.plan.steps) > 1:
            yield self._weighed(prospect, _first_step(self.scene, hasty))
        for found in (plans.refined(self.scene, hasty.plan, hasty.ready), hasty):
            if found and found.plan.chance != 0:
                yield self._weighed(prospect, found)

    def _weighed(self, prospect: Prospect, found: Rehearsed) -> _Weighed:
        def weigh() -> float:
            at_once = _SURE * prospects.at_once(found) * self._weight(prospect.foe)
            return at_once + self._later(found.after, prospect)

        plan = found.plan
        if isinstance(plan.goal, Casting) and plan.steps[0] is not plan.goal:
            plan = _first_step(self.scene, found).plan  # /cast takes no steps of its own
        return _Weighed(plan, found.after, weigh)

    def _later(self, after: AnyScene, prospect: Prospect, this_turn: bool = True) -> float:
        """What is left of a prospect after a rehearsal, whatever that has done to the foe."""
        if after[prospect.foe.name] is not prospect.foe:
            after.put(prospect.foe)
        usable = arms.usable(after, self.name) if prospect.last_shot else [prospect.arm]
        return max(map(self._worth, Outlook(after, self.name, this_turn).options(prospect.foe, usable)), default=0)

    def _idle(self) -> float:
        """The worth of ending the turn."""
        return self._later(self.scene, self.prospects[0], this_turn=False)

    def _preparation(self, attack: _Weighed | None) -> Plan | None:
        """Such as a bead, where that pays better than attacking now. A weapon is readied before a long walk."""
        prospect = self.prospects[0]
        if not isinstance(prospect.attack, Attack):
            return None
        steps = attack.plan.steps if attack else ()
        deeds = [
            deed for deed in self.scene.edition.offers.preparations(self.scene, prospect.attack) if deed not in steps
        ]
        if not deeds:
            return None
        if attack is None:
            to_beat = self._idle() * _CLEARLY
        elif _walks(attack.plan) and not attack.plan.complete:
            deeds = [deed for deed in deeds if deed.weapon]
            to_beat = attack.worth * NEXT_TURN
        else:
            to_beat = attack.worth * _CLEARLY
        best = None
        for deed in deeds:
            if to_beat >= self._worth(prospect):
                break
            found = plans.rehearsed_deed(self.scene, deed)
            if found and (worth := self._later(found.after, prospect)) > to_beat:
                best, to_beat = found.plan, worth
        return best

    def _shelter(self, attack: _Weighed | None) -> Plan | None:
        """A change of posture or a move to cover, where what it wards off is worth the time."""
        prospect = self.prospects[0]
        best = None
        to_beat = 0.0
        for deed in self._protections(prospect):
            found = plans.rehearsed_deed(self.scene, deed)
            if found is None or not (later := self._later(found.after, prospect)):
                continue
            to_beat = to_beat or _CLEARLY * (self._worth(prospect) if attack else self._idle())
            if later + _CAUTION * self.worst_threat <= to_beat:
                continue
            invited = sum(self.danger.in_scene(found.after).values())
            spared = _CAUTION * (sum(self.threats.values()) - invited) / len(self.threats)
            if later + spared > to_beat:
                best, to_beat = replace(found.plan, for_cover=spared > 0), later + spared
        return best

    def _protections(self, prospect: Prospect) -> Iterator[Deed]:
        """Getting down or into cover is for somebody who trades fire, and getting up is for when a blade is near."""
        scene = self.scene
        offers = scene.edition.offers
        deeds = list(offers.protections(scene, self.name))
        if not (deeds or scene.table.map):
            return
        shooters = [self._shoots(foe) for foe, harm in self.threats.items() if harm]
        shoots = not isinstance(prospect.arm, Weapon) or prospect.arm.ranged
        trades_fire = shoots and any(shooters) and maps.can_see(scene, self.name, prospect.foe.name)
        for deed in deeds:
            if deed.action == "drop" and not trades_fire:
                continue
            if deed == offers.getting_up(self.name) and all(shooters):
                continue
            yield deed
        if trades_fire and (place := places.cover(scene, self.name, prospect.foe.name)):
            yield Deed(self.name, "move", hex=place)

    def _shoots(self, name: str) -> bool:
        return self.scene.book.weapon(self.scene.in_hand(self.scene[name])).ranged

    def _holding_back(self, advance: _Weighed | None) -> Plan | None:
        """An action to keep in reserve, if the best plan makes no attack in this turn."""
        fight = self.scene.table.fight
        if fight is None or not fight.round % _PATIENCE or advance is None or advance.plan.chance:
            return None
        return self._holding_fire(advance) or self._on_guard(advance)

    def _on_guard(self, advance: _Weighed) -> Plan | None:
        """A held defence, before a walk that would give a blade the first blow. Nobody slows down under fire."""
        armed = [foe for foe, harm in self.threats.items() if harm]
        if not (armed and _walks(advance.plan)) or any(map(self._shoots, (self.name, *armed))):
            return None
        near = (foe for foe in armed if (opponents.metres(advance.after, self.name, foe) or 0) <= _A_CHARGE)
        if not any(self.scene[foe].hands for foe in near):
            return None
        deeds = (deed for deed in self.scene.edition.offers.fallbacks(self.scene, self.name) if deed.held)
        return next(filter(None, (plans.as_it_stands(self.scene, deed) for deed in deeds)), None)

    def _holding_fire(self, advance: _Weighed) -> Plan | None:
        """In place of a walk into the open that would give a foe the first shot."""
        scene = self.scene
        weapon = scene.book.weapon(scene.in_hand(scene[self.name]))
        if weapon.name != self.prospects[0].arm.name or fights.loaded(scene, self.name, weapon.name) == 0:
            return None
        if not weapon.ranged or weapon.grenade or any(maps.can_see(scene, self.name, foe) for foe in self.threats):
            return None
        if not any(harm and maps.can_see(advance.after, self.name, foe) for foe, harm in self.threats.items()):
            return None
        deed = scene.edition.offers.holding_fire(scene, self.name)
        return plans.as_it_stands(scene, deed) if deed else None

    def _way_out(self) -> list[Plan]:
        """For somebody who can hurt nobody."""
        if not self.worst_threat:
            return []
        moves = (Deed(self.name, "move", hex=place) for place in places.away(self.scene, self.name, list(self.threats)))
        plan = next(filter(None, (plans.as_it_stands(self.scene, move) for move in moves)), None)
        return [plan] if plan else []


def _best_first(options: list[_Weighed]) -> list[_Weighed]:
    if len(options) < 2:
        return options
    return sorted(options, key=lambda option: option.worth * (_CAREFUL if option.plan.careful else 1), reverse=True)


def _lives_up_to(plan: Plan, prospect: Prospect) -> bool:
    return plan.roll is not None and plan.roll.chance.sc >= prospect.sc


def _is_grenade(arm: Arm) -> bool:
    return isinstance(arm, Weapon) and arm.grenade


def _walks(plan: Plan) -> bool:
    return any(isinstance(step, Deed) and step.action == "move" for step in plan.steps)


def _first_step(scene: AnyScene, found: Rehearsed) -> Rehearsed:
    step = found.plan.steps[0]
    after = attempt(scene, [step]) or scene
    return Rehearsed(plans.as_it_stands(scene, step) or found.plan, after, after)


def _are_alike(one: Plan, other: Plan) -> bool:
    """Two that stop short of their goals would have the same label."""
    return one.steps == other.steps or not (one.complete or other.complete)
