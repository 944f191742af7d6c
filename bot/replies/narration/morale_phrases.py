"""The words for morale, surrender, flight and brawls. See phrases.py for the marks in them."""

from bot.replies.words import Phrases
from bot.rules.state.morale import Trigger

_CAUSES: dict[Trigger, str] = {
    "heavy wound": "is badly wounded",
    "hurt in a brawl": "has taken a hard knock",
    "half are down": "has seen half of the side fall",
    "cannot hurt": "has no way to hurt the other side",
}

MORALE_HOLDS: Phrases = {f"holds: {trigger}": f"{{who}} {cause}, but fights on." for trigger, cause in _CAUSES.items()}

# These tell that somebody is out of the fight.
GIVING_UP: Phrases = {
    "surrenders": "🏳️ {who} surrenders",
    "flees": "🏃 {who} runs, and gets away",
    **{f"flees: {trigger}": f"🏃 {{who}} {cause}, and runs" for trigger, cause in _CAUSES.items()},
    **{
        f"surrenders: {trigger}": f"🏳️ {{who}} {cause}, cannot get away, and surrenders"
        for trigger, cause in _CAUSES.items()
    },
}

MORALE: Phrases = {
    **MORALE_HOLDS,
    **GIVING_UP,
    "fights again": "{who} takes the surrender back.",
    "comes back": "{who} comes back to the fight.",
    "has surrendered": "{who} has surrendered already.",
    "has fled": "{who} has fled. `/fight join` brings somebody back.",
    "too pinned to flee": "{who} is {condition}, and cannot get away.",
    "too hurt to flee": "{who} is too badly hurt to run.",
    "too close to flee": "{who} cannot get away with {other} so close, and must move off first.",
    "no way to flee": "{who} cannot get away, since every way off the map is blocked.",
    "brawl begins": "The brawl begins\nIt is fists only, until somebody draws or uses a weapon.",
    "brawl is over": "It is no longer a fist fight, and anybody may use a weapon.",
}
