"""A sheet in words: a summary of a new one, or what has changed on an old one."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from bot.books import pairs
from bot.markup import person, strong
from bot.replies.blocks import Block, Headline, Prose, Working
from bot.replies.narration.status_line import status, with_icon, wound_level
from bot.replies.viewer import Viewer
from bot.replies.words import capital, count, dots, figure, some
from bot.rules import checks, sheets
from bot.rules.book import AnyBook
from bot.rules.characters import armor_pieces
from bot.rules.combatant import Combatant, Worn
from bot.rules.events import Sheet
from bot.rules.scene import AnyScene

DEFENCES = {
    None: "Is asked how to meet each blow",
    "parry": "Always parries a blow",
    "dodge": "Always dodges a blow",
    "undefended": "Never defends against a blow",
}
VISIBILITIES = {
    "hidden": "Hidden from the players",
    "open": "Players see this sheet",
    "normal": "Players see only the name and wounds",
}
OFF_STAGE = "Off stage"
_SIDES = {"party": "In the party", "npcs": "On the foes' side", "neutral": "A bystander"}
_SKILLS_SUMMED_UP = 3


@lru_cache(maxsize=256)
def spelled_out(name: str) -> str:
    """Such as "Strength" for ST. A name that is no abbreviation stays as it is."""
    return dict(pairs("sheet-words")).get(name, name)


def played_by(who: Combatant) -> str:
    if who.companion:
        return f"A companion, played by {person(who.owner)}"
    return f"Played by {person(who.owner)}" if who.owner else "Played by the GM"


def side_of(who: Combatant) -> str:
    return _SIDES.get(who.side, f"On the side of {who.side}")


def attribute_scores(book: AnyBook, who: Combatant) -> list[str]:
    return [f"{spelled_out(name)} {checks.score(book, who, name)}" for name in sheets.attributes(book, who)]


def best_skills(book: AnyBook, who: Combatant) -> list[str]:
    """Those on the sheet, the highest Score first."""
    return sorted((name for name in who.scores if name not in book.attributes), key=lambda name: -who.scores[name])


def sheet_conditions(book: AnyBook, who: Combatant) -> list[str]:
    """What they are or have for good, such as "machine" or "medical kit"."""
    return [name for name in who.conditions if book.conditions[name].shown == "sheet"]


def armor_name(book: AnyBook, worn: Worn) -> str:
    """Its name, and where it sits if that is not the usual place."""
    about = armor_pieces.unusual_places(book, worn)
    if worn.concealed:
        about.append("concealed")
    name = worn.name if worn.name in book.armor else f"Armor {worn.name}"
    return f"{name} ({', '.join(about)})" if about else name


def times(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ×{number}"


def _figures(scene: AnyScene, who: Combatant) -> dict[str, str]:
    """Every number that somebody can set on a sheet, by its name in words."""
    book = scene.book
    career = who.career
    scores = {name: checks.score(book, who, name) for name in (*sheets.attributes(book, who), *who.scores)}
    stats = {name: scene.stat(who, name) for name in (*book.stats, *who.stats)}
    return {
        **{spelled_out(name): str(score) for name, score in scores.items()},
        **{f"{name} (trait)": str(score) for name, score in who.traits.items()},
        **{f"{name}, detected on": f"QR{qr}" for name, qr in who.powers.items()},
        **{f"{name} base ease": f"{steps:+}" for name, steps in who.befs.items()},
        **{f"{name} (field)": count(years, "year") for name, years in career.fields.items()},
        **{capital(spelled_out(name)): figure(value) for name, value in stats.items()},
        "Damage track": who.track,
        "Points to spend": f"{career.points:,}",
        "Money": f"{career.money:,}",
        "Action points": str(who.pulse.ap),
        "Penalty to healing": str(who.worst),
    }


def _things(book: AnyBook, who: Combatant, other: Combatant) -> Counter[str]:
    """Everything that a sheet can gain or lose whole. Armor that the other sheet also wears can only have changed."""
    career = who.career
    things = Counter({carried.name: carried.count for carried in who.weapons})
    things.update(armor_name(book, worn) for worn in who.armor if not other.wearing(worn.name))
    things.update((*who.gear, *who.belongings, *sheet_conditions(book, who)))
    things.update(f"familiarity with {name}" for name in career.familiarities)
    things.update(f"the quirk {name}" for name in career.quirks)
    things.update(f"the background {name}" for name in career.backgrounds)
    return things


def _gains_and_losses(scene: AnyScene, before: Combatant, after: Combatant) -> Iterator[str]:
    old, new = _figures(scene, before), _figures(scene, after)
    yield from (f"{name} {old[name]} → {value}" for name, value in new.items() if old.get(name, value) != value)
    had, has = _things(scene.book, before, other=after), _things(scene.book, after, other=before)
    gained = [f"{name} {value}" for name, value in new.items() if name not in old]
    gained += (times(name, number) for name, number in (has - had).items())
    lost = [f"{name} {value}" for name, value in old.items() if name not in new]
    lost += (times(name, number) for name, number in (had - has).items())
    if gained:
        yield f"Gains {', '.join(gained)}"
    if lost:
        yield f"Loses {', '.join(lost)}"


def _weapon_changes(scene: AnyScene, before: Combatant, after: Combatant) -> Iterator[str]:
    for new in after.weapons:
        old = before.carried(new.name)
        if old is None:
            if new.ammo != scene.book.weapon(new.name).shots:
                yield f"{new.name} has {count(new.ammo, 'shot')}"
            continue
        if old.ammo != new.ammo:
            yield f"{new.name} shots {old.ammo} → {new.ammo}"
        if (old.jammed or old.broken) and not (new.jammed or new.broken):
            yield f"{new.name} works again"
        if new.name in after.hands and new.name not in before.hands:
            yield f"Holds {new.name}"


def _armor_changes(book: AnyBook, before: Combatant, after: Combatant) -> Iterator[str]:
    for worn in after.armor:
        old = before.wearing(worn.name)
        if old and armor_name(book, old) != armor_name(book, worn):
            yield f"{armor_name(book, old)} → {armor_name(book, worn)}"
        elif not old and armor_pieces.spares(book, before, worn.name, worn.locations):
            yield f"Wears {armor_name(book, worn)}"


def _state_changes(scene: AnyScene, before: Combatant, after: Combatant) -> Iterator[str]:
    book = scene.book
    was, now = (wound_level(book, scene.severity(who), who.machine) for who in (before, after))
    if scene.severity(before) != scene.severity(after):
        yield f"{capital(was)} → {now}"
    had, has = (
        [*(name for name in who.conditions if name not in sheet_conditions(book, who)), *(m.name for m in who.effects)]
        for who in (before, after)
    )
    yield from (f"Now {with_icon(name)}" for name in has if name not in had)
    yield from (f"No longer {name}" for name in had if name not in has)
    for track in book.tracks:
        if before.exhaustion.get(track, 0) != after.exhaustion.get(track, 0):
            was, now = (figure(scene.rules.fatigue(scene, who, track)) for who in (before, after))
            unit = "level" if scene.rules.fatigue_points(scene, after) is None else "points"
            yield f"{capital(track)} {unit} {was} → {now}"


def _standing_changes(before: Combatant, after: Combatant) -> Iterator[str]:
    if (before.owner, before.companion) != (after.owner, after.companion):
        yield played_by(after)
    if before.side != after.side:
        yield side_of(after)
    if before.visibility != after.visibility and not after.owner:
        yield VISIBILITIES[after.visibility]
    if before.offstage != after.offstage:
        yield OFF_STAGE if after.offstage else "On stage"
    if before.defend != after.defend:
        yield DEFENCES[after.defend]
    if before.model != after.model:
        yield f"Model {before.model or 'none'} → {after.model or 'none'}"
    if before.aboard != after.aboard:
        yield f"Aboard {after.aboard}" if after.aboard else f"No longer aboard {before.aboard}"


def _note_changes(before: Combatant, after: Combatant) -> Iterator[str]:
    old, new = before.career.about, after.career.about
    yield from (f"{heading}: {text}" for heading, text in new.items() if old.get(heading) != text)
    yield from (f"{heading} erased" for heading in old if heading not in new)
    if after.secret_note and after.secret_note != before.secret_note:
        yield f"Secret note: {after.secret_note}"
    elif after.noted_at > before.noted_at and not after.secret_note:
        yield "Secret note erased"


def _level_changes(before: Combatant, after: Combatant) -> Iterator[str]:
    old, new = before.career.levels, after.career.levels
    yield from (f"{name} follows its attributes, at level {new[name]:+}" for name in new if name not in old)
    yield from (f"{name} no longer follows its attributes" for name in old if name not in new)


def changes(scene: AnyScene, before: Combatant, after: Combatant) -> list[str]:
    """Each difference between two sheets. How a Score is kept is told only if nothing else differs."""
    return [
        *_gains_and_losses(scene, before, after),
        *_weapon_changes(scene, before, after),
        *_armor_changes(scene.book, before, after),
        *_state_changes(scene, before, after),
        *_standing_changes(before, after),
        *_note_changes(before, after),
    ] or list(_level_changes(before, after))


def _summary(scene: AnyScene, who: Combatant) -> list[Block]:
    book = scene.book
    skills = [f"{name} {who.scores[name]}" for name in best_skills(book, who)]
    gear = [times(carried.name, carried.count) for carried in who.weapons]
    gear += [*(armor_name(book, worn) for worn in who.armor), *who.gear]
    remarks = [
        who.model,
        *map(capital, sheet_conditions(book, who)),
        "" if who.side in ("party", "npcs") else side_of(who),
        "" if who.visibility == "normal" else VISIBILITIES[who.visibility],
        OFF_STAGE if who.offstage else "",
    ]
    return [
        Prose(f"Best at {some(skills, _SKILLS_SUMMED_UP)}" if skills else ""),
        Prose(f"Has {some(gear)}" if gear else ""),
        Prose(dots(*remarks)),
        Working(dots(*attribute_scores(book, who), played_by(who) if who.owner else "")),
        Prose(f"Secret note: {who.secret_note}" if who.secret_note else ""),
    ]


def tell_sheet(scene: AnyScene, shown: Sheet, viewer: Viewer) -> list[Block]:
    """Sum a new sheet up, or tell what has changed on one. Only one that starts the story has a headline."""
    if not viewer.knows(shown.who):
        return []
    if not viewer.sees_numbers(shown.who):
        return [Prose(status(scene, scene[shown.who], viewer))]
    who = viewer.sheet(scene[shown.who])
    leads = scene.events[:1] == [shown]
    if shown.before is None:
        headline = [Headline(f"{who.name} is ready to play")] if leads else []
        return [block for block in (*headline, *_summary(scene, who)) if block.text]
    changed = changes(scene, viewer.sheet(shown.before), who)
    if not changed:
        return []
    if not leads:
        return [Prose(dots(strong(who.name), *changed))]
    if len(changed) == 1:
        return [Headline(dots(who.name, *changed))]
    return [Headline(f"{who.name}'s sheet changes"), *map(Prose, changed)]
