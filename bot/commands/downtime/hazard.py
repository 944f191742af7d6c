"""/hazard."""

from msgspec.structs import replace

from bot.commands import arguments
from bot.commands.downtime.time import DICE
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Terms
from bot.language.values import Damage
from bot.replies.narration.notes import tell_note
from bot.rules import schedule
from bot.rules.actions import Blow, Peril
from bot.rules.combat import secrets
from bot.rules.combatant import Combatant
from bot.rules.events import Hit, Impossible, Note
from bot.rules.obstacles import NeedsDC, NeedsSource
from bot.rules.scene import AnyScene
from bot.rules.values import Asked

_MANNERS = ("sedative", "unexpected", "brief", "double")
_USUAL_DCS = ["DC3", "DC6", "DC9"]  # to offer, where the GM has to say
_NO_DAMAGE = Damage(dc=0, type=None, hits=1)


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
        names=(
            kinds.COMBATANT,
            kinds.HAZARD,
            kinds.SOURCE,
            kinds.LOCATION,
            kinds.TRACK,
            kinds.ABILITY,
            kinds.MODIFIER,
            kinds.DISTANCE,
            kinds.DURATION,
        ),
        words=("stop", *_MANNERS, "hero"),
        often_secret=True,
        keys=(keys.DC, keys.QR, keys.PIERCE, keys.ARMOR, keys.EVERY, keys.FOR, *DICE),
        verbs="hazard",
        whole=(kinds.HAZARD,),
        takes_a_cause=True,
    ),
    text="required",
)
async def hazard(call: Call) -> None:
    scene = call.scene
    named = call.terms.term(kinds.HAZARD)
    if named is None:
        raise Incomplete(f"Which hazard? This edition has {', '.join(scene.book.hazards)}.", "exertion")
    kind = named.value
    victims = call.targets.subjects()
    arguments.luck(call)
    peril = Peril(victim="", hazard=kind, words=("stop",)) if call.terms.flag("stop") else _read_peril(call, kind)
    call.terms.finish()
    try:
        with arguments.as_the_caller_knows(call, victims):
            known = scene.table
            _befall(scene, peril, victims)
            if "stop" in peril.words and scene.table == known:
                scene.events = [Note("no such hazard", hazard=kind)]
            _require_a_gm_if_it_lasts(call, victims)
    except Impossible as stop:
        match stop.reason:
            case NeedsDC():
                choices = _USUAL_DCS
            case NeedsSource(choices=sources):
                choices = list(sources)
            case _:
                raise
        raise Incomplete(tell_note(stop.reason, call.viewer()), choices[0], choices) from None
    for who in victims if call.rights.gm else ():
        _settle_secrecy(call, who)
    call.outcome.can_be_revealed = False  # a secret one would go on in secret


def _begun(call: Call, before: Combatant) -> set[str]:
    """What a hazard has put in its victim's schedule, but for the healing of a wound."""
    who = call.scene[before.name]
    begun = {due.what for due in who.schedule if due not in before.schedule} - {schedule.EXPIRES, schedule.ACTS}
    return begun if who.wound == before.wound else begun & call.scene.book.hazards.keys()


def _require_a_gm_if_it_lasts(call: Call, victims: list[Combatant]) -> None:
    """By starting one, a player could test for a secret hazard of the same kind."""
    if call.rights.gms and not call.rights.gm and any(_begun(call, who.without_secrets()) for who in victims):
        call.scene.breach("hazard lasts")


def _settle_secrecy(call: Call, before: Combatant) -> None:
    """What a secret hazard has begun is secret, and so is its end."""
    who = call.scene[before.name]
    begun = _begun(call, before)
    secrets.keep(call.scene, who.name, begun, secret=bool(call.line.privacy))
    ended = {due.what for due in before.schedule} - {due.what for due in who.schedule}
    if ended := ended & set(before.secrets):
        secrets.keep(call.scene, who.name, ended, secret=False)
        call.outcome.private = True


def _befall(scene: AnyScene, peril: Peril, victims: list[Combatant]) -> None:
    for who in victims:
        if scene.dead(who):
            scene.note("already dead", who.name)
        else:
            blow = replace(peril.blow, target=who.name) if peril.blow else None
            scene.rules.hazard(scene, replace(peril, victim=who.name, blow=blow))
    hit = [event.who for event in scene.events if isinstance(event, Hit)]
    if hit and not any(isinstance(event, Note) and event.what == "hazard" for event in scene.events):
        seen_first = min(hit, key=lambda name: scene[name].out_of_sight)
        scene.note("hazard", seen_first, hazard=peril.hazard)


def _read_peril(call: Call, kind: str) -> Peril:
    """For no victim yet. The hazard's row in data/ says what its line may hold."""
    terms = call.terms
    takes = call.scene.book.hazards[kind].terms.split()
    damage = terms.one(keys.DC) if "blow" in takes or "dc" in takes else None
    timed = "lasts" in takes or "every" in takes
    return Peril(
        victim="",
        hazard=kind,
        blow=_blow(call, damage or _NO_DAMAGE) if "blow" in takes else None,
        dc=damage.dc if damage else None,
        amount=_amount(terms, takes),
        every=terms.one(keys.EVERY, 0) if "every" in takes else 0,
        asked=arguments.asked(terms) if "asked" in takes else Asked(),
        words=tuple(word for word in _MANNERS if word in takes and terms.flag(word)),
        source=terms.one(kinds.SOURCE, "") if "source" in takes else "",
        lasts=(terms.one(keys.FOR) or terms.one(kinds.DURATION, 0)) if timed else 0,
        track=terms.one(kinds.TRACK, "fatigue") if "track" in takes else "fatigue",
        ability=terms.one(kinds.ABILITY, "") if "ability" in takes else "",
    )


def _blow(call: Call, damage: Damage) -> Blow:
    return Blow(
        target="",
        dc=damage.dc,
        type=damage.type or "M",
        hits=damage.hits,
        qr=arguments.hit_qr(call.terms),
        locations=arguments.locations(call.terms),
        armor=arguments.armor(call),
    )


def _amount(terms: Terms, takes: list[str]) -> float | None:
    """6m for a fall, P3 for a potency, or a bare number for either."""
    amount: float | None
    if "metres" in takes:
        amount = terms.one(keys.RANGE)
    elif "amount" in takes:
        amount = terms.one(keys.PIERCE)
    else:
        return None
    return arguments.score(terms) if amount is None else amount
