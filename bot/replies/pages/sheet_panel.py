"""A sheet that rolls on a tap."""

from functools import partial

from bot.controls import Button, Menu, Option, pages
from bot.replies import control_lines
from bot.replies.narration.sheet_text import sheet
from bot.replies.pages.body_diagram import body_picture
from bot.replies.plan_labels import per_cent
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules import checks, sheets
from bot.rules.actions import Ladder
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene
from bot.rules.values import Asked, Mod

DIFFICULTIES = {3: "Very easy", 1: "Easy", 0: "Ordinary", -1: "Hard", -3: "Very hard", -5: "Extreme"}

_BEST_SKILLS = 3


def difficulties(chosen: int) -> tuple[Option, ...]:
    return tuple(
        Option(f"{name} ({ef:+})" if ef else name, f"{ef:+}", chosen=ef == chosen) for ef, name in DIFFICULTIES.items()
    )


def sheet_panel(scene: AnyScene, who: Combatant, viewer: Viewer, difficulty: int = 0) -> Reply:
    """For whoever plays them."""
    book = scene.book
    asked = Asked(numbers=(Mod("", difficulty),))
    subject = control_lines.who(scene, who.name)

    def roll(ability: str = "", weapon: str = "") -> Option:
        chance = checks.rate_task(scene, who, ability, weapon, ladder=Ladder(), asked=asked, given=None, bef=None)
        needs = book.needs(chance.ability)
        terms = ability or control_lines.item(scene, who.name, weapon)
        line = control_lines.joined("/roll", subject, terms, f"{difficulty:+}" if difficulty else "")
        return Option(f"{ability or weapon} {per_cent(checks.success(book, chance.sc, needs))}", line)

    learned = sorted((name for name in who.scores if name in book.skills), key=lambda name: -who.scores[name])
    held = [weapon for weapon in who.hands[:1] if who.carried(weapon)]
    best = [name for name in learned if all(name != book.weapon(weapon).ability for weapon in held)][:_BEST_SKILLS]
    quick = [*(roll(weapon=weapon) for weapon in held), *map(roll, best)]
    attributes = sheets.attributes(book, who)
    rest = [roll(name) for name in dict.fromkeys([*attributes, *learned, *book.skills]) if name not in best]
    menus = [
        Menu(placeholder, "", page, row=1)
        for placeholder, page in zip(("Roll…", "More skills…"), pages(rest), strict=False)
    ]
    menus.append(Menu("Difficulty", f"/char view {subject}", difficulties(difficulty), row=1))
    buttons = [Button(option.label, option.value, primary=True) for option in quick]
    buttons.append(Button("Edit", f"/char edit {subject}", row=2))
    return Reply(
        "\n".join(sheet(scene, who, viewer)),
        private=True,
        buttons=tuple(buttons),
        menus=tuple(menus),
        picture=partial(body_picture, scene, who),
    )
