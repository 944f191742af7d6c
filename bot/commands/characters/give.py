"""/char give."""

from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language import keys, kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import Fit, newest
from bot.language.values import Change
from bot.rules.characters import giving


@command(
    "char give",
    "Hand a weapon, armor, a belonging or money to somebody else",
    "/char give knife to Bob",
    "/char give money=50 to Bob",
    '/char give "rope" to Amy as=Bob',
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.WEAPON, kinds.ARMOR, kinds.TEXT),
        keys=(keys.MONEY, keys.POINTS, keys.TIMES, keys.AS),
        verbs="give",
        whole=(kinds.WEAPON, kinds.ARMOR, kinds.TEXT, keys.MONEY),
    ),
)
async def give(call: Call) -> Order | None:
    scene = call.scene
    terms = call.terms
    if call.rights.gm and not (terms.has(keys.AS) or call.targets.actor().name or call.table.fight):
        return call.run_instead("char gets")  # it comes from nobody's sheet
    giver = call.targets.acting()
    taker = call.targets.one_named()
    if taker.name in ("", giver.name):
        raise Incomplete(f"Who does {giver.name} give it to?")
    weapons: list[str] = []
    for term in newest(terms.peek(kinds.WEAPON, given=False, sign=0)):
        times = terms.after(term, keys.TIMES)
        weapon = call.targets.weapon(term, giver)
        stack = giver.carried(weapon) if term.fit == Fit.INFLECTED else None  # a plural is all of them
        weapons += [weapon] * (times.value if times else stack.count if stack else 1)
    terms.take(kinds.WEAPON, given=False, sign=0)
    armor = [term.value for term in terms.latest(kinds.ARMOR)]
    owned = {fold(thing): thing for thing in giver.belongings}
    belongings = [owned.get(fold(term.value), term.value) for term in terms.latest(kinds.TEXT)]
    money = terms.one(keys.MONEY)
    if not (weapons or armor or belongings or money) and (bare := terms.one(kinds.NUMBER)):  # pay Bob 20
        money = Change(bare, relative=False)
    if money and money.amount <= 0:
        raise UserError("A gift of money is a sum above 0, as in money=50.")
    if not (weapons or armor or belongings or money):
        raise Incomplete("Give what? Name a weapon or armor, put a belonging in quotes, or say money=50.")
    terms.finish()
    giving.begin(scene, giver.name)
    for weapon in weapons:
        giving.weapon(scene, giver.name, taker.name, weapon)
    for piece in armor:
        giving.armor(scene, giver.name, taker.name, piece)
    for thing in belongings:
        giving.belonging(scene, giver.name, taker.name, thing)
    if money:
        giving.money(scene, giver.name, taker.name, money.amount)
    return None
