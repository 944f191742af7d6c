"""/char buy: what 1986 hero points pay for."""

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax


@command(
    "char buy",
    "Spend hero points on an attribute, a skill's BEF, the damage track, or psionics of some Exp",
    "1986: /char buy Amy ST",
    "1986: /char buy Amy handguns",
    "1986: /char buy Amy DT",
    "1986: /char buy Amy psionics 3",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.ABILITY), words=("DT", "psionics")),
)
async def buy(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    heroes = scene.edition.heroes
    if heroes is None:
        raise NotAllowed("Hero points belong to the 1986 edition.")
    for who in call.targets.subjects():
        call.outcome.private = not who.owner
        if ability := terms.one(kinds.ABILITY):
            heroes.buy_ability(scene, who.name, ability)
        elif terms.flag("DT"):
            heroes.buy_track(scene, who.name)
        elif terms.flag("psionics") and (exp := arguments.score(terms)):
            heroes.buy_psionics(scene, who.name, exp)
        else:
            raise Incomplete("Buy what? Name an attribute, a skill, DT, or psionics and its Exp.", "ST")
