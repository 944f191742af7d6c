"""A person's library, which is the same at every table. Every query here is of one user's rows."""

from typing import NamedTuple

from bot.store.connection import Connection
from bot.store.journal import Row as Row, Shelf as Shelf

MAX_THINGS = 500
MAX_BYTES = 900_000  # so that its export can be imported again


class Listing(NamedTuple):
    key: str
    shelf: Shelf
    name: str
    size: int


class Library:
    def __init__(self, db: Connection, user: str) -> None:
        self._db = db
        self._user = user

    async def find(self, key: str, shelf: Shelf) -> str | None:
        sql = "SELECT body FROM library WHERE user = ? AND key = ? AND shelf = ?"
        return next((body for (body,) in await self._db.read(sql, self._user, key, shelf)), None)

    async def listing(self, *shelves: Shelf) -> list[Listing]:
        sql = "SELECT key, shelf, name, length(CAST(body AS BLOB)) FROM library WHERE user = ? ORDER BY key"
        found = (Listing(*row) for row in await self._db.read(sql, self._user))
        return [listed for listed in found if not shelves or listed.shelf in shelves]

    async def bodies(self) -> list[str]:
        sql = "SELECT body FROM library WHERE user = ? ORDER BY key"
        return [body for (body,) in await self._db.read(sql, self._user)]
