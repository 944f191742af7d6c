"""/odds. The lines are read as /roll, /hit and /attack read them, and the sums run off the event loop."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.advisor import forecasts
from bot.commands.combat import attack as attack_command, hit
from bot.commands.rolls import plain_dice, tasks
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.replies.chance_bars import percent
from bot.replies.narration.arithmetic import arithmetic
from bot.replies.narration.notes import tell_note
from bot.replies.pages import odds as panels
from bot.replies.pages.odds import odds_reply
from bot.replies.reply import Reply
from bot.replies.words import DAMAGE_TYPES, dots
from bot.rules.events import Impossible, Note
from bot.rules.map import maps
from bot.rules.scene import AnyScene, Luck, Scene

STOPS_HERE = "The rest depends on numbers that only the GM sees."
_HIT_TERMS = (keys.DC, keys.QR, kinds.LOCATION, kinds.ARMOR, keys.ARMOR, keys.PIERCE, keys.SCALE, keys.DT)

Work = Callable[[], Reply]


def later(call: Call, work: Work) -> Reply:
    if call.scene.dice.entered:
        raise UserError("Odds take no entered dice.")

    def guarded() -> Reply:
        try:
            return work()
        except Impossible as stop:
            return Reply(tell_note(stop.reason, call.viewer()), private=True, tone="error")

    return Reply(private=True, later=guarded)


@command(
    "odds",
    "Exact chances for a roll, a hit or an attack, with a chart",
    "/odds pistol +2",
    "/odds stealth vs Guard PC",
    "/odds 3d6+2",
    "/odds DC8 armor=kevlar",
    "/odds Amy pistol QR2 head",
    syntax=Syntax(
        names=(
            kinds.COMBATANT,
            kinds.ABILITY,
            kinds.WEAPON,
            kinds.LOCATION,
            kinds.ARMOR,
            kinds.MODIFIER,
            kinds.DICE,
            kinds.EDGE,
        ),
        words=("vs", "hero", "impact", "beam", "stun", "machine", "vehicle", "concealed"),
        keys=(
            *hit.BLOW_KEYS,
            keys.EF,
            keys.BEF,
            keys.SC,
            keys.TASK,
            keys.TIMES,
            keys.AFTER,
            keys.AGAINST,
            keys.HINDRANCE,
            keys.SCORE,
        ),
        verbs="roll",
        names_act=True,
        any_prefix=True,
    ),
    text="required",
    quick=True,
)
async def odds(call: Call) -> Reply:
    call.only_look()
    if call.terms.has(kinds.DICE):
        return later(call, partial(plain_dice.odds, plain_dice.rolls(call.terms)))
    if call.terms.has(*_HIT_TERMS):
        return later(call, _hit(call))
    return later(call, _check(call))


def _check(call: Call) -> Work:
    scene = call.scene
    other_side = tasks.split_sides(call.terms)
    who = tasks.roller(call)
    task = tasks.read_task(call.terms)
    chance, label = tasks.rate(call, task, who)
    second = tasks.opposition(call, other_side, task).chance if other_side else None
    luck = Luck(twice=True) if scene.edition.heroes and who.name and call.terms.flag("hero") else None
    needs = scene.book.needs(chance.ability)

    def work() -> Reply:
        qrs = forecasts.quality(scene, chance, luck)
        verdict = f"{percent(panels.success(qrs, needs))} to succeed"
        lines = [arithmetic(chance, scene.book)]
        if chance.assumed:
            lines.append(f"No sheet, so I used Score {chance.score}.")
        shown = [panels.quality_panel(qrs, needs)]
        if second and call.viewer().sees_numbers(second.who):
            win, tie, loss = forecasts.contest(qrs, forecasts.quality(scene, second))
            verdict = f"{percent(win)} to win"
            lines.append(f"Against {arithmetic(second, scene.book)}")
            shown.insert(0, panels.contest_panel(win, tie, loss))
        elif second:
            lines.append(STOPS_HERE)
        return odds_reply([dots(who.name, label, verdict), *lines], shown)

    return work


def _hit(call: Call) -> Work:
    scene = call.scene
    target = call.targets.one_named()
    if not call.viewer().sees_numbers(target.name):
        raise NotAllowed(f"Only the GM sees how a hit would go for {target.name}. Leave the name out, or use attack.")
    assumed = False
    if not target.name:
        dummy = hit.stand_in(call)
        assumed = not dummy.scores
        target = scene.put(replace(dummy, scores=dummy.scores or {"WP": scene.book.default_attribute}))
    blow = hit.read_blow(call, target)
    with_target: AnyScene = Scene(scene.table, scene.edition, scene.dice)
    scene.table = call.start

    def work() -> Reply:
        fates = forecasts.hit(with_target, blow)
        dc = f"{blow.hits}×{blow.dc}" if blow.hits > 1 else blow.dc
        headline = dots(target.name, f"DC {dc} {DAMAGE_TYPES[blow.type]}", panels.harm_summary(fates))
        about = dots(
            f"QR{blow.qr}" if blow.qr else "At a random QR",
            " or ".join(blow.locations) or "a random location",
            f"pain at WP {scene.book.default_attribute}" if assumed else "",
        )
        return odds_reply([headline, about], panels.fate_panels(fates, scene.book, ""))

    return work


@command(
    "odds attack",
    "Exact chances for a whole attack",
    "/odds attack Thug2 pistol",
    "/odds attack Thug1 knife parry",
    syntax=attack_command.SYNTAX,
)
async def odds_of_attack(call: Call) -> Reply:
    call.only_look()
    scene = call.scene
    attack = attack_command.read_attack(call, call.targets.acting())
    if attack.area:
        seen = [name for name in maps.occupants(scene, attack.area) if call.viewer().knows(name)]
        attack = replace(attack, targets=tuple(dict.fromkeys([*attack.targets, *seen])))
    first = forecasts.attack_roll(scene, attack)
    if first is None:
        raise NotAllowed("That attack would not come to a roll now.")
    open_to_caller = all(call.viewer().sees_numbers(name) for name in attack.targets)

    def work() -> Reply:
        qrs = forecasts.quality(scene, first.chance)
        hits = f"{percent(panels.success(qrs, first.needs))} to hit"
        lines = [dots(f"{attack.attacker} → {', '.join(attack.targets) or 'the area'}", first.label, hits)]
        lines.append(arithmetic(first.chance, scene.book))
        shown = [panels.quality_panel(qrs, first.needs)]
        if not open_to_caller:
            return odds_reply([*lines, STOPS_HERE], shown)
        try:
            harm = forecasts.attack_fates(scene, attack)
        except Impossible:
            harm = forecasts.sampled_fates(scene, attack)
            lines.append(tell_note(Note("sampled", trials=forecasts.TRIALS), call.viewer()))
        for name, fates in zip(attack.targets, harm, strict=True):
            lines.append(dots(name, panels.harm_summary(fates)))
            shown += panels.fate_panels(fates, scene.book, name)
        return odds_reply(lines, shown)

    return later(call, work)
