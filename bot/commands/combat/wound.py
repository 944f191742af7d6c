"""/wound."""

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.engine.targets import SIDES
from bot.errors import Incomplete, Misread
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.language.terms import contradiction, quote
from bot.markup import code
from bot.rules.events import Status


@command(
    "wound",
    "Add, remove or set wound levels",
    "/wound Amy +1",
    "/wound Amy -1",
    "/wound Amy =2",
    "/wound party 0",
    syntax=Syntax(names=(kinds.COMBATANT,), words=SIDES),
    text="required",
)
async def wound(call: Call) -> None:
    scene = call.scene
    chosen = call.targets.subjects()
    steps = call.terms.take(kinds.PLUS)
    set_to = call.terms.term(kinds.SET)
    bare = call.terms.term(kinds.NUMBER)
    if bare and bare.value:
        add, put = (code(f"/wound {chosen[0].name} {sign}{bare.value}") for sign in "+=")
        question = f"Does {quote(bare.text)} add to the wounds or set them? Use {add} or {put}."
        raise Misread(question, bare.text, [f"+{bare.value}", f"={bare.value}"], is_word=False)
    level = set_to or bare
    if level and steps and level.layer == steps[0].layer:
        raise contradiction(level, steps[0])
    if not (level or steps):
        raise Incomplete("By how much? +1 adds a level, -1 takes one away, and =2 sets it.", "+1")
    for who in chosen:
        start = arguments.whole(level.value, level.text) if level else who.wound
        scene.rules.set_wound(scene, who.name, start + sum(step.value for step in steps))
        scene.events.append(Status(who.name))
