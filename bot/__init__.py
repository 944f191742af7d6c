"""An unofficial Discord dice and combat bot for ForeSight. What is in __all__ is promised; the rest is internal."""

from bot.controls import Box, Button, Form, Menu, Option
from bot.engine.autocomplete import suggest
from bot.engine.call import Call
from bot.engine.game import Game
from bot.engine.registry import command
from bot.engine.request import Place, Request
from bot.errors import StartError, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.markup import unmarked
from bot.replies.reply import File, Reply
from bot.store.database import MEMORY
from bot.store.store import Store, open_store

# isort: split
from bot import commands  # last, so that a command's own file can import the names above

__version__ = "3.0.0"
__all__ = [
    "MEMORY",
    "Box",
    "Button",
    "Call",
    "File",
    "Form",
    "Game",
    "Menu",
    "Option",
    "Place",
    "Reply",
    "Request",
    "StartError",
    "Store",
    "Syntax",
    "UserError",
    "command",
    "commands",
    "keys",
    "kinds",
    "open_store",
    "suggest",
    "unmarked",
]
