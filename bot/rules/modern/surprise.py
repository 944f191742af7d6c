"""Which sides are caught out when a modern fight starts."""

from bot.rules import checks
from bot.rules.actions import Opening
from bot.rules.combat import giving_up, secrets
from bot.rules.modern.book import ModernBook
from bot.rules.scene import Scene

_NOT_HIDING = 7  # in place of the QR of a Stealth roll
_STANCES = {"ambush": -4, "cautious": -2}


def surprise(scene: Scene[ModernBook], opening: Opening) -> tuple[set[str], str]:
    """The sides that are surprised, and any that may pick the range or the first move.

    If the line says how anybody approaches, the sides roll for that.
    """
    surprised = {side for stance, side in opening.stances if stance == "surprised"}
    if all(stance == "surprised" for stance, _ in opening.stances):
        return surprised, ""
    lags = _lags(scene, opening)
    for side, lag in lags.items():
        if lag >= 4:
            scene.note("side is surprised", side=side)
            surprised.add(side)
        elif lag == 3:
            scene.note("side is startled", side=side)
    if max(lags.values()) < 2:
        scene.note("sides are even")
    best, *others = sorted(lags, key=lambda side: lags[side])
    if not others or lags[others[0]] not in (2, 3) or surprised.intersection((best, others[0])):
        return surprised, ""
    scene.note("side leads", side=best)
    return surprised, best


def _lags(scene: Scene[ModernBook], opening: Opening) -> dict[str, int]:
    """How far each side is behind the best. Bystanders do not roll, unless there is nobody else."""
    present = dict.fromkeys(scene[name].side for name in opening.members)
    sides = [side for side in present if side != giving_up.NEUTRAL] or list(present)
    totals = {side: _roll_approach(scene, opening, side) for side in sides}
    return {side: total - min(totals.values()) for side, total in totals.items()}


def _roll_approach(scene: Scene[ModernBook], opening: Opening, side: str) -> int:
    """The QRs of a side's best lookout and its clumsiest member, with its best stance. Lower is better."""
    stances = {stance for stance, its_side in opening.stances if its_side == side}
    members = [scene[name] for name in opening.members if scene[name].side == side]
    sense = "Search" if "scanning" in stances else "PC"
    lookout = max(members, key=lambda who: checks.score(scene.book, who, sense))
    noticing = checks.check(scene, lookout.name, sense, label=sense).qr
    secrets.pass_off(scene, members)
    hiding = _NOT_HIDING
    if "hiding" in stances or "ambush" in stances:
        clumsiest = min(members, key=lambda who: checks.score(scene.book, who, "Stealth"))
        hiding = checks.check(scene, clumsiest.name, "Stealth", label="Stealth").qr
        secrets.pass_off(scene, members)
    advantage = min((_STANCES.get(stance, 0) for stance in stances), default=0)
    return noticing + hiding + advantage
