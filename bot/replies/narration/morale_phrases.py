"""The words for morale, surrender, flight and brawls. See phrases.py for the marks in them."""

from bot.replies.words import Phrases

# These tell that somebody is out of the fight.
GIVING_UP: Phrases = {
    "surrenders": "🏳️ {who} surrenders",
    "flees": "🏃 {who} runs, and gets away",
    "flees: heavy wound": "🏃 {who} is badly wounded, and runs",
    "flees: hurt in a brawl": "🏃 {who} has taken a hard knock, and runs",
    "flees: half are down": "🏃 {who} has seen half of the side fall, and runs",
    "flees: cannot hurt": "🏃 {who} has no way to hurt the other side, and runs",
    "surrenders: heavy wound": "🏳️ {who} is badly wounded, cannot get away, and surrenders",
    "surrenders: hurt in a brawl": "🏳️ {who} has taken a hard knock, cannot get away, and surrenders",
    "surrenders: half are down": "🏳️ {who} has seen half of the side fall, cannot get away, and surrenders",
    "surrenders: cannot hurt": "🏳️ {who} has no way to hurt the other side, cannot get away, and surrenders",
}

MORALE: Phrases = {
    **GIVING_UP,
    "holds: heavy wound": "{who} is badly wounded, but fights on.",
    "holds: hurt in a brawl": "{who} has taken a hard knock, but fights on.",
    "holds: half are down": "{who} has seen half of the side fall, but fights on.",
    "holds: cannot hurt": "{who} has no way to hurt the other side, but fights on.",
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
