"""Finds the plans that are worth weighing, and puts them in order by the measure of prospects.py."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot import pacing
from bot.advisor import arms, places, plans, prospects
from bot.advisor.arms import Arm
from bot.advisor.plans import Assault, Plan, Rehearsed
from bot.advisor.prospects import NEXT_TURN, Outlook
from bot.advisor.rehearsal import attempt
from bot.rules.actions import Attack, Deed
from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting

FOES_WEIGHED = 3

_HARMLESS_FOE = 0.4  # what harm to one counts for, beside the same to the most dangerous
_CAUTION = 0.6  # what harm that is invited counts for, since a foe may pick another target
_CLEARLY = 1.03  # how much better than an attack anything else must be
_PATIENCE = 3  # rounds, in the last of which nobody holds fire, so that two sides never wait for each other


class _Lead(NamedTuple):
    """A foe and a way to attack them, before any rehearsal."""

    worth: float
    foe: Combatant
    arm: Arm
    attack: Assault


class _Weighed(NamedTuple):
    worth: float
    plan: Plan
    after: AnyScene


class Ranking:
    """One combatant's choice, as a scene stands. `foes` has the most pressing first."""

    def __init__(self, scene: AnyScene, name: str, foes: Sequence[Combatant]) -> None:
        self.scene = scene
        self.name = name
        self.foes = foes
        leads = self._leads()
        near = [foe.name for foe in foes[:FOES_WEIGHED]]
        self.threats = prospects.threats(scene, name, list(dict.fromkeys([*near, *(lead.foe.name for lead in leads)])))
        self.worst_threat = max(self.threats.values(), default=0)
        weighted = (lead._replace(worth=lead.worth * self._weight(lead.foe)) for lead in leads)
        self.leads = sorted(weighted, key=lambda lead: -lead.worth)

    def _leads(self) -> list[_Lead]:
        """For the first few foes who can be hurt: the best weapon or spell, and the one in hand."""
        scene = self.scene
        outlook = Outlook(scene, self.name)
        usable = arms.usable(scene, self.name)
        leads: list[_Lead] = []
        weighed = 0
        for foe in self.foes:
            pacing.give_way()
            found = [_Lead(one.harm, foe, arm, one.attack) for arm in usable if (one := outlook.against(foe, arm))]
            if not found:
                continue
            best = max(_with_what_follows(found), key=lambda lead: lead.worth)
            leads += [best, *(lead for lead in found[:1] if lead.arm is not best.arm and self._holds(lead.arm))]
            weighed += 1
            if weighed == FOES_WEIGHED:
                break
        return leads

    def _holds(self, arm: Arm) -> bool:
        return arm.name in self.scene[self.name].hands

    def _weight(self, foe: Combatant) -> float:
        """Harm to a foe counts for more, the more that they threaten."""
        if not self.worst_threat:
            return NEXT_TURN if self.scene.helpless(foe) else 1
        return _HARMLESS_FOE + (1 - _HARMLESS_FOE) * self.threats[foe.name] / self.worst_threat

    def best(self, most: int) -> list[Plan]:
        if not self.leads:
            return self._way_out()
        attacks = self._attacks(most)
        to_beat = attacks[0].worth if attacks else self._later(self.scene, self.leads[0], this_turn=False)
        deeds = [deed for deed in self._deeds(self.leads[0]) if deed.worth > to_beat * _CLEARLY]
        first = [max(deeds, key=lambda deed: deed.worth).plan] if deeds else []
        if attacks and not first and (hold := self._holding_fire(attacks[0])):
            first = [hold]
        return [*first, *(attack.plan for attack in attacks)][:most]

    def _attacks(self, most: int) -> list[_Weighed]:
        """A lead's worth is about the most that its plans can have, so it is rehearsed only if it could win."""
        found: list[_Weighed] = []
        for lead in self.leads:
            if len(found) >= most and found[most - 1].worth * _CLEARLY >= lead.worth:
                break
            # Once there is something to do, no other foe is worth a move.
            for option in self._rehearsals(lead, may_move=not found):
                if not any(_are_alike(option.plan, other.plan) for other in found):
                    found.append(option)
            found.sort(key=lambda option: -round(option.worth, 9))
        return found

    def _rehearsals(self, lead: _Lead, may_move: bool) -> Iterator[_Weighed]:
        hasty = plans.rehearsed(self.scene, lead.attack, may_move)
        if hasty is None:
            return
        if not hasty.plan.complete and lead.arm is not self.leads[0].arm:
            return  # it would be time spent on the worse weapon
        if hasty.plan.chance == 0 and len(hasty.plan.steps) > 1:
            yield self._weighed(lead, _first_step(self.scene, hasty))
        for found in (plans.refined(self.scene, hasty.plan, hasty.ready), hasty):
            if found and found.plan.chance != 0:
                yield self._weighed(lead, found)

    def _weighed(self, lead: _Lead, found: Rehearsed) -> _Weighed:
        worth = prospects.at_once(found) * self._weight(lead.foe) + self._later(found.after, lead)
        if isinstance(found.plan.goal, Casting) and found.plan.steps[0] is not found.plan.goal:
            found = _first_step(self.scene, found)  # /cast takes no steps of its own
        return _Weighed(worth, found.plan, found.after)

    def _later(self, scene: AnyScene, lead: _Lead, this_turn: bool = True) -> float:
        """What is left of a lead in a later scene, whatever a rehearsal has done to the foe."""
        if scene[lead.foe.name] is not lead.foe:
            scene.put(lead.foe)
        outlook = Outlook(scene, self.name, this_turn)
        if not _is_grenade(lead.arm):
            found = outlook.against(lead.foe, lead.arm)
            return found.harm * self._weight(lead.foe) if found else 0
        options = ((arm, outlook.against(lead.foe, arm)) for arm in arms.usable(scene, self.name))
        leads = _with_what_follows([_Lead(one.harm, lead.foe, arm, one.attack) for arm, one in options if one])
        return max((other.worth for other in leads), default=0) * self._weight(lead.foe)

    def _deeds(self, lead: _Lead) -> Iterator[_Weighed]:
        """What could pay better than attacking now: an aim, a change of posture, or cover."""
        scene = self.scene
        offers = scene.edition.offers
        if isinstance(lead.attack, Attack):
            for deed in offers.preparations(scene, lead.attack):
                if found := plans.rehearsed_deed(scene, deed):
                    yield _Weighed(self._later(found.after, lead), found.plan, found.after)
        shoots = not isinstance(lead.arm, Weapon) or lead.arm.ranged
        if not shoots:
            if scene[self.name].has("prone", "kneeling"):
                yield from self._shelter(lead, offers.getting_up(self.name))
        elif maps.can_see(scene, self.name, lead.foe.name):
            for deed in offers.postures(scene, self.name):
                yield from self._shelter(lead, deed)
            if self._is_under_fire() and (place := places.cover(scene, self.name, lead.foe.name)):
                yield from self._shelter(lead, Deed(self.name, "move", hex=place))

    def _is_under_fire(self) -> bool:
        scene = self.scene
        return any(harm and scene.book.weapon(scene.in_hand(scene[foe])).ranged for foe, harm in self.threats.items())

    def _shelter(self, lead: _Lead, deed: Deed) -> Iterator[_Weighed]:
        found = plans.rehearsed_deed(self.scene, deed)
        if found is None:
            return
        invited = sum(prospects.threats(found.after, self.name, list(self.threats)).values())
        spared = (sum(self.threats.values()) - invited) / len(self.threats)
        if later := self._later(found.after, lead):
            yield _Weighed(later + _CAUTION * spared, replace(found.plan, for_cover=spared > 0), found.after)

    def _holding_fire(self, advance: _Weighed) -> Plan | None:
        """In place of a walk into the open that would give a foe the first shot."""
        scene = self.scene
        fight = scene.table.fight
        weapon = scene.book.weapon(scene.in_hand(scene[self.name]))
        if fight is None or not fight.round % _PATIENCE or advance.plan.chance or weapon is not self.leads[0].arm:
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
        return [replace(plan, retreats=True)] if plan else []


def _is_grenade(arm: Arm) -> bool:
    return isinstance(arm, Weapon) and arm.grenade


def _with_what_follows(leads: list[_Lead]) -> list[_Lead]:
    """A grenade is thrown once, and the best of the other weapons then takes over."""
    if not any(_is_grenade(lead.arm) for lead in leads):
        return leads
    follows = NEXT_TURN * max((lead.worth for lead in leads if not _is_grenade(lead.arm)), default=0)
    return [lead._replace(worth=lead.worth + follows) if _is_grenade(lead.arm) else lead for lead in leads]


def _first_step(scene: AnyScene, found: Rehearsed) -> Rehearsed:
    step = found.plan.steps[0]
    after = attempt(scene, [step]) or scene
    return Rehearsed(plans.as_it_stands(scene, step) or found.plan, after, after)


def _are_alike(one: Plan, other: Plan) -> bool:
    """Two that stop short of their goals would have the same label."""
    return one.steps == other.steps or not (one.complete or other.complete)
