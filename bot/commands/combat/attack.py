"""/attack."""

from bot.advisor import opponents, plans
from bot.advisor.rehearsal import stage, take
from bot.commands import arguments
from bot.commands.combat.after_action import move_on
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language import keys, kinds
from bot.language.names import typeable
from bot.language.syntax import Syntax
from bot.language.terms import Term, Terms, quote
from bot.replies.plan_labels import label
from bot.rules.actions import Attack, Hex
from bot.rules.campaign import chases
from bot.rules.combat import legality
from bot.rules.combatant import Combatant, Defence
from bot.rules.events import Refusal
from bot.rules.innate_weapons import Innate
from bot.rules.map.hexes import parse_hex
from bot.rules.map.map_attacks import BANDS

_MANNERS = ("burst", "thrown", "confined", "dive", "solid", "impact", "beam")
_DEFENCES: dict[str | None, Defence] = {"parry": "parry", "dodge": "dodge", "undefended": "undefended"}

DICE = (keys.ROLL, keys.DEFENCE, keys.RECOVERY, keys.RESIST, keys.FUMBLE, keys.JAM, keys.SCATTER, *keys.HIT_DICE)
SYNTAX = Syntax(
    names=(
        kinds.COMBATANT,
        kinds.WEAPON,
        kinds.LOCATION,
        kinds.SPECIAL,
        kinds.MODIFIER,
        kinds.HEX,
        kinds.DISTANCE,
        kinds.EDGE,
    ),
    with_dc=(kinds.ABILITY,),
    words=(*_MANNERS, *BANDS, "parry", "dodge", "undefended", "ready", "careful", "hero"),
    often_secret=True,
    keys=(
        keys.RANGE,
        keys.AS,
        keys.USING,
        keys.KIND,
        keys.TIMES,
        keys.TASK,
        keys.HEXES,
        keys.COVER,
        keys.ARMOR,
        keys.AFTER,
        keys.AGAINST,
        keys.HINDRANCE,
        keys.SCORE,
        keys.QR,
        keys.DC,
        *DICE,
    ),
    verbs="attack",
    whole=(kinds.WEAPON, kinds.COMBATANT),
    numbered_names=True,
)


@command(
    "attack",
    "Attack from one line: roll, defence, location, armor, wounds and ammunition",
    "/attack Thug2",
    "/attack Thug2 pistol +1 range=30 head",
    "/attack Thug1 knife parry",
    "/attack Thug1 ready",
    "/attack Thug1 WP DC6B",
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
    quick=True,
)
async def attack_(call: Call) -> None:
    _name_the_attacker(call)
    group = call.terms.one(kinds.ACTORS)
    if group is None:
        _attack(call, call.targets.acting())
    for name in call.terms.for_each(call.targets.members(group) if group else ()):
        call.rights.require_control(call.scene[name])
        if call.scene.helpless(call.scene[name]):
            call.targets.passed_over[name] = "cannot act"
            call.terms.use(*call.terms.left)
        else:
            _attack(call, call.scene[name])
    move_on(call)


def _name_the_attacker(call: Call) -> None:
    """In "Amy Thug1 pistol", where the attack has one target and they are foes, the first name is who attacks."""
    terms = call.terms
    named = terms.peek(kinds.COMBATANT, given=False)
    if len(named) != 2 or terms.has(keys.AS, kinds.ACTORS, keys.TIMES) or terms.peek(kinds.WORD, "burst"):
        return
    if named[0] is not terms.left[0] or named[1].linked or named[0].layer != named[1].layer:
        return
    first, second = (call.scene[term.value] for term in named)
    weapons = [term.value for term in terms.peek(kinds.WEAPON)] or [call.scene.in_hand(call.targets.actor())]
    if first.side != second.side and not call.scene.book.weapon(weapons[0]).grenade:
        named[0].kind = keys.AS


def _attack(call: Call, who: Combatant) -> None:
    scene = call.scene
    attack = read_attack(call, who)
    manner = call.terms.choice("ready", "careful")
    arguments.luck(call, attack.target)
    call.terms.finish()
    if scene.strict:
        _require_own_choices(call, attack)
    plan = plans.readied(scene, attack) if manner else None
    if plan:
        plans.carry_out(scene, plans.bettered(scene, plan) if manner == "careful" else plan)
    else:
        _as_it_stands(call, attack)
    chases.note_attack(scene, who.name)


def _require_own_choices(call: Call, attack: Attack) -> None:
    """A player may let an NPC defend, and otherwise decides nothing for a target."""
    scene = call.scene
    if scene.book.weapon(attack.weapon).grenade or "burst" in attack.words:
        arguments.require_own_dice_on_a_map(call)
    caught = [
        who for who in call.targets.visible() if who.name in attack.targets or attack.area or "dive" in attack.words
    ]
    for target in (who for who in caught if who.owner != call.user):
        if attack.armor is not None:
            scene.breach("not yours to dress", attack.attacker, target.name)
        overrules = attack.defence == "undefended" and target.defend not in (None, "undefended")
        if overrules or (target.owner and (attack.defence or "dive" in attack.words)):
            scene.breach("not yours to choose", attack.attacker, target.name)


def _as_it_stands(call: Call, attack: Attack) -> None:
    before = stage(call.scene)
    try:
        take(call.scene, attack)
    except Refusal:
        if not call.trial and (plan := plans.readied(before, attack)):
            line = " ".join(["/attack ready", call.line.text, *call.order.lines[1:]])
            call.outcome.ways_out.append(Button(label(before, plan, call.viewer()), line, primary=True))
        raise


def read_attack(call: Call, who: Combatant, usual_target: str = "", usual_weapon: str = "") -> Attack:
    scene = call.scene
    terms = call.terms
    chosen = call.targets.of_the_kind(who) or _improvised(call) or call.targets.chosen_weapon(who)
    named = call.targets.named()
    if usual_target and not named:
        named = [Term(kinds.COMBATANT, usual_target)]
        chosen = chosen or usual_weapon
    weapon = scene.book.weapon(chosen or scene.in_hand(who))
    special = _special(call, chosen)
    words = _words(terms, special)
    area = _area(terms, has_target=bool(named)) if weapon.grenade or "burst" in words else ()
    if not (named or area) and legality.needs_target(scene, weapon):
        raise no_target(call, who.name)
    targets = tuple(term.value for term in named)
    legality.require_another(who.name, targets, weapon)
    distances = _distances(named, weapon.grenade)
    repeats, ladder = arguments.ladder(terms)
    defended = legality.can_be_defended(weapon, words, special=bool(special))
    attack = Attack(
        attacker=who.name,
        targets=targets,
        weapon=weapon.name,
        asked=arguments.with_edges(call, who, arguments.using(call, arguments.asked(terms)), arguments.edges(terms)),
        words=words,
        score=arguments.own_score(terms),
        metres=terms.one(keys.RANGE),
        locations=arguments.locations(terms),
        repeats=repeats,
        ladder=ladder,
        hexes=terms.one(keys.HEXES, 0) if "burst" in words else 0,
        area=area,
        distances=distances,
        cover=terms.one(keys.COVER, 0),
        armor=arguments.armor(call),
        defence=_DEFENCES.get(terms.choice("parry", "dodge", "undefended")) if defended else None,
    )
    return chases.at_its_distance(scene, attack, is_a_blow=defended)


def no_target(call: Call, name: str) -> Incomplete:
    """The error for an attack or a spell that names nobody, which offers the foes."""
    foes = [typeable(foe.name) for foe in opponents.foes(call.scene, name)]
    return Incomplete("Who is the target?", next(iter(foes), ""), choices=foes)


def _special(call: Call, weapon: str) -> str:
    special = call.terms.one(kinds.SPECIAL, "")
    if special and weapon:
        return call.scene.edition.fight.armed_special(call.scene, special, weapon)
    return special


def _words(terms: Terms, special: str) -> tuple[str, ...]:
    """How the attack is made: its band, any special attack, and the likes of a burst."""
    band = terms.choice(*BANDS)
    manners = [word for word in _MANNERS if terms.flag(word)]
    return tuple(word for word in (band, special, *manners) if word)


def _improvised(call: Call) -> str:
    """Any ability with any DC, as the name of a weapon. Blank if the line has none."""
    damage = call.terms.one(keys.DC)
    if damage is None:
        return ""
    ability = call.terms.one(kinds.ABILITY, "")
    if damage.hits > 1 or ability not in call.scene.book.names()[kinds.ABILITY]:
        raise Incomplete("An improvised attack takes one hit, and one of the book's skills or attributes.", "PC")
    return Innate(ability, damage.dc, damage.type or call.scene.book.default_type).name


def _area(terms: Terms, has_target: bool) -> tuple[Hex, ...]:
    if has_target or terms.has(kinds.HEX, kinds.HEX_LINE):
        return arguments.hexes(terms)
    return hexes_in_disguise(terms)


def hexes_in_disguise(terms: Terms) -> tuple[Hex, ...]:
    """Take X4 and Q3 as hexes, on a line that needs a place. Elsewhere they are four throws and a QR."""
    places = {
        term: place for term in (*terms.peek(keys.TIMES), *terms.peek(keys.QR)) if (place := parse_hex(term.text))
    }
    terms.use(*places)
    return tuple(dict.fromkeys(places.values()))


def _distances(named: list[Term[str]], grenade: bool) -> tuple[float, ...]:
    """The 2 of Thug1=2."""
    numbered = [(term, term.given) for term in named if term.given is not None]
    for term, metres in numbered:
        if not grenade or metres < 0:
            raise UserError(f"{quote(term.text)}: a number after a name is its metres from a grenade.")
    return tuple(term.given or 0 for term in named) if numbered else ()
