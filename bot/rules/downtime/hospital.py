"""Care by a hired professional, who has full equipment."""

from bot.rules.actions import Care
from bot.rules.scene import AnyScene
from bot.rules.values import Asked

SCORE = 18


def care_for(scene: AnyScene, patient: str) -> Care:
    return Care(healer="", patient=patient, asked=Asked(named=scene.book.hospital), score=SCORE)
