"""Keeps programs that were written against release 1.0 working. Nothing in the bot itself uses what is here."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bot.commands.act": "bot.commands.combat.act",
    "bot.commands.aftermath": "bot.commands.downtime.time",
    "bot.commands.answers": "bot.commands.table.confirm",
    "bot.commands.asking": "bot.commands.arguments",
    "bot.commands.attack": "bot.commands.combat.attack",
    "bot.commands.boards": "bot.engine.boards",
    "bot.commands.call": "bot.engine.call",
    "bot.commands.editing": "bot.commands.characters.sheet_terms",
    "bot.commands.exporting": "bot.commands.files.export",
    "bot.commands.forgetting": "bot.commands.table.forget",
    "bot.commands.form": "bot.commands.characters.edit_form",
    "bot.commands.game": "bot.engine.game",
    "bot.commands.help": "bot.commands.reference.help",
    "bot.commands.heroes": "bot.commands.characters.buy",
    "bot.commands.history": "bot.commands.table.undo",
    "bot.commands.hit": "bot.commands.combat.hit",
    "bot.commands.import_characters": "bot.commands.files.import_characters",
    "bot.commands.import_gear": "bot.commands.files.import_gear",
    "bot.commands.import_table": "bot.commands.files.import_table",
    "bot.commands.importing": "bot.commands.files.import_",
    "bot.commands.log": "bot.commands.table.log",
    "bot.commands.lookup": "bot.commands.reference.lookup",
    "bot.commands.map": "bot.commands.combat.map",
    "bot.commands.mark": "bot.commands.characters.mark",
    "bot.commands.naming": "bot.commands.characters.name_checks",
    "bot.commands.odds": "bot.commands.rolls.odds",
    "bot.commands.people": "bot.commands.characters.char",
    "bot.commands.places": "bot.commands.table.link",
    "bot.commands.registry": "bot.engine.registry",
    "bot.commands.request": "bot.engine.request",
    "bot.commands.roll": "bot.commands.rolls.roll",
    "bot.commands.running": "bot.engine.dispatch",
    "bot.commands.settings": "bot.commands.table.settings",
    "bot.commands.suggestions": "bot.engine.autocomplete",
    "bot.commands.telling": "bot.engine.outcome",
    "bot.commands.throttle": "bot.engine.throttle",
    "bot.commands.travel": "bot.commands.downtime.travel",
    "bot.commands.turns": "bot.commands.combat.fight",
    "bot.language.builder": "bot.formats.character_builder",
    "bot.language.spreadsheet": "bot.formats.gear_csv",
    "bot.replies.chart": "bot.replies.pictures.chart",
    "bot.replies.map_art": "bot.replies.pictures.map_art",
    "bot.replies.map_picture": "bot.replies.pictures.map",
    "bot.rules.classic.travel": "bot.rules.travel",
    "bot.rules.soundness": "bot.rules.validate",
    "bot.rules.survey": "bot.rules.map_attacks",
    "bot.store.exports": "bot.formats.table_export",
}


class _OldPaths(MetaPathFinder, Loader):
    """Imports a moved module by its old path, and only when asked: some of them load Pillow."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def keep_working() -> None:
    sys.meta_path.append(_OldPaths())
