"""Who is likely to take part in a fight that a tap starts, and whether that is plain enough not to ask."""

from bot.advisor import opponents
from bot.rules.campaign import chases
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant, kind_of
from bot.rules.scene import AnyScene


def able(scene: AnyScene) -> list[Combatant]:
    """Everyone who could, on stage or off: the players' living characters, and the NPCs who are not down."""
    living = (who for who in scene.table.combatants.values() if not scene.dead(who))
    return [who for who in living if who.owner or not opponents.down(scene, who)]


def _is_a_foe(who: Combatant) -> bool:
    return not who.owner and who.side not in ("party", giving_up.NEUTRAL)


def _can_fight(scene: AnyScene, who: Combatant) -> bool:
    """Whether their sheet is that of a fighter, as an innkeeper's or a van's is not."""
    return bool(who.weapons) or scene.book.weapon(scene.book.unarmed).ability in who.scores


def likely(scene: AnyScene) -> list[Combatant]:
    """The party who are on stage, and the foes. Fighters come before other NPCs, and then those on stage.

    After a chase, they are those who were in it.
    """
    everyone = able(scene)
    if scene.table.chase:
        return [who for who in chases.taking_part(scene, scene.table.chase) if who in everyone]
    foes = [who for who in everyone if _is_a_foe(who)]
    foes = [who for who in foes if _can_fight(scene, who)] or foes
    foes = [who for who in foes if not who.offstage] or foes
    party = [who for who in everyone if (who.owner or who.side == "party") and not who.offstage]
    party = [who for who in party if _can_fight(scene, who) or not who.model]
    return [who for who in everyone if who in party or who in foes]


def is_plain(scene: AnyScene) -> bool:
    """Whether the NPCs outside the party are all of one kind, and all on stage or all off.

    Only fighters come on unasked, and after a chase it is plain only if nobody else is about.
    """
    if scene.table.chase:
        return likely(scene) == able(scene)
    others = [who for who in able(scene) if not who.owner and who.side != "party"]
    if any(who.offstage and not _can_fight(scene, who) for who in others):
        return False
    return len({(kind_of(who.name), who.side, who.offstage) for who in others}) <= 1
