"""The pages of /table: how the game stands, and its settings."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.advisor import opponents
from bot.advisor.self_play import QUICK_PLAY
from bot.books import EDITIONS
from bot.controls import Button
from bot.markup import code, person, strong
from bot.replies import start_buttons
from bot.replies.blocks import Block, Footer, Prose, Row, Title, Working
from bot.replies.reply import Reply, page
from bot.replies.words import capital, count, dots, figure, some
from bot.rules.book import Feature
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

BACK = Button("Back", "/table view", row=2)

_INVITE = Button("Invite players", "/table open")
_MAP = Button("Map", "/table maps")
_END_FIGHT = Button("End the fight", "/fight end")
_BETWEEN = Button("More…", "/table view between")
_MOST_NAMED = 6


def _players(scene: AnyScene) -> list[Combatant]:
    return [who for who in scene.table.combatants.values() if who.owner]


def _npcs(scene: AnyScene) -> list[Combatant]:
    return [who for who in scene.table.combatants.values() if not who.owner]


def _named(scene: AnyScene, people: Sequence[Combatant]) -> str:
    def name(who: Combatant) -> str:
        if giving_up.has_given_up(who) and not scene.dead(who):
            return f"{who.name} ({giving_up.how(who)})"
        if opponents.down(scene, who):
            return f"{who.name} ({'dead' if scene.dead(who) else 'down'})"
        if who.offstage:
            return f"{who.name} (off stage)"
        return f"{who.name} (hidden)" if who.visibility == "hidden" else who.name

    return some(map(name, people), _MOST_NAMED)


def _who_has_joined(scene: AnyScene) -> str:
    return dots(strong("Players"), _named(scene, _players(scene)) or "nobody has joined yet")


def _edition_and_gms(scene: AnyScene, gms: Sequence[str], *more: str) -> Working:
    seated = f"GM: {some(map(person, gms), _MOST_NAMED)}" if gms else "No GM yet"
    return Working(dots(f"{capital(scene.table.edition)} edition", seated, *more))


def next_step(scene: AnyScene) -> Button:
    """What the GM most likely wants to do now."""
    fighters = (who for who in scene.table.combatants.values() if who.side != giving_up.NEUTRAL)
    standing = [who for who in fighters if not opponents.down(scene, who)]
    if fight := scene.table.fight:
        sides = {who.side for who in standing if who.name in fight.order}
        return start_buttons.TURN_CARD if len(sides) > 1 else _END_FIGHT
    if all(who.owner or who.side == "party" for who in standing):
        return start_buttons.ADD_FOES
    return start_buttons.START_FIGHT if _players(scene) else _INVITE


def gm_panel(scene: AnyScene, gms: Sequence[str]) -> Reply:
    """For a GM: who has joined, the foes, the map and the fight, each with its button."""
    table = scene.table
    ground = f"{table.map.columns} by {table.map.rows} hexes" if table.map else "none, and a fight needs none"
    are_foes = all(who.side not in ("party", giving_up.NEUTRAL) for who in _npcs(scene))
    rows = {
        _INVITE: _who_has_joined(scene),
        start_buttons.ADD_FOES: dots(strong("Foes" if are_foes else "NPCs"), _named(scene, _npcs(scene)) or "none yet"),
        _MAP: dots(strong("Map"), ground),
    }
    below = [Button("Call a roll", "/table call"), Button("In secret…", "/table screen")]
    below += [Button("Who is here", "/table scene"), replace(start_buttons.REST, row=0)]
    below.append(Button("Options", "/table view options", row=1))
    if QUICK_PLAY not in table.options:
        below.append(Button("Quick play", f"/table option {QUICK_PLAY} on", row=1))
    below.append(Button("Refresh", "/table view", row=1))
    if table.fight:
        rows[start_buttons.TURN_CARD] = dots(strong("Fight"), f"round {table.fight.round}", f"{table.fight.up} is up")
        below.append(replace(_END_FIGHT, row=1))
    else:
        rows[start_buttons.START_FIGHT] = dots(strong("Fight"), "not started")
        rows[start_buttons.START_BRAWL] = dots(strong("Brawl"), "fists only, until somebody draws a weapon")
    rows[_BETWEEN] = dots(strong("Between fights"), "chase, clocks, loot, points, shopping, notes and recap")
    blue = next_step(scene).line
    buttons = [*(replace(button, beside=text) for button, text in rows.items()), *below]
    blocks = [
        Title("GM's panel"),
        _edition_and_gms(scene, gms, count(len(table.combatants), "combatant") if table.combatants else ""),
        *map(Row, rows.values()),
        Footer(f"Blue is the next step. {code('/table')} brings this panel back."),
    ]
    return page(blocks, (replace(button, primary=button.line == blue) for button in buttons))


def between_fights(scene: AnyScene) -> Reply:
    """For a GM: whatever an evening holds beside fights and rolls."""
    chase = Button("Its card", "/chase") if scene.table.chase else start_buttons.CHASE
    rows = {
        chase: dots(strong("Chase"), "one is on" if scene.table.chase else "on foot or by vehicle"),
        Button("Add a vehicle", "/table vehicle"): dots(strong("Vehicles"), "whoever is aboard one drives in a chase"),
        Button("Clocks", "/clock"): dots(strong("Clocks"), "a bar that fills, such as an alarm"),
        Button("Loot", "/char loot"): dots(strong("Loot"), "what the fallen carry"),
        Button("Award", "/table award"): dots(strong("Award"), "give points, or give or split money"),
        Button("Spend", "/table spend"): dots(strong("Shopping"), "spend money or points"),
        replace(start_buttons.REST, row=0): dots(strong("Healing"), "rest, or a hospital"),
        Button("Notes", "/log notes"): dots(strong("Journal"), "write, read and search notes"),
        Button("Recap", "/log recap"): dots(strong("Recap"), "the last evening, for reading out"),
    }
    buttons = [replace(button, beside=text) for button, text in rows.items()]
    return page([Title("Between fights"), *map(Row, rows.values())], [*buttons, BACK])


def _option_name(name: str) -> str:
    return capital(name.replace("-", " ")).replace(" dc", " DC")


def _weather(scene: AnyScene) -> Prose:
    table = scene.table
    told = f"Gravity is {figure(table.gravity)} g. Each round, wind has a {table.wind} in 10 chance to clear smoke."
    return Prose(told if Feature.GRAVITY in scene.book.features else "")


def options_page(scene: AnyScene) -> Reply:
    """For a GM: the edition, and a switch for each optional rule."""
    table = scene.table
    (other,) = set(EDITIONS) - {table.edition}
    edition = Row(dots(strong("Edition"), table.edition))
    blocks: list[Block] = [Title("Options"), edition]
    buttons = [Button(f"Change to {other}", f"/table open {other}", beside=edition.text)]
    for option in scene.book.options.values():
        now, wanted = ("on", "off") if option.name in table.options else ("off", "on")
        row = Row(dots(strong(_option_name(option.name)), f"✅ {now}" if option.name in table.options else now))
        blocks += [row, Working(option.summary)]
        buttons.append(Button(f"Turn {wanted}", f"/table option {option.name} {wanted}", beside=row.text))
    return page([*blocks, _weather(scene)], [*buttons, BACK])


def players_page(scene: AnyScene, gms: Sequence[str], buttons: Sequence[Button]) -> Reply:
    """For anybody else: who plays here, and by which rules."""
    blocks: list[Block] = [Title("This table"), _edition_and_gms(scene, gms), Prose(_who_has_joined(scene))]
    for option in scene.book.options.values():
        if option.name in scene.table.options:
            blocks += [Prose(dots(strong(_option_name(option.name)), "an optional rule")), Working(option.summary)]
    return page([*blocks, _weather(scene)], buttons)
