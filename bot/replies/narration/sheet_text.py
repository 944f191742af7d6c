"""A whole sheet, in words."""

from bot.markup import person
from bot.replies.blocks import Block, Prose, blocks_of
from bot.replies.narration.status_line import status
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots, figure
from bot.rules.combatant import Carried, Combatant, Worn
from bot.rules.events import Sheet
from bot.rules.scene import AnyScene
from bot.rules.sheets import attributes
from bot.rules.values import BODY

_AILMENTS = ("poison", "disease")  # they are rolls to come, but are shown as marks


def _weapon(scene: AnyScene, who: Combatant, carried: Carried) -> str:
    about = []
    if load := scene.book.weapon(carried.name).shots:
        about.append(f"{carried.ammo}/{load}")
    if carried.name in who.hands:
        about.append("in hand" if carried.name == who.hands[0] else "off hand")
    if carried.jammed:
        about.append("jammed")
    if carried.broken:
        about.append("broken")
    name = carried.name if carried.count == 1 else f"{carried.name} ×{carried.count}"
    return f"{name} ({', '.join(about)})" if about else name


def _armor(worn: Worn) -> str:
    where = "all" if len(worn.locations) == len(BODY) else ", ".join(worn.locations)
    about = where or "parry only"
    if worn.concealed:
        about += "; concealed"
    return f"{worn.name} ({about})"


def _attributes(scene: AnyScene, who: Combatant) -> str:
    book = scene.book
    names = attributes(book, who)
    return dots(*(f"{name} {who.scores.get(name, book.default_attribute)}" for name in names))


def _skill(who: Combatant, name: str) -> str:
    level = f" ({who.career.levels[name]:+})" if name in who.career.levels else ""
    return f"{name} {who.scores[name]}{level}"


def _lists(scene: AnyScene, who: Combatant) -> list[str]:
    career = who.career
    rows = {
        "Skills": [_skill(who, name) for name in who.scores if name not in scene.book.attributes],
        "Fields": [f"{name} {years}y" for name, years in career.fields.items()],
        "Familiar with": list(career.familiarities),
        "Quirks": list(career.quirks),
        "Backgrounds": list(career.backgrounds),
        "Personality": [f"{name} {score}" for name, score in who.traits.items()],
        "Abilities": [f"{name} (QR{qr} to detect)" for name, qr in who.powers.items()],
        "BEF": [f"{name} {steps:+}" for name, steps in who.befs.items()],
        "Weapons": [_weapon(scene, who, carried) for carried in who.weapons],
        "Armor": [_armor(worn) for worn in who.armor],
        "Gear": list(who.gear),
        "Belongings": list(who.belongings),
        "Wounds": [f"{location} {count(damage, 'point')}" for location, damage in who.injuries.items()],
        "Note": [career.about["Note"]] if "Note" in career.about else [],
        "About": [f"{heading.lower()} {text}" for heading, text in career.about.items() if heading != "Note"],
    }
    return [f"{label}: {', '.join(items)}" for label, items in rows.items() if items]


def _played_by(who: Combatant) -> str:
    if who.owner:
        return person(who.owner)
    return "NPC, open" if who.visibility == "open" else "NPC"


def _footer(scene: AnyScene, who: Combatant) -> str:
    parts = [_played_by(who), f"side {who.side}", who.model]
    if who.aboard:
        parts.append(f"aboard {who.aboard}")
    if who.track != "1":
        parts.append(f"DT {who.track}")
    parts += (name for name in who.conditions if scene.book.conditions[name].shown == "sheet")
    numbers = {**who.stats, **scene.rules.derived(scene, who)}
    parts += (f"{name} {figure(value)}" for name, value in numbers.items())
    parts += (
        f"{what} {amount:,}" for what, amount in (("points", who.career.points), ("money", who.career.money)) if amount
    )
    if who.defend:
        parts.append(f"defend={who.defend}")
    return dots(*parts)


def sheet(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[str]:
    if not viewer.knows(who.name):
        return []
    lines = [status(scene, who, viewer)]
    if viewer.sees_numbers(who.name):
        lines += [_attributes(scene, who), *_lists(scene, who), _footer(scene, viewer.sheet(who))]
    if secret := viewer.sheet(who).secret_note:
        lines.append(f"Secret note: {secret}")
    return lines


def tell_sheet(scene: AnyScene, shown: Sheet, viewer: Viewer) -> list[Block]:
    return blocks_of("\n".join(sheet(scene, scene[shown.who], viewer)), first=Prose)
