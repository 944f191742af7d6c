"""The terms of a sheet that are about what it has learned, earned and picked up."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.commands import arguments
from bot.engine.call import Call
from bot.errors import Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.keys import Key
from bot.language.names import fold
from bot.language.terms import Term, Terms, quote
from bot.language.values import Change
from bot.rules.characters import advancement, belongings, giving
from bot.rules.events import Impossible
from bot.rules.state.career import MAX_LISTED, MAX_PURSE

KEYS = (keys.POINTS, keys.MONEY, keys.NOTE, keys.FIELD, keys.LTF, keys.QUIRK, keys.BACKGROUND)


def take_steps(call: Call) -> list[tuple[str, int]]:
    """firearms+1. They are taken first and made last, so that they count from what the rest of the line sets."""
    terms = call.terms
    steps = [(term, terms.after(term, kinds.PLUS)) for term in terms.peek(kinds.ABILITY, given=False, sign=0)]
    terms.use(*(term for term, step in steps if step))
    return [(term.value, step.value) for term, step in steps if step]


def levels(call: Call, name: str) -> None:
    """firearms=+4 is a level. Any other Score that the line gives or takes away stops following its attributes."""
    scene = call.scene
    found = dict(scene[name].career.levels)
    for term in call.terms.peek(kinds.ABILITY):
        found.pop(term.value, None)
        if term.relative and term.value not in scene.book.skills:
            raise UserError(f"{quote(term.text)}: only the book's skills have levels. For a step, leave out the =.")
        if term.relative:
            found[term.value] = arguments.given_score(term)
            call.terms.use(term)
    for term in call.terms.peek(kinds.WEAPON, given=True):
        found.pop(scene.book.weapon(call.targets.weapon(term, scene[name])).ability, None)
    for template in (scene.book.templates.get(term.value) for term in call.terms.peek(keys.LIKE)):
        found = {skill: level for skill, level in found.items() if not template or skill not in template.sheet}
    advancement.set_levels(scene, name, found)


def _changed(amount: int, change: Change | None) -> int:
    if change is None:
        return amount
    return max(-MAX_PURSE, min(MAX_PURSE, change.amount + (amount if change.relative else 0)))


def _require_add_or_set(call: Call, key: Key[Change], so_far: int) -> None:
    for term in call.terms.peek(key):
        if term.bare and so_far and term.value.amount:
            guesses = [f"{key}{sign}{term.value.amount}" for sign in "+="]
            raise Misread(f"Does {quote(term.text)} add to the {key} or set it?", term.text, guesses)


def _is_in_a_group(call: Call, name: str) -> bool:
    return any(term.kind == kinds.GROUP and name in term.value.members for term in call.line.as_read)


def purse(call: Call, name: str) -> None:
    career = call.scene[name].career
    _require_add_or_set(call, keys.POINTS, so_far=career.points)
    _require_add_or_set(call, keys.MONEY, so_far=career.money)
    points = call.terms.one(keys.POINTS)
    if points:
        call.rights.require_gm("Only the GM awards points.")
    money = call.terms.one(keys.MONEY)
    if (points or money) and call.scene[name].companion and _is_in_a_group(call, name):
        call.targets.passed_over[name] = "a companion"
        return
    if points and points.amount > 0 and call.scene[name].companion:
        raise NotAllowed(f"{name} is a companion, and earns no points.")
    if change := _changed(career.points, points) - career.points:
        advancement.award(call.scene, name, change)
    giving.earn(call.scene, name, _changed(career.money, money) - career.money)


def lists(call: Call, name: str) -> None:
    scene = call.scene
    terms = call.terms
    for thing, count in counted(terms, terms.peek(kinds.TEXT, sign=-1, given=False)):
        _strike_out(call, name, thing, count)
    career = scene[name].career
    lore = scene.edition.lore
    if lore is None and terms.has(keys.FIELD, keys.LTF, keys.QUIRK):
        raise NotAllowed("Fields, familiarities and quirks belong to the modern edition.")
    fields = {term.value: lore.years_for(scene.book, term.value) for term in terms.take(keys.FIELD) if lore}
    if call.line.privacy and not call.line.doubtful and terms.has(keys.NOTE):
        call.rights.require_gm("Everyone can read your sheet, so keep that with /log note secret.")
        scene.change(name, secret_note=terms.one(keys.NOTE, ""), noted_at=scene.number)
    about = {**career.about, "Note": terms.one(keys.NOTE, career.about.get("Note", ""))}
    career = replace(
        career,
        fields=career.fields | fields,
        familiarities=tuple(dict.fromkeys([*career.familiarities, *(term.value for term in terms.take(keys.LTF))])),
        quirks=tuple(dict.fromkeys([*career.quirks, *(term.value for term in terms.take(keys.QUIRK))])),
        backgrounds=tuple(dict.fromkeys([*career.backgrounds, *(term.value for term in terms.take(keys.BACKGROUND))])),
        about={heading: text for heading, text in about.items() if text},
    )
    scene.change(name, career=career)
    for thing, count in counted(terms, terms.peek(kinds.TEXT, sign=1, given=False)):
        if not fold(thing) or len(thing) > 100:
            raise UserError("A belonging needs a name of up to 100 characters.")
        belongings.add(scene, name, thing, count)
    longest = max(map(len, (career.fields, career.familiarities, career.quirks, career.backgrounds)))
    if longest > MAX_LISTED:
        raise Impossible("list is full", most=MAX_LISTED)


def counted(terms: Terms, things: Sequence[Term[str]]) -> list[tuple[str, int]]:
    """Take these things off the line, each with the quantity that follows it."""
    counts = [terms.after(thing, keys.QUANTITY) for thing in things]
    terms.use(*things)
    return [(thing.value, count.value if count else 1) for thing, count in zip(things, counts, strict=True)]


def _strike_out(call: Call, name: str, text: str, count: int) -> None:
    """Some of a belonging, or else a field, a familiarity, a quirk or a background."""
    who = call.scene[name]
    career = who.career

    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        folded = [fold(entry) for entry in names]
        place = folded.index(fold(text)) if fold(text) in folded else len(names)
        return names[:place] + names[place + 1 :]

    if belongings.how_many(call.scene, name, text):
        belongings.remove(call.scene, name, text, count)
        return
    shorter = replace(
        career,
        fields={field: career.fields[field] for field in others(tuple(career.fields))},
        familiarities=others(career.familiarities),
        quirks=others(career.quirks),
        backgrounds=others(career.backgrounds),
    )
    if shorter == career:
        raise NotAllowed(f"{name} has nothing called {quote(text)}.")
    call.scene.change(name, career=shorter)
