"""The first page of /help, and How to play."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.books import pairs
from bot.controls import Button, Menu, Option
from bot.markup import code, person, strong
from bot.replies import start_buttons
from bot.replies.blocks import Block, Divider, Footer, Prose, Row, Title
from bot.replies.reply import Reply, page
from bot.replies.viewer import Viewer
from bot.replies.words import capital, some
from bot.rules.book import AnyBook, Jargon
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

HOW_TO_PLAY = Button("How to play", "/help how-to-play", row=1)
ALL_COMMANDS = Button("All commands", "/help commands", row=1)
BACK = Button("Back", "/help", row=1)


def _whose_turn(scene: AnyScene, viewer: Viewer) -> str:
    assert scene.table.fight is not None
    up = scene[scene.table.fight.up if viewer.gm else seemingly_up(scene)]
    if up.owner == viewer.user:
        return f"It is your turn, {up.name}."
    return f"It is {up.name if viewer.knows(up.name) else 'the GM'}'s turn."


def _ways_in(scene: AnyScene, viewer: Viewer, gms: Sequence[str], own: Combatant) -> dict[Button, str]:
    """The buttons that this person can use at this table, each with its question."""
    table = scene.table
    ways = {}
    if not (table.combatants or table.map) or (table.practice and not table.fight):
        ways[start_buttons.PRACTICE] = "New here?"
    if own.name:
        ways[start_buttons.OWN_SHEET] = f"You play {own.name}."
    else:
        ways[start_buttons.JOIN if gms else start_buttons.MAKE_CHARACTER] = "Playing with friends?"
    if not gms:
        ways[start_buttons.BE_GM] = "Running the game?"
    elif viewer.gm:
        ways[start_buttons.GM_PANEL] = "You run this game."
    return ways


def next_step(scene: AnyScene, viewer: Viewer, gms: Sequence[str], own: Combatant) -> Button:
    """What this person most likely wants to do now."""
    ways = _ways_in(scene, viewer, gms, own)
    if start_buttons.JOIN in ways and not viewer.gm:
        return start_buttons.JOIN
    if scene.table.fight:
        return start_buttons.TURN_CARD
    return start_buttons.GM_PANEL if start_buttons.GM_PANEL in ways else next(iter(ways))


def first_page(scene: AnyScene, viewer: Viewer, gms: Sequence[str], own: Combatant, edition: str) -> Reply:
    """What the bot is, and the next step for this person. `own` is their character, if they have one."""
    ways = _ways_in(scene, viewer, gms, own)
    turn = {start_buttons.TURN_CARD: _whose_turn(scene, viewer)} if scene.table.fight else {}
    blue = next_step(scene, viewer, gms, own)
    blocks: list[Block] = [Row(strong(*turn.values())), Divider("")] if turn else []
    blocks += [
        Title("ForeSight"),
        Prose("A tabletop role-playing game."),
        Prose("I roll the dice and run the fights."),
        Prose(f"The GM here is {some(map(person, gms), most=3)}." if gms and not viewer.gm else ""),
        *(Row(strong(question)) for question in ways.values()),
        Footer(f"Know the game? {code('/roll pistol +2')}"),
        Footer(f"Or ask: {code('/help how do I heal')}"),
        Footer(f"{capital(edition)} edition. ForeSight is by Tonio Loewald. This bot is unofficial."),
    ]
    beside = [replace(button, primary=button == blue, beside=strong(text)) for button, text in (turn | ways).items()]
    return page(blocks, [*beside, HOW_TO_PLAY, ALL_COMMANDS])


def words_menu(book: AnyBook) -> Menu:
    options = (Option(capital(word), f"/help what is {word}") for word in book.starting("term"))
    return Menu("What does this word mean?", "", tuple(options))


def word_page(book: AnyBook, word: Jargon) -> Reply:
    back = replace(BACK, line=HOW_TO_PLAY.line)
    return page([Title(capital(word.name)), Prose(word.summary)], [back], [words_menu(book)])


def how_to_play(book: AnyBook, blue: Button, questions: Menu) -> Reply:
    """The game in six lines."""
    points = (line.partition(". ") for edition, line in pairs("how-to-play") if edition in ("", book.edition))
    lines = (Prose(f"{strong(point + '.')} {rest}") for point, _, rest in points)
    return page(
        [Title("How to play"), *lines], [replace(blue, primary=True, row=1), BACK], [words_menu(book), questions]
    )
