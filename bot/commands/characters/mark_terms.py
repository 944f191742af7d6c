"""Adds and lifts the conditions, exhaustion and effects that a line names, for /mark and /wound."""

from msgspec.structs import replace

from bot.commands import arguments
from bot.engine.call import Call
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.names import fold
from bot.language.terms import Term, contradiction, quote
from bot.rules import fights, schedule
from bot.rules.combat import giving_up, secrets
from bot.rules.combatant import MAX_NAME, Combatant, Rider
from bot.rules.events import Status
from bot.rules.scene import AnyScene
from bot.rules.values import MINUTE, Frozen, Mod

OWN_TURN = "until next turn"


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


def put_on(call: Call, chosen: list[Combatant]) -> None:
    """Add and lift the marks that the line names."""
    added = [term.value for term in call.terms.peek(kinds.TEXT, given=False) if term.sign >= 0]
    with arguments.as_the_caller_knows(call, chosen):
        _put_on(call, [call.scene[who.name] for who in chosen])
    for who in chosen if call.rights.gm else ():
        secrets.keep(call.scene, who.name, added, secret=bool(call.line.privacy))


def _put_on(call: Call, chosen: list[Combatant]) -> None:
    scene = call.scene
    terms = call.terms
    steps = [term.value for term in terms.take(kinds.PLUS)]
    tracks = _read_tracks(call, steps)
    if not steps and any(term.given is None for term in tracks):
        steps = [1]  # tired
    marks = _read_marks(call, steps=[] if tracks else steps)
    if bare := terms.term(kinds.NUMBER):
        ways = f"Say “{bare.text} rounds” or “-{bare.text}”."
        question = f"Is {quote(bare.text)} how many rounds it lasts, or a modifier? {ways}"
        if all(term.kind == kinds.CONDITION for term in marks.added):
            raise UserError(question)
        raise Misread(question, bare.text, [f"{bare.text} rounds", f"-{bare.text}", f"+{bare.text}"])
    if not (marks.any or tracks):
        if skill := terms.term(kinds.ABILITY):
            raise Misread(f"{quote(skill.text)} is a skill. An effect goes in quotes.", skill.text, [f'"{skill.text}"'])
        raise Incomplete("What is the mark? Give a condition, or your own effect in quotes.", "prone")
    _require_borne(chosen, marks.lifted)
    until_own_turn = bool(marks.added) and call.terms.flag(OWN_TURN)
    for who in chosen:
        if until_own_turn:
            _require_fighting(scene, who.name)
        if marks.clear:
            # Only a secret line clears what is secret, so that the GM loses nothing unawares.
            with secrets.set_aside(scene, [] if call.line.privacy else [who.name]):
                schedule.lift_all(scene, who.name)
        _apply(scene, who, replace(marks, rider=replace(marks.rider, until=who.name)) if until_own_turn else marks)
        _tire(scene, who.name, tracks, by=sum(steps))
    if marks.clear and marks.added:
        scene.note("cleared and marked", chosen[0].name, mark=marks.added[0].value)
    if marks.seconds:
        _tell_length(scene, chosen[0].name, marks.seconds)


def _read_marks(call: Call, steps: list[int]) -> _Marks:
    terms = call.terms
    named = terms.take(kinds.CONDITION, given=False) + terms.take(kinds.TEXT, given=False)
    clearing = terms.peek(kinds.WORD, "clear", sign=0)
    if clearing and named and named[0].text.lower().startswith("but "):
        raise UserError("Name the marks that go, as in “not stunned”.")
    if clearing and named and not (clearing[0].linked or named[0].linked):  # clear stunned
        terms.use(*clearing)
        for term in named:
            term.sign = -1
    added = [term for term in named if term.sign >= 0]
    marks = _Marks(
        added=added,
        lifted=[term for term in named if term.sign < 0],
        clear=terms.flag("clear"),
        modifier=sum(steps),
        seconds=(terms.one(keys.FOR) or terms.one(kinds.DURATION)) if added else None,
        rider=_rider(call, has_modifier=bool(steps)) if added else Rider(),
    )
    _check(call.scene, marks.added, marks.lifted)
    if steps and len(added) != 1:
        raise Incomplete('A modifier goes with one effect. Name it in quotes, as in "blinded" -3.', '"effect"')
    return marks


def _read_tracks(call: Call, steps: list[int]) -> list[Term[str]]:
    """Each needs a step or a level, but "tired" is one step."""
    terms = call.terms
    if (clearing := terms.peek(kinds.WORD, "clear")) and (tired := terms.peek(kinds.TRACK, given=False)):
        terms.use(*clearing)  # clear tired
        tired[0].sign = -1
    for eased in terms.peek(kinds.TRACK, sign=-1):
        if not steps or any(step > 0 for step in steps):
            guesses = [f"{eased.text} -1", f"{eased.text} -{min(call.scene.book.most_tired, 999)}"]
            raise Misread(f"How much less {eased.value}?", eased.text, guesses)
        eased.sign = 0
    tracks = [term for name in call.scene.book.tracks if (term := terms.term(kinds.TRACK, name, given=None))]
    without_level = [term for term in tracks if term.given is None]
    if without_level and not steps and (bare := terms.term(kinds.NUMBER)):
        question = f"Does {quote(bare.text)} add to the {tracks[0].value} or set it?"
        raise Misread(question, bare.text, [f"+{bare.text}", f"={bare.text}"])
    needs_a_step = any(not term.text.lower().endswith("ed") for term in without_level)
    if (needs_a_step and not steps) or (tracks and steps and not without_level):
        track = (without_level or tracks)[0]
        why = f"Say {track.value} +1 for more tired, -1 for less, or {track.value}=2."
        raise Misread(why, track.text, [f"{track.text} +1"] if without_level else [])
    return tracks


def _require_borne(chosen: list[Combatant], lifted: list[Term[str]]) -> None:
    """Refuse to lift an effect that none of them has."""
    borne = {fold(effect.name) for who in chosen for effect in who.effects}
    for term in lifted:
        if term.kind == kinds.TEXT and fold(term.value) not in borne:
            bearer = chosen[0].name if len(chosen) == 1 else "Each of them"
            raise NotAllowed(f"{bearer} has no mark called {quote(term.value)}.")


def _apply(scene: AnyScene, who: Combatant, marks: _Marks) -> None:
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
    if until:
        _require_fighting(call.scene, until)
    return Rider(
        only=terms.one(kinds.ABILITY, "") if has_modifier else "",
        until=until,
        wounds=wounds.amount if wounds else 0,
        every=terms.one(keys.EVERY, call.scene.book.round_seconds) if wounds else 0,
    )


def _require_fighting(scene: AnyScene, name: str) -> None:
    if not fights.fighting(scene, name):
        raise NotAllowed(f"{name} is in no fight, so they will not be up. Give a time, as in “for 2 rounds”.")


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
    if term.kind == kinds.CONDITION and term.value in ("surrendered", "fled"):
        giving_up.give_up(scene, name, term.value)
    elif term.kind == kinds.CONDITION:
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
