"""The pages of a sheet: the sheet itself, which rolls on a tap, its other skills, and its armor."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from bot.controls import MOST_OPTIONS, Button, Menu, Option, pages
from bot.markup import strong
from bot.replies import control_lines, start_buttons
from bot.replies.blocks import Block, Divider, Footer, Portrait, Prose, Row, Title, Working
from bot.replies.narration import sheet_text
from bot.replies.narration.sheet_text import spelled_out
from bot.replies.narration.status_line import bar, figures, how_they_are
from bot.replies.pages.body_diagram import armor_blocks, body_picture, body_thumbnail
from bot.replies.plan_labels import per_cent
from bot.replies.reply import Reply, page
from bot.replies.viewer import Viewer
from bot.replies.words import capital, count, dots, figure, some
from bot.rules import checks, sheets
from bot.rules.actions import Ladder
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import Carried, Combatant
from bot.rules.scene import AnyScene
from bot.rules.values import Asked, Frozen, Mod

DIFFICULTIES = {3: "Very easy", 1: "Easy", 0: "Ordinary", -1: "Hard", -3: "Very hard", -5: "Extreme"}

_BEST_SKILLS = 3
_WEAPON_ROWS = 4  # any other weapons are in a menu
_MOST_MENUS = 4


def difficulties(chosen: int) -> tuple[Option, ...]:
    return tuple(
        Option(f"{name} ({ef:+})" if ef else name, f"{ef:+}", chosen=ef == chosen) for ef, name in DIFFICULTIES.items()
    )


class _Roll(Frozen):
    """One thing on a sheet that can be rolled."""

    name: str
    chance: Fraction
    line: str

    @property
    def label(self) -> str:
        return dots(self.name, per_cent(self.chance))


def _options(rolls: Iterable[_Roll]) -> list[Option]:
    """Those that can succeed."""
    return [Option(rolled.label, rolled.line) for rolled in rolls if rolled.chance]


def _roll(scene: AnyScene, who: Combatant, difficulty: int, ability: str = "", weapon: str = "") -> _Roll:
    book = scene.book
    asked = Asked(numbers=(Mod("", difficulty),))
    chance = checks.rate_task(scene, who, ability, weapon, ladder=Ladder(), asked=asked, given=None, bef=None)
    if weapon:
        terms = control_lines.item(scene, who.name, weapon)
    else:
        terms = ability if ability in book.skills or ability in book.attributes else f'"{ability}"'
    subject = control_lines.who(scene, who.name)
    line = control_lines.joined("/roll", subject, terms, f"{difficulty:+}" if difficulty else "")
    success = checks.success(book, chance.sc, book.needs(chance.ability))
    return _Roll(weapon or spelled_out(ability), success, line)


def _weapons(who: Combatant) -> list[Carried]:
    """Those in hand come first."""
    return sorted(who.weapons, key=lambda carried: (carried.name not in who.hands[:1], carried.name not in who.hands))


def _own_abilities(scene: AnyScene, who: Combatant) -> list[str]:
    return [*sheets.attributes(scene.book, who), *sheet_text.best_skills(scene.book, who), *who.traits]


def _view(scene: AnyScene, who: Combatant, part: str = "", difficulty: int = 0) -> str:
    subject = control_lines.who(scene, who.name)
    return control_lines.joined("/char view", subject, part, f"{difficulty:+}" if difficulty else "")


def _weapon_row(who: Combatant, carried: Carried) -> Row:
    states = {
        "in hand": carried.name in who.hands[:1],
        "in the other hand": carried.name in who.hands[1:],
        "jammed": carried.jammed,
        "broken": carried.broken,
    }
    name = sheet_text.times(carried.name, carried.count)
    return Row(dots(strong(name), *(state for state, holds in states.items() if holds)))


def _weapon_figures(scene: AnyScene, carried: Carried) -> Working:
    weapon = scene.book.weapon(carried.name)
    shots = f"{carried.ammo} of {count(weapon.shots, 'shot')}" if weapon.shots else ""
    return Working(dots(shots, f"Uses {spelled_out(weapon.ability)}"))


def _listed(label: str, items: list[str]) -> Prose:
    return Prose(f"{strong(label)} {', '.join(items)}" if items else "")


def _abilities(scene: AnyScene, who: Combatant) -> list[Block]:
    book = scene.book
    skills = sheet_text.best_skills(book, who)
    levels = ", ".join(f"{name} {who.career.levels[name]:+}" for name in skills if name in who.career.levels)
    eases = ", ".join(f"{name} {steps:+}" for name, steps in who.befs.items())
    return [
        _listed("Attributes", sheet_text.attribute_scores(book, who)),
        _listed("Skills", [f"{name} {who.scores[name]}" for name in skills]),
        Working(levels and f"Levels in those Scores: {levels}"),
        Working(eases and f"Base ease factors: {eases}"),
    ]


def _habits_and_figures(scene: AnyScene, who: Combatant) -> list[Block]:
    purse = {"Points to spend": who.career.points, "Money": who.career.money}
    numbers = {**who.stats, **scene.rules.derived(scene, who)}
    return [
        Prose(dots(*(f"{strong(what)} {amount:,}" for what, amount in purse.items() if amount))),
        _listed("Also", sheet_text.sheet_conditions(scene.book, who)),
        Prose(sheet_text.DEFENCES[who.defend] if who.defend else ""),
        Working(
            dots(
                *(f"{capital(spelled_out(name))} {figure(value)}" for name, value in numbers.items()),
                f"Damage track {who.track}, where a person's is 1" if who.track != "1" else "",
            )
        ),
    ]


def _biography(who: Combatant) -> list[Block]:
    career = who.career
    return [
        Prose(f"{strong('Secret note')} {who.secret_note}" if who.secret_note else ""),
        _listed("Fields", [f"{name} ({count(years, 'year')})" for name, years in career.fields.items()]),
        _listed("Familiar with", list(career.familiarities)),
        _listed("Quirks", list(career.quirks)),
        _listed("Backgrounds", list(career.backgrounds)),
        _listed("Personality", [f"{name} {score}" for name, score in who.traits.items()]),
        _listed("Abilities", [f"{name} (detected on QR{qr})" for name, qr in who.powers.items()]),
        _listed("Gear", list(who.gear)),
        *(_listed(heading, [text]) for heading, text in career.about.items()),
        _listed("Belongings", [sheet_text.times(*held) for held in Counter(who.belongings).items()]),
    ]


def _top(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[Block]:
    return [
        Portrait(who.name),
        Prose(f"{bar(scene.severity(who))} {capital(how_they_are(scene, who, viewer))}"),
        Working(figures(scene, who, viewer)),
    ]


def _standing(who: Combatant) -> str:
    return dots(
        sheet_text.played_by(who),
        sheet_text.side_of(who),
        "" if who.visibility == "normal" else sheet_text.VISIBILITIES[who.visibility],
        sheet_text.OFF_STAGE if who.offstage else "",
        who.model,
        who.aboard and f"Aboard {who.aboard}",
    )


def _armor_row(scene: AnyScene, who: Combatant) -> Row:
    worn = some((sheet_text.armor_name(scene.book, worn) for worn in who.armor), most=6)
    return Row(f"{strong('Wears')} {worn or 'no armor'}")


def _controls(scene: AnyScene, who: Combatant, difficulty: int) -> tuple[list[Button], list[Menu]]:
    """What whoever plays them can tap."""
    roll = partial(_roll, scene, who, difficulty)
    subject = control_lines.who(scene, who.name)
    in_rows = _weapons(who)[:_WEAPON_ROWS]
    buttons = []
    for carried in in_rows:
        rolled = roll(weapon=carried.name)
        is_next = carried is in_rows[0] and not scene.table.fight  # in a fight, attacks are made from the card
        row = _weapon_row(who, carried).text
        if rolled.chance:
            buttons.append(Button(dots("Roll", per_cent(rolled.chance)), rolled.line, primary=is_next, beside=row))
    used = {scene.book.weapon(carried.name).ability for carried in in_rows}
    best = [name for name in sheet_text.best_skills(scene.book, who) if name not in used][:_BEST_SKILLS]
    buttons += (Button(option.label, option.value) for option in _options(map(roll, best)))
    if seemingly_up(scene) == who.name:
        buttons.append(replace(start_buttons.TURN_CARD, primary=True, row=2))
    buttons += [
        Button("Other skills", _view(scene, who, "others", difficulty), row=2),
        Button("Edit", f"/char edit {subject}", row=2),
    ]
    if who.owner:
        buttons.append(Button("Save", f"/char save {subject}", row=2))
    if who.career.points > 0 or who.career.money > 0 or scene.stat(who, "hero") > 0:
        buttons.append(Button("Spend", f"/char buy {subject}", row=2))
    own = _options(map(roll, _own_abilities(scene, who)[:MOST_OPTIONS]))
    menus = [Menu("Roll…", "", options, row=1) for options in pages(own)]
    return buttons, [*menus, Menu("Difficulty", _view(scene, who), difficulties(difficulty), row=1)]


def sheet_panel(scene: AnyScene, who: Combatant, viewer: Viewer, difficulty: int = 0, plays: bool = True) -> Reply:
    """As much of a sheet as the viewer may see. It has rolls only if the viewer `plays` them."""
    if not viewer.sees_numbers(who.name):
        return page([*_top(scene, who, viewer), Footer("Only the GM sees the rest of this sheet.")])
    known = viewer.sheet(who)
    weapons = _weapons(who)
    armor = _armor_row(scene, who)
    blocks = [*_top(scene, who, viewer), Working(_standing(known)), Divider("")]
    for carried in weapons[:_WEAPON_ROWS]:
        blocks += [_weapon_row(who, carried), _weapon_figures(scene, carried)]
    blocks += [
        _listed("Also carries", [sheet_text.times(one.name, one.count) for one in weapons[_WEAPON_ROWS:]]),
        armor,
        *_abilities(scene, who),
        *_habits_and_figures(scene, known),
        *_biography(known),
        Footer(
            dots("A % is the chance to succeed" if plays else "", "In the picture, armor is blue and wounds are red")
        ),
    ]
    buttons, menus = _controls(scene, who, difficulty) if plays else ([], [])
    buttons.append(Button("Armor", _view(scene, who, "body", difficulty), beside=armor.text))
    return replace(page(blocks, buttons, menus), picture=partial(body_thumbnail, scene, who))


def other_rolls(scene: AnyScene, who: Combatant, difficulty: int) -> Reply:
    """Whatever the sheet has no control for, such as the skills that they have never learned."""
    roll = partial(_roll, scene, who, difficulty)
    on_the_sheet = _own_abilities(scene, who)[:MOST_OPTIONS]
    abilities = dict.fromkeys([*_own_abilities(scene, who), *scene.book.skills])
    rolls = [roll(name) for name in abilities if name not in on_the_sheet]
    rolls += [roll(weapon=carried.name) for carried in _weapons(who)[_WEAPON_ROWS:]]
    by_name = _options(sorted(rolls, key=lambda rolled: rolled.name.lower()))
    menus = [
        Menu(f"Roll… {options[0].label[0].upper()} to {options[-1].label[0].upper()}", "", options)
        for options in pages(by_name)[:_MOST_MENUS]
    ]
    blocks = [
        Title(f"{who.name}'s other skills"),
        Prose("Anybody can try a skill that they have not learned, at a lower chance."),
        Working(f"Difficulty {difficulty:+}" if difficulty else ""),
    ]
    return page(blocks, [Button("Back", _view(scene, who, difficulty=difficulty), row=1)], menus)


def armor_page(scene: AnyScene, who: Combatant, difficulty: int) -> Reply:
    """Armor and wounds by location. Only for a viewer who may see the numbers of `who`."""
    back = Button("Back", _view(scene, who, difficulty=difficulty))
    shown = page([Title(f"{who.name}'s armor"), *armor_blocks(scene, who)], [back])
    return replace(shown, picture=partial(body_picture, scene, who))
