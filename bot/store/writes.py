"""A commit as SQL."""

from collections.abc import Sequence

from bot.store.journal import Commit
from bot.store.records import Records, encode

# SQL, and the rows to run it for. With no rows it is skipped.
Statement = tuple[str, Sequence[tuple[object, ...]]]

_ADD_TABLE = "INSERT OR IGNORE INTO tables VALUES (?, ?)"
_CLOSE = "UPDATE journal SET closed = 1, earlier = NULL, upload = NULL WHERE table_key = ? AND number = ?"
_COPY_VISITORS = "INSERT OR IGNORE INTO visitors SELECT user, ? FROM visitors WHERE table_key = ?"


def of_records(key: str, records: Records) -> list[Statement]:
    items = records.items()
    return [
        ("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", [(key, name, body) for name, body in items if body]),
        ("DELETE FROM records WHERE table_key = ? AND name = ?", [(key, name) for name, body in items if not body]),
    ]


def statements(commit: Commit) -> list[Statement]:
    key, entry, link = commit.saved.key, commit.entry, commit.link
    earlier = encode(commit.earlier) if commit.earlier else None
    journal = [(key, entry.number, commit.request, encode(entry), earlier, commit.upload)] if entry else []
    found: list[Statement] = [
        (_ADD_TABLE, [(key, commit.guild)] * (not commit.saved.exists)),
        ("DELETE FROM journal WHERE table_key = ?", [(key,)] * commit.erase),
        (_CLOSE, [(key, number) for number in commit.closes]),
        ("INSERT INTO journal VALUES (?, ?, ?, 0, ?, ?, ?)", journal),
        *of_records(key, commit.records),
        ("INSERT OR IGNORE INTO visitors VALUES (?, ?)", [(user, key) for user in commit.visitors]),
    ]
    if link:
        found += [
            (_ADD_TABLE, [(link.key, commit.guild)]),
            ("INSERT OR REPLACE INTO links VALUES (?, ?)", [(link.channel, link.key)]),
            *of_records(link.key, link.records),
            (_COPY_VISITORS, [(link.key, key)] * bool(link.records)),
        ]
    return found
