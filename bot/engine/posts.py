"""Draws the messages that a command begins or outdates, from the journal entries that each shows."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.controls import Button
from bot.engine import held_actions, pings
from bot.engine.call import Call
from bot.markup import Tone
from bot.replies.blocks import Block, Logged, Working, blocks_of, gist, text_of
from bot.replies.cards import turn_card
from bot.replies.cards.called_roll import roll_call
from bot.replies.cards.calls import Occasion
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.rolls import called_rolls
from bot.store.journal import Card, Entry

_MOST_MARKED = 10  # of the messages that one undo takes back
_MOST_ON_A_POST = 12
_SPENT = "This card is spent."  # for a front end that cannot take it away


def begins_a_card(call: Call) -> bool:
    live = call.seats.card
    return live is not None and live.post == -call.scene.number


def worth_showing(text: str) -> list[Block]:
    """A story without what the card under it says."""
    return [block for block in blocks_of(text) if not isinstance(block, Logged)]


async def dress(call: Call, reply: Reply, entry: Entry, changed: bool) -> Reply:
    """The reply as its post, then any new card, and then the revisions of other posts."""
    story = await _story(call, reply, entry)
    outcome = call.outcome
    parts = [story, *(part for part in outcome.then if not part.private)]
    if begins_a_card(call):
        parts = await _with_the_card(call, parts, entry)
    else:
        parts[0] = replace(story, pings=pings.concerned(call))
    parts += [part for part in outcome.then if part.private]
    for post in await _outdated(call, changed):
        if post != entry.on and (revision := await _revision(call, post)):
            parts.append(revision)
    first, *then = sorted(parts, key=lambda part: part.envelope.removes)
    return replace(first, then=tuple(then), full_text=_full_text(call, reply, entry, first)).addressed(
        dismisses=call.line.on_card and not reply.private
    )


async def under_a_look(call: Call) -> tuple[Reply, ...]:
    """The card that follows a reply which only shows something, and the revisions of those before it."""
    post = -call.scene.number
    card = await _post(call, post)
    assert card is not None
    revisions = [await _revision(call, outdated) for outdated in await _outdated(call, changed=False)]
    return (card.addressed(post=post, lasting=True), *filter(None, revisions))


async def _story(call: Call, reply: Reply, entry: Entry) -> Reply:
    """The message that shows the entry."""
    is_its_own = entry.on == entry.number
    if not is_its_own or called_rolls.numbered(call.scene, entry.on):
        reply = await _post(call, entry.on, entry) or _removal(entry.on)
    elif begins_a_card(call):
        reply = replace(reply, text=text_of(worth_showing(reply.text)))
    is_lasting = not reply.private and (entry.kind != "roll" or not is_its_own)
    return reply.addressed(post=entry.on, revises=abs(entry.on) != entry.number, lasting=is_lasting)


async def _with_the_card(call: Call, parts: list[Reply], entry: Entry) -> list[Reply]:
    """The card pings whoever must act. It carries the story's pings too, unless that is a new message."""
    story, *others = parts
    awaited = pings.awaited(call)
    concerned = tuple(user for user in pings.concerned(call) if user not in awaited)
    post = -entry.number
    card = story if entry.on == post else await _post(call, post, entry)
    assert card is not None
    card = replace(card, pings=awaited).addressed(post=post, lasting=True)
    if entry.on == entry.number:
        return [replace(story, pings=concerned), *others, card]
    text = text_of([*card.blocks, *pings.mentions(call, concerned)])
    card = replace(card, text=text, pings=(*awaited, *concerned))
    return [card, *others] if entry.on == post else [story, *others, card]


def _full_text(call: Call, reply: Reply, entry: Entry, shown: Reply) -> str:
    """What the caller may see of a typed line, if its message leaves some of that out."""
    if not reply.full_text or (entry.brief is not None and entry.on != entry.number):
        return ""
    if not begins_a_card(call):
        return reply.full_text
    own = worth_showing(reply.full_text)
    if entry.on == entry.number or call.targets.up().visibility == "hidden":  # whose real card is sent apart
        return text_of(own)
    public = worth_showing(entry.views.public)
    return text_of([*own, *shown.blocks[len(public) :]]) if own != public else ""


async def _outdated(call: Call, changed: bool) -> list[int]:
    """The posts that no longer show how things stand."""
    was = call.saved.seats.card
    live = call.seats.card
    entries = [await call.store.entry(call.key, number) for number in list(call.revised)[:_MOST_MARKED]]
    posts = [entry.on for entry in entries if entry]
    if was and (live is None or live.post != was.post or live.stamp != was.stamp or (changed and not live.closing)):
        posts += filter(None, [was.post, was.before])
    if call.outcome.post:
        posts.append(call.outcome.post)
    return list(dict.fromkeys(posts))


async def _revision(call: Call, post: int) -> Reply | None:
    """None for a message that has gone already."""
    was = call.saved.seats.card
    reply = await _post(call, post)
    if reply is None and was and post in (was.post, was.before):
        reply = _removal(post)
    spends = was is not None and post == was.post and begins_a_card(call)
    return reply.addressed(post=post, revises=True, spends=spends) if reply else None


def _removal(post: int) -> Reply:
    return Reply(text_of([Working(_SPENT)])).addressed(post=post, removes=True)


async def _post(call: Call, post: int, new: Entry | None = None) -> Reply | None:
    """A post as it now stands. None if it has nothing to show."""
    revised = call.revised
    known = [] if abs(post) == call.scene.number else await call.store.on_post(call.key, post)
    known = [entry.marked(closed=revised.get(entry.number, entry.closed)) for entry in known] + ([new] if new else [])
    entries = [entry for entry in known if entry.on == post]
    private = bool(entries) and post > 0 and not entries[0].views.public
    if any(entry.number == post for entry in call.outcome.writes.rewritten):
        return Reply("This note was taken back.", private=private)
    live = call.seats.card
    is_live = live is not None and live.post == post
    buttons = list(call.outcome.buttons) if new and _has_the_buttons(call, new, post) else []
    if entries and (called := called_rolls.numbered(call.scene, post)):
        reply, buttons = roll_call(call.scene, called, Viewer(call.table.combatants)), []
    elif live and is_live:
        reply = turn_card.card(call.scene, _occasion(call, live, _told(_worth_keeping(entries, live))))
        buttons += _undo_button(entry for entry in known if entry.on == post or entry.post)
    elif story := _told(entries):
        reply = Reply(text_of(story), private=private)
    else:
        return None
    if shown := [entry for entry in entries if entry.kind in ("roll", "change") and not entry.closed]:
        buttons.append(Button("Details", f"/log {shown[0].number} card"))
    row = turn_card.RECORD if is_live else 0
    buttons = [replace(button, row=row, primary=button.primary and not is_live) for button in buttons]
    return replace(reply, buttons=(*reply.buttons, *buttons), tone=_tone(entries) or reply.tone)


def _has_the_buttons(call: Call, new: Entry, post: int) -> bool:
    """A handler's buttons go on its own message if it has one, and otherwise on the live card."""
    live = call.seats.card
    return new.on != new.number and post == (live.post if live and not live.closing else new.on)


def _worth_keeping(entries: list[Entry], live: Card) -> list[Entry]:
    """The card that closes a fight shows that, and the latest thing done since. Its rows tell the rest."""
    return [*entries[:1], *entries[1:][-1:]] if live.closing else entries


def _occasion(call: Call, live: Card, story: Sequence[Block]) -> Occasion:
    names = {who.rank: who.name for who in call.table.combatants.values()} if live.trails or live.struck else {}
    return Occasion(
        stamp=live.stamp,
        gms=call.rights.gms,
        story=story,
        fought=live.fought,
        holders=held_actions.holding_things_up(call.scene, call.seats),
        trails={names[rank]: start for rank, start in live.trails.items() if rank in names},
        struck=[names[rank] for rank in live.struck if rank in names],
    )


def _undo_button(entries: Iterable[Entry]) -> list[Button]:
    changes = [entry for entry in entries if entry.kind == "change" and not entry.closed]
    return [Button("Undo", f"/undo {changes[-1].number}")] if changes else []


def _tone(entries: Sequence[Entry]) -> Tone | None:
    """That of the latest entry which has one."""
    return next((entry.tone for entry in reversed(entries) if entry.tone != "plain" and not entry.closed), None)


def _told(entries: Sequence[Entry]) -> list[Block]:
    """The stories of a post's entries. One that is undone shrinks to a line, which its undo need not repeat."""
    blocks: list[Block] = []
    marks_an_undo = has_a_redone_undo = False
    for entry in (*entries[:1], *entries[1:][-_MOST_ON_A_POST:]):
        told = (entry.views.public or entry.view(entry.user, entry.by_gm)) if entry.brief is None else entry.brief
        story = worth_showing(told)
        if entry.command == "undo" and entry.closed:
            has_a_redone_undo = True
            blocks += [] if entry.post else [Working("This undo was taken back.")]
        elif entry.command.startswith("undo") and entry.post:
            is_told_already = marks_an_undo if entry.command == "undo" else has_a_redone_undo
            blocks += [] if is_told_already else story[:1]
        elif story and entry.closed and entry.kind in ("roll", "change"):
            blocks.append(Working(f"Undone: {gist(told)}"))
            marks_an_undo = True
        else:
            blocks += story
    return blocks
