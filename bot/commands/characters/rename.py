"""/char rename."""

from bot.commands.characters.name_checks import check_new_name, require_free
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language import kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.rules.characters import renaming


@command(
    "char rename",
    "Give somebody another name",
    '/char rename Thug2 "Black Jack"',
    syntax=Syntax(names=(kinds.COMBATANT,), ends_in_a_name=True),
)
async def rename(call: Call) -> None:
    who = call.targets.sheet()
    call.rights.require_control(who)
    name = call.terms.one(kinds.NEW_NAME)
    if not name:
        raise Incomplete(f"What is {who.name} to be called?", '"Black Jack"')
    check_new_name(call, name)
    if fold(name) != fold(who.name):
        require_free(call, name)
    renaming.rename(call.scene, who.name, name)
    call.scene.note("renamed", name, old_name=who.name)
    call.outcome.private = who.visibility == "hidden"
