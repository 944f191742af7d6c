"""A combatant's state in a line, and its whole sheet."""

from bot.markup import person
from bot.replies.viewer import Viewer
from bot.replies.words import capital, count, dots, figure
from bot.rules.combatant import Carried, Combatant, Worn
from bot.rules.scene import AnyScene
from bot.rules.values import BODY, DEAD, DYING


def marks(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[str]:
    """Conditions and effects, as far as this viewer may see them."""
    rows = sorted((scene.book.conditions[name] for name in who.conditions), key=lambda row: row.group != "stun")
    shown = [
        row.name for row in rows if row.shown == "board" or (row.shown == "private" and viewer.sees_numbers(who.name))
    ]
    shown = [name for name in shown if all(effect.name != name for effect in who.effects)]
    shown += [f"{effect.name} {effect.ef:+}" if effect.ef else effect.name for effect in who.effects]
    if who.exhaustion and viewer.sees_numbers(who.name):
        shown += [f"{track} {figure(scene.rules.fatigue(scene, who, track))}" for track in who.exhaustion]
    return shown


def status(scene: AnyScene, who: Combatant, viewer: Viewer, quiet: bool = False) -> str:
    """If `quiet`, good health goes without saying."""
    severity = scene.severity(who)
    state = scene.book.severities[severity]
    if who.machine and severity in scene.book.wrecked:
        state = scene.book.wrecked[severity]
    if severity == DEAD:
        return dots(who.name, state)
    penalty = next(mod.ef for mod in scene.rules.penalties(scene, who, "") if mod.name == "wounds")
    if who.wound and viewer.sees_numbers(who.name):
        state = f"{who.wound} of {scene.rules.fatal_wound(scene.book, who)} {state}"
    if severity:
        state = f"{'●' * severity}{'○' * (DEAD - severity)} {state}{f', {penalty}' * (severity < DYING)}"
    hidden = "hidden" * (who.visibility == "hidden")
    return dots(who.name, state * bool(severity or not quiet), capital(", ".join(marks(scene, who, viewer))), hidden)


def _weapon(scene: AnyScene, who: Combatant, carried: Carried) -> str:
    load = scene.book.weapon(carried.name).shots
    held = "in hand" if carried.name in who.hands[:1] else "off hand" * (carried.name in who.hands)
    states = [held, "jammed" * carried.jammed, "broken" * carried.broken]
    about = ", ".join(filter(None, [f"{carried.ammo}/{load}" * bool(load), *states]))
    return carried.name + f" ×{carried.count}" * (carried.count != 1) + f" ({about})" * bool(about)


def _armor(worn: Worn) -> str:
    where = "all" if len(worn.locations) == len(BODY) else ", ".join(worn.locations)
    return f"{worn.name} ({where or 'parry only'}{'; concealed' * worn.concealed})"


def sheet(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[str]:
    if not viewer.knows(who.name):
        return []
    lines = [status(scene, who, viewer)]
    if not viewer.sees_numbers(who.name):
        return lines
    book = scene.book
    # The modern edition's EN is optional, and counts only if it is written down.
    attributes = [name for name in book.attributes if name in who.scores or name not in book.optional_attributes]
    traits = [name for name in who.conditions if book.conditions[name].shown == "sheet"]
    numbers = {**who.stats, **scene.rules.derived(scene, who)}
    rows = {
        "Skills": [f"{name} {score}" for name, score in who.scores.items() if name in book.skills],
        "BEF": [f"{name} {steps:+}" for name, steps in who.befs.items()],
        "Weapons": [_weapon(scene, who, carried) for carried in who.weapons],
        "Armor": [_armor(worn) for worn in who.armor],
        "Gear": list(who.gear),
        "Wounds": [f"{location} {count(damage, 'point')}" for location, damage in who.injuries.items()],
    }
    lines.append(dots(*(f"{name} {who.scores.get(name, book.default_attribute)}" for name in attributes)))
    lines += [f"{label}: {', '.join(items)}" for label, items in rows.items() if items]
    lines.append(
        dots(
            person(who.owner) if who.owner else "NPC" + ", open" * (who.visibility == "open"),
            f"side {who.side}",
            who.model,
            f"DT {who.track}" * (who.track != "1"),
            *traits,
            *(f"{name} {figure(value)}" for name, value in numbers.items()),
            who.defend and f"defend={who.defend}",
        )
    )
    return lines
