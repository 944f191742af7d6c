"""Whether an NPC who plays itself goes on fighting. The books have no morale, so this is our ruling."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.advisor import opponents
from bot.rules import checks
from bot.rules.combat import brawls, giving_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene
from bot.rules.state.morale import Trigger
from bot.rules.values import HEAVY

# The note that tells each result, by its trigger.
_HOLDS: dict[Trigger, str] = {
    "heavy wound": "holds: heavy wound",
    "hurt in a brawl": "holds: hurt in a brawl",
    "half are down": "holds: half are down",
    "cannot hurt": "holds: cannot hurt",
}
_FLEES: dict[Trigger, str] = {
    "heavy wound": "flees: heavy wound",
    "hurt in a brawl": "flees: hurt in a brawl",
    "half are down": "flees: half are down",
    "cannot hurt": "flees: cannot hurt",
}
_SURRENDERS: dict[Trigger, str] = {
    "heavy wound": "surrenders: heavy wound",
    "hurt in a brawl": "surrenders: hurt in a brawl",
    "half are down": "surrenders: half are down",
    "cannot hurt": "surrenders: cannot hurt",
}


def check(scene: AnyScene, name: str, can_hurt: bool) -> bool:
    """Make the WP rolls that are due at the start of an NPC's turn, one for each new trigger.

    `can_hurt` says whether it has anything that could hurt a foe. Returns True if it has given up, and then its turn
    is over: the next has begun, unless the fight is decided.
    """
    if may_break(scene, scene[name]):
        for trigger in _new_triggers(scene, scene[name], can_hurt):
            if not _holds(scene, name, trigger):
                _break(scene, name, trigger)
                break
    if not giving_up.takes_no_turns(scene[name]):
        return False
    pass_the_turn(scene)
    return True


def pass_the_turn(scene: AnyScene) -> bool:
    """End the turn if whoever has it has given up, and others are left to fight. Says whether it did."""
    fight = scene.table.fight
    if fight is None or not giving_up.takes_no_turns(scene[fight.up]):
        return False
    if scene.table.waiting or opponents.decided(scene):
        return False
    scene.edition.fight.forget(scene, fight.up)
    scene.edition.fight.advance(scene, to="")
    return True


def may_break(scene: AnyScene, who: Combatant) -> bool:
    """Whether morale applies to them at all."""
    if not who.name or who.owner or who.machine or who.has("fearless"):
        return False
    return not (opponents.down(scene, who) or scene.helpless(who))


def _new_triggers(scene: AnyScene, who: Combatant, can_hurt: bool) -> list[Trigger]:
    """Those not yet rolled for in this fight. There are none with no foe left to fear."""
    assert scene.table.fight is not None
    rolled = scene.table.fight.morale.rolled
    new = [trigger for trigger in _triggers(scene, who, can_hurt) if (who.rank, trigger) not in rolled]
    return new if new and opponents.has_a_standing_foe(scene, who) else []


def _triggers(scene: AnyScene, who: Combatant, can_hurt: bool) -> Iterator[Trigger]:
    if scene.severity(who) >= HEAVY:
        yield "heavy wound"
    if brawls.has_been_hurt(scene, who):
        yield "hurt in a brawl"
    if _half_are_down(scene, who):
        yield "half are down"
    if not can_hurt:
        yield "cannot hurt"


def _half_are_down(scene: AnyScene, who: Combatant) -> bool:
    """An NPC in view counts only those in view, or else its roll would tell the players how many are hidden."""
    assert scene.table.fight is not None
    everyone = scene.table.combatants
    side = [name for name in scene.table.fight.order if everyone[name].side == who.side]
    if who.visibility != "hidden":
        side = [name for name in side if everyone[name].visibility != "hidden"]
    return 2 * sum(scene.for_each_sheet(opponents.down, side).values()) >= len(side)


def _holds(scene: AnyScene, name: str, trigger: Trigger) -> bool:
    """Roll for one trigger, and say whether they fight on."""
    fight = scene.table.fight
    assert fight is not None
    morale = replace(fight.morale, rolled=(*fight.morale.rolled, (scene[name].rank, trigger)))
    scene.update(fight=replace(fight, morale=morale))
    passed = checks.check(scene, name, "WP", "Morale", die="morale").passed
    if passed:
        scene.note(_HOLDS[trigger], name)
    return passed


def _break(scene: AnyScene, name: str, trigger: Trigger) -> None:
    if giving_up.why_cannot_flee(scene, name):
        giving_up.give_up(scene, name, "surrendered")
        scene.note(_SURRENDERS[trigger], name)
    else:
        giving_up.give_up(scene, name, "fled")
        scene.note(_FLEES[trigger], name)
