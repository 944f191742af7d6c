"""An unofficial Discord dice and combat bot for ForeSight."""

from bot import commands, released

__all__ = ["commands"]

released.keep_working()
