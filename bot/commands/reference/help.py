"""/help."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.books import EDITIONS
from bot.commands.reference import questions
from bot.commands.reference.questions import Topic
from bot.controls import MOST_OPTIONS, Menu, Option, pages
from bot.engine import examples, trials
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import COMMANDS, command, family, find, slash_commands
from bot.errors import NotAllowed
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.markup import code, strong
from bot.replies.blocks import Block, Footer, Prose, Title, Working
from bot.replies.pages import help_pages
from bot.replies.pages.help_pages import ALL_COMMANDS, BACK, HOW_TO_PLAY
from bot.replies.reply import Reply, page
from bot.replies.words import dots
from bot.rules.book import Jargon

_FREE_TEXT = Syntax(free_text=True)
_NO_ANSWER = "I have no page on that"


def _in_place(shown: Reply) -> Reply:
    return shown.addressed(in_place=True)


@command(
    "help",
    "How to start, examples for a command, or the answer to a question",
    "/help hit",
    "/help how do I heal",
    "/help",
    syntax=_FREE_TEXT,
)
async def help_(call: Call) -> Reply | Order:
    question = call.line.text.partition("#")[0].strip().lower()
    words = questions.words_of(question)
    if topic := next((topic for topic in questions.topics() if topic.name.lower() == question), None):
        return _in_place(await _answer(call, topic, words))
    if words and words[0] in COMMANDS and len(words) <= 2:
        return _in_place(await _about(call, find(" ".join(words))[0].name.split()[0]))
    if word := _in_the_glossary(call, questions.to_define(words)):
        return _in_place(help_pages.word_page(call.scene.book, word))
    if question in EDITIONS or not questions.subject_of(words):
        return _in_place(_first_page(call, question if question in EDITIONS else call.table.edition))
    answer = await _answer_to(call, words) or await _answer_to(call, questions.respelled(words))
    if isinstance(answer, Order):
        return answer
    if answer is None and call.trial:
        raise NotAllowed(_NO_ANSWER)
    return _in_place(answer or _no_answer(words))


def _in_the_glossary(call: Call, text: str) -> Jargon | None:
    return next((word for word in call.scene.book.glossary.values() if fold(word.name) == fold(text)), None)


def _first_page(call: Call, edition: str) -> Reply:
    own = call.targets.character_of(call.user)
    return help_pages.first_page(call.scene, call.viewer(), call.seats.gms, own, edition)


async def _answer_to(call: Call, words: Sequence[str]) -> Reply | Order | None:
    """A topic, or else a page about the whole game, or else a command or a name in the book."""
    subject = questions.subject_of(words)
    if topic := questions.best_topic(words):
        return await _answer(call, topic, words)
    if meaning := await _meaning(call, " ".join(subject)):
        return meaning
    if line := questions.best_page(words):
        return call.run(line)
    for word in reversed(subject):
        if word in COMMANDS:
            return await _about(call, word)
        if meaning := await _meaning(call, word):
            return meaning
    return None


def _questions_menu(words: Sequence[str] = (), shown: Topic | None = None) -> Menu:
    others = [topic for topic in questions.by_fit(words) if topic != shown][:MOST_OPTIONS]
    return Menu("Help with…", "", tuple(Option(topic.name, f"/help {topic.name}") for topic in others))


def _no_answer(words: Sequence[str]) -> Reply:
    blocks = [Title(_NO_ANSWER), Prose("Pick a topic, or ask again in other words.")]
    return replace(page(blocks, [replace(HOW_TO_PLAY, primary=True), BACK], [_questions_menu(words)]), tone="error")


async def _answer(call: Call, topic: Topic, words: Sequence[str]) -> Reply:
    """A topic, with those of its buttons and examples that work for the caller now."""
    lines = await examples.working(call, topic.examples)
    usable = await examples.working(call, (button.line for button in topic.controls))
    ways = [button for button in topic.controls if button.line in usable]
    buttons = [replace(button, primary=button is ways[0]) for button in ways]
    blocks = [
        Title(topic.name),
        Prose(topic.answer),
        Working("To type:" if lines else ""),
        *map(Prose, map(code, lines)),
    ]
    return page(blocks, [*buttons, BACK], [replace(_questions_menu(words, shown=topic), row=1)])


async def _meaning(call: Call, name: str) -> Reply | None:
    """What /lookup says of a whole name. It would also take "do" for Doctor."""
    book = call.scene.book
    names = [one for kind in book.names().values() for one in kind]
    names += (alias for row in (*book.aliases, *book.everyday) for alias in row.aliases.split("; "))
    names += (word for gear in (*book.weapons, *book.armor) for word in gear.split())
    is_known = fold(name) in map(fold, names)
    found = (await trials.attempt(call, f"/lookup {name}")).result if is_known and not call.trial else None
    if not isinstance(found, Reply):
        return None
    title, *rest = found.blocks
    return page([Title(title.text), *rest], [HOW_TO_PLAY, BACK], [help_pages.words_menu(book)])


async def _about(call: Call, name: str) -> Reply:
    blocks: list[Block] = [Title(f"/{name}")]
    any_left_out = False
    for found in family(name):
        written = found.examples_for(call.table.edition)
        working = written if found.file else await examples.working(call, written)
        any_left_out = any_left_out or len(working) < len(written)
        for_gm = " (GM)" if found.gm else ""
        absent = "" if written else " (not in this edition)"
        blocks.append(Prose(dots(found.subcommand and strong(f"/{found.name}"), f"{found.summary}{for_gm}{absent}")))
        blocks += (Prose(code(line)) for line in working)
    if any_left_out:
        blocks.append(
            Footer("Examples show only when they would work for you here. Some need gear, a map, or your turn.")
        )
    return page(blocks, [ALL_COMMANDS, BACK])


@command("help how-to-play", "The game in six lines", syntax=_FREE_TEXT)
async def how_to_play(call: Call) -> Reply:
    blue = help_pages.next_step(call.scene, call.viewer(), call.seats.gms, call.targets.character_of(call.user))
    return _in_place(help_pages.how_to_play(call.scene.book, blue, _questions_menu()))


@command("help commands", "List every command", syntax=_FREE_TEXT)
async def commands(call: Call) -> Reply:
    listed = [found for found in slash_commands() if found.examples_for(call.table.edition)]
    lines = (Prose(dots(strong(f"/{found.name}"), found.summary + (" (GM)" if found.gm else ""))) for found in listed)
    options = [Option(f"/{found.name}", f"/help {found.name}") for found in listed]
    menus = [Menu(f"Examples of {some[0].label} to {some[-1].label}", "", some) for some in pages(options)]
    blocks = [Title("All commands"), Working("A whole fight can be played by taps, without any of these."), *lines]
    return _in_place(page(blocks, [BACK], menus))
