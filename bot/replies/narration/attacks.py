"""An attack on one target in words: how it ended, what that did, and then its rolls."""

from collections.abc import Iterator, Sequence

from bot.replies.blocks import Block, Heading, Headline, Prose, Working
from bot.replies.narration import hits as hit_words
from bot.replies.narration.arithmetic import entered, rolled, whole_chance
from bot.replies.narration.notes import tell_note
from bot.replies.narration.rolls import is_seen, label_of, small_check, why_short
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots
from bot.rules import innate_weapons
from bot.rules.events import Attacked, Awaiting, Check, Defended, Event, Hit, Landed, Missed, Stopped
from bot.rules.scene import AnyScene
from bot.rules.values import FUMBLE, Frozen

_DEFENDS = {"parry": "parries", "dodge": "dodges", "resistance": "resists"}
_GOES_THROUGH = ("hits cargo", "hits occupant")


class Exchange(Frozen):
    """An attack, with the events that are told as parts of it."""

    attack: Attacked
    roll: Check | None  # the attacker's, unless that was told before
    defence: Check | None

    @property
    def hits(self) -> Sequence[Hit]:
        return self.attack.result.hits if isinstance(self.attack.result, Landed) else ()

    @property
    def parts(self) -> list[Event]:
        """In the order in which they happened."""
        stop = self.attack.result.why if isinstance(self.attack.result, Stopped) else None
        return [part for part in (self.roll, self.defence, *self.hits, stop, self.attack) if part]


def exchanges(events: Sequence[Event]) -> Iterator[Exchange]:
    """Each attack among the events. Of several that share a roll, the first has it."""
    defences: dict[str, Check] = {}
    told: set[int] = set()
    for event in events:
        if isinstance(event, Check) and event.defends:
            defences[event.chance.who] = event
        elif isinstance(event, Attacked):
            roll = event.roll if event.roll and not event.roll.defends and id(event.roll) not in told else None
            told.add(id(roll))
            yield Exchange(event, roll, defences.pop(event.target, None))


def weapon_seen(scene: AnyScene, attacker: str, weapon: str, viewer: Viewer) -> str:
    """What somebody attacks with, as far as the viewer may know. Blank for bare hands, or an unseen attacker."""
    if not viewer.knows(attacker) or weapon == scene.book.unarmed:
        return ""
    innate = innate_weapons.named(weapon)
    return innate.label if innate else weapon


class _Words:
    """The names in one attack, for one viewer."""

    def __init__(self, scene: AnyScene, exchange: Exchange, viewer: Viewer) -> None:
        attack = exchange.attack
        kind = attack.roll.chance.kind if attack.roll else "melee"
        weapon = weapon_seen(scene, attack.attacker, attack.weapon, viewer)
        self.attacker = viewer.name(attack.attacker) or "The attacker"
        self.target = viewer.name(attack.target)
        self.spell = (weapon or "a spell") if kind == "spell" else ""
        self.noun = "shot" if kind == "fire" else "blow"
        self.means = f"{self.attacker}'s {weapon if weapon and kind != 'fire' else self.noun}"
        self.hitter = self.means if self.spell else self.attacker


def _missed(exchange: Exchange, words: _Words) -> str:
    fumbled = exchange.attack.roll is not None and exchange.attack.roll.qr == FUMBLE
    if words.spell:
        how = f"⚠️ {words.attacker} fumbles" if fumbled else f"❌ {words.attacker} fails to cast"
        return f"{how} {words.spell} at {words.target}"
    if fumbled:
        return f"⚠️ {words.attacker} fumbles a {words.noun} at {words.target}"
    return f"💨 {words.attacker} misses {words.target}"


def _landed(hits: Sequence[Hit], words: _Words, viewer: Viewer) -> str:
    if hit_words.kills(hits):
        return f"💀 {words.hitter} {'destroys' if hits[0].machine else 'kills'} {words.target}"
    place = hit_words.places(hits)
    where = f"{words.target}'s {place}" if place else words.target
    if hit_words.wounding(hits):
        return f"💥 {words.hitter} hits {where}"
    if armor := hit_words.stopping_armor(hits, viewer):
        return f"🛡️ {words.target}'s {armor} stops {words.means}"
    return f"🛡️ {words.hitter} hits {where}, but does not wound"


def _outcome(exchange: Exchange, hits: Sequence[Hit], words: _Words, viewer: Viewer) -> str:
    match exchange.attack.result:
        case Missed():
            return _missed(exchange, words)
        case Defended(by):
            return f"🛡️ {words.target} {_DEFENDS[by]} {words.means}"
        case Stopped(why) if why.what in _GOES_THROUGH:
            return f"{words.hitter} hits {words.target}"
        case Stopped():
            return f"🛡️ {words.means} does nothing to {words.target}"
        case Awaiting():
            return f"{words.attacker} attacks {words.target}"
        case Landed() if hits:
            return _landed(hits, words, viewer)
        case Landed() if words.spell:
            return f"✅ {words.attacker} casts {words.spell} at {words.target}"
        case Landed():
            return f"✅ {words.attacker}'s attack on {words.target} succeeds"


def _causes(exchange: Exchange, viewer: Viewer) -> Iterator[str]:
    result = exchange.attack.result
    if exchange.roll:
        yield why_short(exchange.roll)
    if exchange.defence and is_seen(exchange.defence, viewer) and isinstance(result, Landed | Stopped):
        how = "was weaker than the blow" if exchange.defence.passed else "failed"
        yield f"The {'parry' if exchange.defence.chance.kind == 'parry' else 'dodge'} {how}."
    if isinstance(result, Stopped):
        yield tell_note(result.why, viewer)


def _roll_working(scene: AnyScene, roll: Check, viewer: Viewer, whole: bool) -> str:
    if not viewer.knows(roll.chance.who):
        return "" if whole else f"QR{roll.qr}"
    if whole:
        figures = (rolled(scene, roll, viewer), whole_chance(scene, roll, viewer), entered(scene, roll))
        return dots(label_of(scene, roll, viewer), *figures)
    return dots(rolled(scene, roll, viewer), f"QR{roll.qr}")


def _workings(scene: AnyScene, exchange: Exchange, hits: Sequence[Hit], viewer: Viewer, whole: bool) -> list[Block]:
    blocks: list[Block] = []
    roll = exchange.roll
    qr_told = 0
    if roll and (whole or not hits or viewer.sees_numbers(roll.chance.who)):  # or else the hit's line has the QR
        label = "attack " if exchange.defence and not whole else ""
        blocks.append(Working(label + _roll_working(scene, roll, viewer, whole)))
        qr_told = roll.qr
    if defence := exchange.defence:
        unseen = Working(f"{defence.label} QR{defence.qr}" if is_seen(defence, viewer) else "")
        blocks += small_check(scene, defence, viewer, whole) or [unseen]
    return blocks + [block for hit in hits for block in hit_words.workings(scene, hit, viewer, whole, qr_told)]


def tell_attack(scene: AnyScene, exchange: Exchange, viewer: Viewer, whole: bool) -> list[Block]:
    """With its `whole` arithmetic, or else in brief, where an NPC's miss is one grey line."""
    attack = exchange.attack
    if not (viewer.knows(attack.attacker) or viewer.knows(attack.target)):
        return []
    hits = exchange.hits if viewer.knows(attack.target) else ()
    outcome = capital(_outcome(exchange, hits, _Words(scene, exchange, viewer), viewer))
    workings = _workings(scene, exchange, hits, viewer, whole)
    is_an_npcs_miss = isinstance(attack.result, Missed) and not scene[attack.attacker].owner
    if not whole and (is_an_npcs_miss or isinstance(attack.result, Awaiting)):
        return [Working(dots(outcome, *(working.text for working in workings)))]
    if whole and (blow := exchange.roll or next(iter(hits), None)):
        outcome = dots(outcome, f"QR{blow.qr}")
    return [
        Heading(outcome) if hit_words.kills(hits) else Headline(outcome),
        *map(Prose, _causes(exchange, viewer)),
        *(hit_words.consequences(scene, hits, viewer) if hits else ()),
        *workings,
    ]
