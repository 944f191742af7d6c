"""/char, /npc and /party."""

import re

from bot.commands.characters import sheet_terms
from bot.commands.characters.name_checks import check_name
from bot.commands.combat.fight import offer_next
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import Terms
from bot.markup import person
from bot.replies.party import party as party_text
from bot.replies.reply import Button, Reply
from bot.replies.sheets import sheet
from bot.replies.viewer import Viewer
from bot.replies.words import some
from bot.rules import fights, sheets
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet

ONE = Syntax("combatant")


@command(
    "char",
    "Show, make or change a character",
    "/char Amy WP12 +knife -kevlar",
    "/char",
    "/char Amy",
    "/char Amy defend=parry",
    "/char Guard reveal",
    syntax=sheet_terms.CHANGE,
)
async def char(call: Call) -> Reply | None:
    who = call.sheet()
    if not call.terms.left:
        editable = (Button("Edit", f'/char edit "{who.name}"'),) * (call.gm or who.owner == call.user)
        return Reply("\n".join(sheet(call.scene, who, call.viewer())), private=True, buttons=editable)
    call.require_control(who)
    sheet_terms.edit(call, who.name)
    if who.visibility == "hidden" != call.scene[who.name].visibility:
        call.scene.note("revealed", who.name)
    else:
        # Discord shows a public reply's command line to everyone.
        call.private = not call.scene[who.name].owner
    call.scene.events.append(Sheet(who.name))
    return None


def _new_name(call: Call) -> str:
    name: str = call.terms.one("name", "")
    if not name:
        raise Incomplete("The name comes first, as one word or in quotes.", "Name")
    return name


@command(
    "char new",
    "Make a character. Skill values are final Scores",
    "modern: /char new Zoe ST9 CO12 WP11 firearms=17 pistol kevlar",
    "1986: /char new Zoe AG12 PC12 handguns=17 pistol kevlar:all",
    '/char new "Big Jim" ST14 melee=16 sword player=@amy',
    syntax=sheet_terms.NEW,
)
async def new(call: Call) -> None:
    name = _new_name(call)
    check_name(call, name)
    active = call.table.active
    sheets.add(call.scene, Combatant(name, owner=call.user, side="party"))
    sheet_terms.edit(call, name)
    if owner := call.scene[name].owner:
        call.scene.update(active={**active, owner: name})
    call.private = not owner
    call.scene.events.append(Sheet(name))


@command("char use", "Switch to another of your characters", "/char use Amy", syntax=ONE)
async def use(call: Call) -> None:
    who = call.need(call.one_named(), "Who do you want to play?")
    call.require_control(who)
    call.scene.update(active={**call.table.active, call.user: who.name})
    call.scene.note("playing", who.name, detail=person(call.user))


@command(
    "char remove",
    "Take combatants off the table",
    "/char remove Amy",
    "/char remove Thug1 Thug2",
    "/char remove npcs",
    syntax=Syntax("combatant", "party, npcs"),
)
async def remove(call: Call) -> None:
    chosen = call.group(dead_too=True)
    if not chosen:
        raise Incomplete("Who should be removed? Name them.")
    for who in chosen:
        call.require_control(who)
        call.scene.note("removed", who.name)
    names = [who.name for who in chosen]
    fights.leave(call.scene, names)
    sheets.remove(call.scene, names)
    offer_next(call)


@command(
    "npc",
    "Add NPCs, creatures or vehicles",
    "modern: /npc 3 Goon firearms=12 pistol",
    "1986: /npc 3 Goon handguns=12 pistol",
    "modern: /npc Sentry like=soldier rifle hidden",
    "modern: /npc Truck scale=4 machine",
    "1986: /npc Robot DT3 machine side=raiders",
    syntax=sheet_terms.NEW,
    gm=True,
    text="required",
)
async def npc(call: Call) -> None:
    scene, base, count = call.scene, _new_name(call), call.terms.one("count")
    # More of a kind carry on from the highest number so far.
    numbered = re.compile(rf"{re.escape(fold(base))} ?([0-9]+)")
    last = max(
        (int(match[1]) for name in call.table.combatants if (match := numbered.fullmatch(fold(name)))), default=0
    )
    names = [f"{base} {last + n}" for n in range(1, (count or 1) + 1)] if last or (count or 1) > 1 else [base]
    check_name(call, base, taken=False)
    line = call.terms.left
    for name in names:
        check_name(call, name, readable=False)
        call.terms = Terms(list(line))
        sheets.add(scene, Combatant(name))
        sheet_terms.edit(call, name)
        call.terms.finish()
    call.private = True
    scene.note("added", detail=some(names))
    scene.events.append(Sheet(names[0]))
    if call.table.fight:
        scene.note("may join", detail=names[0])


@command(
    "party", "Everyone's wounds and conditions at a glance", "/party", "/party secret", syntax=Syntax(words="secret")
)
async def party(call: Call) -> Reply:
    call.board = True
    if call.privacy:
        return Reply(party_text(call.scene, call.viewer()), private=True)
    text = party_text(call.scene, Viewer(call.table.combatants))
    # The button is always there, so that it gives no hidden NPC away.
    reply = Reply(text, buttons=(Button("Details", "/party secret"),) * bool(call.table.combatants and text))
    reply.full_text = party_text(call.scene, call.viewer()) if call.gm else ""
    return reply


@command("party pin", "Pin the party's wounds here, and keep them current", "/party pin", gm=True)
async def pin(call: Call) -> None:
    call.seat(party_pinned=True, board_channel=call.request.place.channel)
    call.board = True
    call.scene.note("party pinned later" if call.table.fight else "party pinned")


@command("party unpin", "Take the party's board down", "/party unpin", gm=True)
async def unpin(call: Call) -> None:
    call.seat(party_pinned=False)
    call.board = True
    call.scene.note("party unpinned")
