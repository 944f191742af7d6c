"""/lookup."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies.pages import book_tables
from bot.replies.pages.lookup import describe
from bot.replies.reply import Reply
from bot.replies.words import capital
from bot.rules.combatant import NOBODY

_NAMES = (
    kinds.JARGON,
    kinds.WEAPON,
    kinds.ARMOR,
    kinds.GEAR,
    kinds.VEHICLE,
    kinds.CONDITION,
    kinds.ACTION,
    kinds.SPECIAL,
    kinds.HAZARD,
    kinds.ABILITY,
    kinds.TEMPLATE,
    kinds.OPTION,
    kinds.TERRAIN,
    kinds.SOURCE,
    kinds.MODIFIER,
    kinds.SPELL,
    kinds.GOODS,
    kinds.EDGE,
    kinds.FOE,
)


@command(
    "lookup",
    "Gear, tables, conditions and actions, for this table's edition",
    "/lookup shotgun",
    "/lookup damage table",
    "/lookup treatment",
    "modern: /lookup shaken",
    "1986: /lookup heavy reliable submachinegun",
    "1986: /lookup fast automobile",
    "/lookup",
    syntax=Syntax(names=_NAMES, words=(*book_tables.TOPICS, *book_tables.ALIASES), any_prefix=True),
)
async def lookup(call: Call) -> Reply:
    scene = call.scene
    terms = call.terms
    if not terms.left:
        listed = ", ".join(map(code, book_tables.topics(scene)))
        return Reply(f"Look something up\nName a weapon, armor, a condition or an action, or: {listed}", private=True)
    term = terms.left[0]
    if term.kind == kinds.WORD or term.kind in scene.book.names():
        terms.term(term.kind, term.value)
    terms.finish()
    if term.kind == kinds.WORD:
        topic = book_tables.ALIASES.get(term.value, term.value)
        if topic not in book_tables.topics(scene):
            raise NotAllowed(f"The {call.table.edition} edition has no {topic}.")
        meaning = [row.summary for name, row in scene.book.glossary.items() if name.lower() == term.value.lower()]
        return Reply("\n".join([capital(topic), *meaning, *book_tables.table(scene, topic)]), private=True)
    name = call.targets.weapon(term, NOBODY) if term.kind == kinds.WEAPON else term.value
    lines = [line for row in scene.book.rows_named(name) for line in describe(row)]
    about = lines or ["A skill of somebody's own, at BEF 5." if term.kind == kinds.ABILITY else "This table's own."]
    return Reply("\n".join([capital(name), *dict.fromkeys(about)]), private=True)
