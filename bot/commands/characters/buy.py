"""/char buy and /char sell: what points pay for, and in 1986 hero points too."""

from bot.commands import arguments
from bot.commands.characters import sheet_changes
from bot.commands.characters.name_checks import require_distinct
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.rules import sheets
from bot.rules.characters import advancement
from bot.rules.combatant import Combatant
from bot.rules.edition import Heroes
from bot.rules.events import Note
from bot.rules.scene import AnyScene

_POINTS = ("points", "EP")
_FAMILIARITIES = {"gravity": "G", "temperature": "T", "environment": "E"}


@command(
    "char buy",
    "Spend points on an attribute, a skill or a field. In 1986, hero points unless you say “with points”",
    "modern: /char buy Amy firearms",
    "modern: /char buy Amy CO",
    "modern: /char buy Amy field=Medicine",
    "1986: /char buy Amy handguns with points",
    "1986: /char buy Amy gravity",
    "1986: /char buy Amy hero",
    "1986: /char buy Amy ST",
    "1986: /char buy Amy DT",
    '1986: /char buy Amy psionics 3 "telepathy"',
    "1986: /char buy Amy hero 2 with GP",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.ABILITY, kinds.TEXT, kinds.EDGE, kinds.WEAPON, kinds.ARMOR),
        words=("DT", "psionics", "hero", "GP", *_POINTS, "books", "alone", *_FAMILIARITIES),
        keys=(keys.FIELD, keys.MONEY),
    ),
)
async def buy(call: Call) -> Order | None:
    if _has_a_price(call):
        return call.run_instead("char buys")
    if gear := [term for term in call.terms.left if term.kind in (kinds.WEAPON, kinds.ARMOR)]:
        raise Misread("Points buy attributes and skills. Gear has a price, as in “for 30”.", gear[0].text)
    heroes = call.scene.edition.heroes
    with_points = call.terms.flag(*_POINTS)
    told = len(call.scene.events)
    buyers = call.targets.subjects()
    for who in call.terms.for_each(buyers):
        if heroes and call.terms.flag("hero"):
            currency = "GP" if call.terms.flag("GP") else "EP"
            heroes.trade(call.scene, who.name, arguments.score(call.terms) or 1, currency=currency)
        elif heroes and (word := call.terms.choice(*_FAMILIARITIES)):
            heroes.buy_familiarity(call.scene, who.name, _FAMILIARITIES[word])
        elif heroes and not with_points:
            _with_hero_points(call, heroes, who)
        else:
            _with_points(call, who)
    _tell(call, buyers, told)
    return None


def _tell(call: Call, before: list[Combatant], told: int) -> None:
    """Tell what has changed on the sheets, and leave each step of the deal to Details."""
    scene = call.scene
    happened = scene.events[told:]
    scene.details += [event for event in happened if isinstance(event, Note)]
    scene.events[told:] = [event for event in happened if not isinstance(event, Note)]
    sheet_changes.tell(call, before, at=told)
    call.outcome.private = not all(who.owner for who in before)


def _has_a_price(call: Call) -> bool:
    """As gear has, in "a pistol for 30"."""
    prices = [term for term in call.terms.left if term.kind in (kinds.NUMBER, keys.MONEY)]
    return any(term.follows("for") or term.text.startswith("$") for term in prices)


def _with_points(call: Call, who: Combatant) -> None:
    scene = call.scene
    lore = scene.edition.lore
    if ability := call.terms.one(kinds.ABILITY):
        teacher = call.terms.choice("books", "alone") if scene.edition.heroes else None
        advancement.buy(scene, who.name, ability, teacher or "")
    elif lore and (field := call.terms.one(keys.FIELD) or call.terms.one(kinds.EDGE)):
        lore.study(scene, who.name, field)
    else:
        raise Incomplete(f"Buy what? Name an attribute or a skill. {who.name} has {who.career.points} points.", "ST")


def _with_hero_points(call: Call, heroes: Heroes[AnyScene], who: Combatant) -> None:
    scene = call.scene
    terms = call.terms
    if terms.flag("psionics") and (exp := arguments.score(terms)):
        own = sheets.own_skills(scene.book, who)
        named = terms.term(kinds.ABILITY, *own) if own else None
        skill = named.value if named else terms.one(kinds.TEXT, "Psionic skill")
        require_distinct(call, skill)
        heroes.buy_psionics(scene, who.name, skill, exp)
    elif ability := terms.one(kinds.ABILITY):
        heroes.buy_ability(scene, who.name, ability)
    elif terms.flag("DT"):
        heroes.buy_track(scene, who.name)
    else:
        raise Incomplete("Buy what? Name an attribute, a skill, DT, or psionics and its Exp.", "ST")


@command(
    "char sell",
    "Take a purchase back. In 1986, sell hero points for GP",
    "modern: /char sell Amy ST",
    "1986: /char sell Amy hero 2",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.ABILITY), words=("hero",)),
)
async def sell(call: Call) -> None:
    heroes = call.scene.edition.heroes
    told = len(call.scene.events)
    sellers = call.targets.subjects()
    for who in call.terms.for_each(sellers):
        if ability := call.terms.one(kinds.ABILITY):
            advancement.sell(call.scene, who.name, ability)
        elif heroes:
            call.terms.flag("hero")
            heroes.trade(call.scene, who.name, -(arguments.score(call.terms) or 1), currency="GP")
        else:
            raise NotAllowed("Sell what? Name an attribute or a skill.")
    _tell(call, sellers, told)
