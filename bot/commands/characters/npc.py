"""/npc."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from bot.commands.characters import sheet_terms
from bot.commands.characters.name_checks import check_new_name, claim, new_name, require_typeable
from bot.commands.characters.npc_models import from_the_library, model_for
from bot.commands.characters.sheet_changes import sheet_button
from bot.engine import namesakes
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Misread, NotAllowed
from bot.language import english, keys, kinds
from bot.language.names import by_kind, fold
from bot.language.terms import Fit, Term, Terms, quote
from bot.markup import code
from bot.replies import start_buttons
from bot.replies.pages.gm_panel import gm_panel, next_step
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.combatant import Combatant, kind_of
from bot.rules.events import Note, Sheet


@command(
    "npc",
    "Add NPCs, creatures or vehicles",
    "modern: /npc 3 Goon firearms=12 pistol",
    "1986: /npc 3 Goon handguns=12 pistol",
    "modern: /npc Sentry like=soldier rifle hidden",
    "/npc 3 bandit",
    "/npc Watchman like=guard offstage",
    "/npc 2 Brute like=Thug",
    "/npc Troll ST18 melee=14 claws=DC8M armor=3",
    "modern: /npc Truck scale=4 machine",
    "1986: /npc Robot DT3 machine side=raiders",
    syntax=sheet_terms.NEW,
    gm=True,
    text="required",
)
async def npc(call: Call) -> None:
    base, count = _kind_and_count(call)
    _add(call, base, count, *await model_for(call, base))


def _add(call: Call, base: str, count: int, model: Combatant | None, source: Note | None) -> None:
    """Make them, as copies of the model if there is one."""
    scene = call.scene
    told = len(scene.events)
    if model is None or fold(base) not in (fold(model.name), fold(kind_of(model.name))):
        check_new_name(call, base)
    hides = _are_hidden(call, base)
    is_a_companion = any(term.value != "none" for term in call.terms.peek(keys.PLAYER))
    if _will_be_seen(call, is_hidden=hides or (model is not None and model.visibility == "hidden")):
        names = numbered_in_view(call, base, count)
    else:
        names = numbered(base, count, call.table.combatants)
    for name in call.terms.for_each(names):
        require_typeable(name)
        claim(call, name)
        sheets.add(scene, replace(model, name=name) if model else Combatant(name))
        if hides:
            scene.change(name, visibility="hidden")
        if is_a_companion:
            scene.change(name, companion=True)
        sheet_terms.edit(call, name)
    call.outcome.private = True
    scene.events.insert(told, Note("added", names=some(names)))  # before any word of new numbers
    scene.events.insert(told + 1, Sheet(names[0]))
    scene.events += [source] if source else []
    scene.events += [
        Note("gets aboard", who.name, who.aboard) for who in call.table.combatants.values() if who.aboard in names
    ]
    if call.table.fight and not scene[names[0]].offstage:
        scene.note("may join")
        call.outcome.buttons.append(start_buttons.BRING_IN)
    elif call.request.answers is not None:
        call.outcome.buttons.append(replace(next_step(scene), primary=True))
        call.outcome.then.append(gm_panel(scene, call.rights.gms).addressed(in_place=True))
    call.outcome.buttons.append(sheet_button(call, names[0]))


def _are_hidden(call: Call, base: str) -> bool:
    """New ones are if the line is private, or if all of their kind are, since a number would tell of the others."""
    of_the_kind = [who for who in call.table.combatants.values() if fold(kind_of(who.name)) == fold(base)]
    if of_the_kind and all(who.visibility == "hidden" for who in of_the_kind):
        return True
    return bool(call.line.privacy) and not call.line.doubtful


def _will_be_seen(call: Call, is_hidden: bool) -> bool:
    """By the players, once the line's own words have had their say."""
    if call.terms.peek(kinds.WORD, "offstage"):
        return False
    if call.terms.peek(kinds.WORD, "reveal", "open", "closed"):
        return True
    return not (is_hidden or call.terms.peek(kinds.WORD, "hidden"))


@command("npc load", "Add an NPC from your library", syntax=sheet_terms.NEW, gm=True)
async def load(call: Call) -> None:
    base, count = _kind_and_count(call)
    found = await from_the_library(call, fold(base), by_name=True)
    if found is None:
        raise NotAllowed(f"Your library has no NPC called {quote(base)}. {code('/npc save')} keeps one there.")
    _add(call, base, count, *found)


def _kind_and_count(call: Call) -> tuple[str, int]:
    """What they are called, and how many. A name that is here means that one, if the line would change them."""
    terms = call.terms
    (typed,) = terms.peek(kinds.NEW_NAME) or [Term(kinds.NEW_NAME, new_name(call))]
    times = None if terms.has(kinds.COUNT) else terms.after(typed, keys.TIMES)
    if bare := terms.after(typed, kinds.NUMBER):
        guesses = [f"{bare.text} {typed.text}", f'"{typed.value} {bare.text}"']
        raise Misread(f"Is {quote(bare.text)} how many, or a part of the name?", f"{typed.text} {bare.text}", guesses)
    name = new_name(call)
    count = times.value if times else terms.one(kinds.COUNT)
    namesake = next((other for other in call.table.combatants if fold(other) == fold(name)), "")
    if namesake and count is None and (terms.left or namesake != kind_of(namesake)):
        another = [f"1 {typed.text}"] if namesake == kind_of(namesake) else []
        raise Misread(f"{namesake} is here already. To change that sheet, use {code('/char')}.", typed.text, another)
    kinds_here = by_kind(tuple(call.table.combatants))
    if count is None and not namesake and any(fold(one) in kinds_here for one in english.singulars(name)):
        raise Misread(f"{name} are here already. To change their sheets, use {code('/char')}.", typed.text)
    is_in_quotes = typed.fit == Fit.PERSON
    if namesake != kind_of(namesake) and count:  # a copy of Thug 2 is the next Thug
        call.line.terms = Terms([Term(keys.LIKE, namesake), *terms.left])
        name = kind_of(namesake)
    elif count and count > 1 and not is_in_quotes:
        known = (one for one in english.singulars(name) if fold(one) in kinds_here)
        name = next(known, english.singular(name))
    of_the_kind = (kind_of(other) for other in call.table.combatants if fold(kind_of(other)) == fold(name))
    return next(of_the_kind, name), count or 1


def numbered_in_view(call: Call, base: str, count: int) -> list[str]:
    """Names that leave no gap for the players to count. An unseen NPC who has one gets a later number."""
    everyone = list(call.table.combatants.values())
    names = numbered(base, count, [who.name for who in everyone if not who.out_of_sight])
    for who in everyone:
        if fold(who.name) in map(fold, names):
            call.scene.note("renamed", namesakes.give_way(call, who, wanted=names), old_name=who.name)
    return names


def numbered(base: str, count: int, present: Collection[str]) -> list[str]:
    """More of a kind carry on from the highest number so far."""
    of_the_kind = re.compile(rf"{re.escape(fold(base))} ?([0-9]+)")
    last = max((int(match[1]) for name in present if (match := of_the_kind.fullmatch(fold(name)))), default=0)
    if count == 1 and not last and fold(base) in map(fold, present):
        last = 1  # a second Guard is Guard 2
    if count == 1 and not last:
        return [base]
    return [f"{base} {number}" for number in range(last + 1, last + count + 1)]
