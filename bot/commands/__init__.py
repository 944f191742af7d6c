"""One module for each family of commands: check rights, call the rules, save.

Importing a module declares its commands, and /help lists them in this order.
"""

from importlib import import_module

for _family in (
    "roll",
    "hit",
    "attack",
    "act",
    "turns",
    "people",
    "form",
    "map",
    "heroes",
    "travel",
    "mark",
    "aftermath",
    "odds",
    "lookup",
    "history",
    "log",
    "settings",
    "answers",
    "places",
    "forgetting",
    "exporting",
    "importing",
    "help",
):
    import_module(f"{__name__}.{_family}")
