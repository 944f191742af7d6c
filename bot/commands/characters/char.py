"""/char."""

import re

from bot.advisor import opponents
from bot.commands import arguments
from bot.commands.characters import career_terms, sheet_changes, sheet_terms
from bot.commands.characters.name_checks import check_new_name, claim, new_name, require_room
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.scanner import Scanner
from bot.language.syntax import Syntax
from bot.language.terms import Term, Terms, quote
from bot.language.values import Change
from bot.markup import code, person
from bot.replies import start_buttons
from bot.replies.pages.sheet_panel import armor_page, other_rolls, sheet_panel
from bot.replies.reply import Reply
from bot.replies.words import some
from bot.rules import fights, sheets
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.events import Note, Sheet


@command(
    "char",
    "Show, make or change a character",
    "/char Amy WP12 +knife -kevlar",
    "/char",
    "/char Amy",
    "/char Amy defend=parry",
    "/char Amy stealth=+4 PC+1",
    '/char Amy +"rope" money=200 note="owes Bob"',
    "/char Guard claws=DC8M",
    "modern: /char Amy field=Medicine ltf=Tracking quirk=Striking",
    "/char party points+5",
    "/char Guard reveal",
    "/char npcs hidden",
    "/char Bob offstage",
    "/char Bob onstage",
    syntax=sheet_terms.CHANGE,
)
async def char(call: Call) -> Reply | Order | None:
    if call.terms.has(keys.AS):  # Amy gives Bob the knife
        return call.run_instead("char give")
    if deal := call.terms.term(kinds.TRADE):  # Amy buys a sword
        before, _, after = call.line.text.partition(deal.text)
        call.line.text = before + after
        return call.run_instead(f"char {deal.value}")
    if call.terms.has(keys.TIMES) and call.terms.has(keys.MONEY) and re.search(r"\b(each|apiece)\b", call.line.text):
        raise UserError("Give the price of them all.")
    if call.terms.flag("split"):
        _share_out(call)
    _require_a_unit(call)
    if _is_about_the_purse(call):
        arguments.require_party_or_all(call)
        _pay(call)
        return None
    if call.targets.several():
        return _change_each(call)
    who = call.targets.sheet()
    if not call.terms.left:
        call.only_look()
        return sheet_panel(call.scene, call.scene[who.name], call.viewer(), plays=call.rights.controls(who))
    _change(call, [who])
    return None


def _change(call: Call, chosen: list[Combatant]) -> None:
    scene = call.scene
    told = len(scene.events)
    for who in call.terms.for_each(chosen):
        call.rights.require_control(who)
        sheet_terms.edit(call, who.name)
    revealed = [who.name for who in chosen if who.visibility == "hidden" and scene[who.name].visibility != "hidden"]
    if len(chosen) == 1 or not revealed:  # the table hears of a reveal, and must not hear of those who stay hidden
        sheet_changes.tell(call, chosen, at=told)
    scene.events[told:told] = [Note("revealed", name) for name in revealed]
    # Discord shows a public reply's command line to everyone.
    call.outcome.private = not revealed and not all(scene[who.name].owner for who in chosen)


def _share_out(call: Call) -> None:
    """Turn the line's sum into each one's share."""
    people = call.targets.sharers()
    call.line.terms = Terms([*(Term(kinds.COMBATANT, who.name) for who in people), *call.terms.left])
    sums = [*call.terms.peek(keys.MONEY), *call.terms.peek(keys.POINTS)]
    if not (people and sums):
        raise Incomplete("Split what, and between whom? Say it as in “split 200 money between party”.")
    for term in sums:
        share, over = divmod(term.value.amount, len(people))
        if over:
            raise UserError(f"{quote(term.text)} does not split evenly between {len(people)}.")
        term.value, term.bare = Change(share, relative=True), False


def _require_a_unit(call: Call) -> None:
    """A number by itself may be money or points."""
    match [term for term in call.terms.left if term.kind not in (*kinds.PEOPLE, kinds.VERB)]:
        case [Term(kind=kinds.NUMBER | kinds.PLUS) as amount]:
            guesses = [f"{amount.text} money", f"{amount.text} xp"]
            raise Misread(f"{quote(amount.text)} of what? Say money, xp or a skill.", amount.text, guesses)


def _is_about_the_purse(call: Call) -> bool:
    return {term.kind for term in call.terms.left if term.kind not in kinds.PEOPLE} in (
        {keys.POINTS},
        {keys.MONEY},
        {keys.POINTS, keys.MONEY},
    )


def _pay(call: Call) -> None:
    told = len(call.scene.events)
    chosen = call.targets.subjects()
    for who in call.terms.for_each(chosen):
        career_terms.purse(call, who.name)
    sheet_changes.tell(call, chosen, at=told)
    call.outcome.private = not all(who.owner for who in chosen)


def _change_each(call: Call) -> Order | None:
    if all(term.kind == kinds.GROUP for term in call.terms.left):
        call.targets.group()
        return call.run("/party secret")
    chosen = call.targets.group()
    if not call.terms.left:
        raise Incomplete("One sheet is shown at a time. To change several, say what changes.")
    _change(call, chosen)
    return None


@command(
    "char new",
    "Make a character. Skill values are final Scores",
    "modern: /char new Zoe ST9 CO12 WP11 firearms=17 pistol kevlar",
    "1986: /char new Zoe AG12 PC12 handguns=17 pistol kevlar:all",
    '/char new "Big Jim" ST14 melee=16 sword player=@amy',
    syntax=sheet_terms.NEW,
)
async def new(call: Call) -> None:
    if not call.terms.left:
        raise NotAllowed("Type a name after that, or fill in the form.", start_buttons.MAKE_CHARACTER)
    name = new_name(call)
    check_new_name(call, name)
    claim(call, name)
    told = len(call.scene.events)
    active = call.table.active
    sheets.add(call.scene, Combatant(name, owner=call.user, side="party"))
    sheet_terms.edit(call, name)
    require_room(call)
    owner = call.scene[name].owner
    if owner:
        call.scene.update(active={**active, owner: name})
    call.outcome.private = not owner
    if call.request.answers is None:
        call.scene.events.insert(told, Sheet(name))
        if owner == call.user and call.start.active.get(owner):
            call.scene.note("another character", name)
    else:
        call.scene.note("joins the party", name)
        call.outcome.then.append(sheet_panel(call.scene, call.scene[name], call.viewer()))
    call.outcome.buttons.append(sheet_changes.sheet_button(call, name))
    if call.table.fight:
        call.outcome.buttons.append(start_buttons.BRING_IN)


@command("char add", "Make a character, or put something on a sheet", syntax=Syntax(free_text=True))
async def add(call: Call) -> Order:
    """It makes one only of a capitalised word that is nothing else."""
    text = call.line.text
    is_unknown = Scanner(text, sheet_terms.CHANGE, call.vocabulary()).peek(0) is None
    has_no_character = not (call.targets.character_of(call.user).name or call.rights.gm)
    return call.run_instead(
        "char new" if not text or has_no_character or (is_unknown and text[0].isupper()) else "char gets"
    )


@command("char pay", "Pay somebody, or just spend money", syntax=sheet_terms.CHANGE)
async def pay(call: Call) -> Order:
    return call.run_instead("char give" if call.terms.has(*kinds.PEOPLE) else "char spends")


@command(
    "char view",
    "Show a part of a sheet, or its rolls at another difficulty",
    syntax=Syntax(names=(kinds.COMBATANT,), words=("body", "others")),
)
async def view(call: Call) -> Reply:
    call.only_look()
    who = call.targets.sheet()
    viewer = call.viewer()
    part = call.terms.choice("body", "others")
    difficulty = call.terms.one(kinds.PLUS, 0)
    if part == "body" and viewer.sees_numbers(who.name):
        shown = armor_page(call.scene, who, difficulty)
    elif part == "others" and call.rights.controls(who):
        shown = other_rolls(call.scene, who, difficulty)
    else:
        shown = sheet_panel(call.scene, who, viewer, difficulty, plays=call.rights.controls(who))
    return shown.addressed(in_place=True)


@command("char use", "Switch to another of your characters", "/char use Amy", syntax=Syntax(names=(kinds.COMBATANT,)))
async def use(call: Call) -> None:
    who = call.targets.need(call.targets.one_named(), "Who do you want to play?")
    call.rights.require_control(who)
    call.scene.update(active={**call.table.active, call.user: who.name})
    call.scene.note("playing", who.name, user=person(call.user))


@command(
    "char remove",
    "Take combatants off the table",
    "/char remove Amy",
    "/char remove Thug1 Thug2",
    "/char remove npcs",
    syntax=sheet_terms.CHANGE,
)
async def remove(call: Call) -> Order | None:
    if any(term.kind not in kinds.PEOPLE for term in call.terms.left):  # a thing, from a sheet
        return call.run_instead("char loses")
    chosen = call.targets.group(dead_too=True)
    if not chosen:
        raise Incomplete("Who should be removed? Name them.")
    for who in chosen:
        call.rights.require_control(who)
    if call.line.on_card:
        chosen = _foes_to_clear(call, chosen)
    names = [who.name for who in chosen]
    seen = [who.name for who in chosen if not who.out_of_sight]
    if len(seen) > 1:
        call.scene.note("removed several", names=some(seen))
    for name in names:
        if len(seen) == 1 or name not in seen:
            call.scene.note("removed", name)
    fights.leave(call.scene, names)
    sheets.remove(call.scene, names)
    return None


def _foes_to_clear(call: Call, npcs: list[Combatant]) -> list[Combatant]:
    """The button keeps bystanders and prisoners, and asks about the hidden, the standing and any loot."""
    fought = call.seats.card.fought if call.seats.card else ()
    npcs = [who for who in npcs if not giving_up.is_prisoner(call.scene, who) and (who.rank in fought or not fought)]
    if not npcs:
        raise NotAllowed(f"Only prisoners are left. {code('/char remove npcs')} removes them too.")
    fallen = [who for who in npcs if opponents.down(call.scene, who) and who.visibility != "hidden"]
    others = [f"{who.name} (hidden)" if who.visibility == "hidden" else who.name for who in npcs if who not in fallen]
    rich = [who.name for who in fallen if who.belongings or who.career.money > 0]
    unlooted = f"Nobody has taken the money and belongings of {some(rich)}." if rich else ""
    if others:
        question = "\n".join(filter(None, [f"Remove {some(others, 30)} as well?", unlooted]))
        call.confirm(question, "Remove all", milder="Only the fallen" if fallen else "")
    elif rich:
        call.confirm(f"Clear the foes away?\n{unlooted}", "Remove all")
    return fallen if call.order.mildly else npcs
