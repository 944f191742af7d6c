"""/roll: checks, opposed rolls and plain dice."""

from msgspec.structs import replace

from bot.commands import arguments
from bot.commands.rolls import other_readings, plain_dice
from bot.commands.rolls.tasks import Rated, Task, opponents, rate, read_task, roller, split_sides, tires
from bot.controls import Button
from bot.engine import history, libraries
from bot.engine.call import Call
from bot.engine.order import Again, Order
from bot.engine.registry import command
from bot.errors import Misread, NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, Terms
from bot.replies import start_buttons
from bot.replies.words import QR_WORDS
from bot.rules import checks, dice, fights
from bot.rules.combatant import Combatant
from bot.rules.events import Check, Impossible
from bot.rules.modifiers import applied
from bot.rules.rolls import opposed_rolls
from bot.rules.values import Mod
from bot.store.journal import Entry

_ANY_VEHICLE = ("drive", "driving")
SYNTAX = Syntax(
    names=(kinds.COMBATANT, kinds.ABILITY, kinds.WEAPON, kinds.MODIFIER, kinds.DICE, kinds.EDGE),
    words=("vs", "qr", "location", "hero", "maneuver"),
    often_secret=True,
    verbs="roll",
    names_act=True,
    whole=(kinds.ABILITY, kinds.WEAPON, kinds.NUMBER, keys.SC, keys.SCORE),
    keys=(
        keys.AS,
        keys.USING,
        keys.EF,
        keys.BEF,
        keys.SC,
        keys.QR,
        keys.TASK,
        keys.TIMES,
        keys.AFTER,
        keys.AGAINST,
        keys.HINDRANCE,
        keys.SCORE,
        keys.ROLL,
        keys.QUALITY,
        keys.LOCATION,
    ),
)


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
    "modern: /roll theory medicine",
    "modern: /roll athletics task=2/3",
    "modern: /roll repair after=QR2",
    "1986: /roll pistol hero",
    "/roll 3d6+2",
    "/roll d%",
    "/roll 6 4d6kh3",
    "/roll 1d20+5 adv sword",
    "/roll 5d10!>=7",
    "/roll d100<=55, 2d6",
    "/roll qr",
    "/roll location",
    syntax=SYNTAX,
    text="required",
    quick=True,
)
async def roll(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    call.outcome.buttons.append(Button("Again", f"/roll again {scene.number}"))
    if terms.has(kinds.DICE):
        plain_dice.throw(call)
    elif terms.flag("qr"):
        qr = dice.random_qr(scene.dice)
        scene.note("random quality", result=f"QR{qr} {QR_WORDS[qr]} · D10 {scene.dice.rolled[-1].face}")
    elif terms.flag("location"):
        location = dice.random_location(scene.dice)
        scene.note("random location", result=f"{location} · D10 {scene.dice.rolled[-1].face}")
    else:
        other_side = split_sides(terms)
        arguments.require_party_or_all(call)
        remarks = other_readings.remarks(call, other_side)
        if call.targets.several(terms):
            _party(call, other_side)
        else:
            await _check(call, other_side)
        _remark_on_the_helpless(call)
        scene.events += remarks


async def _check(call: Call, other_side: Terms | None) -> None:
    scene = call.scene
    who = roller(call)
    task = read_task(call.terms)
    task = replace(task, asked=arguments.using(call, task.asked))
    if call.terms.flag("maneuver"):
        task = _with_maneuver(call, who, task)
    if call.terms.has(keys.ITEM):
        weapon = call.targets.chosen_weapon(who)
        task = replace(task, weapon=Term(kinds.WEAPON, weapon, text=weapon))
    others = opponents(call, other_side, task) if other_side else []
    arguments.luck(call)
    first = checks.repeat(scene, *rate(call, task, who), task.repeats)
    if applied(first.chance.mods, "bead") and "bead" not in task.asked.named:
        scene.edition.fight.lose_bead(scene, who.name)
    if first.chance.ability == "Initiative" and not others:
        scene.note("loose initiative")
    if first.chance.assumed:
        saved = await libraries.listing(call, "character")
        call.outcome.buttons.append(start_buttons.USE_SAVED if saved else start_buttons.MAKE_CHARACTER)
    _contest(call, first, others, minor=len(others) > 1)


def _with_maneuver(call: Call, who: Combatant, task: Task) -> Task:
    """Add the Maneuver of the vehicle that they are aboard. Its skill stands for none, or for “driving”."""
    if not who.aboard:
        raise Impossible("not aboard", who.name)
    vehicle = call.scene.rules.handling(call.scene, call.scene[who.aboard])
    if task.ability is None or task.ability.text.lower() in _ANY_VEHICLE:
        task = replace(task, ability=Term(kinds.ABILITY, vehicle.skill))
    return replace(task, asked=replace(task.asked, numbers=(*task.asked.numbers, Mod("Maneuver", vehicle.maneuver))))


def _party(call: Call, other_side: Terms | None) -> None:
    scene = call.scene
    _require_no_opponent(call.terms)
    members = call.targets.group()
    task = read_task(call.terms)
    if any(not who.owner and who.side != "party" for who in members):
        call.rights.require_gm("Only the GM rolls for the NPCs.")
    if tires(call, task):
        call.rights.require_gm("That would tire other people's characters, so it is for the GM.")
    others = opponents(call, other_side, task) if other_side else []
    results = [checks.roll(scene, *rate(call, task, who), minor=True) for who in members]
    telling = opposed_rolls.for_the_group(scene, results)
    _contest(call, telling, others, minor=True)


def _remark_on_the_helpless(call: Call) -> None:
    """The roll stands, since it may be one that is forced on them."""
    names = dict.fromkeys(event.chance.who for event in call.scene.events if isinstance(event, Check))
    rollers = (call.start.combatants[name] for name in names if name)
    call.scene.events += [fights.why_helpless(call.scene, who) for who in rollers if call.scene.helpless(who)]


def _require_no_opponent(terms: Terms) -> None:
    """In "Bob charm Guard", the second name is not another who rolls."""
    match terms.left:
        case [
            Term(kind=kinds.COMBATANT),
            Term(kind=kinds.ABILITY),
            Term(kind=kinds.COMBATANT | kinds.GROUP) as other,
            *_,
        ]:
            why = f"To roll against {other.text}, put “vs” before the name. To roll together, put the names first."
            raise Misread(why, other.text, [] if other.linked else [f"vs {other.text}"])


def _contest(call: Call, first: Check, others: list[Rated], minor: bool) -> None:
    results = [checks.roll(call.scene, *rated, minor=minor) for rated in others]
    if results:
        opposed_rolls.oppose(
            call.scene, first, results[0] if len(results) == 1 else opposed_rolls.for_the_group(call.scene, results)
        )


def _is_a_roll(entry: Entry) -> bool:
    return bool(entry.dice) and history.command_of(entry).name in ("roll", "hit")


@command("roll again", "Make an earlier roll again, with new dice", "/roll again")
async def again(call: Call) -> Order:
    if (number := call.terms.one(kinds.NUMBER)) is not None:
        entries = [await history.numbered(call, number)]
    else:
        entries = await call.store.recent(
            call.key, 20, after=call.saved.number - 200, user=call.user, kinds=("roll", "change")
        )
    entry = next(filter(_is_a_roll, entries), None)
    if entry is None or (entry.kind == "change" and history.command_of(entry).name == "hit"):
        raise NotAllowed("There is no roll to make again.")
    if not (call.rights.reads_as_gm(entry) or entry.open_to(call.user, call.request.place.channel)):
        raise NotAllowed("That roll is not yours to make again.")
    # Another player rolls the same for their own character.
    actor = entry.actor if call.rights.gm or entry.user == call.user else None
    return Order(entry.lines, call.user, call.order.name, origin=Again(entry, actor))
