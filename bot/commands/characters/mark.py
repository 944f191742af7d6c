"""/mark: conditions, exhaustion and timed effects."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import Term, contradiction, quote
from bot.rules import schedule
from bot.rules.combatant import MAX_NAME
from bot.rules.events import Status
from bot.rules.values import MINUTE, Mod


@command(
    "mark",
    "Set or clear conditions, exhaustion and timed effects",
    "/mark Amy prone",
    "/mark Amy not stunned",
    "/mark Thug1 half cover",
    "/mark Amy fatigue +1",
    '/mark Thug1 "blinded" -3 for 2 rounds',
    "/mark party clear",
    syntax=Syntax("combatant, condition, track, text", "party, npcs, clear", "for"),
    text="required",
)
async def mark(call: Call) -> None:
    scene, terms = call.scene, call.terms
    chosen, track, steps = call.subjects(), terms.term("track", given=None), terms.take("plus")
    marks = terms.take("condition", given=False) + terms.take("text")
    added, lifted = [term for term in marks if term.sign >= 0], [term for term in marks if term.sign < 0]
    clear, seconds = terms.flag("clear"), terms.one("for") if added else None
    step = sum(term.value for term in steps)
    _check(call, added, lifted)
    if track and (track.given is None) == (not steps):
        raise Incomplete(f"Say {track.value} +1 for more tired, -1 for less, or {track.value}=2.", "+1")
    if steps and not track and len(added) != 1:
        raise Incomplete('A modifier goes with one effect. Name it in quotes, as in "blinded" -3.', '"effect"')
    if not (marks or track or clear):
        raise Incomplete("What is the mark? Give a condition, or your own effect in quotes.", "prone")

    for who in chosen:
        if clear:
            shown = [name for name in who.conditions if scene.book.conditions[name].shown != "sheet"]
            for name in (*shown, *(effect.name for effect in who.effects)):
                schedule.lift(scene, who.name, name)
        for term in lifted:
            names = [effect.name for effect in who.effects if fold(effect.name) == fold(term.value)]
            if not names and term.kind == "text" and len(chosen) == 1:
                raise NotAllowed(f"{who.name} has no mark called {quote(term.value)}.")
            schedule.lift(scene, who.name, names[0] if names else term.value)
        for term in added:
            _add(call, who.name, term, 0 if track else step, seconds)
        if marks or clear:
            scene.events.append(Status(who.name))
        if track and track.given is not None:
            scene.rules.set_fatigue(scene, who.name, track.value, track.given)
        elif track:
            scene.rules.tire(scene, who.name, track.value, step)
    if seconds:
        rounds, rest = divmod(seconds, scene.book.round_seconds)
        brief = seconds < MINUTE and not rest
        scene.note("lasts rounds" if brief else "lasts", chosen[0].name, amount=rounds if brief else seconds)


def _check(call: Call, added: list[Term], lifted: list[Term]) -> None:
    rows = call.scene.book.conditions
    for term in added:
        if term.kind == "text" and not (fold(term.value) and len(term.value) <= MAX_NAME):
            raise UserError(f"{quote(term.text)}: an effect needs a name of up to {MAX_NAME} characters.")
        group = term.kind == "condition" and rows[term.value].group
        rivals = [other for other in added if other.kind == "condition" and rows[other.value].group == group]
        rivals = [other for other in rivals if other.value != term.value] + [t for t in lifted if t.value == term.value]
        if rival := next((other for other in rivals if other.layer == term.layer), None):
            raise contradiction(term, rival)


def _add(call: Call, name: str, term: Term, step: int, seconds: int | None) -> None:
    scene = call.scene
    scene.cancel(name, schedule.EXPIRES, detail=term.value)
    if term.kind == "condition":
        scene.mark(name, term.value)
    if step or term.kind == "text":
        schedule.add_effect(scene, name, Mod(term.value, max(-999, min(999, step))))
    if seconds:
        schedule.limit(scene, name, term.value, seconds)
