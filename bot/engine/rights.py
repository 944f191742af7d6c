"""Who is asking, and what they may do."""

from msgspec import Struct

from bot.errors import NotAllowed, Question
from bot.markup import person
from bot.rules.combatant import Combatant
from bot.store.journal import Entry, Seats

BECOME_GM = "Become the GM"


class Rights(Struct):
    """What the user whose line is running may do at this table."""

    user: str
    seats: Seats
    host: str  # a user who is GM of every table: the console's
    by_gm: bool  # a GM stands behind the user's line

    def is_gm(self, user: str) -> bool:
        return user in self.seats.gms or user == self.host

    @property
    def gm(self) -> bool:
        """Whether the line has a GM's rights."""
        return self.by_gm or self.is_gm(self.user)

    @property
    def gms(self) -> tuple[str, ...]:
        """The users whom a player can ask."""
        if self.host and not self.seats.gms:
            return (self.host,)
        return self.seats.gms

    def gm_since(self, user: str) -> int:
        """The entry from which a GM may read secret rolls and notes."""
        return 0 if user == self.host else self.seats.gm_since.get(user, 0)

    def reads_as_gm(self, entry: Entry) -> bool:
        """Whether the line may see an entry as a GM does. Taking an empty seat opens nobody's earlier secrets."""
        is_earlier = entry.number < self.gm_since(self.user)
        return self.gm and not (entry.privacy and is_earlier)

    def controls(self, who: Combatant) -> bool:
        """Whether the line may act for a combatant, or change them."""
        return self.gm or who.owner == self.user

    def require_gm(self, why: str = "Only the GM can do that.") -> None:
        """Refuse anybody but a GM. At a table with none, offer the seat."""
        if self.gm:
            return
        if not self.gms:
            raise Question(f"{BECOME_GM}?\n{why} This table has none yet.", BECOME_GM, offers_seat=True)
        raise NotAllowed(f"{why} Ask {' or '.join(map(person, self.gms[:5]))}.")

    def require_control(self, who: Combatant) -> None:
        """Refuse anybody but the combatant's player or a GM."""
        if who.name and who.owner != self.user:
            name = "Someone" if who.out_of_sight else who.name
            self.require_gm(f"{name} is not yours, so that is for the GM.")
