"""The answers that the target of a waiting attack may give, each with its chance."""

from fractions import Fraction

from bot.advisor.rehearsal import chance_of, first_roll, stage
from bot.rules import checks, fights
from bot.rules.actions import Guard, Waiting
from bot.rules.combatant import Defence
from bot.rules.events import Check, Impossible
from bot.rules.scene import AnyScene


def _answered(scene: AnyScene, waiting: Waiting, kind: Defence, face: int) -> AnyScene:
    copy = stage(scene, roll=face)
    fights.answer(copy, waiting, Guard(kind, declared=True))
    return copy


def _own_roll(scene: AnyScene, name: str) -> Check | None:
    defences = (event for event in scene.events if isinstance(event, Check) and event.defends)
    return next(defences, None) or first_roll(scene, name)


def _chance(scene: AnyScene, waiting: Waiting, kind: Defence) -> Fraction | None:
    """That the defence succeeds. Where the blow is still to be rolled, each QR of it counts by how likely it is."""
    attack = waiting.attack
    after = _answered(scene, waiting, kind, face=1)
    swing = first_roll(after, attack.attacker)
    if swing is None or swing.target != attack.target:
        return chance_of(after, _own_roll(after, attack.target))
    hits = [faces for qr, faces in checks.faces(scene.book, swing.chance.sc).items() if qr <= swing.needs]
    stopped = Fraction(0)
    for faces in hits:
        after = _answered(scene, waiting, kind, face=faces[0])
        stopped += len(faces) * (chance_of(after, _own_roll(after, attack.target)) or 0)
    return stopped / sum(map(len, hits)) if hits else None


def defences(scene: AnyScene, waiting: Waiting) -> dict[Defence, Fraction | None]:
    """Those that the rules allow. Against a grenade, the dodge is a dive."""
    allowed: dict[Defence, Fraction | None] = {}
    kinds: tuple[Defence, ...] = ("parry", "dodge")
    for kind in kinds:
        try:
            allowed[kind] = _chance(scene, waiting, kind)
        except Impossible:
            continue
    return allowed


def settle_the_defenceless(scene: AnyScene) -> None:
    """Nobody is asked a question that has only one answer."""
    for waiting in scene.table.waiting:
        if waiting.number == scene.number and not defences(scene, waiting):
            fights.withdraw_question(scene, waiting)
            fights.answer(scene, waiting, Guard("undefended"))
            scene.note("no defence ready", waiting.attack.target)
