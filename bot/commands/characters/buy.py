"""/char buy: what 1986 hero points pay for."""

from bot.commands import arguments
from bot.commands.characters.name_checks import check_name
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.rules import sheets


@command(
    "char buy",
    "Spend hero points on an attribute, a skill's BEF, the damage track, or psionics of some Exp",
    "1986: /char buy Amy ST",
    "1986: /char buy Amy handguns",
    "1986: /char buy Amy DT",
    '1986: /char buy Amy psionics 3 "telepathy"',
    "1986: /char buy Amy hero 2 with GP",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.ABILITY, kinds.TEXT), words=("DT", "psionics", "hero", "GP")),
)
async def buy(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    heroes = scene.edition.heroes
    if heroes is None:
        raise NotAllowed("Hero points belong to the 1986 edition.")
    for who in call.targets.subjects():
        call.outcome.private = not who.owner
        if terms.flag("hero") and terms.flag("GP"):
            heroes.trade(scene, who.name, arguments.score(terms) or 1, currency="GP")
        elif terms.flag("psionics") and (exp := arguments.score(terms)):
            own = sheets.own_skills(scene.book, who)
            named = terms.term(kinds.ABILITY, *own) if own else None
            skill = named.value if named else terms.one(kinds.TEXT, "Psionic skill")
            check_name(call, skill, taken=False)
            heroes.buy_psionics(scene, who.name, skill, exp)
        elif ability := terms.one(kinds.ABILITY):
            heroes.buy_ability(scene, who.name, ability)
        elif terms.flag("DT"):
            heroes.buy_track(scene, who.name)
        else:
            raise Incomplete("Buy what? Name an attribute, a skill, DT, or psionics and its Exp.", "ST")


@command(
    "char sell",
    "Sell hero points for GP, while making a character",
    "1986: /char sell Amy hero 2",
    syntax=Syntax(names=(kinds.COMBATANT,), words=("hero",)),
)
async def sell(call: Call) -> None:
    heroes = call.scene.edition.heroes
    if heroes is None:
        raise NotAllowed("Hero points belong to the 1986 edition.")
    call.terms.flag("hero")
    points = arguments.score(call.terms) or 1
    for who in call.targets.subjects():
        call.outcome.private = not who.owner
        heroes.trade(call.scene, who.name, -points, currency="GP")
