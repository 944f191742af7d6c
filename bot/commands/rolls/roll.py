"""/roll: checks, opposed rolls and plain dice."""

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command, find
from bot.engine.request import Order
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.language.terms import Term, Terms, contradiction
from bot.language.tokens import parse_dice
from bot.replies.reply import Button
from bot.replies.words import QR_WORDS
from bot.rules import arithmetic, checks, dice
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Chance, Thrown
from bot.rules.orders import Ladder
from bot.rules.values import Asked, Frozen

SYNTAX = Syntax(
    "combatant, ability, weapon, modifier, dice",
    f"vs, party, npcs, qr, location, hero, {arguments.PRIVACY}",
    "as, EF, BEF, SC, QR, task, x, after, against, roll, quality, location",
)


class Task(Frozen):
    """One side of a roll, before anybody is chosen to make it."""

    ability: Term | None
    weapon: Term | None
    score: int | None
    bef: int | None
    sc: int | None
    asked: Asked
    ladder: Ladder
    repeats: int


def read_task(terms: Terms) -> Task:
    ability, weapon = terms.term("ability", given=None), terms.term("weapon", given=None)
    scores = [term for term in (ability, weapon) if term and term.given is not None]
    if scores and (rival := terms.term("number")):
        if rival.layer == scores[0].layer:
            raise contradiction(scores[0], rival)
        scores, terms.left = [], [*terms.left, rival]
    if (sc := terms.one("SC")) is not None:
        return Task(ability, weapon, None, None, sc, Asked(), Ladder(), 1)
    score = arguments.whole(scores[0].given, scores[0].text) if scores else arguments.score(terms)
    ease, base = terms.term("EF"), terms.term("BEF")
    if ease and base:
        raise contradiction(ease, base)
    repeats, ladder = arguments.ladder(terms)
    bef = ease.value if ease else base.value if base else None
    return Task(ability, weapon, score, bef, None, arguments.asked(terms), ladder, repeats)


def rate(call: Call, task: Task, who: Combatant) -> tuple[Chance, str]:
    """The chance, and what to call the roll."""
    ability, name = task.ability.value if task.ability else "", call.weapon(task.weapon, who)
    if task.sc is not None:
        return checks.flat_chance(who.name, task.sc), name or ability
    if not (ability or name) and task.score is None:
        raise Incomplete("What do you roll? Give a skill, an attribute, a weapon, a Score or dice.", "10")
    return checks.rate_task(
        call.scene, who, ability, name, task.ladder, task.asked, task.score, task.bef
    ), name or ability


def _tires(call: Call, task: Task) -> bool:
    return any(row.tires and row.name in task.asked.named for row in call.scene.book.modifiers)


def actor(call: Call) -> Combatant:
    """In a roll, a bare name is the one who rolls. A bare Score is not put on the NPC who happens to be up."""
    named, sheetless = call.one_named(), not call.terms.has("ability", "weapon", "as")
    call.require_control(named)
    who = named if named.name else call.actor()
    return NOBODY if sheetless and not (named.name or who.owner) else who


def opposition(call: Call, terms: Terms, first: Task) -> tuple[Chance, str]:
    """The side after `vs`. It makes the same roll, unless it says otherwise."""
    who, task = call.one_named(terms), read_task(terms)
    terms.finish()
    if (task.score, task.sc, task.bef) != (None, None, None) or _tires(call, task):
        call.require_control(who)
    if not (who.name or task.ability or task.weapon or task.score is not None or task.sc is not None):
        raise Incomplete("Who or what is on the other side of “vs”?", "10")
    if not (task.ability or task.weapon) and task.sc is None and (who.name or task.score is None):
        task = Task(first.ability, first.weapon, task.score, task.bef, None, task.asked, task.ladder, 1)
    return rate(call, task, who)


def plain_dice(call: Call) -> tuple[str, arithmetic.Expression]:
    text = " ".join(term.value for term in call.terms.take("dice"))
    return text, parse_dice(text)


@command(
    "roll",
    "Roll a check or plain dice",
    "/roll pistol +2",
    "/roll stealth hard",
    "/roll WP -1",
    "/roll 17 +2",
    "/roll pistol 17",
    "/roll 17 EF4",
    "/roll 68%",
    "/roll stealth vs Guard PC",
    "/roll search party",
    "/roll pistol +2 roll=37 secret # through the window",
    "modern: /roll athletics task=2/3",
    "modern: /roll repair after=QR2",
    "1986: /roll pistol hero",
    "/roll 3d6+2",
    "/roll d%",
    "/roll 4d6kh3",
    "/roll qr",
    "/roll location",
    syntax=SYNTAX,
    text="required",
)
async def roll(call: Call) -> None:
    scene, terms = call.scene, call.terms
    call.buttons.append(Button("Again", f"/roll again {scene.number}"))
    if terms.has("dice"):
        text, expression = plain_dice(call)
        total, working = arithmetic.evaluate(scene.dice, expression)
        scene.events.append(Thrown("", text, working, total))
    elif terms.flag("qr"):
        qr = dice.random_qr(scene.dice)
        scene.note("random quality", detail=f"QR{qr} {QR_WORDS[qr]} · D10 {scene.dice.rolled[-1].face}")
    elif terms.flag("location"):
        scene.note("random location", detail=f"{dice.random_location(scene.dice)} · D10 {scene.dice.rolled[-1].face}")
    elif any(term.kind == "word" and term.value in ("party", "npcs") for term in terms.left):
        _party(call)
    else:
        _check(call)


def _check(call: Call) -> None:
    scene, other_side = call.scene, call.terms.split("vs")
    who, task = actor(call), read_task(call.terms)
    second = other_side and opposition(call, other_side, task)
    arguments.luck(call)
    first = checks.repeat(scene, *rate(call, task, who), task.repeats)
    if second:
        checks.oppose(scene, first, checks.roll(scene, *second))


def _party(call: Call) -> None:
    scene, other_side = call.scene, call.terms.split("vs")
    members, task = call.group(), read_task(call.terms)
    if not all(who.owner for who in members if who.side != "party"):
        call.require_gm("Only the GM rolls for the NPCs.")
    if _tires(call, task):
        call.require_gm("That would tire other people's characters, so it is for the GM.")
    second = other_side and opposition(call, other_side, task)
    results = [checks.roll(scene, *rate(call, task, who), minor=True) for who in members]
    telling = checks.for_the_group(scene, results)
    if second:
        checks.oppose(scene, telling, checks.roll(scene, *second, minor=True))


@command("roll again", "Make an earlier roll again, with new dice", "/roll again")
async def again(call: Call) -> Order:
    if (number := call.terms.one("number")) is not None:
        entries = [await call.entry(number)]
    else:
        entries = [entry for entry in await call.store.recent(call.saved.key, 200) if entry.user == call.user]
    entry = next((entry for entry in entries if entry.dice and find(entry.lines[0])[0].name in ("roll", "hit")), None)
    if entry is None or (entry.kind == "change" and find(entry.lines[0])[0].name == "hit"):
        raise NotAllowed("There is no roll to make again.")
    if not (call.gm or entry.open_to(call.user, call.request.place.channel)):
        raise NotAllowed("That roll is not yours to make again.")
    return Order(entry.lines, call.user, call.order.name, fresh=True)
