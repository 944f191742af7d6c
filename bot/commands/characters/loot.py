"""/char loot."""

from bot.commands.characters.give import give_everything, only_one, require_leave
from bot.engine.call import Call
from bot.engine.order import Tapped
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies.pages.loot_page import fallen, loot_page
from bot.replies.reply import Reply


@command(
    "char loot",
    "See what the fallen carry, or have somebody take it all",
    "/char loot",
    syntax=Syntax(names=(kinds.COMBATANT,)),
)
async def take_loot(call: Call) -> Reply | None:
    named = call.targets.group(dead_too=True)
    everyone_down = fallen(call.scene)
    takers = [who for who in named if who not in everyone_down]
    if not takers:
        return _loot_page(call)
    bodies = [who for who in named if who in everyone_down] or everyone_down
    if not bodies:
        raise NotAllowed("Nobody has fallen.")
    if takers[0].side != "party":
        raise NotAllowed(f"{takers[0].name} has not fallen, and is not of the party. Use {code('/char give')}.")
    require_leave(call, bodies)
    give_everything(call, bodies, only_one(takers))
    if isinstance(call.order.origin, Tapped):
        call.outcome.then.append(_loot_page(call))
    return None


def _loot_page(call: Call) -> Reply:
    return loot_page(call.scene, call.viewer(), own=call.targets.character_of(call.user)).addressed(in_place=True)
