"""/act."""

from bot.advisor import morale, plans
from bot.advisor.rehearsal import stage
from bot.commands import arguments
from bot.commands.combat.after_action import move_on
from bot.commands.combat.attack import DICE, hexes_in_disguise
from bot.controls import Button
from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, Terms, quote
from bot.replies import control_lines
from bot.replies.plan_labels import label
from bot.rules import fights
from bot.rules.actions import Deed, Guard, Hex, Ladder, Waiting
from bot.rules.combatant import Combatant, Defence
from bot.rules.events import Refusal
from bot.rules.map import maps
from bot.rules.map.hexes import FACINGS
from bot.rules.map.map_attacks import BANDS
from bot.rules.values import Asked

_DEFENCES: dict[str, Defence] = {"parry": "parry", "dodge": "dodge", "dive": "dodge", "take": "undefended"}
_MANNERS = (*BANDS, "resisted", "risky", "kneeling", "prone", "disarm", "throw", "off hand")
_SPELLINGS = {"kneeling": ("kneeling", "kneel")}


@command(
    "act",
    "Any action that is not an attack, and the answer to a melee attack",
    "/act aim Thug2",
    "modern: /act wait # the door opens",
    "modern: /act preempt",
    "/act reload",
    "/act draw knife",
    "/act pick up",
    "modern: /act band close Thug2",
    "modern: /act guard task=2/2",
    "1986: /act declare fire Thug1",
    "1986: /act declare # fire",
    "1986: /act move 6m",
    "1986: /act hold fire",
    "1986: /act hold parry",
    "1986: /act prepare frag",
    "1986: /act dive",
    "/act flee",
    "/act surrender",
    "/act move D3",
    "/act turn NE",
    "/act improvise # swings from the chandelier",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.WEAPON, kinds.MODIFIER, kinds.ACTION, kinds.FACING, kinds.HEX, kinds.DISTANCE),
        words=(*_MANNERS, "kneel", "always", "hero"),
        often_secret=True,
        keys=(
            keys.AS,
            keys.RANGE,
            keys.TASK,
            keys.FACING,
            keys.ATTACK_NUMBER,
            keys.TARGET_NUMBER,
            keys.QR,
            *DICE,
        ),
        verbs="act",
        first=kinds.ACTION,
    ),
    text="required",
    quick=True,
)
async def act(call: Call) -> None:
    opening = call.terms.left[:1]
    action = _action(call)
    _name_the_actor(call, action, named=[term for term in opening if term.kind == kinds.COMBATANT])
    if action in _DEFENCES and action != "take":
        _enter_as_defence(call)
    if _answers_an_attack(call, action):
        await _defend(call, action)
    else:
        arguments.luck(call)
        deed = _read_deed(call, call.targets.acting(), action)
        call.terms.finish()
        if deed.target == deed.actor:
            raise UserError(f"{deed.actor} is the one who acts here. Name a target, and use as= for another actor.")
        _do(call, deed)
    morale.pass_the_turn(call.scene)
    move_on(call)


def _do(call: Call, deed: Deed) -> None:
    before = stage(call.scene)
    try:
        call.scene.edition.fight.act(call.scene, deed)
    except Refusal as refusal:
        if not call.trial and (plan := plans.way_out(before, deed, refusal.reason)):
            line = control_lines.of_plan(before, plan, call.stamp)
            call.outcome.ways_out.append(Button(label(before, plan, call.viewer()), line, primary=True))
        raise


def _action(call: Call) -> str:
    """The first on the line, since `hold` names a second. A /fix can swap one defence for another."""
    terms = call.terms
    if refused := terms.peek(kinds.ACTION, sign=-1):
        raise Misread(f"{quote(refused[0].text)} says what is not done. Say what is.", refused[0].text)
    actions = terms.peek(kinds.ACTION)
    if not actions:
        if any(term.value in ("kneeling", "kneel", "prone") for term in terms.left):
            return "drop"
        raise Incomplete(f"Which action? This edition has {', '.join(call.scene.book.actions)}.")
    terms.use(actions[0])
    fixed = len(call.order.lines) > 1
    if fixed and actions[0].value in _DEFENCES and (other := terms.term(kinds.ACTION, *_DEFENCES)):
        return other.value
    return actions[0].value


def _name_the_actor(call: Call, action: str, named: list[Term[str]]) -> None:
    """Where an action has no target, a name that opens the line is who acts."""
    has_a_target = "target" in call.scene.book.actions[action].terms.split()
    if named and not (has_a_target or action in _DEFENCES or call.terms.has(keys.AS)):
        named[0].kind = keys.AS


def _enter_as_defence(call: Call) -> None:
    """To the one who defends, roll= is their own die."""
    dice = call.scene.dice
    if all(name != keys.DEFENCE for name, _ in dice.entered):
        dice.entered = [("defence" if name == keys.ROLL else name, face) for name, face in dice.entered]


def _answers_an_attack(call: Call, action: str) -> bool:
    """A dive is also an action of its own, when no blast is waiting."""
    if action != "dive":
        return action in _DEFENCES
    blast = any(call.scene.book.weapon(waiting.attack.weapon).grenade for waiting in call.table.waiting)
    return blast or call.terms.has(keys.ATTACK_NUMBER)


def _manners(terms: Terms, takes: list[str]) -> tuple[str, ...]:
    fitting = (word for word in _MANNERS if word.replace(" ", "-") in takes)
    return tuple(word for word in fitting if terms.flag(*_SPELLINGS.get(word, (word,))))


def _place(terms: Terms) -> Hex | None:
    places = arguments.hexes(terms) or hexes_in_disguise(terms)
    if len(places) > 1:
        raise UserError("Give one hex: the bot finds the way there.")
    return places[0] if places else None


def _amounts(terms: Terms, takes: list[str]) -> tuple[float | None, int | None]:
    """The metres and the bare number. For a move, a bare number is its metres too."""
    metres = terms.one(keys.RANGE) if "metres" in takes else None
    number = None
    if "metres" in takes and metres is None:
        metres = number = arguments.score(terms)
    elif "number" in takes:
        number = arguments.score(terms)
    if number == 0:
        raise UserError("“0” has no use on this line.")
    return metres, number


def _read_deed(call: Call, who: Combatant, action: str) -> Deed:
    """The action's row in data/ says what its line may hold."""
    terms = call.terms
    takes = call.scene.book.actions[action].terms.split()
    words = _manners(terms, takes)
    place = _place(terms) if "hex" in takes else None
    facing = terms.one(kinds.FACING) if "facing" in takes else None
    metres, number = _amounts(terms, takes)
    if metres and facing and "hex" in takes and who.token and not place:  # 3 north
        place = maps.straight_on(call.scene, who.name, FACINGS.index(facing), metres)
        metres = number = None
    return Deed(
        actor=who.name,
        action=action,
        target=call.targets.one_named().name if "target" in takes else "",
        weapon=call.targets.chosen_weapon(who) if "weapon" in takes else "",
        held=terms.one(kinds.ACTION, "") if "action" in takes else "",
        asked=arguments.asked(terms) if "asked" in takes else Asked(),
        words=words,
        metres=metres,
        hex=place,
        facing=FACINGS.index(facing) if facing else None,
        ladder=terms.one(keys.TASK, Ladder()) if "ladder" in takes else Ladder(),
        amount=number,
        comment=call.line.comment,
    )


def _waiting(call: Call, action: str) -> Waiting:
    """The attack that a button names, or else the oldest that waits for the caller."""
    number = call.terms.one(keys.ATTACK_NUMBER)
    name = call.terms.one(keys.AS) or call.targets.one_named().name
    rank = call.terms.one(keys.TARGET_NUMBER)
    fitting = [w for w in call.table.waiting if number in (None, w.number) and name in ("", w.attack.target)]
    # One blast can wait on several people. Each player's click is their own, and any other is for one target.
    own = [waiting for waiting in fitting if call.scene[waiting.attack.target].owner == call.user]
    fitting = own or [waiting for waiting in fitting if rank in (None, call.scene[waiting.attack.target].rank)]
    if not fitting and number:
        raise NotAllowed("That attack is settled, or has been redone.")
    if not fitting:
        name = name or call.targets.actor().name
        line = f"/char {control_lines.who(call.scene, name)} defend={'dodge' if action == 'dodge' else 'parry'}"
        ways = [Button(f"Always {action}", line)] if name and action in ("parry", "dodge") else []
        if ways and call.table.fight:
            ready = "guard" if "guard" in call.scene.book.actions else f"hold {action}"
            ways.append(Button(ready.capitalize(), f"/act {ready} by={call.scene[name].rank}"))
        raise NotAllowed("No attack is waiting. You are asked when one comes, unless you have a standing order.", *ways)
    call.rights.require_control(call.scene[fitting[0].attack.target])
    return fitting[0]


async def _defend(call: Call, action: str) -> None:
    if cover := [term for term in call.terms.peek(kinds.MODIFIER) if term.value.endswith("cover") and action == "take"]:
        raise Misread("Cover is a mark, and not an action.", cover[0].text)
    waiting = _waiting(call, action)
    arguments.luck(call, waiting.attack.target)
    deed = _read_deed(call, call.scene[waiting.attack.target], action)
    if action in ("parry", "dodge") and call.terms.flag("always"):
        call.scene.change(deed.actor, defend=_DEFENCES[action])
        call.scene.note("standing order", deed.actor, defence=action)
    call.terms.finish()
    await history.join(call, waiting.number, "attack", "act")
    special = deed.words[0] if deed.words else ""
    guard = Guard(_DEFENCES[action], asked=deed.asked, weapon=deed.weapon, special=special, declared=True)
    fights.answer(call.scene, waiting, guard)
