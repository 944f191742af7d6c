"""/hit: damage, with or without a target."""

from msgspec.structs import replace

from bot.commands import arguments
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, contradiction, quote
from bot.language.values import Damage
from bot.rules import wounds
from bot.rules.actions import Blow
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.modifiers import gather
from bot.rules.values import Asked, DamageType

_TYPES: dict[str, DamageType] = {"melee": "M", "impact": "I", "beam": "B", "stun": "S"}

BLOW_KEYS = (keys.DC, keys.QR, keys.ARMOR, keys.PIERCE, keys.KIND, keys.RANGE, keys.COVER, keys.SCALE, keys.DT, keys.AS)
SYNTAX = Syntax(
    names=(kinds.COMBATANT, kinds.LOCATION, kinds.WEAPON, kinds.ARMOR, kinds.ABILITY, kinds.MODIFIER),
    words=(*_TYPES, "machine", "vehicle", "concealed", "hero"),
    often_secret=True,
    keys=(*BLOW_KEYS, keys.ROLL, *keys.HIT_DICE),
    verbs="hit",
    whole=(keys.DC, kinds.WEAPON),
    bare_scores=True,
)


@command(
    "hit",
    "Work out a hit, and apply it if it has a target",
    "/hit DC8 QR3 chest armor=kevlar",
    "/hit Thug2 DC8 QR3",
    "/hit party DC6B",
    "/hit Amy pistol QR2 head",
    "/hit DC8 QR3 left leg WP10 pain=71",
    "modern: /hit DC6M P2 armor=mail+padded",
    "modern: /hit DC12 QR1 armor=3A scale=3",
    "1986: /hit DC2x6I armor=kevlar:all",
    "1986: /hit DC12I QR2 DT3 vehicle",
    syntax=SYNTAX,
    text="required",
    quick=True,
)
async def hit(call: Call) -> None:
    scene = call.scene
    targets = call.targets.group() or [NOBODY]
    arguments.luck(call, targets[0].name)
    if call.terms.has(keys.DC):
        call.terms.take(keys.AS)  # with a DC, who dealt it changes nothing
    blows = [read_blow(call, who if who.name else stand_in(call)) for who in call.terms.for_each(targets)]
    for target in targets:
        if not call.rights.gms:
            call.rights.require_control(target)
        elif target.name and not call.rights.controls(target):
            scene.breach("hit is for the GM", target.name)
    for blow in blows:
        wounds.strike(scene, blow)
    if not targets[0].name:
        scene.table = call.start  # the stand-in goes
        call.outcome.counts_as_roll = True
        if scene.dice.rolled:
            call.outcome.buttons.append(Button("Again", f"/roll again {scene.number}"))


def stand_in(call: Call) -> Combatant:
    """The target of a hit that names none. It has only what the line gives it."""
    terms = call.terms
    toughness = terms.take(kinds.ABILITY, "WP", "EN", "Pain Resistance", given=True)
    scores = {term.value: arguments.given_score(term) for term in toughness}
    known = call.scene.book.conditions
    traits = tuple(trait for trait in ("machine", "vehicle") if trait in known and terms.flag(trait))
    track = arguments.edition_setting(call, keys.DT) or NOBODY.track
    return call.scene.put(replace(NOBODY, scores=scores, conditions=traits, track=track))


def read_blow(call: Call, target: Combatant) -> Blow:
    terms = call.terms
    book = call.scene.book
    blow = _source(call, target)
    fitting = ("gap shot", "behind", *(row.name for row in book.modifiers if row.dc))
    names = tuple(term.value for term in terms.take(kinds.MODIFIER, *fitting, sign=0))
    named = gather(book, "any", NOBODY, asked=Asked(named=names))
    mods = {mod.name: mod for mod in (*blow.mods, *named) if mod.dc}
    qr = arguments.hit_qr(terms)
    pierce = arguments.edition_setting(call, keys.PIERCE)
    return replace(
        blow,
        qr=qr,
        pierce=blow.pierce if pierce is None else pierce,
        scale=arguments.edition_setting(call, keys.SCALE) or 0,
        mods=tuple(mods.values()),
        locations=arguments.locations(terms),
        armor=arguments.armor(call),
        cover=terms.one(keys.COVER, 0),
        through_gap="gap shot" in names,
        from_behind="behind" in names,
    )


def _source(call: Call, target: Combatant) -> Blow:
    """The DC, from a weapon or from the line. A /fix can swap one for the other."""
    dealer = next((call.scene[term.value] for term in call.terms.peek(keys.AS)), None)
    fitting = call.targets.of_the_kind(dealer) if dealer else ""
    call.terms.take(keys.KIND)
    damage = call.terms.term(keys.DC)
    weapon = call.terms.term(kinds.WEAPON)
    if damage and weapon and weapon.fit == Fit.INFLECTED and weapon.text.endswith("s"):
        weapon = None  # the ogre clubs Bob
    if not (damage or weapon) and dealer:
        weapon = Term(kinds.WEAPON, fitting or call.scene.in_hand(dealer))
        weapon.text = weapon.value
    if damage and weapon and damage.layer == weapon.layer:
        why = f"{quote(weapon.text)} has a DC of its own, and the line gives {quote(damage.text)}. Keep one."
        raise Misread(why, weapon.text, [f"# {weapon.text}"])
    if weapon and (damage is None or weapon.layer > damage.layer):
        return _from_weapon(call, weapon, target)
    if damage is None and (bare := call.terms.term(kinds.NUMBER)):
        raise Misread(f"A hit has a damage class, as in DC{bare.value}.", bare.text, [f"DC{bare.value}"])
    if damage is None:
        raise Incomplete("How hard is the hit? Give a DC or a weapon.", "DC8")
    return _from_dc(call, damage, target)


def _from_weapon(call: Call, weapon: Term[str], target: Combatant) -> Blow:
    if target.name or call.terms.has(keys.AS):
        wielder = call.targets.actor()
    else:
        wielder = call.targets.character_of(call.user)
    if wielder.name == target.name:
        wielder = NOBODY
    if strength := call.terms.term(kinds.ABILITY, "ST", given=True):
        wielder = replace(wielder, scores={**wielder.scores, "ST": arguments.given_score(strength)})
    name = call.targets.weapon(weapon, wielder)
    return call.scene.rules.weapon_blow(call.scene, wielder, name, target.name, call.terms.one(keys.RANGE))


def _from_dc(call: Call, damage: Term[Damage], target: Combatant) -> Blow:
    kind = damage.value.type
    if word := call.terms.term(kinds.WORD, *_TYPES):
        if kind not in (None, _TYPES[word.value]) and word.layer == damage.layer:
            raise contradiction(damage, word)
        kind = _TYPES[word.value]
    default = call.scene.book.default_type
    return Blow(
        target=target.name,
        dc=damage.value.dc,
        type=kind or default,
        hits=damage.value.hits,
        assumed_type=kind is None and default == "M",
    )
