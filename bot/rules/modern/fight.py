"""The modern edition's `Fight`."""

from bot.rules.modern.actions import act
from bot.rules.modern.attacks import attack
from bot.rules.modern.melee import defend
from bot.rules.modern.turns import advance, board, forget, join, leave, start

__all__ = ["act", "advance", "attack", "board", "defend", "forget", "join", "leave", "start"]
