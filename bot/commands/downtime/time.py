"""/time, /treat and /hazard."""

from msgspec.structs import replace

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.language.values import MAX_DURATION
from bot.replies.reply import Button, Reply
from bot.replies.timeline import timetable
from bot.rules import clock
from bot.rules.book import Feature
from bot.rules.orders import Blow, Care, Peril
from bot.rules.table import Pause
from bot.rules.values import Asked

_DICE = f"roll, recovery, resist, {arguments.HIT_DICE}"


@command(
    "time",
    "Pass game time, and make every roll that falls due",
    "/time 3 days rest",
    "/time 10 minutes",
    "1986: /time 1 week 2 days rest outdoors",
    "/time",
    syntax=Syntax("duration", "rest, resting, sleep, outdoors", _DICE),
)
async def time(call: Call) -> Reply | None:
    terms = call.terms
    seconds = sum(term.value for term in terms.latest("duration"))
    if bare := terms.term("number"):
        raise Incomplete(f"{quote(bare.text)} of what? Give a unit, such as minutes, hours or days.", "days")
    if not seconds and not terms.left:
        return Reply(timetable(call.scene, call.viewer()), private=True)
    if not seconds:
        raise Incomplete("How long?", "8 hours")
    if seconds > MAX_DURATION:
        raise UserError("At most 100 years can pass at once.")
    resting = bool(terms.take("word", "rest", "resting", "sleep", sign=0))
    outdoors = resting and Feature.OUTDOOR_REST in call.scene.book.features and terms.flag("outdoors")
    terms.finish()
    call.require_gm()
    clock.pass_time(call.scene, seconds, resting, outdoors)
    _offer_continue(call)
    return None


@command(
    "time continue",
    "Make the roll that time stopped for, and go on",
    "/time continue",
    syntax=Syntax(keys=f"turn number, {_DICE}"),
    gm=True,
)
async def carry_on(call: Call) -> None:
    pause = call.table.pause
    if pause is None or call.terms.one("turn number", pause.turn) != pause.turn:
        raise NotAllowed("Time has moved on since then." if pause else "Time is not stopped.")
    await call.join(pause.number, "time")
    clock.resume(call.scene, pause)
    _offer_continue(call)


def _offer_continue(call: Call) -> None:
    if pause := call.table.pause:
        call.buttons += [Button("Treat", f'/treat "{pause.who}"', True)] * bool(
            pause.who and not call.scene[pause.who].machine
        )
        call.buttons.append(_continue_button(pause))


def _continue_button(pause: Pause) -> Button:
    return Button("Continue", f"/time continue turn number={pause.turn}")


_CARE = ("emergency", "standard", "obvious", "wounds", "poison")


@command(
    "treat",
    "Give medical care, with your character or a Score",
    "/treat Amy",
    "modern: /treat Amy 18 medical kit",
    "1986: /treat Amy emergency obvious basic kit as=Bob",
    syntax=Syntax("combatant, modifier", f"{', '.join(_CARE)}, hero, {arguments.PRIVACY}", "as, QR, roll"),
    text="required",
)
async def treat(call: Call) -> None:
    scene, terms = call.scene, call.terms
    patient, healer, score = call.need(call.one_named(), "Who is the patient?"), call.actor(), arguments.score(terms)
    if scene.dead(patient) or patient.machine:
        raise NotAllowed(
            f"{patient.name} is {'a machine: the GM mends it with /wound' if patient.machine else 'dead'}."
        )
    if not healer.name:
        call.require_gm("You have no character here to give the care.")
    words = (terms.choice("emergency", "standard"), terms.choice("wounds", "poison"), terms.choice("obvious"))
    care = Care(healer.name, patient.name, arguments.asked(terms), tuple(filter(None, words)), score)
    arguments.luck(call, patient.name)
    terms.finish()
    scene.rules.treat(scene, care)
    if call.table.pause:
        call.buttons.append(_continue_button(call.table.pause))


_MANNERS = ("sedative", "unexpected", "brief")


@command(
    "hazard",
    "Falls, fire, poison, disease, exertion and lack of air",
    "modern: /hazard Amy fall DC6",
    "modern: /hazard Amy poison DC6 every 10 minutes",
    "modern: /hazard Amy disease every 2 days for 2 weeks",
    "modern: /hazard Amy spell 5",
    "1986: /hazard Amy fall 6m",
    "/hazard party exertion -1",
    "1986: /hazard Amy fall 12m acrobatics unexpected straw",
    "1986: /hazard Amy burn blowtorch left arm",
    "1986: /hazard Amy poison C",
    "1986: /hazard Amy asphyxiation",
    "1986: /hazard party exercise jog for 2 hours",
    "/hazard Amy poison stop",
    syntax=Syntax(
        "combatant, hazard, source, location, track, ability, modifier, distance, duration",
        f"party, npcs, stop, {', '.join(_MANNERS)}, hero, {arguments.PRIVACY}",
        f"DC, QR, P, armor, every, for, {_DICE}",
    ),
    text="required",
)
async def hazard(call: Call) -> None:
    scene, terms = call.scene, call.terms
    kind = terms.one("hazard")
    if kind is None:
        raise Incomplete(f"Which hazard? This edition has {', '.join(scene.book.hazards)}.", "exertion")
    victims = call.subjects()
    arguments.luck(call)
    peril = Peril("", kind, words=("stop",)) if terms.flag("stop") else _read_peril(call, kind)
    terms.finish()
    for who in victims:
        if scene.dead(who):
            scene.note("already dead", who.name)
        else:
            blow = peril.blow and replace(peril.blow, target=who.name)
            scene.rules.hazard(scene, replace(peril, victim=who.name, blow=blow))


def _read_peril(call: Call, kind: str) -> Peril:
    terms, takes = call.terms, call.scene.book.hazards[kind].terms.split()
    damage = terms.one("DC") if "blow" in takes or "dc" in takes else None
    blow = None
    if "blow" in takes:
        blow = Blow(
            "", 0, "M", arguments.hit_qr(terms), locations=arguments.locations(terms), armor=arguments.armor(call)
        )
        blow = replace(blow, dc=damage.dc, hits=damage.hits, type=damage.type or "M") if damage else blow
    amount = terms.one("range") if "metres" in takes else terms.one("P") if "amount" in takes else None
    if amount is None and ("metres" in takes or "amount" in takes):
        amount = arguments.score(terms)
    every = terms.one("every", 0) if "every" in takes else 0
    timed = "lasts" in takes or "every" in takes
    return Peril(
        "",
        kind,
        arguments.asked(terms) if "asked" in takes else Asked(),
        tuple(word for word in _MANNERS if word in takes and terms.flag(word)),
        terms.one("source", "") if "source" in takes else "",
        blow,
        damage and damage.dc,
        amount,
        every,
        terms.one("for") or terms.one("duration", 0) if timed else 0,
        terms.one("track", "fatigue") if "track" in takes else "fatigue",
        terms.one("ability", "") if "ability" in takes else "",
    )
