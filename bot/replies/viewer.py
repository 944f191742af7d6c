"""The one place that decides what an audience may see."""

from collections.abc import Mapping

from bot.rules.combatant import NOBODY, Combatant


class Viewer:
    """With no user, everyone in the channel. It remembers whether it held anything back, and from whom."""

    def __init__(self, combatants: Mapping[str, Combatant], user: str = "", gm: bool = False) -> None:
        self.combatants = combatants
        self.user = user
        self.gm = gm
        self.masked = False
        self.owners: set[str] = set()  # players who would see more

    def allow(self, allowed: bool) -> bool:
        if allowed or self.gm:
            return True
        self.masked = True
        return False

    def knows(self, name: str) -> bool:
        return self.allow(self.combatants.get(name, NOBODY).visibility != "hidden")

    def sees_numbers(self, name: str) -> bool:
        who = self.combatants.get(name, NOBODY)
        return self.allow(not who.name or bool(who.owner) or who.visibility == "open")

    def sees_secrets(self, name: str) -> bool:
        owner = self.combatants.get(name, NOBODY).owner
        if owner:
            self.owners.add(owner)
        return self.allow(bool(owner) and owner == self.user)

    def name(self, name: str) -> str:
        return name if self.knows(name) else "Someone"
