"""Applies a line's terms to a sheet, for /char and /npc."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec.structs import replace

from bot.commands import arguments
from bot.commands.characters import career_terms, custom_skill_terms, ware_terms
from bot.controls import Button
from bot.engine.call import Call
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, contradiction, quote
from bot.markup import code
from bot.rules import checks, fights, sheets
from bot.rules.campaign import chases, stage
from bot.rules.characters import advancement, armor_pieces
from bot.rules.combatant import NOBODY, Visibility

_VISIBILITY: dict[str, Visibility] = {"hidden": "hidden", "open": "open", "reveal": "normal", "closed": "normal"}
_NAMES = (kinds.ABILITY, kinds.WEAPON, kinds.ARMOR, kinds.GEAR, kinds.CONDITION, kinds.TEXT)
_WORDS = (*_VISIBILITY, "concealed", "parry", "dodge", "trait", "companion", "offstage", "onstage")
_KEYS = (
    keys.LIKE,
    keys.PLAYER,
    keys.SIDE,
    keys.DEFEND,
    keys.ARMOR,
    keys.QUANTITY,
    keys.SCALE,
    keys.DT,
    *keys.STATS,
    keys.AMMO,
    keys.ABOARD,
    keys.DRIVER,
    *career_terms.KEYS,
)

NEW = Syntax(names=(*_NAMES, kinds.VEHICLE), words=_WORDS, keys=_KEYS, verbs="npc", new_name=True, bare_scores=True)
CHANGE = Syntax(
    names=(kinds.COMBATANT, *_NAMES, kinds.TRACK),
    words=(*_WORDS, "split"),
    keys=(*_KEYS, keys.AP, keys.WORST, keys.AS),
    verbs="char",
    whole=(*_NAMES, kinds.TRACK, kinds.WORD, *_KEYS, keys.AP, keys.WORST, kinds.NUMBER),
    bare_scores=True,
)


def edit(call: Call, name: str) -> None:
    _model(call, name)
    steps = career_terms.take_steps(call)
    custom_skill_terms.edit(call, name)
    career_terms.levels(call, name)
    _scores(call, name)
    advancement.follow(call.scene, name)
    for ability, by in steps:
        advancement.step(call.scene, name, ability, by)
    career_terms.purse(call, name)
    _weapons(call, name)
    _armor(call, name)
    career_terms.lists(call, name)
    _traits(call, name)
    _standing(call, name)
    _presence(call, name)


def _model(call: Call, name: str) -> None:
    """like= names a template or a vehicle."""
    scene = call.scene
    vehicles = [term.value for term in call.terms.peek(keys.LIKE) if term.value not in scene.book.templates]
    like = call.terms.term(keys.LIKE, *vehicles) if vehicles else None
    if like and not any(like.value.endswith(model) for model in scene.book.names().get(kinds.VEHICLE, ())):
        near = get_close_matches(like.value.title(), scene.book.templates, n=2)
        raise Misread(f"I don't know {quote(like.value)} as a template or an NPC.", like.value, near)
    named = call.terms.term(kinds.VEHICLE)
    if like and named and like.layer == named.layer and like.value != named.value:
        raise contradiction(like, named)
    if models := [term for term in (like, named) if term]:
        scene.rules.build_vehicle(scene, name, max(models, key=lambda term: term.layer).value)


def _scores(call: Call, name: str) -> None:
    scene = call.scene
    terms = call.terms
    scores = dict(scene[name].scores)
    if like := terms.one(keys.LIKE):
        scores |= scene.book.templates[like].sheet
        for condition in scene.book.templates[like].conditions:
            scene.mark(name, condition)
    for term in terms.take(kinds.ABILITY, sign=-1):
        scores.pop(term.value, None)
    given = [(term.value, term) for term in terms.take(kinds.ABILITY)]
    # pistol=17 is the Score of the weapon's skill, and the weapon too.
    for term in terms.peek(kinds.WEAPON, given=True):
        given.append((scene.book.weapon(call.targets.weapon(term, scene[name])).ability, term))
    seen: dict[str, Term[str]] = {}
    for ability, term in given:
        if term.given is None:
            buying = f" Points buy a step with {code('/char buy')}." if scene[name].career.points > 0 else ""
            raise Incomplete(f"{quote(term.text)} needs a Score, as in {term.text}=12.{buying}", "12")
        other = seen.get(ability)
        if other and other.given != term.given and other.layer == term.layer:
            raise contradiction(other, term)
        seen[ability] = term
        scores[ability] = arguments.given_score(term)
    stats = dict(scene[name].stats)
    for stat in scene.book.stats:
        if (value := terms.one(keys.KEYS[stat])) is not None:
            stats[stat] = value
    scene.change(name, scores=scores, stats=stats)
    _remark_on_low_scores(call, name, seen)
    for term in terms.take(kinds.TRACK, given=True):
        scene.rules.set_fatigue(scene, name, term.value, term.given or 0)


def _remark_on_low_scores(call: Call, name: str, abilities: Iterable[str]) -> None:
    """Other games' sheets give a skill's level. Taken as a Score, that is worse than no training."""
    scene = call.scene
    who = scene[name]
    bases = {skill: checks.base_score(scene.book, who, skill) for skill in abilities if skill in scene.book.skills}
    low = [skill for skill, base in bases.items() if who.scores[skill] < base]
    if not low:
        return
    first = low[0]
    scene.note("low score", name, score=who.scores[first], ability=first, base=bases[first])
    if who.owner:
        levels = " ".join(f"{skill}=+{who.scores[skill]}" for skill in low)
        call.outcome.buttons.append(Button("I meant levels", f"/char who={who.rank} {levels}"))


def _weapons(call: Call, name: str) -> None:
    scene = call.scene
    terms = call.terms
    counts = {term: terms.after(term, keys.TIMES) for term in terms.peek(kinds.WEAPON)}
    for term in counts:
        if bare := terms.after(term, kinds.NUMBER):
            raise Misread(
                f"Is {quote(bare.text)} the Score with it, or how many?", bare.text, [f"={bare.text}", f"x{bare.text}"]
            )
    for term in terms.take(kinds.WEAPON, sign=-1):
        weapon = call.targets.weapon(term, scene[name])
        carried = scene[name].carried(weapon)
        if not carried:
            raise NotAllowed(f"{name} has no {weapon}.")
        some = counts[term]
        if some and some.value < carried.count:
            sheets.change_weapon(scene, name, weapon, count=carried.count - some.value)
        else:
            sheets.take_weapon(scene, name, weapon)
    weapon = ""
    for term in terms.take(kinds.WEAPON):
        # +rifle always means another weapon. Bare and with ammo=, it may mean the one that is carried.
        loading = not term.sign and terms.has(keys.AMMO)
        weapon = call.targets.weapon(term, scene[name] if loading else NOBODY)
        times = counts[term]
        count = times.value if times else 1
        if weapon == scene.book.unarmed and not term.sign and term.given is None:
            continue  # "unarmed" is no gear
        if times and times.bare and scene[name].carried(weapon):  # has 2 grenades
            sheets.change_weapon(scene, name, weapon, count=count)
        elif term.sign or count > 1 or not scene[name].carried(weapon):
            sheets.give_weapon(scene, name, weapon, count)
    if (ammo := terms.one(keys.AMMO)) is not None:
        _load(call, name, weapon, ammo)


def _load(call: Call, name: str, named: str, ammo: int) -> None:
    who = call.scene[name]
    for weapon in (named, *who.hands, *(carried.name for carried in who.weapons)):
        if weapon and call.scene.book.weapon(weapon).shots:
            sheets.change_weapon(call.scene, name, weapon, ammo=ammo, jammed=False)
            return
    raise NotAllowed(f"{name} has no weapon that takes ammunition.")


def _armor(call: Call, name: str) -> None:
    scene = call.scene
    ware_terms.read_listed_armor(call)
    for term in call.terms.take(kinds.ARMOR, sign=-1):
        _discard_armor(call, name, term)
    _wear_armor(call, name)
    for term in call.terms.take(kinds.GEAR, given=False):
        scene.rules.equip(scene, name, term.value, worn=term.sign >= 0)


def _discard_armor(call: Call, name: str, term: Term[str]) -> None:
    """What is worn goes before a spare."""
    scene = call.scene
    if armor_pieces.take_off(scene, name, term.value, term.placing):
        return
    if not armor_pieces.take_spare(scene, name, term.value, term.placing):
        raise NotAllowed(f"{name} wears no {armor_pieces.as_asked(scene.book, term.value, term.placing)}.")


def _wear_armor(call: Call, name: str) -> None:
    """armor= says all that is worn, and a bare name adds to it. A spare is put on before any new piece."""
    scene = call.scene
    before = scene[name]
    if call.terms.has(keys.ARMOR):
        scene.change(name, armor=())
    unplaced = {term.value for term in call.terms.peek(kinds.ARMOR) if not term.placing}
    for piece in arguments.armor(call) or ():
        spares = armor_pieces.spares(scene.book, scene[name], piece.name, piece.locations)
        if piece.name in unplaced:
            spares += armor_pieces.spares(scene.book, scene[name], piece.name)
        if spare := next((spare for spare in spares if not armor_pieces.is_worn(before, spare)), None):
            armor_pieces.unpack(scene, name, spare)
            armor_pieces.put_on(scene, name, replace(spare, concealed=piece.concealed))
        else:
            sheets.wear(scene, name, piece)


def _traits(call: Call, name: str) -> None:
    scene = call.scene
    terms = call.terms
    for term in terms.take(kinds.CONDITION, given=False):
        if term.sign < 0:
            scene.unmark(name, term.value)
        else:
            scene.mark(name, term.value)
    if track := arguments.edition_setting(call, keys.DT):
        scene.change(name, track=track)
    if (worst := arguments.edition_setting(call, keys.WORST)) is not None:
        scene.change(name, worst=worst)
    if (points := arguments.edition_setting(call, keys.AP)) is not None:
        scene.edition.fight.set_ap(scene, name, points)
    if (vehicle := terms.one(keys.ABOARD)) is not None:
        _board(call, name, vehicle)
    if driver := terms.one(keys.DRIVER):
        call.rights.require_control(scene[driver])
        _board(call, driver, vehicle=name)
    if order := terms.term(keys.DEFEND):
        scene.change(name, defend=order.value)
    elif word := terms.choice("parry", "dodge"):
        scene.change(name, defend="parry" if word == "parry" else "dodge")


def _board(call: Call, name: str, vehicle: str) -> None:
    """With no vehicle, they get out."""
    scene = call.scene
    if vehicle and (vehicle == name or scene[name].machine or not scene[vehicle].can_be_boarded):
        raise NotAllowed(f"aboard= puts a person in a vehicle, and {name} in {vehicle} is not that.")
    scene.change(name, aboard=vehicle)


def _standing(call: Call, name: str) -> None:
    """Who plays them, which side they are on, and who can see them: all for the GM to say."""
    scene = call.scene
    player = call.terms.one(keys.PLAYER, scene[name].owner)
    owner = {"me": call.user, "none": ""}.get(player, player)
    side = call.terms.one(keys.SIDE)
    visibility = call.terms.term(kinds.WORD, *_VISIBILITY)
    companion = next(iter(call.terms.take(kinds.WORD, "companion")[-1:]), None)
    if owner != scene[name].owner or side or visibility or companion:
        call.rights.require_gm("Only the GM sets a player, a companion, a side or what is hidden.")
    if companion and not owner:
        raise UserError(f"A companion has a player, and {name} has none. Add player= and their name.")
    if companion:
        scene.change(name, companion=companion.sign >= 0)
    elif owner and not scene[name].owner and _has_a_character(call, owner):
        scene.change(name, companion=True)
    if owner != scene[name].owner:
        sheets.hand_to(scene, name, owner)
    if not owner:
        scene.change(name, companion=False)
    if side:
        scene.change(name, side=side)
    if visibility and owner:
        raise UserError(f"{quote(visibility.text)} is for NPCs, and {name} has a player. Add player=none.")
    if visibility and visibility.value == "hidden" and chases.is_running(scene, name):
        raise NotAllowed(f"Everyone sees {name} in the chase. End that first, with {code('/chase end')}.")
    if visibility:
        scene.change(name, visibility=_VISIBILITY[visibility.value])


def _has_a_character(call: Call, user: str) -> bool:
    own = call.targets.character_of(user)
    return own.owner == user and not call.scene.dead(own)


def _presence(call: Call, name: str) -> None:
    """A player may say that their own character is away, except to get them out of a fight."""
    word = call.terms.choice("offstage", "onstage")
    if word == "onstage":
        stage.bring_on(call.scene, [name])
    elif word:
        if fights.fighting(call.scene, name):
            call.rights.require_gm("Only the GM sends somebody off stage in a fight.")
        stage.send_off(call.scene, name)
