"""The words for each Note.

What stands in [brackets] is shown only to those who may see the numbers of {who}, and {other} if there is one.
{time} is the amount as a length of time, and {n:hex} is the amount with a noun. `Backticks` mark something to type.
"""

# These open a reply.
HEADLINES = {
    "standoff": "Standoff · QR{amount} each",
    "wins": "{who} wins · {detail}",
    "first wins": "The first roll wins · {detail}",
    "second wins": "The second roll wins · {detail}",
    "best of party": "{detail} · the best is {who}, with QR{amount}",
    "random quality": "Random quality · {detail}",
    "random location": "Location · {detail}",
    "undid": "Undid {detail}",
}

# In place of a note about a hidden NPC, which is otherwise left out.
UNSEEN = {
    "wins": "The other side wins · {detail}",
}

PHRASES = {
    **HEADLINES,
    # Rolls
    "higher score": "[If it must be settled, the higher Score has it: {who} {detail}.]",
    "no such face": "“{detail}” is too high: that die has {amount} sides.",
    "division by zero": "That roll divides by zero.",
    "modifier does not apply": "“{detail}” does not apply to this kind of roll.",
    "modifier has no number": "The bot works “{detail}” out by itself, and it does not arise here. Give a number.",
    "modifiers clash": "{detail} contradict each other. Keep one.",
    "unused dice": "Not used: {detail}",
    "comment": "# {detail}",
    "best of two": "{who} takes the better of two rolls.",
    "shifted": "{who} shifts {detail}.",
    "hero points": "[{who} spends {n:hero point}, and has {detail} left.]",
    "too few hero points": "{who} lacks the hero points[: that costs {amount}].",
    "no hero": "Hero points belong to a character in the 1986 edition.",
    # Hits
    "does not cover": "{detail} does not cover it",
    "faces away": "{detail} faces the other way",
    "gap": "through a gap in {detail}",
    "condition": "{detail}",
    "drops": "drops {detail}",
    "drops whatever": "drops what that hand holds",
    "stunned for": "unconscious[ for {time}]",
    "already dead": "{who} · already dead · no effect",
    "cover takes it": "{who} · {detail} · no effect: the cover takes the hit",
    "treatment halted": "The new wound halts {who}'s treatment.",
    "is": "{who} is {detail}.",
    # Fatigue
    "exhaustion 0": "[{who} is fresh ({detail} 0).]",
    "exhaustion 1": "[{who} is winded ({detail} 1).]",
    "exhaustion 2": "[{who} is tired ({detail} 2).]",
    "exhaustion 3": "[{who} is spent ({detail} 3).]",
    "exhaustion 4": "[{who} is incapacitated ({detail} 4), and must roll WP to act.]",
    "exhaustion 5": "[{who} collapses ({detail} 5).]",
    "fatigue points": "[{who} has {amount} of {detail} fatigue points.]",
    "exhausted": "[{who} is exhausted: -2 to rolls, UCDC and Speed.]",
    # People and the table
    "table is full": "A table holds at most {amount} combatants.",
    "too many items": "A sheet holds at most {amount} weapons and {amount} pieces of armor.",
    "added": "Added {detail}.",
    "removed": "Removed {who}.",
    "revealed": "{who} appears.",
    "playing": "{detail} now plays {who}.",
    "gm": "{detail} is a GM here.",
    "not gm": "{detail} is no longer a GM here.",
    "edition": "This table now plays the {detail} edition.",
    "option on": "Option {detail} is on.",
    "option off": "Option {detail} is off.",
    "reset": "The table and its log are erased. The GMs keep their seats.",
    "also undid": "and {detail}",
    "fixed": "This replaces {detail}.",
    "allowed": "Allowed by the GM.",
}
