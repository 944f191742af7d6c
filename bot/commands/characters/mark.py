"""/mark: conditions, exhaustion and timed effects."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.engine.request import Order
from bot.engine.targets import SIDES
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import Term, contradiction, quote
from bot.rules import fights, schedule
from bot.rules.combatant import MAX_NAME, Combatant, Rider
from bot.rules.events import Status
from bot.rules.scene import AnyScene
from bot.rules.values import MINUTE, Mod


@command(
    "mark",
    "Set or clear conditions, exhaustion and timed effects",
    "/mark Amy prone",
    "/mark Amy not stunned",
    "/mark Thug1 half cover",
    "/mark Amy fatigue +1",
    '/mark Thug1 "blinded" -3 for 2 rounds',
    '/mark Amy "blessed" +2 stealth for 3 rounds',
    '/mark Guard "regen" wound -1 every round',
    '/mark Amy "dazzled" -2 until Bob',
    "/mark party clear",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.CONDITION, kinds.TRACK, kinds.TEXT, kinds.ABILITY),
        words=(*SIDES, "clear", "dead", "hidden"),
        keys=(keys.FOR, keys.UNTIL, keys.WOUND, keys.EVERY),
    ),
    text="required",
)
async def mark(call: Call) -> Order | None:
    scene = call.scene
    terms = call.terms
    if hidden := terms.peek(kinds.WORD, "hidden"):
        terms.use(*terms.left)
        return call.run(f"/char {call.line.text.replace(hidden[0].text, 'reveal' if hidden[0].sign < 0 else 'hidden')}")
    if terms.peek(kinds.WORD, "clear") and terms.has(kinds.COMBATANT, kinds.PERSON):
        terms.use(*(term for term in terms.peek(kinds.GROUP) if term.text.lower() == "all"))  # all of their marks
    chosen = call.targets.subjects()
    if terms.flag("dead"):
        _kill(scene, chosen)
    else:
        _mark(call, chosen)
    return None


def _kill(scene: AnyScene, chosen: list[Combatant]) -> None:
    for who in chosen:
        scene.rules.set_wound(scene, who.name, scene.rules.fatal_wound(scene.book, who) or 1)
        scene.events.append(Status(who.name))


def _mark(call: Call, chosen: list[Combatant]) -> None:
    scene = call.scene
    terms = call.terms
    tracks = [term for name in scene.book.tracks if (term := terms.term(kinds.TRACK, name, given=None))]
    track = next((term for term in tracks if term.given is None), next(iter(tracks), None))
    steps = terms.take(kinds.PLUS)
    step = sum(term.value for term in steps)
    marks = terms.take(kinds.CONDITION, given=False) + terms.take(kinds.TEXT, given=False)
    added = [term for term in marks if term.sign >= 0]
    lifted = [term for term in marks if term.sign < 0]
    clear = terms.flag("clear")
    seconds = terms.one(keys.FOR) if added else None
    rider = _rider(call, has_modifier=bool(steps) and not track) if added else Rider()
    _check(scene, added, lifted)
    if track and (track.given is None) == (not steps):
        raise Incomplete(f"Say {track.value} +1 for more tired, -1 for less, or {track.value}=2.", "+1")
    if steps and not track and len(added) != 1:
        raise Incomplete('A modifier goes with one effect. Name it in quotes, as in "blinded" -3.', '"effect"')
    if not (marks or track or clear):
        raise Incomplete("What is the mark? Give a condition, or your own effect in quotes.", "prone")
    for term in (term for term in lifted if term.kind == kinds.TEXT):
        if not any(fold(effect.name) == fold(term.value) for who in chosen for effect in who.effects):
            raise NotAllowed(
                f"{chosen[0].name if len(chosen) == 1 else 'Each of them'} has no mark called {quote(term.value)}."
            )
    for who in chosen:
        if clear:
            schedule.lift_all(scene, who.name)
        for term in lifted:
            _lift(scene, who, term)
        for term in added:
            _add(scene, who.name, term, step=0 if track else step, seconds=seconds)
            schedule.ride(scene, who.name, term.value, rider)
        if marks or clear:
            scene.events.append(Status(who.name))
        for term in tracks:
            if term.given is None:
                scene.rules.tire(scene, who.name, term.value, step)
            else:
                scene.rules.set_fatigue(scene, who.name, term.value, term.given)
    if clear and added:
        scene.note("cleared and marked", chosen[0].name, detail=added[0].value)
    if seconds:
        _tell_length(scene, chosen[0].name, seconds)


def _rider(call: Call, has_modifier: bool) -> Rider:
    terms = call.terms
    wounds = terms.one(keys.WOUND)
    if wounds and not (wounds.relative and 0 < abs(wounds.amount) < 100):
        raise UserError("Say wound +1 for a mark that hurts, or wound -1 for one that heals.")
    until = terms.one(keys.UNTIL, "")
    if until and not fights.fighting(call.scene, until):
        raise NotAllowed(f"{until} is in no fight, so they will not be up. Give a time, as in “for 2 rounds”.")
    return Rider(
        only=terms.one(kinds.ABILITY, "") if has_modifier else "",
        until=until,
        wounds=wounds.amount if wounds else 0,
        every=terms.one(keys.EVERY, call.scene.book.round_seconds) if wounds else 0,
    )


def _check(scene: AnyScene, added: list[Term[str]], lifted: list[Term[str]]) -> None:
    groups = {term: scene.book.conditions[term.value].group for term in added if term.kind == kinds.CONDITION}
    for term in added:
        if term.kind == kinds.TEXT and not (fold(term.value) and len(term.value) <= MAX_NAME):
            raise UserError(f"{quote(term.text)}: an effect needs a name of up to {MAX_NAME} characters.")
        rivals = [other for other in groups if groups[other] == groups.get(term) and other.value != term.value]
        rivals += [other for other in lifted if other.value == term.value]
        for rival in rivals:
            if rival.layer == term.layer:
                raise contradiction(term, rival)


def _lift(scene: AnyScene, who: Combatant, term: Term[str]) -> None:
    names = [effect.name for effect in who.effects if fold(effect.name) == fold(term.value)]
    schedule.lift(scene, who.name, names[0] if names else term.value)


def _add(scene: AnyScene, name: str, term: Term[str], step: int, seconds: int | None) -> None:
    scene.cancel(name, schedule.EXPIRES, schedule.ACTS, detail=term.value)
    if term.kind == kinds.CONDITION:
        scene.mark(name, term.value)
    if step or term.kind == kinds.TEXT:
        schedule.add_effect(scene, name, Mod(term.value, max(-999, min(999, step))))
    if seconds:
        schedule.limit(scene, name, term.value, seconds)


def _tell_length(scene: AnyScene, name: str, seconds: int) -> None:
    rounds, rest = divmod(seconds, scene.book.round_seconds)
    if seconds < MINUTE and not rest:
        scene.note("lasts rounds", name, amount=rounds)
    else:
        scene.note("lasts", name, amount=seconds)
