"""A command's events as blocks, for one viewer: whole for a typed line and the log, or in brief for a card."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from msgspec.structs import replace

from bot import pacing
from bot.replies.blocks import Block, Divider, Heading, Headline, Logged, Prose, Title, Working, blocks_of, text_of
from bot.replies.narration import weights
from bot.replies.narration.attacks import Exchange, exchanges, tell_attack
from bot.replies.narration.hits import tell_hit
from bot.replies.narration.notes import tell_note
from bot.replies.narration.phrases import RUNS
from bot.replies.narration.rolls import one_of_several, small_check, tell_check, tell_thrown
from bot.replies.narration.sheet_text import tell_sheet
from bot.replies.narration.status_line import status_blocks
from bot.replies.narration.timeline import tell_passage
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.combat.secrets import seemingly_up
from bot.rules.events import (
    Attacked,
    Breach,
    Check,
    Event,
    Fact,
    Hit,
    NoHit,
    Note,
    Passage,
    Secret,
    Sheet,
    Status,
    Thrown,
    TurnBegins,
)
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD

BREACH = "❗ Against the rules:"


def _leads(event: Event) -> bool:
    return isinstance(event, Hit | Thrown) or (isinstance(event, Check) and not event.minor)


def _lead(events: Sequence[Event]) -> int:
    """Where the telling starts: at time that passed, or else at the main roll. Turns are told in their order."""
    for place, event in enumerate(events):
        if isinstance(event, Passage):
            return place
        if isinstance(event, TurnBegins) or (isinstance(event, Note) and event.what in RUNS):
            return 0
    return next((place for place, event in enumerate(events) if _leads(event)), 0)


def _arranged(happened: Sequence[Event]) -> list[Event]:
    """The outcome goes first: a headline if there is one, and otherwise the main roll. A broken rule goes late."""
    notes = [event for event in happened if isinstance(event, Note)]
    last: list[Event] = [note for note in notes if note.what in weights.ASIDES]
    last += [event for event in happened if isinstance(event, Breach)]
    last += [note for note in notes if note.what in weights.AFTERWORD]
    outdated = [note for note in notes if note.what == "AP left"][:-1]
    elsewhere = {id(event) for event in (*last, *outdated)}
    events = [event for event in happened if id(event) not in elsewhere]
    for place, event in reversed(list(enumerate(events))):
        if isinstance(event, Note) and event.what in weights.OPENERS:
            return [event, *events[:place], *events[place + 1 :], *last]
    lead = _lead(events)
    return [*events[lead:], *events[:lead], *last]


class _Telling:
    """Tells the events of one scene. An attack is told at its first event, and its other parts are passed over."""

    def __init__(self, scene: AnyScene, viewer: Viewer, whole: bool) -> None:
        self.scene = scene
        self.viewer = viewer
        self.whole = whole
        self.attacks: dict[int, Exchange | None] = {}  # by the id of each part, and None once it is told
        for exchange in exchanges(scene.events):
            first, *others = exchange.parts
            self.attacks |= {id(first): exchange} | dict.fromkeys(map(id, others))
        self.killed = {event.who for event in scene.events if isinstance(event, Hit) and event.severity == DEAD}
        self.is_a_joint_roll = any(isinstance(event, Note) and event.what in weights.JOINT for event in scene.events)
        self.has_a_main_roll = any(map(_leads, scene.events))
        self.under_attack = ""  # the target of the attack that is being told

    def blocks(self, events: Iterable[Event], after: Sequence[Block] = ()) -> list[Block]:
        blocks = [*after]
        heading = None  # the place of the latest one over turns that play themselves
        for event in events:
            pacing.give_way()
            told = [block for block in self._event(event) if block.text]
            is_a_figure = isinstance(event, Note) and event.what in weights.FIGURES
            if is_a_figure and told and blocks and isinstance(blocks[-1], Working):
                blocks[-1] = Working(dots(blocks[-1].text, told[0].text))
            else:
                blocks += told
            if told and isinstance(event, Note) and event.what in RUNS and not event.who:
                heading = len(blocks) - 1
        if heading is not None and all(isinstance(block, Divider | Logged) for block in blocks[heading + 1 :]):
            del blocks[heading]  # it has nothing under it
        return blocks

    def _event(self, event: Event) -> list[Block]:
        scene, viewer = self.scene, self.viewer
        if id(event) in self.attacks:
            return self._part_of_an_attack(event)
        match event:
            case Breach(reason):
                breach = tell_note(reason, viewer)
                return [Prose(f"{BREACH} {breach}")] if breach else []
            case Note() | Fact():
                return self._note(event)
            case Check():
                return self._check(event)
            case Hit():
                return tell_hit(scene, event, viewer, self.whole)
            case Thrown():
                return tell_thrown(scene, event)
            case Passage():
                return tell_passage(scene, event, viewer)
            case Sheet():
                return tell_sheet(scene, event, viewer)
            case Status():
                return status_blocks(scene, event.then or scene[event.who], viewer) if viewer.knows(event.who) else []
            case Attacked() | Secret():
                return []  # the one is a part of its attack, and the viewer has opened the other

    def _part_of_an_attack(self, event: Event) -> list[Block]:
        exchange = self.attacks[id(event)]
        if exchange:
            self.under_attack = exchange.attack.target
        if isinstance(event, Attacked):
            self.under_attack = ""
        return tell_attack(self.scene, exchange, self.viewer, self.whole) if exchange else []

    def _note(self, note: Note | Fact) -> list[Block]:
        is_overkill = isinstance(note, NoHit) and note.who in self.killed
        if is_overkill or (note.what in weights.IN_THE_HEADLINE and note.who == self.under_attack):
            return []
        if self.whole:
            kind: type[Block] | None = weights.when_typed(note)
        else:
            kind = weights.on_a_card(note, of_a_player=bool(self.scene[note.who].owner or self.under_attack))
        if self.whole and self.has_a_main_roll and note.what in weights.SLIGHT:
            kind = Working
        blocks = blocks_of(tell_note(note, self.viewer), first=kind) if kind else []
        if note.what in weights.WITH_WORKING:
            blocks[1:] = [Working(block.text) for block in blocks[1:]]
        return blocks

    def _check(self, check: Check) -> list[Block]:
        scene, viewer = self.scene, self.viewer
        if not check.minor:
            return tell_check(scene, check, viewer)
        if self.is_a_joint_roll:
            return one_of_several(scene, check, viewer)
        if not self.whole and scene.dice.rolled[check.die].name == "initiative":
            return []
        return small_check(scene, check, viewer, self.whole)


def _is_past(scene: AnyScene, turn: TurnBegins) -> bool:
    """Whether a turn has come and gone within the command."""
    latest = next(other for other in reversed(scene.events) if isinstance(other, TurnBegins))
    return turn is not latest or scene.table.fight is None


def _without_hidden_turns(scene: AnyScene) -> Iterator[Event]:
    """The events, with no word of a hidden NPC's turn. One that is still going on passes for somebody else's."""
    for event in scene.events:
        if not (isinstance(event, TurnBegins) and scene[event.who].visibility == "hidden"):
            yield event
        elif not _is_past(scene, event):
            yield replace(event, who=seemingly_up(scene))


def _as_witnessed(scene: AnyScene, viewer: Viewer) -> AnyScene:
    if not any(isinstance(event, Secret | TurnBegins) for event in (*scene.events, *scene.details)):
        return scene
    seen = copy(scene)
    seen.events = list(viewer.witnessed(scene.events if viewer.gm else _without_hidden_turns(scene)))
    seen.details = list(viewer.witnessed(scene.details))
    return seen


def _words_first(blocks: Iterable[Block]) -> list[Block]:
    """Under each headline, the small print goes below the words."""
    done: list[Block] = []
    small_print: list[Block] = []
    for block in blocks:
        if isinstance(block, Title | Heading | Headline | Divider):
            done += small_print
            small_print = []
        (small_print if isinstance(block, Working | Logged) else done).append(block)
    return done + small_print


class Story:
    """A scene's events for one viewer, with all of their arithmetic."""

    def __init__(self, scene: AnyScene, viewer: Viewer) -> None:
        scene = _as_witnessed(scene, viewer)
        self._telling = _Telling(scene, viewer, whole=True)
        self._blocks = self._telling.blocks(_arranged(scene.events))

    @property
    def is_blank(self) -> bool:
        return not self._blocks

    def add(self, afterword: Iterable[Event]) -> None:
        self._blocks = self._telling.blocks(self._telling.viewer.witnessed(afterword), after=self._blocks)

    def text(self) -> str:
        blocks = _words_first(self._blocks)
        if blocks and isinstance(blocks[0], Prose):
            blocks[0] = Headline(blocks[0].text)
        return text_of(blocks)


def tell(scene: AnyScene, viewer: Viewer) -> str:
    return Story(scene, viewer).text()


def tell_details(scene: AnyScene, viewer: Viewer) -> str:
    """The rolls that only the log keeps."""
    scene = _as_witnessed(scene, viewer)
    return text_of(_Telling(scene, viewer, whole=True).blocks(scene.details))


def in_brief(scene: AnyScene, viewer: Viewer) -> str:
    """For a card: what happened, in its order, with the figures that matter."""
    scene = _as_witnessed(scene, viewer)
    return text_of(_Telling(scene, viewer, whole=False).blocks(scene.events))
