"""/attack and /act."""

from bot.commands import asking
from bot.commands.call import Call
from bot.commands.registry import command
from bot.commands.turns import offer_next
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.terms import Term, quote
from bot.markup import code
from bot.replies.reply import Button
from bot.rules import fights
from bot.rules.combatant import Combatant, Defence
from bot.rules.hexes import FACINGS, parse_hex
from bot.rules.orders import Attack, Deed, Guard, Ladder, Waiting
from bot.rules.values import Asked

_BANDS = ("close", "normal", "reach")
_MANNERS = ("burst", "thrown", "confined", "dive", "solid", "impact", "beam")
_DEFENCES: dict[str, Defence] = {"parry": "parry", "dodge": "dodge", "dive": "dodge", "take": "undefended"}
_DICE = f"roll, defence, resist, fumble, jam, scatter, {asking.HIT_DICE}"

SYNTAX = Syntax(
    "combatant, weapon, location, special, modifier, hex, distance",
    f"{', '.join(_MANNERS + _BANDS)}, parry, dodge, undefended, hero, {asking.PRIVACY}",
    f"range, as, x, task, hexes, cover, armor, after, against, QR, {_DICE}",
)


def _actor(call: Call) -> Combatant:
    """A GM with no character of their own acts for whoever is up."""
    who = call.actor()
    if not who.name and call.gm and call.table.fight:
        who = call.scene[call.table.fight.up]
    if not who.name and call.gm and call.visible():
        raise Incomplete("Who acts? Add as= and their name.", f'as="{call.visible()[0].name}"')
    return call.need(who)


def read_attack(call: Call) -> Attack:
    terms, book, who = call.terms, call.scene.book, _actor(call)
    chosen = call.weapon(terms.term("weapon"), who)
    weapon = chosen or next(iter(who.hands), book.unarmed)
    row, named = book.weapon(weapon), call.named()
    band, special = terms.choice(*_BANDS), terms.one("special")
    if special and chosen and row.use != "UC" and book.specials[special].unarmed:
        if special != "throw":
            raise UserError(f"A {special} is made without a weapon, so “{chosen}” has no use on this line.")
        special = "thrown"  # "throw knife" is no wrestling throw
    words = tuple(filter(None, [band, special, *(word for word in _MANNERS if terms.flag(word))]))
    area = row.grenade or "burst" in words
    if area and not named and not terms.has("hex", "hex line"):
        # With no other target, X4 is the hex and not four throws.
        terms.left += [Term("hex", parse_hex(term.text), term.text) for term in terms.take("x") if parse_hex(term.text)]
    hexes = asking.hexes(terms) if area else ()
    if not named and not hexes and not (row.grenade and not call.table.map):
        others = [other for other in call.visible() if other.side != who.side and not call.scene.dead(other)]
        raise Incomplete("Who is the target?", f'"{others[0].name}"' if others else "")
    if not row.grenade and any(term.value == who.name for term in named):
        raise UserError(f"{who.name} is the attacker here. Name the target, and use as= for another attacker.")
    if odd := next((term for term in named if term.given is not None and (not row.grenade or term.given < 0)), None):
        raise UserError(f"{quote(odd.text)}: a number after a name is its metres from a grenade.")
    repeats, ladder = asking.ladder(terms)
    melee = (not row.ranged or band or special) and "thrown" not in words
    return Attack(
        who.name,
        tuple(term.value for term in named),
        weapon,
        asking.asked(terms),
        words,
        asking.score(terms),
        terms.one("range"),
        asking.locations(terms),
        repeats,
        ladder,
        terms.one("hexes", 0) if "burst" in words else 0,
        hexes,
        tuple(term.given or 0 for term in named) if any(term.given is not None for term in named) else (),
        terms.one("cover", 0),
        asking.armor(call),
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
    asking.luck(call, order.target)
    call.terms.finish()
    fights.attack(call.scene, order)
    _offer(call)


def _offer(call: Call, number: int = 0) -> None:
    """The defences, while an attack of this command waits, and otherwise Next."""
    waiting = next((w for w in call.table.waiting if w.number == (number or call.scene.number)), None)
    if waiting is None:
        offer_next(call)
        return
    call.ping = call.scene[waiting.attack.target].owner
    for action in ("dive",) if call.scene.book.weapon(waiting.attack.weapon).grenade else ("parry", "dodge"):
        call.buttons.append(Button(action.capitalize(), f"/act {action} attack number={waiting.number}", True))
    call.buttons.append(Button("Take it", f"/act take attack number={waiting.number}"))


_ACT_WORDS = (*_BANDS, "resisted", "risky", "kneeling", "prone", "disarm", "throw", "off hand")


@command(
    "act",
    "Any action that is not an attack, and the answer to a melee attack",
    "/act aim Thug2",
    "modern: /act wait # the door opens",
    "modern: /act preempt",
    "/act reload",
    "/act draw knife",
    "modern: /act band close Thug2",
    "modern: /act guard task=2/2",
    "1986: /act declare # fire",
    "1986: /act move 6m",
    "1986: /act hold fire",
    "1986: /act hold parry",
    "1986: /act prepare frag",
    "1986: /act dive",
    "/act move D3",
    "/act turn NE",
    syntax=Syntax(
        "combatant, weapon, modifier, action, facing, hex, distance",
        f"{', '.join(_ACT_WORDS)}, kneel, hero, {asking.PRIVACY}",
        f"as, range, task, facing, attack number, QR, recovery, {_DICE}",
        first="action",
    ),
    text="required",
)
async def act(call: Call) -> None:
    scene, terms = call.scene, call.terms
    for term in terms.take("word", "kneel"):
        terms.left.append(Term("word", "kneeling", term.text))
    if not terms.has("action") and any(term.value in ("kneeling", "prone") for term in terms.left):
        terms.left.append(Term("action", "drop", ""))
    chosen = next((term for term in terms.left if term.kind == "action"), None)
    if chosen is None:
        raise Incomplete(f"Which action? This edition has {', '.join(scene.book.actions)}.")
    terms.left.remove(chosen)
    if chosen.value in _DEFENCES:
        if call.order.lines[1:]:
            chosen = terms.term("action", *_DEFENCES) or chosen
        dice = scene.dice.entered
        # To the one who defends, roll= is their own die.
        if chosen.value != "take" and all(name != "defence" for name, _ in dice):
            dice[:] = [("defence" if name == "roll" else name, face) for name, face in dice]
    blasts = any(scene.book.weapon(waiting.attack.weapon).grenade for waiting in call.table.waiting)
    if chosen.value in _DEFENCES and (chosen.value != "dive" or blasts or terms.has("attack number")):
        await _defend(call, chosen.value)
    else:
        asking.luck(call)
        deed = _read_deed(call, _actor(call), chosen.value)
        terms.finish()
        scene.edition.fight.act(scene, deed)
    _offer(call, call.joined)


def _read_deed(call: Call, who: Combatant, action: str) -> Deed:
    terms, takes = call.terms, call.scene.book.actions[action].terms.split()
    words = tuple(word for word in _ACT_WORDS if word.replace(" ", "-") in takes and terms.flag(word))
    places = asking.hexes(terms) if "hex" in takes else ()
    if len(places) > 1:
        raise UserError("Give one hex: the bot finds the way there.")
    facing = terms.one("facing") if "facing" in takes else None
    metres = terms.one("range") if "metres" in takes else None
    number = asking.score(terms) if "number" in takes or ("metres" in takes and metres is None) else None
    if number == 0:
        raise UserError("“0” has no use on this line.")
    return Deed(
        who.name,
        action,
        call.one_named().name if "target" in takes else "",
        call.weapon(terms.term("weapon"), who) if "weapon" in takes else "",
        terms.one("action", "") if "action" in takes else "",
        asking.asked(terms) if "asked" in takes else Asked(),
        words,
        number if metres is None and "metres" in takes else metres,
        places[0] if places else None,
        FACINGS.index(facing) if facing else None,
        terms.one("task", Ladder()) if "ladder" in takes else Ladder(),
        number,
        call.comment,
    )


def _waiting(call: Call) -> Waiting:
    """The attack that a button names, or else the oldest that waits for the caller."""
    number, name = call.terms.one("attack number"), call.terms.one("as") or call.one_named().name
    fitting = [w for w in call.table.waiting if number in (None, w.number) and name in ("", w.attack.target)]
    own = [waiting for waiting in fitting if call.scene[waiting.attack.target].owner == call.user]
    if not fitting:
        order = code("/char Amy defend=parry")
        raise NotAllowed(
            "That attack is settled." if number else f"No attack is waiting. For a standing order: {order}"
        )
    waiting = (own or fitting)[0]
    call.require_control(call.scene[waiting.attack.target])
    return waiting


async def _defend(call: Call, action: str) -> None:
    waiting = _waiting(call)
    asking.luck(call, waiting.attack.target)
    deed = _read_deed(call, call.scene[waiting.attack.target], action)
    call.terms.finish()
    await call.join(waiting.number, "attack", "act")
    guard = Guard(_DEFENCES[action], deed.asked, deed.weapon, "".join(deed.words[:1]), declared=True)
    fights.answer(call.scene, waiting, guard)
