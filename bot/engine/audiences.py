"""Tells a call's story once for each audience, and decides what the table hears of a secret line."""

from collections.abc import Iterator
from copy import copy

from msgspec.structs import replace

from bot.engine import pings
from bot.engine.call import Call
from bot.engine.order import Allowed, Fixed
from bot.markup import person
from bot.replies.narration.story import Story, tell, tell_details
from bot.replies.viewer import Viewer
from bot.replies.words import some
from bot.rules.combat.secrets import without_secrets
from bot.rules.combatant import Combatant
from bot.rules.events import Event, Note, Secret
from bot.store.journal import View, Views


def everyone_in(call: Call) -> dict[str, Combatant]:
    """The combatants by name, with those whom the command has removed."""
    return {**call.saved.table.combatants, **call.start.combatants, **call.table.combatants}


def views_of(call: Call, public: Viewer) -> Views:
    """The story for everyone, for the GM, and for each player who may see more than everyone."""
    scene = call.scene
    everyone = everyone_in(call)
    story = Story(scene, public)
    if (story.is_blank or _changes_only_secrets(call)) and not call.line.privacy:
        call.outcome.private = True  # all there is to tell is for the GM alone, so not even the comment goes out
    story.add(_add_afterword(call, holds_back=public.masked or public.veiled))
    views = Views(story.text())
    if public.masked or public.veiled:
        own = tuple(View(owner, tell(scene, Viewer(everyone, owner))) for owner in public.owners)
        views = Views(views.public, gm=tell(scene, Viewer(everyone, gm=True, gm_since=scene.number)), own=own)
    call.outcome.has_details = call.outcome.has_details or public.masked
    return _for_its_audience(call, views)


def _changes_only_secrets(call: Call) -> bool:
    before, after = call.start, call.table
    if (
        call.outcome.outside_undo
        or call.scene.dice.rolled
        or not any(who.secrets for who in before.combatants.values())
    ):
        return False
    return after != before and without_secrets(after) == without_secrets(before)


def _for_its_audience(call: Call, views: Views) -> Views:
    if call.outcome.writes.library:  # not even the GM reads what is in somebody's library
        return Views(gm="", own=(View(call.user, views.public),))
    if call.line.privacy:
        return _in_secret(call, views)
    if call.outcome.private:
        callers = View(call.user, views.seen_by(call.user, gm=False))
        return Views(gm=views.seen_by(call.user, gm=True), own=(callers, *_for_attackers(call)))
    return views


def _for_attackers(call: Call) -> Iterator[View]:
    """How their own secret attacks have ended, and nothing else of a private command."""
    answered = (waiting.attack for waiting in call.start.waiting if waiting not in call.table.waiting)
    secrets = [event for event in call.scene.events if isinstance(event, Secret)]
    for attacker in dict.fromkeys(attack.attacker for attack in answered):
        player = call.scene[attacker].owner
        theirs = copy(call.scene)
        theirs.events = [secret for secret in secrets if attacker in secret.shared_with]
        if theirs.events and player not in ("", call.user):
            yield View(player, tell(theirs, Viewer(everyone_in(call), player)))


def _in_secret(call: Call, views: Views) -> Views:
    """The views of a line that asked for privacy. Unless the table has to hear of it, its reply is private."""
    notice = "" if call.outcome.private else _notice(call)
    call.outcome.private = not notice
    users = call.line.whispers if call.line.privacy == "blind" else (call.user, *call.line.whispers)
    own = tuple(View(user, views.seen_by(user, gm=False)) for user in users)
    if call.line.privacy == "blind" and not notice:
        own += (View(call.user, "Done. Only the GM sees the result."),)
    can_be_revealed = call.outcome.can_be_revealed
    if can_be_revealed is None:
        can_be_revealed = bool(call.scene.dice.rolled)
    revealed = views.public if can_be_revealed else ""
    return Views(public=notice, gm=views.seen_by(call.user, gm=True), own=own, revealed=revealed)


def _notice(call: Call) -> str:
    """What the table hears of a secret line. Of a GM's it hears nothing, unless somebody must answer or act."""
    caller = person(call.user)
    is_a_gms = call.user in (*call.saved.seats.gms, call.rights.host)
    if call.line.whispers:
        return f"{caller} whispers to {', '.join(map(person, call.line.whispers))}."
    if is_a_gms and not (pings.turn_changed(call) or pings.asked(call)):
        return ""
    if call.scene.dice.rolled or call.outcome.counts_as_roll:
        return f"{caller} made a {call.line.privacy} roll."
    return f"{caller} did something in secret."


def _add_afterword(call: Call, holds_back: bool) -> list[Event]:
    """Add to the scene what the line itself leaves to say, and return that."""
    scene = call.scene
    so_far = len(scene.events)
    # A D100 says so on its own line.
    if small := dict.fromkeys(die.name for die in scene.dice.rolled if die.entered and die.sides < 100):
        scene.note("entered dice", dice=", ".join(small))
    if scene.dice.entered:
        unused = Note("unused dice", dice=" ".join(f"{name}={face}" for name, face in scene.dice.entered))
        # What is left over tells how many dice the NPCs rolled.
        scene.events.append(Secret((unused,)) if holds_back and call.rights.gm else unused)
    passed_over = call.targets.passed_over.items()
    if told := [f"{name} ({why})" for name, why in passed_over if not scene[name].out_of_sight]:
        scene.note("passed over", names=some(told))
    if call.line.comment:
        scene.note("comment", detail=call.line.comment)
    match call.order.origin:
        case Allowed():
            scene.note("allowed")
        case Fixed(entry):
            scene.note("fixed", entry=f"no. {entry.number}, fixed by {person(call.request.user)}")
    return scene.events[so_far:]


def with_details(call: Call, views: Views) -> Views:
    """The views with the rolls that only the log shows."""
    if not call.scene.details:
        return views
    public = tell_details(call.scene, Viewer(call.table.combatants))
    full = tell_details(call.scene, Viewer(call.table.combatants, gm=True))
    is_open = not (call.outcome.private or call.line.privacy)
    return replace(
        views,
        public=f"{views.public}\n\n{public}".strip() if is_open else views.public,
        gm=f"{views.seen_by(call.user, gm=True)}\n\n{full}",
        own=() if is_open else views.own,
    )
