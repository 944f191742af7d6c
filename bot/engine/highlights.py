"""What a command leaves in the journal for the recap. It is worked out from the tables, and never from wording."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.advisor import opponents
from bot.engine.call import Call
from bot.replies.words import count, listing, some
from bot.rules.campaign import chases, loot
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene, Scene
from bot.rules.state.career import Gain
from bot.store.journal import Entry

_MOST_NAMED = 6
_NO_GAINS = ("undo", "import", "char load", "char edit", "table")  # they put sheets right, or bring them in


def added(call: Call, entry: Entry) -> Entry:
    """The entry with its highlights, if the table has heard of the command."""
    if call.line.privacy or call.outcome.private or call.line.command.startswith(_NO_GAINS) or call.start.practice:
        return entry
    before: AnyScene = Scene(call.start, call.scene.edition, call.scene.dice)
    ending = _fight(before, call.scene) or _chase(before, call.scene)
    return replace(entry, ending=ending, gains=_gains(before, call.scene))


def _named(people: Sequence[Combatant]) -> str:
    names = [who.name for who in people]
    return listing(names) if len(names) <= _MOST_NAMED else some(names, _MOST_NAMED)


def _fight(before: AnyScene, after: AnyScene) -> str:
    if before.table.fight is None or after.table.fight is not None:
        return ""
    fighters = opponents.in_view(before)
    foes = [who for who in fighters if who.side not in ("party", giving_up.NEUTRAL)]
    standing = opponents.sides_standing(before)
    if not opponents.decided(before):
        verdict = "was broken off"
    elif any(who.side == "party" for who in fighters):
        verdict = "was won" if "party" in standing else "was lost"
    else:
        verdict = "ended"
    what = "A brawl" if before.table.fight.brawl else "A fight"
    against = f" with {_named(foes)}" if foes else ""
    fates = {
        "died": [who for who in fighters if before.dead(who)],
        "surrendered": [who for who in fighters if giving_up.has_surrendered(who) and not before.dead(who)],
        "fled": [who for who in fighters if who.has("fled")],
    }
    told = [f"{_named(people)} {fate}" for fate, people in fates.items() if people]
    opening = f"{what}{against} {verdict} after {count(before.table.fight.round, 'round')}."
    return f"{opening} {'. '.join(told)}." if told else opening


def _chase(before: AnyScene, after: AnyScene) -> str:
    if before.table.chase is None or after.table.chase is not None:
        return ""
    pursuer, quarry = chases.runners(before, before.table.chase)
    if any(isinstance(event, chases.Escapes) for event in after.events):
        return f"{pursuer.name} chased {quarry.name}, who got away."
    if after.table.fight and before.table.chase.range:
        return f"{pursuer.name} chased {quarry.name}, until a fight broke out."
    if after.table.fight or any(isinstance(event, chases.IsCaught) for event in after.events):
        return f"{pursuer.name} chased {quarry.name}, and caught up."
    return f"{pursuer.name} chased {quarry.name}, and the chase was called off."


def _gain(before: AnyScene, after: AnyScene, old: Combatant, new: Combatant) -> Gain:
    """Points that are spent were still gained, so only an award or its correction counts."""
    things = Counter(loot.things_of(after, new))
    things.subtract(loot.things_of(before, old))
    has_spent = (old.scores, old.stats, old.career.fields) != (new.scores, new.stats, new.career.fields)
    points = new.career.points - old.career.points
    return Gain(
        new.rank,
        points=0 if has_spent and points < 0 else points,
        money=new.career.money - old.career.money,
        things={thing: number for thing, number in things.items() if number},
    )


def _gains(before: AnyScene, after: AnyScene) -> tuple[Gain, ...]:
    changed = (
        _gain(before, after, before[name], new)
        for name, new in after.table.combatants.items()
        if new.owner and before[name].owner and before[name] is not new
    )
    return tuple(gain for gain in changed if gain != Gain(gain.rank))
