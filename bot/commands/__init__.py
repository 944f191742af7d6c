"""One module for each family of commands: check rights, call the rules, save.

Importing a module declares its commands, and /help lists them in this order.
"""

from importlib import import_module

for _family in (
    "rolls.roll",
    "combat.hit",
    "combat.attack",
    "combat.act",
    "combat.fight",
    "characters.char",
    "characters.edit_form",
    "combat.map",
    "characters.buy",
    "downtime.travel",
    "characters.mark",
    "downtime.time",
    "rolls.odds",
    "reference.lookup",
    "table.undo",
    "table.log",
    "table.settings",
    "table.confirm",
    "table.link",
    "table.forget",
    "files.export",
    "files.import_",
    "reference.help",
):
    import_module(f"{__name__}.{_family}")
