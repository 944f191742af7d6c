"""What a line asks the rules to do, as values: an attack, a deed, care or a hazard."""

from typing import Annotated

from msgspec import Meta

from bot.rules.combatant import Defence, Worn
from bot.rules.values import QR, Amount, Asked, DamageType, Frozen, Location, Mod, Name, Serial, Signed, Small

Hex = tuple[Small, Small]  # column and row, from 0


class Blow(Frozen):
    """Damage on its way to a target. Whatever is left open is rolled."""

    target: Name
    dc: Signed
    type: DamageType
    qr: int | None = None
    hits: Small = 1
    pierce: Small = 0
    mods: tuple[Mod, ...] = ()
    locations: tuple[Location, ...] = ()  # one of these
    toward: tuple[Location, ...] = ()  # a 1986 specific shot shifts the location die
    armor: tuple[Worn, ...] | None = None  # in place of the target's own
    cover: Small = 0
    shielded: tuple[Location, ...] = ()  # by solid cover
    through_gap: bool = False
    from_behind: bool = False
    unplaced: bool = False  # a modern hazard, which has no location and meets only the armor that is named
    scale: Small = 0
    assumed_type: bool = False


class Ladder(Frozen):
    """Where a task stands among the things done at once."""

    rank: Small = 1
    tasks: Small = 1

    @property
    def ef(self) -> int:
        """The modifier for the number of tasks, and for this one's place among them."""
        return -(self.tasks - 1) - (self.rank - 1)


class Attack(Frozen):
    """One attack as its line asks for it, with what the rules have noticed on the way."""

    attacker: Name
    targets: tuple[Name, ...]
    weapon: Name
    asked: Asked = Asked()
    words: tuple[Name, ...] = ()  # burst, thrown, close, trip...
    score: Small | None = None
    metres: Amount | None = None
    locations: tuple[Location, ...] = ()
    repeats: Small = 1
    ladder: Ladder = Ladder()
    hexes: Small = 0
    area: tuple[Hex, ...] = ()
    distances: tuple[Amount, ...] = ()  # of each target from a grenade's aim point
    cover: Small = 0
    armor: tuple[Worn, ...] | None = None
    defence: Defence | None = None
    found: tuple[Name | Mod, ...] = ()  # the modifiers that the rules have noticed so far
    targets_only: bool = False  # for the odds: a blast leaves everyone else alone

    @property
    def target(self) -> str:
        """The first target, or blank if there is none."""
        return self.targets[0] if self.targets else ""

    @property
    def behind(self) -> bool:
        """Whether it comes from behind, by the map or by the line."""
        return "behind" in (*self.found, *self.asked.named) and "behind" not in self.asked.cancelled


class Waiting(Frozen):
    """A melee attack that needs its target's decision."""

    number: Serial  # of the command that made it, for the buttons and for undo
    attack: Attack
    qrs: tuple[QR, ...] = ()  # the blows that have been rolled
    dice: tuple[tuple[Name, Annotated[int, Meta(ge=1, le=100)]], ...] = ()  # entered on its line, and not used yet
    secret: bool = False  # only the GM and the players of the two learn how it ends
    blind: bool = False  # and not even the attacker's


class Guard(Frozen):
    """A target's answer to a melee attack."""

    kind: Defence
    asked: Asked = Asked()
    weapon: Name = ""
    special: Name = ""
    declared: bool = False  # chosen for this attack, and not by a standing order


class Deed(Frozen):
    """An action that is not an attack."""

    actor: str
    action: str
    target: str = ""
    weapon: str = ""
    held: str = ""  # the action that `hold` reserves
    asked: Asked = Asked()
    words: tuple[str, ...] = ()
    metres: float | None = None
    hex: Hex | None = None
    facing: int | None = None
    ladder: Ladder = Ladder()
    amount: int | None = None
    comment: str = ""


class Opening(Frozen):
    """How a fight starts."""

    members: tuple[str, ...]
    stances: tuple[tuple[str, str], ...] = ()  # such as ("surprised", "npcs")
    positions: tuple[tuple[str, int], ...] = ()  # a combatant's modifier to initiative
    terrain: int | None = None  # for finding cover
    brawl: bool = False


class Care(Frozen):
    """One healer's treatment of one patient."""

    healer: str
    patient: str
    asked: Asked = Asked()
    words: tuple[str, ...] = ()
    score: int | None = None


class Peril(Frozen):
    """A hazard, for one victim."""

    victim: str
    hazard: str
    asked: Asked = Asked()
    words: tuple[str, ...] = ()
    source: str = ""  # a poison's class, a burn's cause, a surface, a pace or a climate
    blow: Blow | None = None
    dc: int | None = None
    amount: float | None = None
    every: int = 0
    lasts: int = 0
    track: str = "fatigue"
    ability: str = ""
