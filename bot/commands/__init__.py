"""Handlers, in folders by what people type. Each checks rights, reads its terms and calls the rules.

Importing a module declares its commands, and /help lists them in this order.
"""

from importlib import import_module

MODULES = (
    "rolls.roll",
    "rolls.ask",
    "combat.hit",
    "combat.wound",
    "combat.fight",
    "combat.next",
    "combat.turn",
    "combat.attack",
    "combat.act",
    "combat.queue",
    "characters.char",
    "characters.npc",
    "characters.rename",
    "characters.handout",
    "characters.give",
    "characters.party",
    "characters.edit_form",
    "combat.map",
    "characters.buy",
    "downtime.travel",
    "characters.mark",
    "downtime.time",
    "downtime.treat",
    "downtime.hazard",
    "campaign.clock",
    "campaign.chase",
    "rolls.odds",
    "rolls.fight_odds",
    "combat.cast",
    "combat.spell_effect",
    "reference.lookup",
    "table.undo",
    "table.fix",
    "table.log",
    "table.notes",
    "campaign.journal",
    "campaign.recap",
    "table.settings",
    "table.start",
    "table.foes",
    "table.scene",
    "table.awards",
    "table.screen",
    "table.confirm",
    "table.link",
    "table.forget",
    "files.export",
    "files.import_",
    "library.library",
    "library.saving",
    "library.loading",
    "reference.help",
)

for _module in MODULES:
    import_module(f"{__name__}.{_module}")
