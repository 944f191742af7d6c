"""A player may take a hidden NPC's name, since a refusal would give the NPC away. The NPC then gets a number."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from bot.controls import Button
from bot.engine.call import Call
from bot.engine.order import Replayed
from bot.errors import NotAllowed
from bot.language import keys
from bot.language.names import fold
from bot.language.scanner import Scanner
from bot.language.syntax import ONLY_PEOPLE
from bot.language.terms import Term
from bot.language.vocabulary import Vocabulary
from bot.rules.characters import renaming
from bot.rules.combatant import MAX_NAME, Combatant
from bot.store.journal import Namesake

_MOST_REMEMBERED = 50
_ROOM_FOR_A_NUMBER = 4  # characters


def give_way(call: Call, npc: Combatant, wanted: Collection[str] = ()) -> str:
    """Free a hidden NPC's name, and return its new one, which is none of those `wanted` for others.

    Nothing is noted, since even a Details button would tell of it.
    """
    taken = set(map(fold, (*call.table.combatants, *wanted)))
    base = npc.name.rstrip("0123456789").rstrip()[: MAX_NAME - _ROOM_FOR_A_NUMBER]
    name = next(name for number in count(2) if fold(name := f"{base} {number}") not in taken)
    renaming.rename(call.scene, npc.name, name)
    _remember(call, npc.name, npc)
    return name


def note_if_it_shadows(call: Call, name: str) -> None:
    """Remember a player's new name that the GM could have typed for a hidden NPC, as Vex for Lord Vex."""
    hidden = [who for who in call.table.combatants.values() if who.out_of_sight]
    for typed, meant in Scanner(name, ONLY_PEOPLE, Vocabulary(call.scene.book, hidden)).people_named():
        for npc in (who for who in hidden if typed == name and who.name in meant[:1]):
            _remember(call, name, npc)


def _remember(call: Call, name: str, npc: Combatant) -> None:
    namesake = Namesake(name, npc.rank, since=call.scene.number, settled=call.rights.gm)
    call.seat(namesakes=(*call.seats.namesakes, namesake)[-_MOST_REMEMBERED:])


def _present(call: Call) -> Iterator[tuple[Namesake, Combatant]]:
    """Each with its NPC, while that is here under another name."""
    for namesake in call.seats.namesakes:
        for who in call.table.combatants.values():
            if who.rank == namesake.rank and who.name != namesake.name:
                yield namesake, who


def _uses(terms: Sequence[Term[Any]], name: str) -> list[Term[Any]]:
    return [term for term in terms if term.kind in keys.OF_A_COMBATANT and fold(term.value) == fold(name)]


def tell_apart(call: Call, terms: Sequence[Term[Any]]) -> None:
    """Have a GM's stored line follow the NPC, and ask which of the two a new one means."""
    if not call.rights.gm:
        return
    origin = call.order.origin
    for namesake, npc in _present(call):
        uses = _uses(terms, namesake.name)
        if isinstance(origin, Replayed) and origin.entry.number < namesake.since:
            for term in uses:
                term.value = npc.name
            if call.targets.usual == namesake.name:
                call.targets.usual = npc.name
        elif not namesake.settled and (bare := [term for term in uses if not _is_exact(term)]):
            raise _which(call, bare[0], npc)


def _which(call: Call, term: Term[str], npc: Combatant) -> NotAllowed:
    question = f"A player has taken the name {term.value}. Your hidden NPC goes by {npc.name}. Which do you mean?"
    typed = term.text.rpartition("=")[2].strip()
    command, space, text = call.request.line.partition(" ")
    before, found, after = text.partition(typed)
    labels = {npc.name: f"The hidden {npc.name}", term.value: f"The player's {term.value}"}
    ways = [Button(label, f'{command}{space}{before}"{name}"{after}') for name, label in labels.items() if found]
    return NotAllowed(question, *ways)


def _is_quoted(term: Term[Any]) -> bool:
    return term.text.endswith(('"', "”"))


def _is_exact(term: Term[Any]) -> bool:
    """Whether it names somebody in quotes or by their number, which leaves no doubt."""
    return _is_quoted(term) or term.text.startswith(("who=", "by="))


def settle(call: Call) -> None:
    """Ask no more about a name, once a GM's line has said in quotes which of the two it means."""
    quoted = [term for term in call.line.as_read if _is_quoted(term)]
    if not call.rights.gm or isinstance(call.order.origin, Replayed):
        return
    answered = [one for one, npc in _present(call) if _uses(quoted, one.name) or _uses(quoted, npc.name)]
    if answered:
        call.seat(
            namesakes=tuple(replace(one, settled=True) if one in answered else one for one in call.seats.namesakes)
        )
