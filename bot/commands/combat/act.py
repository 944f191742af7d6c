"""/act."""

from bot.commands import arguments
from bot.commands.combat.attack import DICE, acting, offer_answers
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.terms import Term
from bot.markup import code
from bot.rules import fights
from bot.rules.combatant import Combatant, Defence
from bot.rules.hexes import FACINGS
from bot.rules.map_attacks import BANDS
from bot.rules.orders import Deed, Guard, Ladder, Waiting
from bot.rules.values import Asked

_DEFENCES: dict[str, Defence] = {"parry": "parry", "dodge": "dodge", "dive": "dodge", "take": "undefended"}
_ACT_WORDS = (*BANDS, "resisted", "risky", "kneeling", "prone", "disarm", "throw", "off hand")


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
        f"{', '.join(_ACT_WORDS)}, kneel, hero, {arguments.PRIVACY}",
        f"as, range, task, facing, attack number, target number, QR, recovery, {DICE}",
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
        arguments.luck(call)
        deed = _read_deed(call, acting(call), chosen.value)
        terms.finish()
        scene.edition.fight.act(scene, deed)
    offer_answers(call, call.joined)


def _read_deed(call: Call, who: Combatant, action: str) -> Deed:
    terms, takes = call.terms, call.scene.book.actions[action].terms.split()
    words = tuple(word for word in _ACT_WORDS if word.replace(" ", "-") in takes and terms.flag(word))
    places = arguments.hexes(terms) if "hex" in takes else ()
    if len(places) > 1:
        raise UserError("Give one hex: the bot finds the way there.")
    facing = terms.one("facing") if "facing" in takes else None
    metres = terms.one("range") if "metres" in takes else None
    number = arguments.score(terms) if "number" in takes or ("metres" in takes and metres is None) else None
    if number == 0:
        raise UserError("“0” has no use on this line.")
    return Deed(
        who.name,
        action,
        call.one_named().name if "target" in takes else "",
        call.weapon(terms.term("weapon"), who) if "weapon" in takes else "",
        terms.one("action", "") if "action" in takes else "",
        arguments.asked(terms) if "asked" in takes else Asked(),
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
    # One blast can wait on several people. Each player's click is their own, and any other is for one target.
    rank = call.terms.one("target number")
    fitting = own or [waiting for waiting in fitting if rank in (None, call.scene[waiting.attack.target].rank)]
    if not fitting:
        order = code("/char Amy defend=parry")
        raise NotAllowed(
            "That attack is settled, or has been redone."
            if number
            else f"No attack is waiting. For a standing order: {order}"
        )
    waiting = fitting[0]
    call.require_control(call.scene[waiting.attack.target])
    return waiting


async def _defend(call: Call, action: str) -> None:
    waiting = _waiting(call)
    arguments.luck(call, waiting.attack.target)
    deed = _read_deed(call, call.scene[waiting.attack.target], action)
    call.terms.finish()
    await call.join(waiting.number, "attack", "act")
    guard = Guard(_DEFENCES[action], deed.asked, deed.weapon, "".join(deed.words[:1]), declared=True)
    fights.answer(call.scene, waiting, guard)
