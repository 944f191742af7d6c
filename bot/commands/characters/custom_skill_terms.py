"""The terms of a sheet that the book has no row for."""

from bot.commands import arguments
from bot.commands.characters.name_checks import require_distinct, require_typeable
from bot.engine.call import Call
from bot.errors import Misread, UserError
from bot.language import kinds
from bot.language.terms import quote
from bot.rules import sheets
from bot.rules.characters import belongings

_TRAIT_SCALE = range(5, 17)


def edit(call: Call, name: str) -> None:
    scene = call.scene
    terms = call.terms
    who = scene[name]
    scores, traits, powers = dict(who.scores), dict(who.traits), dict(who.powers)
    as_traits = terms.flag("trait")
    known = [term for term in terms.peek(kinds.ABILITY) if term.value in traits or (as_traits and term.given)]
    known = [term for term in known if term.value not in scene.book.names()["ability"]]
    terms.use(*known)
    for term in (*known, *terms.take(kinds.TEXT, given=True)):
        if term.kind == kinds.TEXT and belongings.how_many(scene, name, term.value):
            guess = f'+"{term.value}" x{term.given:g}'
            raise Misread(f"{quote(term.value)} is a belonging, so it has a quantity and no Score.", term.text, [guess])
        if term.kind == kinds.TEXT:
            require_distinct(call, term.value)
        if term.sign < 0:
            traits.pop(term.value, None)
        elif not (as_traits or term.value in traits):
            scores[term.value] = arguments.given_score(term)
        elif term.given in _TRAIT_SCALE:
            traits[term.value] = arguments.given_score(term)
        else:
            raise UserError(f"{quote(term.text)}: a personality trait runs from 5 to 16.")
    for term in terms.take(kinds.POWER):
        require_typeable(term.value)
        powers[term.value] = arguments.given_score(term)
    who = scene.change(name, scores=scores, traits=traits, powers=powers)
    if max(len(sheets.own_skills(scene.book, who)), len(traits), len(powers)) > sheets.MAX_ITEMS:
        raise UserError(f"A sheet holds at most {sheets.MAX_ITEMS} skills, traits or abilities of its own.")
