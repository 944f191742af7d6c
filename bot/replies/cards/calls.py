"""Who must act, and the line that calls on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.advisor import opponents
from bot.markup import person
from bot.replies.blocks import Block, Divider, Heading
from bot.rules.actions import Hex, Waiting
from bot.rules.campaign import chases
from bot.rules.scene import AnyScene

_MOST_CALLED = 5


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a card needs beside the table."""

    stamp: int  # that its controls carry
    gms: Sequence[str] = ()
    story: Sequence[Block] = ()  # what has been done from it so far
    fought: Sequence[int] = ()  # for the closing card: the ranks of those who took part
    holders: Sequence[str] = ()  # for whose held actions Auto has stopped
    trails: Mapping[str, Hex] = field(default_factory=dict)  # where those who moved last came from
    struck: Sequence[str] = ()  # by the latest attack


def to_be_answered(scene: AnyScene) -> list[Waiting]:
    """The latest attack that waits for an answer, once for each of its targets."""
    latest = max(waiting.number for waiting in scene.table.waiting)
    return [waiting for waiting in scene.table.waiting if waiting.number == latest]


def choosing_side(scene: AnyScene) -> str:
    """The side that has yet to pick the range or the first move, if whoever is up must wait for that."""
    assert scene.table.fight is not None
    side = scene.edition.fight.leading_side(scene)
    is_in_view = any(who.side == side and who.visibility != "hidden" for who in scene.table.combatants.values())
    return side if is_in_view and side != scene[scene.table.fight.up].side else ""


def who_must_act(scene: AnyScene, gms: Sequence[str], holders: Sequence[str] = ()) -> tuple[str, ...]:
    """The users for whom the table waits. For an NPC, those are the GMs."""
    fight = scene.table.fight
    if scene.table.waiting:
        names = [waiting.attack.target for waiting in to_be_answered(scene)]
    elif scene.table.chase:
        names = [chases.up(scene, scene.table.chase).name]
    elif fight is None:
        return ()
    elif holders:
        names = list(holders)
    elif side := choosing_side(scene):
        names = [name for name in fight.order if scene[name].side == side]
    elif scene.dead(scene[fight.up]) or (opponents.down(scene, scene[fight.up]) and opponents.decided(scene)):
        names = []  # it is not for the fallen to end the turn or the fight
    else:
        names = [fight.up]
    return tuple(dict.fromkeys(scene[name].owner for name in names if scene[name].owner)) or tuple(gms)


def call_to_act(scene: AnyScene, occasion: Occasion, words: str) -> list[Block]:
    """The top of a card: such as "@Amy, your turn", and then what has been done from it."""
    called = " ".join(map(person, who_must_act(scene, occasion.gms, occasion.holders)[:_MOST_CALLED]))
    story = [*occasion.story, Divider("")] if occasion.story else []
    return [Heading(f"{called or 'GM'}, {words}"), *story]
