"""Looking somebody over: for hidden weapons, or for an organism's abilities."""

from bot.rules import checks
from bot.rules.actions import Deed
from bot.rules.classic import body
from bot.rules.classic.action_rules import action
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.values import FUMBLE, Mod

OBVIOUS_CON = 5
_UNHIDEABLE = 99


@action("spot", free=True)
def spot(scene: Classic, deed: Deed) -> None:
    """The roll is not told, since its modifier would give the answer away."""
    if not deed.target:
        raise Impossible("spot whom")
    target = scene[deed.target]
    hidden = _concealed(scene, target)
    con = max(hidden.values(), default=0)
    chance = checks.rate(scene, scene[deed.actor], "Scan", [Mod("Con", con)], asked=deed.asked)
    qr = checks.throw(scene, chance, "Scan").qr
    noticed = qr <= 3 or (con >= OBVIOUS_CON and qr != FUMBLE) or con == _UNHIDEABLE
    if hidden and qr == 1:
        scene.note("spots exactly", deed.actor, target.name, things=tuple(hidden))
    elif hidden and noticed:
        scene.note("spots something", deed.actor, target.name)
    else:
        scene.note("spots nothing", deed.actor, target.name)


def _concealed(scene: Classic, who: Combatant) -> dict[str, int]:
    """The Con rating of each weapon and piece of armor that is out of sight."""
    stowed = [scene.book.weapon(carried.name) for carried in who.weapons if carried.name not in who.hands]
    ratings = [(row.name, row.con) for row in stowed if row.mass_kg]
    ratings += [(row.name, row.con) for worn, row in body.pieces(scene, who) if worn.concealed]
    return {name: _UNHIDEABLE if con is None else con for name, con in ratings}


@action("study", free=True)
def study(scene: Classic, deed: Deed) -> None:
    if not deed.target:
        raise Impossible("study whom")
    qr = checks.check(scene, deed.actor, "Search", "Search", asked=deed.asked).qr
    found = [power for power, needs in scene[deed.target].powers.items() if qr <= needs]
    scene.note("detects" if found else "spots nothing", deed.actor, deed.target, powers=tuple(found))
