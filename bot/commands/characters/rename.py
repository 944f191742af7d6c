"""/char rename."""

from bot.commands.characters.name_checks import check_new_name, claim
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread
from bot.language import kinds
from bot.language.names import fold
from bot.language.new_names import capitalised
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.rules.characters import renaming


def _require_one_reading(call: Call) -> None:
    """A player need not name their own character, so all of "Amy Chen" may be the new name."""
    old, new = call.terms.peek(kinds.COMBATANT), call.terms.peek(kinds.NEW_NAME)
    if old and new and call.scene[old[0].value].owner == call.user:
        typed = f"{old[0].text} {new[0].value}"
        if new[0].text.lower() == new[0].value.lower() and old[0].text.lower() != "me":
            question = f"Is the new name {quote(typed)} or {quote(new[0].value)}?"
            raise Misread(question, new[0].text, [f'"{capitalised(typed)}"', f'"{new[0].value}"'])


@command(
    "char rename",
    "Give somebody another name",
    '/char rename Thug2 "Black Jack"',
    syntax=Syntax(names=(kinds.COMBATANT,), ends_in_a_name=True),
)
async def rename(call: Call) -> None:
    _require_one_reading(call)
    who = call.targets.sheet()
    call.rights.require_control(who)
    name = call.terms.one(kinds.NEW_NAME)
    if not name:
        raise Incomplete(f"What is {who.name} to be called?", '"Black Jack"')
    check_new_name(call, name)
    if fold(name) != fold(who.name):
        claim(call, name)
    renaming.rename(call.scene, who.name, name)
    call.scene.note("renamed", name, old_name=who.name)
    call.outcome.private = who.out_of_sight
