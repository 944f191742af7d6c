"""/hit and /wound: damage, with or without a target."""

from typing import Any

from msgspec.structs import replace

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language.syntax import Syntax
from bot.language.terms import contradiction, quote
from bot.markup import code
from bot.replies.reply import Button
from bot.rules import wounds
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Status
from bot.rules.modifiers import gather
from bot.rules.orders import Blow
from bot.rules.values import Asked

_TYPES = {"melee": "M", "impact": "I", "beam": "B", "stun": "S"}

SYNTAX = Syntax(
    "combatant, location, weapon, armor, ability, modifier, score",
    f"{', '.join(_TYPES)}, machine, vehicle, concealed, hero, {arguments.PRIVACY}",
    f"DC, QR, armor, P, range, cover, scale, DT, as, {arguments.HIT_DICE}",
)


def _source(call: Call, target: Combatant) -> Blow:
    """The DC, from a weapon or from the line."""
    terms, book = call.terms, call.scene.book
    damage, weapon = terms.term("DC"), terms.term("weapon")
    if damage and weapon and damage.layer == weapon.layer:
        raise contradiction(weapon, damage)
    if weapon and not (damage and damage.layer > weapon.layer):
        wielder = call.actor() if target.name or terms.has("as") else call.character_of(call.user)
        wielder = NOBODY if wielder.name == target.name else wielder
        if strength := terms.term("ability", "ST", given=True):
            wielder = replace(wielder, scores={**wielder.scores, "ST": arguments.whole(strength.given, strength.text)})
        name = call.weapon(weapon, wielder)
        return call.scene.rules.weapon_blow(call.scene, wielder, name, target.name, terms.one("range"))
    if damage is None:
        raise Incomplete("How hard is the hit? Give a DC or a weapon.", "DC8")
    word = terms.term("word", *_TYPES)
    if word and damage.value.type not in ("", _TYPES[word.value]) and word.layer == damage.layer:
        raise contradiction(damage, word)
    kind: Any = _TYPES[word.value] if word else damage.value.type
    hint = not kind and book.default_type == "M"
    return Blow(target.name, damage.value.dc, kind or book.default_type, hits=damage.value.hits, assumed_type=hint)


def read_blow(call: Call, target: Combatant) -> Blow:
    terms, book = call.terms, call.scene.book
    blow = _source(call, target)
    named = terms.take("modifier", "gap shot", "behind", *(row.name for row in book.modifiers if row.dc), sign=0)
    names = tuple(term.value for term in named)
    mods = {mod.name: mod for mod in (*blow.mods, *gather(book, "any", NOBODY, asked=Asked(named=names))) if mod.dc}
    return replace(
        blow,
        qr=arguments.hit_qr(terms),
        pierce=call.setting("P", blow.pierce),
        scale=call.setting("scale", 0),
        mods=tuple(mods.values()),
        locations=arguments.locations(terms),
        armor=arguments.armor(call),
        cover=terms.one("cover", 0),
        through_gap="gap shot" in names,
        from_behind="behind" in names,
    )


def stand_in(call: Call) -> Combatant:
    """The target of a hit that names none. It has only what the line gives it."""
    terms, book = call.terms, call.scene.book
    toughness = terms.take("ability", "WP", "EN", "Pain Resistance", given=True)
    scores = {term.value: arguments.whole(term.given, term.text) for term in toughness}
    traits = tuple(trait for trait in ("machine", "vehicle") if trait in book.conditions and terms.flag(trait))
    track = call.setting("DT", "1")
    return call.scene.put(replace(NOBODY, scores=scores, conditions=traits, track=track))


@command(
    "hit",
    "Work out a hit, and apply it if it has a target",
    "/hit DC8 QR3 chest armor=kevlar",
    "/hit Thug2 DC8 QR3",
    "/hit Amy pistol QR2 head",
    "/hit DC8 QR3 left leg WP10 pain=71",
    "modern: /hit DC6M P2 armor=mail+padded",
    "modern: /hit DC12 QR1 armor=3A scale=3",
    "1986: /hit DC2x6I armor=kevlar:all",
    "1986: /hit DC12I QR2 DT3 vehicle",
    syntax=SYNTAX,
    text="required",
)
async def hit(call: Call) -> None:
    table, target = call.table, call.one_named()
    arguments.luck(call, target.name)
    blow = read_blow(call, target if target.name else stand_in(call))
    call.require_control(target)
    wounds.strike(call.scene, blow)
    if not target.name:
        call.scene.table, call.rollable = table, True
        call.buttons += [Button("Again", f"/roll again {call.scene.number}")] * bool(call.scene.dice.rolled)


@command(
    "wound",
    "Add, remove or set wound levels",
    "/wound Amy +1",
    "/wound Amy -1",
    "/wound Amy =2",
    "/wound party 0",
    syntax=Syntax("combatant", "party, npcs"),
    text="required",
)
async def wound(call: Call) -> None:
    scene, terms = call.scene, call.terms
    chosen = call.subjects()
    steps, level, bare = terms.take("plus"), terms.term("set"), terms.term("number")
    if bare and bare.value:
        add, put = (code(f"/wound {chosen[0].name} {sign}{bare.value}") for sign in "+=")
        raise UserError(f"Does {quote(bare.text)} add to the wounds or set them? Use {add} or {put}.")
    level = level or bare
    if level and steps and level.layer == steps[0].layer:
        raise contradiction(level, steps[0])
    if not (level or steps):
        raise Incomplete("By how much? +1 adds a level, -1 takes one away, and =2 sets it.", "+1")
    for who in chosen:
        start = arguments.whole(level.value, level.text) if level else who.wound
        scene.rules.set_wound(scene, who.name, start + sum(step.value for step in steps))
        scene.events.append(Status(who.name))
