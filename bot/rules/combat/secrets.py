"""Effects, hazards and turns that only the GM knows of. They count in the rules like any other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.combatant import Combatant
from bot.rules.events import Check, Note, Secret
from bot.rules.scene import AnyScene
from bot.rules.table import Table


def keep(scene: AnyScene, name: str, marks: Iterable[str], secret: bool) -> None:
    """Say whether these effects or hazards of theirs are secret."""
    marks = set(marks)
    others = set(scene[name].secrets) - marks
    scene.change(name, secrets=tuple(sorted(others | marks if secret else others)))


@contextmanager
def unseen(scene: AnyScene, name: str) -> Iterator[None]:
    """If they are out of sight, so is whatever is done to them meanwhile."""
    told = len(scene.events)
    yield
    if scene[name].out_of_sight:
        scene.make_secret(since=told)


@contextmanager
def set_aside(scene: AnyScene, names: Sequence[str]) -> Iterator[None]:
    """Let a player change their marks as they know them, which neither finds nor lifts a secret one."""
    bearers = [scene[name] for name in names if scene[name].secrets or scene[name].secret_note]
    for who in bearers:
        scene.put(who.without_secrets())
    yield
    for bearer in bearers:
        who = _out_of_the_way(bearer, taken={effect.name for effect in scene[bearer.name].effects})
        scene.change(who.name, secrets=who.secrets, secret_note=who.secret_note, noted_at=who.noted_at)
        known = scene[who.name].without_secrets()
        scene.change(
            who.name,
            effects=(*known.effects, *(effect for effect in who.effects if effect.name in who.secrets)),
            riders=known.riders | {mark: rider for mark, rider in who.riders.items() if mark in who.secrets},
            schedule=tuple(sorted((*known.schedule, *filter(who.is_secret, who.schedule)), key=lambda due: due.at)),
        )


def _out_of_the_way(who: Combatant, taken: set[str]) -> Combatant:
    """Give another name to each secret effect whose name the player has just given to a mark of their own."""
    clashing = {effect.name for effect in who.effects if effect.name in who.secrets and effect.name in taken}

    def renamed(name: str) -> str:
        return f"{name}*" if name in clashing else name

    return replace(
        who,
        secrets=tuple(map(renamed, who.secrets)),
        effects=tuple(replace(effect, name=renamed(effect.name)) for effect in who.effects),
        riders={renamed(mark): rider for mark, rider in who.riders.items()},
        schedule=tuple(replace(due, detail=renamed(due.detail)) for due in who.schedule),
    )


def seemingly_up(scene: AnyScene) -> str:
    """Who is up, as the players are told it. A hidden NPC's turn passes for that of a foe whom they can see.

    That is the next to act, or else the last who did. With no such foe it is the hidden one, who goes unnamed.
    """
    fight = scene.table.fight
    if fight is None:
        return ""
    if scene[fight.up].visibility != "hidden":
        return fight.up
    npcs = [scene[name] for name in fight.order if not scene[name].owner and scene[name].visibility != "hidden"]
    able = [who for who in npcs if not (scene.helpless(who) or scene.edition.fight.sits_out(scene, who.name))]
    foes = [who.name for who in able if who.side != "party"] or [who.name for who in able]
    still_to_act = [name for name in foes if name not in fight.acted]
    return (still_to_act or foes[-1:] or [fight.up])[0]


def without_secrets(table: Table) -> Table:
    """The table with none of the GM's secret effects, hazards and notes."""
    return replace(table, combatants={name: who.without_secrets() for name, who in table.combatants.items()})


def as_players_know(scene: AnyScene) -> AnyScene:
    """A copy to draw a card or a board from. It has no secret effects, and whoever seems to be up is up."""
    seen = copy(scene)
    seen.table = without_secrets(scene.table)
    if fight := scene.table.fight:
        seeming = seemingly_up(scene)
        seen.update(fight=replace(fight, up=seeming))
        if seeming != fight.up:
            seen.edition.fight.seem_ready(seen, seeming)
    return seen


def pass_off(scene: AnyScene, side: Sequence[Combatant]) -> None:
    """If somebody hidden has just rolled for a side, tell it as the roll of an NPC in view. A gap would show."""
    roll = scene.events[-1]
    if not isinstance(roll, Check) or scene[roll.chance.who].visibility != "hidden":
        return
    if closed := [who for who in side if who.visibility == "normal" and not who.owner]:
        stand_in = max(closed, key=lambda who: checks.score(scene.book, who, roll.chance.ability))
        scene.events[-1] = replace(roll, chance=replace(roll.chance, who=stand_in.name))
        scene.events.append(Secret((Note("rolled for", roll.chance.who, stand_in.name),)))
