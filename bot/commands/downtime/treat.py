"""/treat."""

from msgspec.structs import replace

from bot.advisor.rehearsal import attempt
from bot.commands import arguments
from bot.commands.downtime.time import offer_continue
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.replies import start_buttons
from bot.rules import fights
from bot.rules.actions import Care
from bot.rules.combat import legality, secrets
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.downtime import hospital


@command(
    "treat",
    "Give medical care, with your character, a Score or a hospital",
    "/treat Amy",
    "/treat party hospital",
    "modern: /treat Amy 18 medical kit",
    "1986: /treat Amy emergency obvious basic kit as=Bob",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.MODIFIER),
        words=("emergency", "standard", "obvious", "wounds", "poison", "hero", "hospital"),
        often_secret=True,
        keys=(keys.AS, keys.QR, keys.SCORE, keys.ROLL),
        verbs="treat",
    ),
    text="required",
)
async def treat(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    several = call.targets.several()
    patients = call.targets.group() or [call.targets.need(NOBODY, "Who is the patient?")]
    is_hired = terms.flag("hospital")
    healer = NOBODY if is_hired else _healer(call)
    score = hospital.SCORE if is_hired else arguments.own_score(terms)
    if not several:
        legality.require_treatable(scene, patients[0])
    if is_hired and call.rights.gms:
        if scene.strict and not call.rights.gm:
            scene.breach("hired care is for the GM")
    elif not healer.name:
        call.rights.require_gm("You have no character here to give the care.")
    words = (terms.choice("emergency", "standard"), terms.choice("wounds", "poison"), terms.choice("obvious"))
    care = Care(
        healer=healer.name,
        patient=patients[0].name,
        asked=arguments.asked(terms),
        words=tuple(word for word in words if word),
        score=score,
    )
    if is_hired:
        care = replace(care, asked=replace(care.asked, named=(*care.asked.named, *scene.book.hospital)))
        scene.note("hired care", score=hospital.SCORE)
    arguments.luck(call, care.patient)
    terms.finish()
    if healer.name and not call.table.fight and fights.collect(scene, healer.name):
        scene.note("collects themselves", healer.name)
    for each in _possible(call, care, patients) if several else [care]:
        with secrets.unseen(scene, each.patient):
            scene.rules.treat(scene, each)
    is_in_vain = all(scene[who.name].wound == who.wound for who in patients)
    call.outcome.private = healer.out_of_sight and is_in_vain  # there is nothing for the table to see
    if is_hired and not call.table.pause:
        call.outcome.buttons.append(start_buttons.REST)
    if call.table.pause:
        offer_continue(call, call.table.pause)


def _possible(call: Call, care: Care, patients: list[Combatant]) -> list[Care]:
    """For those who need it. If the rules allow none of that, the first in need says why."""
    cares = [replace(care, patient=who.name) for who in patients if legality.treatable(call.scene, who)]
    allowed = [each for each in cares if attempt(call.scene, [each])]
    hurt = [each for each in cares if call.scene[each.patient].wound]
    if not (allowed or hurt):
        raise NotAllowed("None of them has anything to treat.")
    chosen = allowed or hurt
    for who in patients:
        if all(each.patient != who.name for each in chosen):
            call.targets.passed_over[who.name] = "cannot be treated now" if who.wound else "unhurt"
    return chosen


def _healer(call: Call) -> Combatant:
    """A card names the best healer. Any other player who taps it does what they can themselves."""
    suggested = call.terms.peek(keys.AS)
    if call.line.on_card and suggested and not call.rights.controls(call.scene[suggested[0].value]):
        call.terms.use(*suggested)
        if not call.table.fight:
            return call.targets.character_of(call.user)
        call.rights.require_control(call.scene[suggested[0].value])
    return call.targets.actor()
