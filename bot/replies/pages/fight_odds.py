"""What many simulated fights came to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.advisor import opponents, win_chance
from bot.advisor.simulation import MOST_FIGHTERS, MOST_ROUNDS, FightResult, Lineup
from bot.markup import strong
from bot.replies.blocks import Block, Headline, Prose, Working, text_of
from bot.replies.pages.party import by_side
from bot.replies.reply import Reply
from bot.replies.words import capital, count, dots, listing, some
from bot.rules.actions import Opening
from bot.rules.campaign import stage
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

_TOO_SLOW = "I could not finish even one such fight in time. Try fewer fighters, or a smaller map."
_STANCES = {
    "surprised": "surprised",
    "ambush": "in ambush",
    "cautious": "cautious",
    "hiding": "hiding",
    "scanning": "scanning",
    "hands up": "with their hands up",
}


def fight_odds(scene: AnyScene, lineup: Lineup, results: Sequence[FightResult]) -> Reply:
    """The party's chances, who was counted, and what was assumed. `scene` is the real table."""
    if not results:
        return Reply(_TOO_SLOW, private=True, tone="error")
    fighters = [scene[who.name] for who in lineup.table.combatants.values() if _fights(scene, who)]
    chance, margin = win_chance.estimate(results)
    blocks = [
        Headline(f"The party wins {chance:.0%} of the time, give or take {margin}"),
        *_course(fighters, results),
        *(Prose(_fate(who, results)) for who in fighters if who.side == "party"),
        Prose(f"{strong('Counted')}: {_counted(fighters)}"),
        Prose(_left_out(scene, fighters)),
        Prose(f"{strong('Assumed')}: {' '.join(_assumed(lineup, fighters))}"),
        Working(_method(results)),
    ]
    return Reply(text_of(blocks), private=True)


def _fights(scene: AnyScene, who: Combatant) -> bool:
    return who.side != giving_up.NEUTRAL and not opponents.down(scene, who)


def _share(times: int, results: Sequence[FightResult]) -> str:
    return f"{times / len(results):.0%}"


def _course(fighters: Sequence[Combatant], results: Sequence[FightResult]) -> Iterator[Block]:
    """How long the fights last, and how they end."""
    if undecided := Counter(result.verdict for result in results)["undecided"]:
        yield Prose(f"{_share(undecided, results)} are undecided after {count(MOST_ROUNDS, 'round')}.")
    lengths = sorted(result.rounds for result in results)
    short, usual, long = (lengths[len(lengths) * tenths // 10] for tenths in (1, 5, 9))
    spread = f", and mostly {short} to {long}" if short < long else ""
    yield Prose(f"It usually takes {count(usual, 'round')}{spread}.")
    foes = {who.name for who in fighters if who.side != "party"}
    if broke := sum(bool(foes & result.gave_up) for result in results):
        yield Prose(f"In {_share(broke, results)} of the fights, a foe runs or surrenders.")


def _fate(who: Combatant, results: Sequence[FightResult]) -> str:
    fallen = sum(who.name in result.fallen for result in results)
    dead = sum(who.name in result.dead for result in results)
    gave_up = sum(who.name in result.gave_up for result in results)
    gives_up = f"gives up {_share(gave_up, results)}" if gave_up else ""
    return dots(who.name, f"goes down {_share(fallen, results)}", f"dies {_share(dead, results)}", gives_up)


def _counted(fighters: Sequence[Combatant]) -> str:
    sides = by_side(fighters).values()
    return " against ".join(some((who.name for who in side), most=MOST_FIGHTERS) for side in sides)


def _left_out(scene: AnyScene, fighters: Sequence[Combatant]) -> str:
    def with_the_reason(who: Combatant) -> str:
        if who.side == giving_up.NEUTRAL:
            return f"{who.name} (neutral)"
        if giving_up.has_given_up(who):
            return f"{who.name} ({giving_up.how(who)})"
        return f"{who.name} (down)" if opponents.down(scene, who) else who.name

    others = [who for who in stage.present(scene) if who not in fighters and not scene.dead(who)]
    return f"{strong('Left out')}: {some(map(with_the_reason, others))}" if others else ""


def _assumed(lineup: Lineup, fighters: Sequence[Combatant]) -> Iterator[str]:
    fight = lineup.table.fight
    if lineup.opening:
        yield from _start(lineup.opening)
    elif fight:
        yield f"The fight goes on from round {fight.round}."
    if (lineup.opening and lineup.opening.brawl) or (fight and fight.brawl):
        yield "It is a brawl, with fists only."
    yield "It is fought on the map." if lineup.table.map else "There is no map, so everyone is in reach."
    if any(who.visibility == "hidden" for who in fighters):
        yield "The hidden are in plain view."


def _start(opening: Opening) -> Iterator[str]:
    sides = [f"the {'foes' if side == 'npcs' else side} {_STANCES[stance]}" for stance, side in opening.stances]
    yield f"It starts with {listing(sides) or 'nobody surprised'}."
    if opening.positions:
        yield capital(f"{listing(f'{name} has {ef:+}' for name, ef in opening.positions)} to initiative.")
    if opening.terrain is not None:
        yield f"They look for cover in terrain {opening.terrain}."


def _method(results: Sequence[FightResult]) -> str:
    hurried = "" if win_chance.is_enough(results) else ", which is all that there was time for"
    return (
        f"From {count(len(results), 'simulated fight')}{hurried}. Everyone plays as Auto would, with the wounds that"
        " they have now. NPCs roll morale. Players' characters parry and never give up. Nobody gives care, and the"
        " dying count as down."
    )
