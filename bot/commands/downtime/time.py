"""/time."""

from bot.advisor import convalescence
from bot.controls import Button
from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.language.values import MAX_DURATION
from bot.replies import start_buttons
from bot.replies.narration.timeline import timetable
from bot.replies.pages.healing_forecast import healing_forecast
from bot.replies.reply import Reply
from bot.rules.book import Feature
from bot.rules.combat import legality
from bot.rules.downtime import game_time
from bot.rules.table import Pause

DICE = (keys.ROLL, keys.RECOVERY, keys.RESIST, *keys.HIT_DICE)
_REST = ("rest", "resting", "sleep", "long rest", "short rest")
_VAGUE = {"long rest": ["8 hours rest"], "short rest": ["1 hour rest"], "morning": ["8 hours rest", "8 hours"]}
_UNTIL_WELL = ("until healed", "until well", "until recovered")


@command(
    "time",
    "Pass game time, and make every roll that falls due",
    "/time 3 days rest",
    "/time 10 minutes",
    "/time until healed",
    "1986: /time 1 week 2 days rest outdoors",
    "/time",
    syntax=Syntax(
        names=(kinds.DURATION,), words=(*_REST, "morning", "outdoors", *_UNTIL_WELL), keys=DICE, verbs="time"
    ),
)
async def time(call: Call) -> Reply | None:
    terms = call.terms
    durations = terms.latest(kinds.DURATION)
    seconds = sum(term.value for term in durations)
    if not seconds and (vague := terms.term(kinds.WORD, *_VAGUE)):
        raise Misread(f"How long is {quote(vague.text)}?", vague.text, _VAGUE[vague.value])
    has_parts = len(durations) > 1 or any(term.follows("then") for term in (*durations, *terms.left))
    if has_parts and terms.peek(kinds.WORD, *_REST):
        raise UserError("Either all of the time is rest, or none of it is. Pass it in two lines.")
    terms.flag("morning")
    if bare := terms.term(kinds.NUMBER):
        raise Incomplete(f"{quote(bare.text)} of what? Give a unit, such as minutes, hours or days.", "days")
    if not seconds and not terms.left:
        return Reply(timetable(call.scene, call.viewer()), private=True)
    until_well = not seconds and terms.flag(*_UNTIL_WELL)
    if not (seconds or until_well):
        raise Incomplete("How long?", "8 hours")
    if seconds > MAX_DURATION:
        raise UserError("At most 100 years can pass at once.")
    resting = not terms.take(kinds.WORD, *_REST, sign=-1) and (terms.flag(*_REST) or until_well)
    outdoors = resting and Feature.OUTDOOR_REST in call.scene.book.features and terms.flag("outdoors")
    terms.finish()
    call.rights.require_gm()
    if until_well:
        _forecast(call, outdoors)
        game_time.rest_until_well(call.scene, outdoors=outdoors)
    else:
        game_time.pass_time(call.scene, seconds, resting=resting, outdoors=outdoors)
    call.outcome.has_details = True  # always, so that the button tells of no secret roll
    _offer_ways_on(call, rested=resting)
    return None


def _forecast(call: Call, outdoors: bool) -> None:
    """Say what a rest until healed is likely to come to, and wait for a yes. Mere tiredness needs neither."""
    scene = call.scene
    wounded = [name for name in game_time.ailing(scene) if scene[name].wound]
    if call.order.confirmed or call.trial or not wounded:
        return
    if any(convalescence.can_be_helped(scene, name) for name in wounded):
        call.outcome.ways_out.append(start_buttons.HOSPITAL)
    away = [who for who in call.table.combatants.values() if who.owner and who.offstage]  # time passes for them too
    wounded += [who.name for who in away if who.wound and not scene.dead(who)]
    call.confirm(healing_forecast(scene, wounded, outdoors), "Rest until healed")


@command(
    "time continue",
    "Make the roll that time stopped for, and go on",
    "/time continue",
    syntax=Syntax(keys=(keys.TURN_NUMBER, *DICE)),
    gm=True,
)
async def carry_on(call: Call) -> None:
    pause = call.table.pause
    if pause is None:
        raise NotAllowed("Time is not stopped.")
    if call.terms.one(keys.TURN_NUMBER, pause.turn) != pause.turn:
        raise NotAllowed("Time has moved on since then.")
    await history.join(call, pause.number, "time")
    game_time.resume(call.scene, pause)
    call.outcome.has_details = True
    _offer_ways_on(call, rested=pause.resting)


def _offer_ways_on(call: Call, rested: bool) -> None:
    if pause := call.table.pause:
        if pause.who and not pause.secret and legality.treatable(call.scene, call.scene[pause.who]):
            call.outcome.buttons.append(Button("Treat", f'/treat "{pause.who}"', primary=True))
        offer_continue(call, pause)
    if not (call.table.fight or (pause and not pause.secret)):
        call.outcome.buttons += start_buttons.wake_up(call.scene)
        if any(who.owner and who.wound and not call.scene.dead(who) for who in call.targets.present()):
            call.outcome.buttons.append(Button("Rest more" if rested else "Rest", start_buttons.REST.line))


def offer_continue(call: Call, pause: Pause) -> None:
    """If time has stopped for a secret, the table takes it that no more was meant to pass."""
    button = Button("Continue", f"/time continue turn number={pause.turn}")
    if not pause.secret:
        call.outcome.buttons.append(button)
    elif call.rights.is_gm(call.request.user):
        text = f"Time has stopped before a secret roll that could kill {pause.who}. The players have not been told why."
        call.outcome.then.append(Reply(text, private=True, buttons=(button,)))
        call.outcome.line_is_secret = True
