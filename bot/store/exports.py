"""The export format: a table as one JSON document."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict, replace

from bot.rules.classic.state import Pulse
from bot.rules.combatant import Combatant
from bot.rules.modern.state import Beat
from bot.rules.table import Table

FORMAT = 1
MAX_FILE = 1_000_000  # bytes


def _document(content: dict[str, object]) -> bytes:
    compact = msgspec.json.encode({"format": FORMAT, **content})
    readable = msgspec.json.format(compact, indent=1) + b"\n"
    return readable if len(readable) <= MAX_FILE else compact


def write(table: Table) -> bytes:
    return _document({**asdict(table), "combatants": list(table.combatants.values())})


def write_partial(edition: str, combatants: Sequence[object]) -> bytes:
    return _document({"partial": True, "edition": edition, "combatants": combatants})


def without_references(who: Combatant) -> Combatant:
    """A sheet that names nobody else, since they may be hidden."""
    return replace(who, rank=0, beat=Beat(), pulse=Pulse(), barred_healers=())
