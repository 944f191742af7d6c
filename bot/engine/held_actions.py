"""The players for whose held actions Auto has stopped."""

from bot.advisor import opponents
from bot.rules import fights
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene
from bot.store.journal import Seats


def could_interrupt(scene: AnyScene, name: str) -> list[Combatant]:
    """The players' characters who hold an action, and can see this foe."""
    if scene[name].visibility == "hidden":
        return []
    players = (who for who in scene.table.combatants.values() if who.owner and who.side != scene[name].side)
    holding = (who for who in players if scene.edition.offers.reserved(scene, who.name))
    ready = (who for who in holding if fights.fighting(scene, who.name) and not scene.helpless(who))
    return [who for who in ready if maps.can_see(scene, who.name, name)]


def holding_things_up(scene: AnyScene, seats: Seats) -> tuple[str, ...]:
    """The names of those who must act or let the moment pass, before the NPC who is up goes on."""
    fight = scene.table.fight
    stop = seats.auto_stop
    if fight is None or fight.turn != stop.turn or not stop.holders or opponents.decided(scene):
        return ()
    return tuple(who.name for who in could_interrupt(scene, fight.up) if who.rank in stop.holders)
