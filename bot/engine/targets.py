"""Finds who a line is about, who acts, and with what."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.line import Line
from bot.engine.rights import Rights
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.kinds import Group
from bot.language.people import SIDES
from bot.language.terms import Term, Terms, ambiguity, contradiction, either, newest, quote
from bot.markup import code, person
from bot.replies import start_buttons
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.scene import AnyScene

_EMPTY_SIDES = [Group(side, (), is_general=True) for side in SIDES]


class Targets(Struct):
    """Takes the people off a line, and fills in those whom it leaves to the bot."""

    scene: AnyScene
    line: Line
    rights: Rights
    usual: str | None = None  # the actor, if the line is made again
    chosen: str | None = None  # the actor, if the line left that open
    passed_over: dict[str, str] = field(default_factory=dict)  # members of a group, and why

    def visible(self) -> list[Combatant]:
        """The combatants whom the caller knows of."""
        everyone = self.scene.table.combatants.values()
        if self.rights.gm:
            return list(everyone)
        return [who for who in everyone if not who.out_of_sight]

    def present(self) -> list[Combatant]:
        """Those of them who are on stage."""
        return [who for who in self.visible() if not who.offstage]

    def character_of(self, user: str) -> Combatant:
        """A user's active character, or else their newest who is no companion, or else NOBODY."""
        table = self.scene.table
        active = self.scene[table.active.get(user, "")]
        if active.owner == user or (self.rights.is_gm(user) and active in self.visible()):
            return active
        own = (who for who in reversed(table.combatants.values()) if who.owner == user)
        return next((who for who in own if not who.companion), NOBODY)

    def _as_combatant(self, term: Term[str]) -> Term[str]:
        if term.kind == kinds.COMBATANT:
            return term
        name = self.character_of(self.rights.user if term.value == "me" else term.value).name
        if not name:
            raise NotAllowed(f"{person(term.value)} has no character at this table.")
        return replace(term, kind=kinds.COMBATANT, value=name)

    def members(self, group: Group, dead_too: bool = False) -> list[str]:
        """The names in a group. The dead are passed over, unless they are asked for."""
        present = self._on_stage(group)
        living = [name for name in present if not self.scene.dead(self.scene[name])]
        wanted = present if dead_too or group.of_the_dead else living
        if not wanted:
            raise NotAllowed(f"There is nobody {'alive ' if present else ''}in “{group.word}”.")
        self.passed_over |= {name: "dead" for name in present if name not in wanted}
        return wanted

    def _on_stage(self, group: Group) -> list[str]:
        """Those off stage are passed over, unless the line picks them out or they are all that a name can mean."""
        present = [name for name in group.members if not self.scene[name].offstage]
        if group.picked_out or self.line.terms.peek(kinds.WORD, "onstage") or not (present or group.is_general):
            return list(group.members)
        if group.members and not present:
            raise NotAllowed(f"Nobody in “{group.word}” is on stage.")
        self.passed_over |= {name: "off stage" for name in group.members if name not in present}
        return present

    def _spelled_out(self, term: Term[Any], dead_too: bool) -> list[Term[str]]:
        if term.kind != kinds.GROUP:
            return [self._as_combatant(term)]
        return [Term(kinds.COMBATANT, name, layer=term.layer) for name in self.members(term.value, dead_too)]

    @staticmethod
    def _typed(terms: Terms) -> list[Term[Any]]:
        return [term for term in terms.left if term.kind in kinds.PEOPLE]

    def several(self, terms: Terms | None = None) -> bool:
        """Whether the line has a group, or more than one name. Nothing is taken off it."""
        typed = newest(self._typed(terms or self.line.terms))
        is_group = any(term.kind == kinds.GROUP for term in typed)
        return is_group or len({self._as_combatant(term).value for term in typed}) > 1

    def named(self, terms: Terms | None = None, dead_too: bool = False) -> list[Term[str]]:
        """The combatants on the line, by name, by their player or in a group, each once."""
        terms = terms or self.line.terms
        typed = self._typed(terms)
        terms.use(*typed)
        # Beside others, an empty side does no harm.
        typed = [term for term in typed if term.value not in _EMPTY_SIDES] or typed
        found: dict[str, Term[str]] = {}
        for term in newest([one for each in typed for one in self._spelled_out(each, dead_too)]):
            earlier = found.setdefault(term.value, term)
            if earlier.given != term.given:
                raise contradiction(earlier, term)
        return list(found.values())

    def one_named(self, terms: Terms | None = None) -> Combatant:
        """The one combatant on the line, or NOBODY."""
        found = self.named(terms)
        if len(found) > 1:
            raise UserError(f"This takes one combatant, and the line names {found[0].value} and {found[1].value}.")
        return self.scene[found[0].value] if found else NOBODY

    def group(self, dead_too: bool = False, terms: Terms | None = None) -> list[Combatant]:
        """Take every combatant that the line names."""
        return [self.scene[term.value] for term in self.named(terms, dead_too)]

    def sharers(self) -> list[Combatant]:
        """Take those on the line who get a share of something. A companion does only if named."""
        named = {term.value for term in self.line.terms.peek(kinds.COMBATANT)}
        return [who for who in self.group() if who.name in named or not who.companion]

    def sheet(self) -> Combatant:
        """The combatant who is named, or else the caller's character."""
        who = self.one_named()
        return who if who.name else self.need(self.character_of(self.rights.user))

    def subjects(self) -> list[Combatant]:
        """Whom a change is for: the group on the line, or else the caller's character."""
        chosen = self.group() or [self.need(self.character_of(self.rights.user))]
        for who in chosen:
            self.rights.require_control(who)
        return chosen

    def up(self) -> Combatant:
        """Whoever has the turn, or NOBODY."""
        fight = self.scene.table.fight
        return self.scene[fight.up] if fight else NOBODY

    def actor(self) -> Combatant:
        """Who acts: whoever `as=` names; else whoever is up, if the caller runs them; else their own character."""
        if name := self.line.terms.one(keys.AS):
            self.rights.require_control(self.scene[name])
            return self.scene[name]
        who = self._usual_actor()
        self.chosen = who.name
        return who

    def _usual_actor(self) -> Combatant:
        if self.usual is not None:
            if self.usual not in ("", *(who.name for who in self.visible())):
                raise NotAllowed("Whoever made that roll is no longer here.")
            self.rights.require_control(self.scene[self.usual])
            return self.scene[self.usual]
        user = self.rights.user
        up = self.up()
        if self.line.on_card and up.name:
            seeming = self.scene[seemingly_up(self.scene)]
            whose = "the GM" if seeming.visibility == "hidden" else seeming.name
            if up.owner != user:
                self.rights.require_gm(f"It is {whose}'s turn.")
            return up
        if up.name and (up.owner == user or (not up.owner and self.rights.is_gm(user))):
            return up
        return self.character_of(user)

    def acting(self) -> Combatant:
        """The actor, where there must be one. A GM with no character of their own acts for whoever is up."""
        who = self.actor()
        if not who.name and self.rights.gm:
            who = self.up()
            if not who.name and (others := self.visible()):
                raise Incomplete("Who acts? Add as= and their name.", f'as="{others[0].name}"')
        return self.need(who)

    def need(self, who: Combatant, question: str = "Who is it for?") -> Combatant:
        """Return the combatant, or if it is NOBODY, refuse the line and say how to name or make one."""
        if who.name:
            return who
        others = self.visible()
        if self.rights.gm and others:
            raise Incomplete(f"{question} Name them.", others[0].name)
        line = code("/char new Amy pistol kevlar")
        raise NotAllowed(f"You have no character here. Make one with a tap, or type {line}", *start_buttons.FIRST_STEPS)

    def chosen_weapon(self, who: Combatant) -> str:
        """The weapon that the line names or numbers. Blank if it has none."""
        named = self.weapon(self.line.terms.term(kinds.WEAPON), who)
        number = self.line.terms.one(keys.ITEM)
        if number and number > len(who.weapons):
            raise NotAllowed(f"{who.name} no longer has that weapon.")
        return named or (who.weapons[number - 1].name if number else "")

    def of_the_kind(self, who: Combatant) -> str:
        """The weapon that a verb such as "stabs" or "shoots" calls for. Blank if the one in hand will do."""
        kind = self.line.terms.term(keys.KIND)
        book = self.scene.book
        if kind is None or self.line.terms.has(kinds.WEAPON, keys.DC):
            return ""
        if book.weapon(self.scene.in_hand(who)).ranged == kind.value:
            return ""
        fitting = [weapon.name for weapon in who.weapons if book.weapon(weapon.name).ranged == kind.value]
        if len(fitting) != 1:
            raise Incomplete("With what? Name the weapon.", choices=fitting)
        return fitting[0]

    def weapon(self, term: Term[str] | None, who: Combatant) -> str:
        """The weapon that a term means in this combatant's hands: one that they carry wins over the catalog's."""
        if term is None:
            return ""
        typed = term.text.partition("=")[0] or term.value  # a verb such as "punches" leaves it no text
        fragment = typed.lstrip("+-").lower()
        fits = term.rivals or (term.value,)
        carried = [weapon.name for weapon in who.weapons]
        choices = (
            [name for name in carried if name in fits]
            or [name for name in carried if self.scene.book.base_name(name) in fits]
            or [name for name in carried if fragment in name.lower() and fragment != term.value.lower()]
        )
        if term.rivals and not (choices or self.line.any_prefix):
            why = f"{quote(typed)} is the start of {either(fits)}, which is not carried. Type the whole name."
            raise Misread(why, typed.lstrip("+-"), fits)
        choices = choices or list(fits)
        choices = [name for name in choices if name in who.hands] or choices
        if len(choices) > 1:
            raise ambiguity(typed, choices)
        return choices[0]
