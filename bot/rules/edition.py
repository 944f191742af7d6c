"""What an edition offers, so that no other code asks which edition it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from bot.rules.actions import Attack, Blow, Care, Deed, Guard, Hex, Opening, Peril, Waiting
from bot.rules.book import AnyBook, Handling, Skill
from bot.rules.combatant import Combatant, Defence, Due
from bot.rules.events import Chance, Check, Reason
from bot.rules.spells import Casting, Spell
from bot.rules.state.modern import Lead
from bot.rules.turn_order import Board
from bot.rules.values import Asked, DamageType, Location, Mod

# The kind of scene that an edition plays in. A scene holds its edition, so this file cannot name it.
S = TypeVar("S", contravariant=True)


class Resolution(Protocol[S]):
    """Checks, hits and healing."""

    def score(self, scene: S, who: Combatant, ability: str) -> int:
        """The Score that a roll uses, with whatever gear adds."""

    def capped(self, score: int) -> tuple[int, tuple[Mod, ...]]:
        """A Score as it counts, and what the excess gives instead."""

    def penalties(self, scene: S, who: Combatant, ability: str) -> list[Mod]:
        """What wounds, exhaustion and armor do to a roll."""

    def severity(self, book: Any, who: Combatant) -> int:
        """How bad their wounds are, from HEALTHY to DEAD."""

    def fatal_wound(self, book: Any, who: Combatant) -> int:
        """The wound level that kills them."""

    def damage_result(self, book: Any, dc: int, qr: int) -> int:
        """Read the damage table for a net DC and a QR: NO_EFFECT, STUN_ONLY or a number of wounds."""

    def blocking_table(self) -> Mapping[int, Mapping[int, int]]:
        """The QR that is left of an attack, by its own and then the defence's. Empty where there is no such table."""

    def damage_tracks(self, book: Any) -> Mapping[str, Sequence[int | None]]:
        """For each printed track, the wound level that brings each severity. Empty where there are no tracks."""

    def armor_at(self, scene: S, who: Combatant, location: Location, damage: DamageType) -> tuple[int, int]:
        """The protection and absorb that a hit there would meet, if it found no gap."""

    def natural_armor(self, who: Combatant) -> Literal["skull", "hull"] | None:
        """What protects them without being worn. `armor_at` counts a hull, and not a skull."""

    def weapon_blow(self, scene: S, who: Combatant, weapon: str, target: str, metres: float | None) -> Blow:
        """The blow that a weapon deals in their hands, at that range."""

    def hit(self, scene: S, blow: Blow, qr: int) -> None:
        """Work out one hit, apply its wounds and pain, and add it to the events."""

    def set_wound(self, scene: S, name: str, level: int) -> None:
        """Set their wound level, and schedule the healing that goes with it."""

    def tire(self, scene: S, name: str, track: str, amount: float) -> None:
        """Make them more tired by that much, or less if it is negative."""

    def fatigue(self, scene: S, who: Combatant, track: str) -> float:
        """Their fatigue as the sheet shows it: a level in the modern edition, and the points left in 1986."""

    def fatigue_points(self, scene: S, who: Combatant) -> float | None:
        """How many they have when fresh. None in an edition where fatigue is a level."""

    def set_fatigue(self, scene: S, name: str, track: str, value: float) -> None:
        """Set the number that `fatigue` gives."""

    def rest(self, scene: S, name: str) -> None:
        """Begin a rest, by scheduling what it will give back."""

    def treat(self, scene: S, care: Care) -> None:
        """Roll a healer's care, and apply it to the patient."""

    def hazard(self, scene: S, peril: Peril) -> None:
        """Expose somebody to a hazard, or end one."""

    def fall_due(self, scene: S, name: str, due: Due, outdoors: bool = False) -> None:
        """Do what an entry in the schedule calls for, now that its time has come."""

    def understands(self, book: Any, due: Due) -> bool:
        """Whether an entry that came from a file is one that `fall_due` can use."""

    def lethal(self, scene: S, who: Combatant, due: Due) -> bool:
        """Whether this entry could kill."""

    def equip(self, scene: S, name: str, gear: str, worn: bool) -> None:
        """Put on or take off something from the book's `gear`."""

    def build_vehicle(self, scene: S, name: str, model: str) -> None:
        """Make a combatant into one of the book's vehicles."""

    def handling(self, scene: S, vehicle: Combatant) -> Handling:
        """The skill and the ratings of a vehicle, or of any other machine that somebody is aboard."""

    def derived(self, scene: S, who: Combatant) -> dict[str, float]:
        """Figures for the sheet that follow from the rest of it."""


class Fight(Protocol[S]):
    """Turns, attacks and other actions. Attacks and most actions also work outside a fight."""

    def start(self, scene: S, opening: Opening) -> None:
        """Begin a fight: settle surprise and initiative, and give the first turn."""

    def join(self, scene: S, name: str, position: int) -> None:
        """Add somebody to the fight. `position` is their modifier to initiative."""

    def leave(self, scene: S, names: list[str]) -> None:
        """Take these out of the fight, and pass the turn on if one of them has it."""

    def advance(self, scene: S, to: str) -> None:
        """End the turn. It goes to `to`, or if that is blank to whoever is next."""

    def set_order(self, scene: S, first: Sequence[str]) -> None:
        """Set the GM's own order of turns, which stands from round to round.

        With no names, initiative decides again.
        """

    def leading_side(self, scene: S) -> str:
        """The side that has won the choice of the range or the first move, and has yet to make it. Else blank."""

    def use_the_lead(self, scene: S, choice: Lead) -> None:
        """Make that choice."""

    def between_rounds(self, scene: S) -> None:
        """Let the ground change as one round gives way to the next, as when smoke disperses."""

    def forget(self, scene: S, name: str) -> None:
        """Drop what was remembered of a combatant's last actions."""

    def sits_out(self, scene: S, name: str) -> bool:
        """Whether they are known to have lost this round."""

    def seem_ready(self, scene: S, name: str) -> None:
        """On a copy of the table, make somebody look as they would at the start of a turn, with no roll."""

    def make_attack(self, scene: S, attack: Attack) -> None:
        """Pay for an attack and roll it, or leave it waiting for its target's defence."""

    def armed_special(self, scene: S, special: str, weapon: str) -> str:
        """What a special attack comes to when the line names a weapon for it."""

    def defend(self, scene: S, waiting: Waiting, guard: Guard) -> None:
        """Finish a waiting attack with its target's answer."""

    def act(self, scene: S, deed: Deed) -> None:
        """Carry out an action that is not an attack."""

    def let_fall(self, scene: S, name: str, weapon: str) -> None:
        """Drop a weapon from the hand that holds it."""

    def bead(self, scene: S, who: Combatant, weapon: str) -> list[str | Mod]:
        """What their aim adds to a shot at whomever it is on."""

    def lose_bead(self, scene: S, name: str) -> None:
        """End the bonus that their aim has built up."""

    def ap(self, who: Combatant) -> int | None:
        """The action points that they have left, or None in an edition that counts none."""

    def set_ap(self, scene: S, name: str, points: int) -> None:
        """Set their action points. Before their pulse, these are the points that it will start with."""

    def remembered_weapons(self, who: Combatant) -> Sequence[str]:
        """Those from their last actions that the rules will look up again, and so must be in the book."""

    def board(self, scene: S) -> Board:
        """Where everyone stands in the fight."""


class Offers(Protocol[S]):
    """What is worth trying. Whether it is legal, and what it costs, is found by rehearsing it."""

    def declarations(self, scene: S, name: str, foes: Sequence[str]) -> Iterable[Deed]:
        """What they could declare, the best first, if the fight is waiting for that. Otherwise nothing."""

    def spent(self, scene: S, name: str) -> bool:
        """Whether their turn has nothing more in it."""

    def reserved(self, scene: S, name: str) -> bool:
        """Whether they have kept an action back, to use out of turn."""

    def pace(self, scene: S, name: str) -> int:
        """The most hexes that a move could cover in the rest of this turn."""

    def steps_held(self, scene: S, name: str) -> int:
        """How many hexes they have kept back, to move out of turn."""

    def other_cover(self, scene: S, name: str) -> Mapping[int, str]:
        """What they may take in place of the cover that they found, by QR."""

    def reachable(self, scene: S, name: str, start: Hex, within: int) -> set[Hex]:
        """The hexes that they could move to in this turn, no further than `within`."""

    def getting_up(self, name: str) -> Deed:
        """The deed that gets them to their feet."""

    def remedy(self, scene: S, reason: Reason) -> Deed | None:
        """The deed that would remove the reason for a refusal, if there is one."""

    def refinements(self, scene: S, attack: Attack) -> Iterable[tuple[Deed, ...]]:
        """Steps that could better an attack's chance, the cheapest first."""

    def fallbacks(self, scene: S, name: str) -> Iterable[Deed]:
        """What to do when no attack can be made, the best first."""

    def useful(self, scene: S, deed: Deed) -> bool:
        """Whether a deed would change anything, as reloading a full gun would not."""

    def moves(self, scene: S, name: str, nearest: Sequence[str]) -> Iterable[Deed]:
        """The moves to offer where there is no map."""

    def attack_options(self, scene: S, attack: Attack) -> tuple[str, ...]:
        """The words and modifiers that could go on an attack's line."""

    def against_armor(self, scene: S, weapon: str) -> tuple[str, ...]:
        """Those of them that help a weapon past armor."""

    def blow(self, scene: S, attack: Attack, roll: Check) -> Blow:
        """What an attack deals if this roll of it succeeds."""

    def blast(self, scene: S, weapon: str, metres: int) -> Blow | None:
        """What a grenade deals at that distance from where it lands, if anything."""

    def poised(self, scene: S, who: Combatant) -> Combatant:
        """Somebody as they would be with the time to steady themselves and aim."""

    def as_a_target(self, scene: S, name: str) -> tuple[str, ...]:
        """Their conditions, with the cover that their place and posture come to."""

    def points(self, scene: S, who: Combatant) -> int:
        """The action points of a whole turn, or 1 in an edition that counts none."""

    def attacks_to_come(
        self, scene: S, attack: Attack, *, points: int, closing: int, this_turn: bool, discount: float
    ) -> Sequence[Mapping[int, float]]:
        """For each way of keeping an attack up, how many are made at each EF above or below that of a poised one.

        `closing` is the metres to cover first. An attack counts `discount` times less for each turn that it is away.
        """

    def preparations(self, scene: S, attack: Attack) -> Iterable[Deed]:
        """Deeds that could better a later attack, such as a draw or an aim."""

    def protections(self, scene: S, name: str) -> Iterable[Deed]:
        """Deeds that could make them harder to hurt where they are, such as a change of posture."""

    def holding_fire(self, scene: S, name: str) -> Deed | None:
        """The deed that keeps a shot back for whoever comes into sight."""

    def held_attack(self, scene: S, who: Combatant) -> bool:
        """Whether they have kept back an attack with the weapon in hand."""

    def held_defence(self, scene: S, attack: Attack) -> Defence | None:
        """The defence that an attack's target has kept back and could use against it."""


class Heroes(Protocol[S]):
    """What hero points buy between adventures."""

    def buy_ability(self, scene: S, name: str, ability: str) -> None:
        """Buy a point of an attribute, or a step of a skill's BEF."""

    def buy_track(self, scene: S, name: str) -> None:
        """Buy the next damage track."""

    def buy_psionics(self, scene: S, name: str, skill: str, exp: int) -> None:
        """Buy the next level of a psionic skill, whose experience cost is `exp`."""

    def buy_familiarity(self, scene: S, name: str, stat: str) -> None:
        """Buy the next step of a familiarity. This alone is paid in EP."""

    def trade(self, scene: S, name: str, points: int, currency: str) -> None:
        """Buy hero points, or sell them if the number is negative."""


class Prices(Protocol):
    """What advancement costs, in points."""

    TOP_ATTRIBUTE: int
    LOWEST_ATTRIBUTE: int

    def attribute(self, value: int) -> int:
        """The price of raising an attribute by one, to `value`."""

    def learning(self, skill: Skill, who: Combatant, teacher: str) -> tuple[int, int] | None:
        """The price of a new skill, and the level that it gives. None if they have the skill."""

    def level(self, skill: Skill, reached: int) -> int:
        """The price of raising a skill by one level, to `reached`."""

    def top_level(self, skill: Skill, best_attribute: int) -> int:
        """The highest level that a skill can be bought to."""


class Lore(Protocol[S]):
    """Fields, familiarities, quirks and tools."""

    FIELD_YEAR: int  # its price

    def fields(self, book: Any) -> Collection[str]:
        """The names of the book's fields."""

    def quirks(self, book: Any) -> Collection[str]:
        """The names of the book's quirks."""

    def wealth(self, book: Any) -> Mapping[str, int]:
        """The price of each level of wealth."""

    def years_for(self, book: Any, field: str) -> int:
        """The years of study that it takes to have a field."""

    def edges(self, scene: S, who: Combatant, asked: Asked, named: Sequence[str], against: Sequence[str]) -> Asked:
        """What was asked for, with the modifiers for the fields, quirks and tools that a line names."""

    def study(self, scene: S, name: str, field: str) -> None:
        """Buy a year of a field."""


class Magic(Protocol[S]):
    """Spells: who knows them, their chances, and casting them."""

    def known(self, book: Any, who: Combatant) -> list[Spell]:
        """The spells that their fields let them cast."""

    def parts_of(self, book: Any, casting: Casting) -> list[Spell]:
        """The spells that a casting combines, the main one first."""

    def weave(self, scene: S, casting: Casting) -> Chance:
        """The chance of the roll that casts the spell."""

    def payment(self, scene: S, casting: Casting) -> Chance:
        """The chance of the mana roll, which pays for the spell."""

    def cast(self, scene: S, casting: Casting) -> None:
        """Roll the weave, work the spell on its targets, and pay for it."""


@dataclass(frozen=True)
class Edition(Generic[S]):
    """One edition's figures, and its rules behind the protocols above."""

    book: AnyBook
    resolution: Resolution[S]
    fight: Fight[S]
    offers: Offers[S]
    prices: Prices
    heroes: Heroes[S] | None = None  # where there are hero points
    lore: Lore[S] | None = None
    magic: Magic[S] | None = None
