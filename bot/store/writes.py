"""A commit as SQL."""

from collections.abc import Iterator, Sequence

from bot.store.journal import Commit, Link, Row
from bot.store.records import SEATS, Records, encode

# SQL, and the rows to run it for. With no rows it is skipped.
Statement = tuple[str, Sequence[tuple[object, ...]]]

_REWRITE = "UPDATE journal SET entry = ? WHERE table_key = ? AND number = ?"
_ADD_TABLE = "INSERT OR IGNORE INTO tables VALUES (?, ?)"
_CLOSE = "UPDATE journal SET closed = 1, earlier = NULL, upload = NULL WHERE table_key = ? AND number = ?"
_MARK = "UPDATE journal SET closed = ? WHERE table_key = ? AND number = ?"
_RESTORE = "UPDATE journal SET closed = 0, earlier = ? WHERE table_key = ? AND number = ?"
_COPY_VISITORS = "INSERT OR IGNORE INTO visitors SELECT user, ? FROM visitors WHERE table_key = ?"


def of_records(key: str, records: Records) -> list[Statement]:
    items = records.items()
    return [
        ("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", [(key, name, body) for name, body in items if body]),
        ("DELETE FROM records WHERE table_key = ? AND name = ?", [(key, name) for name, body in items if not body]),
    ]


def statements(commit: Commit) -> list[Statement]:
    key = commit.saved.key
    found: list[Statement] = []
    if not commit.saved.exists:
        found.append((_ADD_TABLE, [(key, commit.guild)]))
    if commit.erase:
        found.append(("DELETE FROM journal WHERE table_key = ?", [(key,)]))
        found.append(
            ("DELETE FROM records WHERE table_key = ? AND name != ?", [(key, SEATS)] if commit.saved.damaged else [])
        )
    found += [
        (_CLOSE, [(key, number) for number in commit.closes]),
        (_RESTORE, [(encode(earlier), key, number) for number, earlier in commit.restores.items()]),
        (_MARK, [(False, key, number) for number in commit.reopens]),
        (_MARK, [(True, key, number) for number in commit.replaces]),
        (_REWRITE, [(encode(entry), key, entry.number) for entry in commit.rewritten]),
    ]
    if commit.entry:
        earlier = None if commit.earlier is None else encode(commit.earlier)
        row = (
            key,
            commit.entry.number,
            commit.request,
            encode(commit.entry),
            earlier,
            commit.upload,
            commit.undelivered,
        )
        found.append(("INSERT INTO journal VALUES (?, ?, ?, 0, ?, ?, ?, ?)", [row]))
        found += _of_library(commit.entry.user, commit.shelved)
    found += of_records(key, commit.records)
    found.append(("INSERT OR IGNORE INTO visitors VALUES (?, ?)", [(user, key) for user in commit.visitors]))
    if commit.link:
        found += _of_link(commit, commit.link)
    return found


def _of_link(commit: Commit, link: Link) -> Iterator[Statement]:
    yield _ADD_TABLE, [(link.key, commit.guild)]
    yield "INSERT OR REPLACE INTO links VALUES (?, ?)", [(link.channel, link.key)]
    if link.records:
        yield from of_records(link.key, link.records)
        yield _COPY_VISITORS, [(link.key, commit.saved.key)]


def _of_library(user: str, rows: Sequence[Row]) -> list[Statement]:
    gone = [(user, row.key, row.shelf) for row in rows if row.body is None]
    return [
        ("INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?)", [(user, *row) for row in rows if row.body]),
        ("DELETE FROM library WHERE user = ? AND key = ? AND shelf = ?", gone),
    ]
