"""/mark: conditions, exhaustion and timed effects."""

from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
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
from bot.rules.values import MINUTE, Frozen, Mod


class _Marks(Frozen, kw_only=True):
    """The conditions and effects that a line adds and lifts."""

    added: list[Term[str]]
    lifted: list[Term[str]]
    clear: bool
    modifier: int
    seconds: int | None
    rider: Rider

    @property
    def any(self) -> bool:
        return bool(self.added or self.lifted or self.clear)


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
    tracks = [term for name in scene.book.tracks if (term := call.terms.term(kinds.TRACK, name, given=None))]
    steps = [term.value for term in call.terms.take(kinds.PLUS)]
    marks = _read_marks(call, steps=[] if tracks else steps)
    _require_a_step_or_a_level(tracks, steps)
    if not (marks.any or tracks):
        raise Incomplete("What is the mark? Give a condition, or your own effect in quotes.", "prone")
    _require_borne(chosen, marks.lifted)
    for who in chosen:
        _apply(scene, who, marks)
        _tire(scene, who.name, tracks, by=sum(steps))
    if marks.clear and marks.added:
        scene.note("cleared and marked", chosen[0].name, mark=marks.added[0].value)
    if marks.seconds:
        _tell_length(scene, chosen[0].name, marks.seconds)


def _read_marks(call: Call, steps: list[int]) -> _Marks:
    terms = call.terms
    named = terms.take(kinds.CONDITION, given=False) + terms.take(kinds.TEXT, given=False)
    added = [term for term in named if term.sign >= 0]
    marks = _Marks(
        added=added,
        lifted=[term for term in named if term.sign < 0],
        clear=terms.flag("clear"),
        modifier=sum(steps),
        seconds=terms.one(keys.FOR) if added else None,
        rider=_rider(call, has_modifier=bool(steps)) if added else Rider(),
    )
    _check(call.scene, marks.added, marks.lifted)
    if steps and len(added) != 1:
        raise Incomplete('A modifier goes with one effect. Name it in quotes, as in "blinded" -3.', '"effect"')
    return marks


def _require_a_step_or_a_level(tracks: list[Term[str]], steps: list[int]) -> None:
    without_level = [term for term in tracks if term.given is None]
    if tracks and bool(without_level) != bool(steps):
        track = (without_level or tracks)[0].value
        raise Incomplete(f"Say {track} +1 for more tired, -1 for less, or {track}=2.", "+1")


def _require_borne(chosen: list[Combatant], lifted: list[Term[str]]) -> None:
    """Refuse to lift an effect that none of them has."""
    borne = {fold(effect.name) for who in chosen for effect in who.effects}
    for term in lifted:
        if term.kind == kinds.TEXT and fold(term.value) not in borne:
            bearer = chosen[0].name if len(chosen) == 1 else "Each of them"
            raise NotAllowed(f"{bearer} has no mark called {quote(term.value)}.")


def _apply(scene: AnyScene, who: Combatant, marks: _Marks) -> None:
    if marks.clear:
        schedule.lift_all(scene, who.name)
    for term in marks.lifted:
        _lift(scene, who, term)
    for term in marks.added:
        _add(scene, who.name, term, step=marks.modifier, seconds=marks.seconds)
        schedule.ride(scene, who.name, term.value, marks.rider)
    if marks.any:
        scene.events.append(Status(who.name))


def _tire(scene: AnyScene, name: str, tracks: list[Term[str]], by: int) -> None:
    for term in tracks:
        if term.given is None:
            scene.rules.tire(scene, name, term.value, by)
        else:
            scene.rules.set_fatigue(scene, name, term.value, term.given)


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
        scene.note("lasts rounds", name, rounds=rounds)
    else:
        scene.note("lasts", name, seconds=seconds)
