"""What a turn card says: how its combatant stands, what they have left to spend, and why a chance is low."""

from collections.abc import Iterator, Sequence

from bot.advisor import opponents, tactics
from bot.advisor.plans import Plan
from bot.markup import strong
from bot.replies.blocks import Block, Prose, Working
from bot.replies.cards.sides import on_the_ground, sides
from bot.replies.narration.arithmetic import listed
from bot.replies.narration.status_line import status
from bot.replies.pictures.scenery import Scenery
from bot.replies.plan_labels import per_cent
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots
from bot.rules import checks
from bot.rules.actions import Attack, Deed
from bot.rules.combat.giving_up import has_given_up
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting
from bot.rules.turn_order import Board, Standing

_ITS_OWN = ("PM", "complexity")  # modifiers that come with the weapon or the spell


def turn_text(scene: AnyScene, who: Combatant, plans: Sequence[Plan], viewer: Viewer) -> Iterator[Block]:
    assert scene.table.fight is not None
    board = scene.edition.fight.board(scene)
    standing = next(standing for standing in board.standings if standing.name == who.name)
    is_over = opponents.decided(scene)
    yield Prose(dots(f"Round {scene.table.fight.round}", "" if is_over else _to_spend(scene, who, standing)))
    yield Prose(status(scene, who, viewer))
    yield Prose(_cover(scene, who))
    if viewer.sees_numbers(who.name) and plans:
        yield Prose(_weapon(scene, who))
        yield from _advice(scene, plans)
    if viewer.sees_numbers(who.name) and not (plans and plans[0].chance) and _is_outmatched(scene, who):
        yield Prose("No weapon at hand can hurt these foes.")
    yield from sides(scene, (other for other in opponents.in_view(scene) if other.name != who.name), viewer)
    yield Working(dots(on_the_ground(scene), "" if is_over else _who_is_next(scene, board, who, viewer)))


def _is_outmatched(scene: AnyScene, who: Combatant) -> bool:
    if scene.helpless(who) or scene.edition.offers.spent(scene, who.name):
        return False
    has_foes = any(opponents.is_fair_game(scene, who.name, other) for other in opponents.in_view(scene))
    return has_foes and not tactics.can_hurt_anybody(scene, who.name)


def _to_spend(scene: AnyScene, who: Combatant, standing: Standing) -> str:
    if tactics.declarations(scene, who.name):
        return "everyone declares an action first"
    if standing.ap is not None:
        return f"⚡ {strong(f'{standing.ap} of {standing.full_ap}')} action points (AP) left"
    if scene.edition.offers.spent(scene, who.name):
        return "the action is spent"
    if who.has("shaken"):
        return f"shaken, so {strong('one action')} only"
    return f"panicking after a bad initiative roll, so {strong('one attack')} at most" if standing.panicking else ""


def _cover(scene: AnyScene, who: Combatant) -> str:
    """What the map gives them."""
    place = maps.position(scene, who.name)
    if place is None or not maps.terrain_at(scene, place).condition.endswith("cover"):
        return ""
    return f"In {Scenery(maps.grid(scene), scene.book.terrain).at(place).name}"


def _weapon(scene: AnyScene, who: Combatant) -> str:
    carried = who.carried(scene.in_hand(who))
    if carried is None:
        return ""
    if carried.jammed or carried.broken:
        return f"{carried.name}, {'broken' if carried.broken else 'jammed'}"
    if not scene.book.weapon(carried.name).shots:
        return f"{carried.name} in hand"
    return f"{carried.name}, {count(carried.ammo, 'shot') if carried.ammo else 'empty'}"


def _advice(scene: AnyScene, plans: Sequence[Plan]) -> Iterator[Block]:
    """Why the blue button is what it is, where that may surprise."""
    best = plans[0]
    if any(isinstance(step, Deed) and step.action == "recover" for step in best.steps):
        yield Prose("Recover steadies you, which lifts the penalty for moving or for recoil.")
    if not best.complete and any(plan.chance for plan in plans):
        yield Prose("The blue button sets up a better attack for your next turn.")
    elif not best.complete:
        yield Prose("There is no time to attack in this turn.")
    elif best.for_cover:
        yield Prose("The blue button makes you harder to hurt.")
    elif isinstance(best.goal, Deed) and (best.goal.held == "fire" or best.goal.action == "wait"):
        yield Prose("No foe is in sight. Hold your fire, and you can shoot the first who comes.")
    elif isinstance(best.goal, Deed) and best.goal.action in ("aim", "bead"):
        yield Prose("The blue button makes your next shot more likely to hit.")
    elif isinstance(best.goal, Deed) and best.goal.action == "hold":
        yield Prose(f"Hold your defence, and you can {best.goal.held} when you are attacked.")
    elif isinstance(best.goal, Attack | Casting) and best.roll:
        chance = best.roll.chance
        hindrances = [mod for mod in chance.mods if mod.ef < 0 and mod.name not in _ITS_OWN]
        usual = checks.success(scene.book, checks.sc_without(scene.book, chance, hindrances), best.roll.needs)
        if usual != best.chance:
            yield Prose(f"The blue button's chance is down from {per_cent(usual)} to {strong(per_cent(best.chance))}.")
            yield Working(", ".join(listed(hindrances)))


def _who_is_next(scene: AnyScene, board: Board, who: Combatant, viewer: Viewer) -> str:
    """Blank if the order of turns is secret, or nobody is left in this round."""
    to_come = [
        standing.name
        for standing in board.standings
        if not standing.acted and standing.name != who.name and viewer.knows(standing.name)
    ]
    able = [name for name in to_come if not (scene.helpless(scene[name]) or has_given_up(scene[name]))]
    if not able or (board.secret_order and len(able) > 1):
        return ""
    return f"Next: {able[0]}"
