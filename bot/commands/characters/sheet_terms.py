"""Applies a line's terms to a sheet, for /char and /npc."""

from dataclasses import replace
from itertools import pairwise

from bot.commands import arguments
from bot.engine.call import Call
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.terms import Term, contradiction, quote
from bot.rules import sheets
from bot.rules.combatant import Visibility

_KINDS = "ability, weapon, armor, gear, condition, score"
_WORDS = "hidden, open, reveal, closed, concealed, parry, dodge"
_KEYS = "like, player, side, defend, armor, x, scale, DT, G, T, E, load, hero, speed, move, turn, ammo"

NEW = Syntax(f"{_KINDS}, vehicle", _WORDS, _KEYS, new_name=True)
CHANGE = Syntax(f"combatant, {_KINDS}, track", _WORDS, f"{_KEYS}, ap, worst")

_VISIBILITY: dict[str, Visibility] = {"hidden": "hidden", "open": "open", "reveal": "normal", "closed": "normal"}


def edit(call: Call, name: str) -> None:
    like = [term for term in call.terms.left if term.kind == "like" and term.value not in call.scene.book.templates]
    for term in like:
        term.kind = "vehicle"
    if model := call.terms.one("vehicle"):
        call.scene.rules.build_vehicle(call.scene, name, model)
    _scores(call, name)
    _weapons(call, name)
    _armor(call, name)
    _traits(call, name)
    _standing(call, name)


def _scores(call: Call, name: str) -> None:
    scene, terms = call.scene, call.terms
    scores, seen = dict(scene[name].scores), dict[str, Term]()
    if like := terms.term("like"):
        scores |= scene.book.templates[like.value].sheet
    for term in terms.take("ability", sign=-1):
        scores.pop(term.value, None)
    # pistol=17 is the Score of the weapon's skill, and the weapon too.
    for place, term in enumerate(list(terms.left)):
        if term.kind == "weapon" and term.given is not None:
            terms.left[place] = weapon = replace(term, given=None, text=term.text.partition("=")[0])
            ability = scene.book.weapon(call.weapon(weapon, scene[name])).ability
            terms.left.append(replace(term, kind="ability", value=ability))
    for term in terms.take("ability"):
        if term.given is None:
            raise Incomplete(f"{quote(term.text)} needs a Score, as in {term.text}=12.", "12")
        if (other := seen.get(term.value)) and other.given != term.given and other.layer == term.layer:
            raise contradiction(other, term)
        seen[term.value], scores[term.value] = term, arguments.whole(term.given, term.text)
    stats = dict(scene[name].stats)
    stats |= {key: value for key in scene.book.stats if (value := terms.one(key)) is not None}
    scene.change(name, scores=scores, stats=stats)
    for term in terms.take("track", given=True):
        scene.rules.set_fatigue(scene, name, term.value, term.given)


def _weapons(call: Call, name: str) -> None:
    scene = call.scene
    following = {id(term): after for term, after in pairwise(call.terms.left)}
    for term in call.terms.take("weapon", sign=-1):
        weapon = call.weapon(term, scene[name])
        if not scene[name].carried(weapon):
            raise NotAllowed(f"{name} has no {weapon}.")
        sheets.take_weapon(scene, name, weapon)
    weapon = ""
    for term in call.terms.take("weapon"):
        # +rifle always means another weapon. Bare, it may mean the one that is carried.
        weapon = call.weapon(term, scene[name] if not term.sign and call.terms.has("ammo") else scene[""])
        count = 1
        if (times := following.get(id(term))) and times.kind == "x":
            call.terms.left.remove(times)
            count = times.value
        if term.sign or count > 1 or not scene[name].carried(weapon):
            sheets.give_weapon(scene, name, weapon, count)
    if (ammo := call.terms.one("ammo")) is not None:
        who = scene[name]
        loaded = [
            held
            for held in (weapon, *who.hands, *(w.name for w in who.weapons))
            if held and scene.book.weapon(held).shots
        ]
        if not loaded:
            raise NotAllowed(f"{name} has no weapon that takes ammunition.")
        sheets.change_weapon(scene, name, loaded[0], ammo=ammo, jammed=False)


def _armor(call: Call, name: str) -> None:
    scene = call.scene
    for term in call.terms.take("armor", sign=-1):
        if all(worn.name != term.value for worn in scene[name].armor):
            raise NotAllowed(f"{name} wears no {term.value}.")
        scene.change(name, armor=tuple(worn for worn in scene[name].armor if worn.name != term.value))
    # armor= says all that is worn, and a bare name adds to it.
    if any(term.kind == "armor" and isinstance(term.value, tuple) for term in call.terms.left):
        scene.change(name, armor=())
    for piece in arguments.armor(call) or ():
        sheets.wear(scene, name, piece)
    for term in call.terms.take("gear", given=False):
        scene.rules.equip(scene, name, term.value, term.sign >= 0)


def _traits(call: Call, name: str) -> None:
    scene, terms = call.scene, call.terms
    for term in terms.take("condition", given=False):
        if term.sign < 0:
            scene.unmark(name, term.value)
        else:
            scene.mark(name, term.value)
    if track := call.setting("DT"):
        scene.change(name, track=track)
    if (worst := call.setting("worst")) is not None:
        scene.change(name, worst=worst)
    if (points := call.setting("ap")) is not None:
        sheets.set_ap(scene, name, points)
    if defend := terms.one("defend") or terms.choice("parry", "dodge"):
        scene.change(name, defend=None if defend == "ask" else defend)


def _standing(call: Call, name: str) -> None:
    """Who plays them, which side they are on, and who can see them: all for the GM to say."""
    scene, terms = call.scene, call.terms
    player, side, visibility = terms.one("player"), terms.one("side"), terms.term("word", *_VISIBILITY)
    owner = {"me": call.user, "none": "", None: scene[name].owner}.get(player, player)
    if owner != scene[name].owner or side or visibility:
        call.require_gm("Only the GM sets a player, a side or what is hidden.")
    if owner != scene[name].owner:
        changes_sides = bool(owner) != bool(scene[name].owner)
        usual = ("party" if owner else "npcs") if changes_sides else scene[name].side
        scene.change(name, owner=owner, side=usual, visibility="normal")
        scene.update(
            active={
                **{user: who for user, who in call.table.active.items() if who != name},
                **({owner: name} if owner else {}),
            }
        )
    if side:
        scene.change(name, side=side)
    if visibility and owner:
        raise UserError(f"{quote(visibility.text)} is for NPCs, and {name} has a player. Add player=none.")
    if visibility:
        scene.change(name, visibility=_VISIBILITY[visibility.value])
