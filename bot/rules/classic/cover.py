"""Finding cover as a fight starts."""

from bot.rules import checks
from bot.rules.actions import Deed
from bot.rules.classic.action_rules import action
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.quality import WORST_PASS
from bot.rules.events import Impossible


def find(scene: Classic, name: str, terrain: int) -> None:
    row = next(row for row in reversed(scene.book.finding_cover) if terrain >= row.from_terrain)
    qr = checks.check(scene, name, "Scan", "Finding cover").qr
    columns = (row.qr1, row.qr2, row.qr3, row.qr4)
    if qr > WORST_PASS or not columns[qr - 1]:
        return
    _get(scene, name, columns[qr - 1])
    open_to_them = tuple(found if column > qr else "" for column, found in enumerate(columns, 1))
    if others := [f"{column} {found}" for column, found in enumerate(open_to_them, 1) if found]:
        set_pulse(scene, name, other_cover=open_to_them)
        if scene[name].owner:
            scene.note("other cover", name, choices=tuple(others))


def _get(scene: Classic, name: str, found: str) -> None:
    scene.unmark(name, "low cover", "high cover")
    if found.startswith("in "):
        scene.mark(name, found.removeprefix("in "))
    scene.note("is", name, condition=found)


@action("other cover", free=True)
def choose(scene: Classic, deed: Deed) -> None:
    """The result of a worse QR, in place of the one rolled."""
    found = dict(enumerate(scene[deed.actor].pulse.other_cover, 1)).get(deed.amount or 0)
    if not found:
        raise Impossible("no such cover", deed.actor)
    set_pulse(scene, deed.actor, other_cover=())
    _get(scene, deed.actor, found)
