"""/char give."""

from collections import Counter

from bot.advisor import opponents
from bot.commands.characters import ware_terms
from bot.commands.characters.career_terms import counted
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Fit, newest
from bot.language.values import Change
from bot.rules.campaign import loot
from bot.rules.characters import giving
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet
from bot.rules.values import Location


@command(
    "char give",
    "Hand over a weapon, armor, a belonging, money or everything",
    "/char give knife to Bob",
    "/char give money=50 to Bob",
    '/char give "rope" to Amy as=Bob',
    "/char give everything to Amy as=Thug1",
    "/char give money=30 to party as=Thug1",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.WEAPON, kinds.ARMOR, kinds.TEXT),
        words=("everything",),
        keys=(keys.MONEY, keys.POINTS, keys.QUANTITY, keys.AS),
        verbs="give",
        whole=(kinds.WEAPON, kinds.ARMOR, kinds.TEXT, keys.MONEY),
    ),
)
async def give(call: Call) -> Order | None:
    terms = call.terms
    if call.rights.gm and not terms.has(keys.AS, kinds.ACTORS):
        actor = call.targets.actor()
        usual = actor if actor.name else call.targets.up()
        if terms.has(keys.POINTS) or not usual.name:  # points never change hands
            call.line.text = _as_a_gain(call)
            return call.run_instead("char gets")
        if usual.owner and not _is_the_gms_own(call, usual):
            raise _whose_gift(call, usual)
    givers = _givers(call)
    takers = [who for who in call.targets.sharers() if who not in givers]
    if not takers:
        raise Incomplete(f"Who does {givers[0].name} give it to?")
    if terms.flag("everything"):
        give_everything(call, givers, taker=only_one(takers))
    elif len(givers) > 1:
        raise UserError("Several can give only “everything”. Otherwise name one with as=.")
    else:
        _give_some(call, givers[0], takers)
    return None


def _as_a_gain(call: Call) -> str:
    """The line's text for a sheet, on which money=30 would set the purse, and so becomes money+30."""
    text = call.line.text
    for term in (*call.terms.peek(keys.MONEY), *call.terms.peek(keys.POINTS)):
        if not (term.bare or term.value.relative):
            text = text.replace(term.text, f"{term.kind}+{term.value.amount}", 1)
    return text


def _is_the_gms_own(call: Call, who: Combatant) -> bool:
    """Whether the GM is playing them now, and not only holding their sheet."""
    return call.table.active.get(call.user) == who.name and call.targets.up().name in ("", who.name)


def _whose_gift(call: Call, usual: Combatant) -> NotAllowed:
    """The GM may be typing for a player's character, or may be handing out something new."""
    ways = [Button(f"From {usual.name}", f"/char give by={usual.rank} {call.line.text}")]
    if call.terms.has(kinds.WEAPON, kinds.ARMOR, kinds.TEXT, keys.MONEY):
        ways.insert(0, Button("From the GM", f"/char gets {_as_a_gain(call)}"))
    return NotAllowed(f"Does that come from {usual.name}, or from you?", *ways)


def _givers(call: Call) -> list[Combatant]:
    group = call.terms.one(kinds.ACTORS)
    name = call.terms.one(keys.AS)
    if not (group or name):
        return [call.targets.acting()]
    givers = [call.scene[one] for one in (call.targets.members(group, dead_too=True) if group else [name or ""])]
    require_leave(call, givers)
    return givers


def require_leave(call: Call, givers: list[Combatant]) -> None:
    """A player who takes from an NPC asks the GM."""
    for who in givers:
        if who.owner or not call.rights.gms:
            call.rights.require_control(who)
        elif call.scene.strict and not call.rights.gm:
            call.scene.breach("loot is for the GM", who.name)


def only_one(takers: list[Combatant]) -> Combatant:
    if len(takers) > 1:
        raise UserError("Only money can be split. Give anything else to one of them.")
    return takers[0]


def give_everything(call: Call, givers: list[Combatant], taker: Combatant) -> None:
    scene = call.scene
    call.terms.finish()
    for who in [who for who in givers if loot.has_any(scene, who)] or givers:
        _begin(call, who)
        loot.take_all(scene, who.name, taker.name)
        scene.note("takes everything", who.name, taker.name)
    scene.events.append(Sheet(taker.name, before=taker))


def _begin(call: Call, giver: Combatant) -> None:
    """The fallen have no turn to wait for."""
    if not opponents.down(call.scene, giver):
        giving.begin(call.scene, giver.name)


def _weapons(call: Call, giver: Combatant) -> list[str]:
    """Each as many times as it is given."""
    terms = call.terms
    weapons: list[str] = []
    for term in newest(terms.peek(kinds.WEAPON, given=False, sign=0)):
        times = terms.after(term, keys.QUANTITY)
        weapon = call.targets.weapon(term, giver)
        stack = giver.carried(weapon) if term.fit == Fit.INFLECTED else None  # a plural is all of them
        weapons += [weapon] * (times.value if times else stack.count if stack else 1)
    terms.take(kinds.WEAPON, given=False, sign=0)
    return weapons


def _armor(call: Call) -> Counter[tuple[str, tuple[Location, ...]]]:
    """How many are given of each piece, by its name and any locations."""
    terms = call.terms
    ware_terms.read_listed_armor(call)
    pieces = Counter[tuple[str, tuple[Location, ...]]]()
    for term in newest(terms.peek(kinds.ARMOR, given=False, sign=0)):
        times = terms.after(term, keys.QUANTITY)
        pieces[term.value, term.placing] += times.value if times else 1
    terms.take(kinds.ARMOR, given=False, sign=0)
    return pieces


def _give_some(call: Call, giver: Combatant, takers: list[Combatant]) -> None:
    scene = call.scene
    terms = call.terms
    weapons = _weapons(call, giver)
    armor = _armor(call)
    things = counted(terms, newest(terms.peek(kinds.TEXT)))
    terms.take(kinds.TEXT)
    money = terms.one(keys.MONEY)
    if not (weapons or armor or things or money) and (bare := terms.one(kinds.NUMBER)):  # pay Bob 20
        money = Change(bare, relative=False)
    if money and money.amount <= 0:
        raise UserError("A gift of money is a sum above 0, as in money=50.")
    if not (weapons or armor or things or money):
        raise Incomplete("Give what? Name a weapon or armor, put a belonging in quotes, or say money=50.")
    terms.finish()
    _begin(call, giver)
    for weapon, count in Counter(weapons).items():
        giving.weapon(scene, giver.name, only_one(takers).name, weapon, count)
    for (piece, locations), count in armor.items():
        giving.armor(scene, giver.name, only_one(takers).name, piece, locations, count)
    for thing, count in things:
        giving.belonging(scene, giver.name, only_one(takers).name, thing, count)
    if money and call.rights.gm and not giver.owner:  # an NPC has whatever the GM says that they have
        giving.earn(scene, giver.name, max(0, money.amount - giver.career.money))
    if money:
        giving.share_money(scene, giver.name, [who.name for who in takers], money.amount)
