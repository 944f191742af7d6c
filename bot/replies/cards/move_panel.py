"""Move… on a map. The arrows and menus only change a preview, which Confirm carries out."""

from bot.advisor import action_choices, opponents
from bot.advisor.plans import Plan
from bot.advisor.rehearsal import rehearse
from bot.controls import Button, Menu, Option
from bot.replies import control_lines, plan_labels
from bot.replies.cards import BACK
from bot.replies.pages import map_words
from bot.replies.pages.map_page import Move, close_up
from bot.replies.pictures.scenery import Scenery
from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots
from bot.rules.actions import Deed, Hex
from bot.rules.map import hexes, maps
from bot.rules.map.hexes import FACINGS, hex_name
from bot.rules.scene import AnyScene

# Two rows of arrows, each with its facing.
_ARROWS = ({"↖": 5, "↑": 0, "↗": 1}, {"↙": 4, "↓": 3, "↘": 2})
_OUTLINED_WITHIN = 16  # hexes, which is as many as a picture is wide
_ARROW_ROW, _FACING_ROW = 1, 3


def move_panel(scene: AnyScene, name: str, goal: Hex | None, facing: int | None, viewer: Viewer, stamp: int) -> Reply:
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    goal = goal or start
    line = f"/turn move {control_lines.on_card(scene, name, stamp)}"
    plan = None if goal == start and facing is None else action_choices.move_to(scene, name, goal, facing)
    preview = rehearse(scene, plan.goal)[name].token if plan else None

    places = _places(scene, name, start, goal)

    def draw() -> File:
        within = hexes.distance(start, goal) + _OUTLINED_WITHIN
        reach = scene.edition.offers.reachable(scene, name, start, within)
        move = Move(
            reach=sorted(reach, key=lambda place: (hexes.distance(start, place), place)),
            places=list(places),
            path=[start, *maps.way(scene, start, goal)] if preview else [],
            facing=preview.facing if preview else token.facing,
        )
        foes = (maps.position(scene, foe.name) for foe in opponents.foes(scene, name)[:1])
        return close_up(scene, viewer, [goal, start, *filter(None, foes)], move=move)

    arrows = _arrows(scene, name, start, goal, line)
    text = [f"{name} is at {map_words.where(scene, name)}", _hint(name, places=bool(places), arrows=arrows)]
    confirm = Button("Confirm", BACK.line, row=BACK.row, disabled=True)
    if plan and preview:
        where = f"{name} to {hex_name(goal)}, facing {FACINGS[preview.facing]}"
        text = [dots(where, f"{hexes.distance(start, goal)} m", plan_labels.price(plan)), _ground(scene, goal)]
        confirm = Button(
            dots("Confirm", plan_labels.price(plan)),
            control_lines.of_plan(scene, plan, stamp),
            primary=True,
            row=BACK.row,
        )
    menus = (
        Menu("Go to", line, tuple(places.values())),
        Menu("Face", f"{line} {hex_name(goal)}", _facings(scene, name, goal, facing), row=_FACING_ROW),
    )
    return Reply(
        "\n".join(filter(None, text)),
        buttons=(*arrows, confirm, *_into_cover(scene, name, start, stamp, is_previewing=plan is not None), BACK),
        menus=tuple(menu for menu in menus if menu.options),
        picture=draw,
    )


def _into_cover(scene: AnyScene, name: str, start: Hex, stamp: int, is_previewing: bool) -> list[Button]:
    """One tap to the nearest cover, until another place has been picked."""
    if is_previewing or maps.terrain_at(scene, start).condition.endswith("cover"):
        return []
    for plan in action_choices.cover(scene, name, start):
        if isinstance(plan.goal, Deed) and (place := plan.goal.hex):
            label = dots(f"Take cover at {hex_name(place)}", plan_labels.price(plan))
            return [Button(label, control_lines.of_plan(scene, plan, stamp), primary=True, row=BACK.row)]
    return []


def _hint(name: str, *, places: bool, arrows: list[Button]) -> str:
    if all(arrow.disabled for arrow in arrows):
        return f"{name} cannot step anywhere now."
    how = "Pick a place, or tap the arrows to step." if places else "Tap the arrows to step."
    return f"{how} The outline is the edge of {name}'s move."


def _ground(scene: AnyScene, place: Hex) -> str:
    return maps.terrain_at(scene, place).condition.capitalize()


def _arrows(scene: AnyScene, name: str, start: Hex, goal: Hex, line: str) -> list[Button]:
    buttons = []
    for row, arrows in enumerate(_ARROWS, _ARROW_ROW):
        for arrow, facing in arrows.items():
            place = hexes.step(goal, facing)
            if place == start or (maps.passable(scene, place) and action_choices.move_to(scene, name, place)):
                buttons.append(Button(arrow, f"{line} {hex_name(place)}", row=row))
            else:
                buttons.append(Button(arrow, line, row=row, disabled=True))
    return buttons


def _places(scene: AnyScene, name: str, start: Hex, goal: Hex) -> dict[Hex, Option]:
    """The nearest cover, and a hex beside each foe."""
    scenery = Scenery(maps.grid(scene), scene.book.terrain)
    moves: list[tuple[str, Plan]] = [("", plan) for plan in action_choices.cover(scene, name, start)]
    moves += action_choices.beside_foes(scene, name, start).items()
    options = {}
    for foe, plan in moves:
        if isinstance(plan.goal, Deed) and (place := plan.goal.hex):
            what = f"Beside {foe}" if foe else capital(scenery.at(place).name)
            label = dots(f"{what} at {hex_name(place)}", plan_labels.price(plan))
            options[place] = Option(label, hex_name(place), chosen=place == goal)
    return options


def _facings(scene: AnyScene, name: str, goal: Hex, chosen: int | None) -> tuple[Option, ...]:
    toward = maps.toward_nearest_foe(scene, name, goal)
    options = []
    for facing in sorted(range(6), key=lambda facing: facing != toward):
        if plan := action_choices.move_to(scene, name, goal, facing):
            label = f"Face the nearest foe ({FACINGS[facing]})" if facing == toward else f"Face {FACINGS[facing]}"
            options.append(Option(dots(label, plan_labels.price(plan)), FACINGS[facing], chosen=facing == chosen))
    return tuple(options)
