"""The forms that add somebody who is no foe: a bystander, a companion or a vehicle."""

from collections.abc import Iterable

from bot.commands.table.start import form, quoted
from bot.controls import MOST_OPTIONS, Box, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.replies.control_lines import joined, mention
from bot.replies.reply import Reply
from bot.rules.combatant import Combatant

_NOBODY = Option("Nobody yet", "none")


def _by_name(people: Iterable[Combatant]) -> tuple[Option, ...]:
    return tuple(Option(who.name, f'"{who.name}"') for who in people)[: MOST_OPTIONS - 1]


@command("table bystander", "Add an NPC who takes no side, in a form", gm=True, form=True)
async def bystander(call: Call) -> Reply | Order:
    if answers := call.answers(1):
        return call.run(f"/npc {quoted(answers[0])} side=neutral")
    name = Box("Name", placeholder="Innkeeper", required=True)
    return form("Add a bystander", "/table bystander", "/npc Innkeeper side=neutral", name)


@command("table companion", "Add an NPC whom a player runs, in a form", gm=True, form=True)
async def companion(call: Call) -> Reply | Order:
    players = {who.owner: who.name for who in reversed(call.targets.visible()) if who.owner and not who.companion}
    if answers := call.answers(3):
        kind, name, user = answers
        if user not in players:
            raise NotAllowed("That player no longer has a character here.")
        return call.run(f'/npc 1 {quoted(name or kind)} like="{kind}" side=party player={mention(user)}')
    if not players:
        raise NotAllowed("Nobody has a character here yet.")
    owners = tuple(Option(name, user) for user, name in players.items())[:MOST_OPTIONS]
    return form(
        "Add a companion",
        "/table companion",
        "/npc Dog side=party player=@amy",
        Box("What", "Dog", options=tuple(Option(row.name, row.name) for row in call.scene.book.foes)),
        Box("Name", placeholder="Rex"),
        Box("Whose", owners[0].value, options=owners),
    )


@command("table vehicle", "Add a vehicle in a form", gm=True, form=True)
async def vehicle(call: Call) -> Reply | Order:
    if answers := call.answers(3):
        model, name, driver = answers
        aboard = "" if driver == _NOBODY.value else f"driven by {driver}"
        return call.run(joined("/npc 1", quoted(name), f'"{model}" side=neutral', aboard))
    models = call.scene.book.names()[kinds.VEHICLE][:MOST_OPTIONS]
    usual = call.vocabulary().indexes[kinds.VEHICLE].exact["car"]
    people = _by_name(who for who in call.targets.visible() if not who.can_be_boarded)
    return form(
        "Add a vehicle",
        "/table vehicle",
        "/npc Van car driven by Amy",
        Box("What", usual, options=tuple(Option(model, model) for model in models)),
        Box("Name", placeholder="Van", required=True),
        Box("Driver", _NOBODY.value, options=(_NOBODY, *people)),
    )


@command("table aboard", "Put somebody in a vehicle, in a form", gm=True, form=True)
async def aboard(call: Call) -> Reply | Order:
    if answers := call.answers(2):
        return call.run(f"/char {answers[0]} aboard={answers[1]}")
    everyone = call.targets.visible()
    vehicles = _by_name(who for who in everyone if who.can_be_boarded)
    people = _by_name(who for who in everyone if not who.can_be_boarded)
    if not (vehicles and people):
        raise NotAllowed("That takes a vehicle, and somebody to ride in it.")
    return form(
        "Get aboard, or get out",
        "/table aboard",
        "/char Amy aboard=Van",
        Box("Who", people[0].value, options=people),
        Box("Vehicle", vehicles[0].value, options=(*vehicles, Option("On foot", "none"))),
    )
