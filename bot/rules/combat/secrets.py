"""Effects and hazards that only the GM knows of. They count in the rules like any other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from bot.rules.scene import AnyScene


def keep(scene: AnyScene, name: str, marks: Iterable[str], secret: bool) -> None:
    """Say whether these effects or hazards of theirs are secret."""
    marks = set(marks)
    others = set(scene[name].secrets) - marks
    scene.change(name, secrets=tuple(sorted(others | marks if secret else others)))


@contextmanager
def set_aside(scene: AnyScene, names: Sequence[str]) -> Iterator[None]:
    """Let a player change their marks as they know them, which neither finds nor lifts a secret one."""
    bearers = [scene[name] for name in names if scene[name].secrets or scene[name].secret_note]
    for who in bearers:
        scene.put(who.without_secrets())
    yield
    for who in bearers:
        scene.change(who.name, secrets=who.secrets, secret_note=who.secret_note)
        known = scene[who.name].without_secrets()
        scene.change(
            who.name,
            effects=(*known.effects, *(effect for effect in who.effects if effect.name in who.secrets)),
            riders=known.riders | {mark: rider for mark, rider in who.riders.items() if mark in who.secrets},
            schedule=tuple(sorted((*known.schedule, *filter(who.is_secret, who.schedule)), key=lambda due: due.at)),
        )
