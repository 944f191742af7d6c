"""Scenes to draw, and ways to look at what was drawn."""

import io
from random import Random

from PIL import Image, ImageChops, ImageColor

from bot.books import edition_of
from bot.replies.viewer import Viewer
from bot.rules.combatant import Carried, Combatant, Token
from bot.rules.dice import Roller
from bot.rules.map.hexes import parse_hex
from bot.rules.scene import Scene
from bot.rules.table import Lying, Map, Table


def at(*names):
    return [parse_hex(name) for name in names]


def standing(name, place, facing=0, **fields):
    return Combatant(name, token=Token(*parse_hex(place), facing), **fields)


def scene_of(*combatants, size=(30, 30), edition="modern", **scenery):
    table = Table(edition=edition, map=Map(*size, **scenery), combatants={who.name: who for who in combatants})
    return Scene(table, edition_of(table), Roller(Random(0)))


def player(scene):
    return Viewer(scene.table.combatants)


def gm(scene):
    return Viewer(scene.table.combatants, gm=True)


def opened(file):
    return Image.open(io.BytesIO(file.content)).convert("RGB")


def changed(one, other):
    """The box in which two pictures differ. Each has its own palette, so a slight difference is none."""
    difference = ImageChops.difference(opened(one), opened(other)).convert("L")
    return difference.point(lambda level: 255 if level > 40 else 0).getbbox()


def middle(box):
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2


def pixels_of(file, color):
    wanted = ImageColor.getrgb(color)
    return sum(
        many
        for many, found in opened(file).getcolors()
        if all(abs(one - other) < 12 for one, other in zip(found, wanted, strict=True))
    )


def littered(scene, *places, owner=""):
    scene.update(litter=tuple(Lying(Carried("Sword"), owner, place) for place in at(*places)))
    return scene
