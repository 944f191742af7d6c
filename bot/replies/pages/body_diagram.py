"""The body on a sheet: its armor and wounds by location, as a picture and in words."""

from collections.abc import Sequence

from bot.markup import strong
from bot.replies.blocks import Block, Prose, Working
from bot.replies.pictures.body_part import SHOWN_TYPES, BodyPart, Protection
from bot.replies.reply import File
from bot.replies.words import DAMAGE_TYPES, capital, count, dots, some
from bot.rules.combatant import Combatant, Worn
from bot.rules.scene import AnyScene
from bot.rules.state.modern_gear import ModernArmor
from bot.rules.values import BODY, DamageType, Location

_MOST_ALT = 1024  # Discord's limit
_KEY = (
    "Each figure comes off the force of a hit: Melee for blows, Impact for bullets and Beam for lasers. "
    "Absorb then takes away wounds"
)
_NATURAL = {"hull": "hull included", "skull": "skull adds 1"}


def _covering(who: Combatant, location: Location) -> list[Worn]:
    return [worn for worn in who.armor if location in worn.locations]


def _protection(scene: AnyScene, who: Combatant, location: Location, damage: DamageType) -> Protection:
    protection, absorb = scene.rules.armor_at(scene, who, location, damage)
    return Protection(protection=protection, absorb=absorb)


def _leaky(scene: AnyScene, worn: Worn) -> bool:
    piece = scene.book.piece(worn.name)
    return isinstance(piece, ModernArmor) and (piece.gap > 0 or piece.shield)


def _part(scene: AnyScene, who: Combatant, location: Location) -> BodyPart:
    covering = _covering(who, location)
    return BodyPart(
        location=location,
        pieces=tuple(worn.name for worn in covering),
        protections=tuple(_protection(scene, who, location, damage) for damage in SHOWN_TYPES),
        wounds=who.injuries.get(location, 0),
        leaky=any(_leaky(scene, worn) for worn in covering),
    )


def _notes(scene: AnyScene, who: Combatant) -> list[str]:
    """What else a hit would find, so that its arithmetic does not surprise."""
    natural = scene.rules.natural_armor(who)
    return [_NATURAL[natural]] if natural else []


def _guard_told(damage: DamageType, figures: Protection) -> str:
    told = f"{DAMAGE_TYPES[damage]} {figures.protection}"
    return f"{told} absorb {figures.absorb}" if figures.absorb else told


def _part_told(part: BodyPart, *, name_pieces: bool) -> str:
    about = []
    if part.pieces or any(figures.protection for figures in part.protections):
        if name_pieces and part.pieces:
            about.append(some(part.pieces, most=3))
        about += map(_guard_told, SHOWN_TYPES, part.protections)
    else:
        about.append("no armor")
    if part.leaky:
        about.append("has gaps")
    if part.wounds:
        about.append(count(part.wounds, "wound"))
    return f"{capital(part.location)}: {', '.join(about)}"


def _alt(who: Combatant, parts: Sequence[BodyPart], notes: Sequence[str], *, name_pieces: bool) -> str:
    told = [_part_told(part, name_pieces=name_pieces) for part in parts]
    return ". ".join([f"The armor and wounds of {who.name}", *told, *map(capital, notes)])


def _described(who: Combatant, parts: Sequence[BodyPart], notes: Sequence[str]) -> str:
    alt = _alt(who, parts, notes, name_pieces=True)
    return alt if len(alt) <= _MOST_ALT else _alt(who, parts, notes, name_pieces=False)


def armor_blocks(scene: AnyScene, who: Combatant) -> list[Block]:
    """Locations that are armored alike share a line."""
    parts = [_part(scene, who, location) for location in BODY]
    alike: dict[tuple[str, str], list[str]] = {}
    for part in parts:
        protects = any(figures.protection or figures.absorb for figures in part.protections)
        guards = dots(*map(_guard_told, SHOWN_TYPES, part.protections), "has gaps" if part.leaky else "")
        alike.setdefault((some(part.pieces, most=3), guards if protects else ""), []).append(part.location)
    blocks: list[Block] = []
    for (pieces, guards), locations in alike.items():
        where = "Whole body" if len(alike) == 1 else capital(", ".join(locations))
        blocks += [Prose(dots(strong(where), pieces or "no armor")), Working(guards)]
    wounds = ", ".join(f"{part.wounds} to the {part.location}" for part in parts if part.wounds)
    return [
        *blocks,
        Prose(wounds and f"{strong('Wounds')} {wounds}"),
        Working(dots(_KEY, *map(capital, _notes(scene, who)))),
    ]


def body_picture(scene: AnyScene, who: Combatant) -> File:
    """Only for a viewer who may see the numbers of `who`. Slow: call it off the event loop."""
    from bot.replies.pictures.body import draw_body  # Pillow is heavy, so it waits until somebody looks

    parts = [_part(scene, who, location) for location in BODY]
    notes = _notes(scene, who)
    return File("body.png", draw_body(who.name, parts, notes), _described(who, parts, notes))


def body_thumbnail(scene: AnyScene, who: Combatant) -> File:
    """The figure alone. It is as private and as slow as `body_picture`."""
    from bot.replies.pictures.body import draw_thumbnail

    parts = [_part(scene, who, location) for location in BODY]
    return File("body.png", draw_thumbnail(parts), _described(who, parts, _notes(scene, who)))
