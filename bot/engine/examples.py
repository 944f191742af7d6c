"""A command's examples, with this table's people in them, and only those that work here."""

import re
from collections.abc import Iterable

from bot.engine import trials
from bot.engine.call import Call
from bot.language.names import typeable

_CAST = re.compile(r"\b(Amy|Bob|Thug[1-4]?|Guard|Troll)\b")


def localised(call: Call, example: str) -> str:
    """An example with this table's people in place of Amy, Bob, the Thugs, the Guard and the Troll."""
    everyone = [who for who in call.targets.present() if not call.scene.dead(who)]
    own = call.targets.character_of(call.user).name
    party = sorted((who.name for who in everyone if who.owner), key=lambda name: name != own)
    foes = [who.name for who in everyone if not who.owner]
    party = party or foes[::-1]
    foes = foes or party[::-1]
    if not everyone:
        return example

    def recast(found: re.Match[str]) -> str:
        role = found[0]
        if role in ("Amy", "Bob"):
            return typeable(party[0] if role == "Amy" else party[-1])
        number = int(role[-1]) if role[-1].isdigit() else 1
        return typeable(foes[(number - 1) % len(foes)])

    return _CAST.sub(recast, example)


async def working(call: Call, examples: Iterable[str], most: int = 20) -> list[str]:
    """Those of the examples that work for the caller at this table."""
    found: list[str] = []
    for example in () if call.trial else examples:
        line = localised(call, example)
        if line not in found and trials.worked(await trials.attempt(call, line)):
            found.append(line)
        if len(found) == most:
            break
    return found
