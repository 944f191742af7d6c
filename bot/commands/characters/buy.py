"""/char buy and /char sell: things for money, abilities for points, and in 1986 hero points too."""

from bot.commands import arguments
from bot.commands.characters import sheet_changes, ware_terms
from bot.commands.characters.name_checks import require_distinct
from bot.engine.call import Call
from bot.engine.order import Order, Tapped
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.replies.pages.spending_page import spending_page
from bot.replies.reply import Reply
from bot.rules import sheets
from bot.rules.campaign import trade
from bot.rules.characters import advancement
from bot.rules.combatant import Combatant
from bot.rules.edition import Heroes
from bot.rules.events import Impossible, Note
from bot.rules.scene import AnyScene

_POINTS = ("points", "EP")
_FAMILIARITIES = {"gravity": "G", "temperature": "T", "environment": "E"}


@command(
    "char buy",
    "Spend money on things, or points on abilities. In 1986, hero points unless you say “with points”",
    "/char buy Amy",
    "/char buy Amy knife",
    "modern: /char buy Amy rope x2",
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
        names=(kinds.COMBATANT, kinds.ABILITY, *ware_terms.KINDS, kinds.TEXT, kinds.EDGE),
        words=("DT", "psionics", "hero", "GP", *_POINTS, "books", "alone", *_FAMILIARITIES),
        keys=(keys.FIELD, keys.MONEY, keys.QUANTITY),
    ),
)
async def buy(call: Call) -> Reply | Order | None:
    if _has_a_price(call):
        return call.run_instead("char buys")
    if all(term.kind in kinds.PEOPLE for term in call.terms.left):
        who = call.targets.sheet()
        call.rights.require_control(who)
        return spending_page(call.scene, who)
    heroes = call.scene.edition.heroes
    with_points = call.terms.flag(*_POINTS)
    told = len(call.scene.events)
    buyers = call.targets.subjects()
    for who in call.terms.for_each(buyers):
        if wares := ware_terms.read(call, who, owned=False):
            for ware, count in wares:
                trade.buy(call.scene, who.name, ware, count)
        elif heroes and call.terms.flag("hero"):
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
    if isinstance(call.order.origin, Tapped) and len(before) == 1:
        call.outcome.then.append(spending_page(scene, scene[before[0].name]))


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
    elif lore and (field := call.terms.one(keys.FIELD) or _field(call)):
        lore.study(scene, who.name, field)
    else:
        raise Incomplete(f"Buy what? Name an attribute or a skill. {who.name} has {who.career.points} points.", "ST")


def _field(call: Call) -> str | None:
    """A bare name is studied only if it is a field, and never if it is a quirk or a tool."""
    lore = call.scene.edition.lore
    term = call.terms.term(kinds.EDGE)
    known = (field for who in call.table.combatants.values() for field in who.career.fields)
    if lore and term and term.value not in (*lore.fields(call.scene.book), *known):
        raise Impossible("not for sale", thing=term.value)
    return term.value if term else None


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
    "Sell a thing for half its price, or take back what points bought",
    "/char sell Amy pistol",
    "modern: /char sell Amy ST",
    "1986: /char sell Amy hero 2",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.ABILITY, *ware_terms.KINDS, kinds.TEXT),
        words=("hero",),
        keys=(keys.MONEY, keys.QUANTITY),
    ),
)
async def sell(call: Call) -> Order | None:
    if _has_a_price(call):
        return call.run_instead("char sells")
    heroes = call.scene.edition.heroes
    told = len(call.scene.events)
    if everything := [term for term in call.terms.peek(kinds.GROUP) if term.value.word == "all"]:
        raise Misread("Say how many to sell, as in “leather x3”.", everything[0].text)
    sellers = call.targets.subjects()
    for who in call.terms.for_each(sellers):
        if wares := ware_terms.read(call, who, owned=True):
            for ware, count in wares:
                trade.sell(call.scene, who.name, ware, count)
        elif ability := call.terms.one(kinds.ABILITY):
            advancement.sell(call.scene, who.name, ability)
        elif heroes:
            call.terms.flag("hero")
            heroes.trade(call.scene, who.name, -(arguments.score(call.terms) or 1), currency="GP")
        else:
            raise NotAllowed("Sell what? Name a thing, an attribute or a skill.")
    _tell(call, sellers, told)
    return None
