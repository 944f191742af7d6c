"""/attack."""

from bot.commands import arguments
from bot.commands.combat.fight import offer_next
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language.syntax import Syntax
from bot.language.terms import Term, quote
from bot.replies.reply import Button
from bot.rules import fights
from bot.rules.combatant import Combatant
from bot.rules.hexes import parse_hex
from bot.rules.map_attacks import BANDS
from bot.rules.orders import Attack

_MANNERS = ("burst", "thrown", "confined", "dive", "solid", "impact", "beam")
DICE = f"roll, defence, resist, fumble, jam, scatter, {arguments.HIT_DICE}"

SYNTAX = Syntax(
    "combatant, weapon, location, special, modifier, hex, distance",
    f"{', '.join(_MANNERS + BANDS)}, parry, dodge, undefended, hero, {arguments.PRIVACY}",
    f"range, as, x, task, hexes, cover, armor, after, against, QR, {DICE}",
)


def acting(call: Call) -> Combatant:
    """A GM with no character of their own acts for whoever is up."""
    who = call.actor()
    if not who.name and call.gm and call.table.fight:
        who = call.scene[call.table.fight.up]
    if not who.name and call.gm and call.visible():
        raise Incomplete("Who acts? Add as= and their name.", f'as="{call.visible()[0].name}"')
    return call.need(who)


def read_attack(call: Call) -> Attack:
    terms, book, who = call.terms, call.scene.book, acting(call)
    chosen = call.weapon(terms.term("weapon"), who)
    weapon = chosen or next(iter(who.hands), book.unarmed)
    row, named = book.weapon(weapon), call.named()
    band, special = terms.choice(*BANDS), terms.one("special")
    if special and chosen:
        special = call.scene.edition.fight.armed_special(call.scene, special, chosen)
    words = tuple(filter(None, [band, special, *(word for word in _MANNERS if terms.flag(word))]))
    area = row.grenade or "burst" in words
    if area and not named and not terms.has("hex", "hex line"):
        # With no other target, X4 is the hex and not four throws.
        terms.left += [Term("hex", parse_hex(term.text), term.text) for term in terms.take("x") if parse_hex(term.text)]
    hexes = arguments.hexes(terms) if area else ()
    if not named and not hexes and not (row.grenade and not call.table.map):
        others = [other for other in call.visible() if other.side != who.side and not call.scene.dead(other)]
        raise Incomplete("Who is the target?", f'"{others[0].name}"' if others else "")
    if not row.grenade and any(term.value == who.name for term in named):
        raise UserError(f"{who.name} is the attacker here. Name the target, and use as= for another attacker.")
    if odd := next((term for term in named if term.given is not None and (not row.grenade or term.given < 0)), None):
        raise UserError(f"{quote(odd.text)}: a number after a name is its metres from a grenade.")
    repeats, ladder = arguments.ladder(terms)
    melee = (not row.ranged or band or special) and "thrown" not in words
    return Attack(
        who.name,
        tuple(term.value for term in named),
        weapon,
        arguments.asked(terms),
        words,
        arguments.score(terms),
        terms.one("range"),
        arguments.locations(terms),
        repeats,
        ladder,
        terms.one("hexes", 0) if "burst" in words else 0,
        hexes,
        tuple(term.given or 0 for term in named) if any(term.given is not None for term in named) else (),
        terms.one("cover", 0),
        arguments.armor(call),
        terms.choice("parry", "dodge", "undefended") if melee else None,
    )


@command(
    "attack",
    "Attack from one line: roll, defence, location, armor, wounds and ammunition",
    "/attack Thug2",
    "/attack Thug2 pistol +1 range=30 head",
    "/attack Thug1 knife parry",
    "modern: /attack Thug2 x2",
    "/attack Thug1 smg burst",
    "/attack Thug1 Thug2 smg burst hexes=3",
    "/attack frag Thug1=0 Thug2=2",
    "/attack C4 frag",
    "/attack C4-C6 smg burst",
    "1986: /attack Thug1 trip",
    "1986: /attack Thug1 knife close powerful blow",
    "1986: /attack Thug2 heavy reliable submachinegun not unaimed",
    syntax=SYNTAX,
    text="required",
)
async def attack(call: Call) -> None:
    order = read_attack(call)
    arguments.luck(call, order.target)
    call.terms.finish()
    fights.attack(call.scene, order)
    offer_answers(call)


def offer_answers(call: Call, number: int = 0) -> None:
    """The defences, while an attack of this command waits, and otherwise Next."""
    waiting = next((w for w in call.table.waiting if w.number == (number or call.scene.number)), None)
    if waiting is None:
        offer_next(call)
        return
    call.ping = call.scene[waiting.attack.target].owner
    which = f"attack number={waiting.number} target number={call.scene[waiting.attack.target].rank}"
    for action in ("dive",) if call.scene.book.weapon(waiting.attack.weapon).grenade else ("parry", "dodge"):
        call.buttons.append(Button(action.capitalize(), f"/act {action} {which}", True))
    call.buttons.append(Button("Take it", f"/act take {which}"))
