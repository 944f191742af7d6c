"""Keeps programs that were written against release 1.0 working. Nothing in the bot itself uses what is here."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType
from typing import Any

from bot.commands.arguments import edition_setting
from bot.engine import history
from bot.engine.call import Call
from bot.language import dice, tokens
from bot.language.keys import KEYS
from bot.language.syntax import Syntax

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
    "bot.commands.telling": "bot.engine.conclusion",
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


# What a handler found on its Call, by the part of the Call that has it now.
CALL_PARTS = {
    "line": "text comment privacy gms_own",
    "rights": "host gm is_gm require_gm require_control",
    "targets": "visible character_of named one_named group sheet subjects actor need weapon",
    "outcome": "mentioned buttons private ping joined rollable final erase link board",
}
CALL_METHODS: dict[str, object] = {"setting": edition_setting, "join": history.join, "entry": history.numbered}


def _forwarded(part: str, name: str) -> property:
    def put(call: Call, value: object) -> None:
        setattr(getattr(call, part), name, value)

    return property(attrgetter(f"{part}.{name}"), put)


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _taking_text(init: Callable[..., None]) -> Callable[..., None]:
    """A Syntax listed its names, words and keys in strings."""

    @wraps(init)
    def construct(self: Syntax, names: Any = (), words: Any = (), keys: Any = (), *more: Any, **flags: Any) -> None:
        if isinstance(names, str):
            names = tuple(_listed(names))
            flags |= {"bare_scores": "score" in names, "free_text": "anything" in names}
        if isinstance(words, str):
            words = tuple(_listed(words))
        if isinstance(keys, str):
            keys = tuple(KEYS[name] for name in _listed(keys))
        init(self, names, words, keys, *more, **flags)

    return construct


def keep_working() -> None:
    """Done at run time, so that mypy holds the bot's own code to today's names."""
    sys.meta_path.append(_OldPaths())
    for part, names in CALL_PARTS.items():
        for name in names.split():
            setattr(Call, name, _forwarded(part, name))
    for name, method in CALL_METHODS.items():
        setattr(Call, name, method)
    vars(tokens)["parse_dice"] = dice.parse_dice
    Syntax.__init__ = _taking_text(Syntax.__init__)  # type: ignore[method-assign]
