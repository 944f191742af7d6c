"""What a fight remembers of hidden attackers, in either edition."""

from bot.rules.values import Frozen, Serial


class Unseen(Frozen, omit_defaults=True):
    """The hidden NPCs whom the players know to be there, since they have attacked."""

    ranks: tuple[Serial, ...] = ()
    looked_for_in: Serial = 0  # the latest turn in which somebody has looked for them
