"""Rooms on disk: for each, an append-only log of the commands that it accepted."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from johnville.engine.errors import JohnvilleError
from johnville.table.commands import Command, parse
from johnville.table.tape import Changes

SCHEMA_VERSION = 1
FILE_NAME = "rooms.sqlite3"

# SQLite notices neither a changed byte nor a lost row, hence the checksum and the count.
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    entry TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (room, number)
);
CREATE TABLE rooms (room TEXT PRIMARY KEY, entries INTEGER NOT NULL, at REAL NOT NULL);
CREATE TRIGGER count_entries AFTER INSERT ON entries BEGIN
    INSERT INTO rooms VALUES (new.room, new.number + 1, new.at)
    ON CONFLICT (room) DO UPDATE SET entries = excluded.entries, at = excluded.at;
END;
CREATE TRIGGER delete_entries AFTER DELETE ON rooms BEGIN
    DELETE FROM entries WHERE room = old.room;
END;
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_DAMAGED = "the file is cut off or damaged"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "a running server is using it",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(JohnvilleError):
    """Its message is a bare cause with no path, so that a page may show it."""


class Entry(NamedTuple):
    actor: int | None
    command: Command
    changes: list[Changes]
    request: str | None = None
    """The sender's name for its message, by which a repeat is known."""


class Store:
    def __init__(self, folder: Path, advice: str = "Name another folder with --data.") -> None:
        self.path = folder / FILE_NAME
        try:
            self._open()
        except OSError as error:
            raise JohnvilleError(f"{self.path}: {error.strerror}. {advice}") from None
        except StoreError as error:
            raise JohnvilleError(f"{self.path}: {error}. {advice}") from None

    def _open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            # It holds every secret of every game.
            self.path.touch(mode=0o600)
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise StoreError("the file or its folder is read-only")
        with _plain_errors():
            self._db = sqlite3.connect(self.path, isolation_level=None, timeout=0)
        try:
            self._query("PRAGMA locking_mode = EXCLUSIVE")
            [(version,)] = self._query("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise StoreError(
                    f"it has schema {version}, and this release reads up to {SCHEMA_VERSION}"
                )
            self._query("PRAGMA journal_mode = WAL")
            # A commit outlives the process at once, without waiting for the disk.
            self._query("PRAGMA synchronous = NORMAL")
            with _plain_errors():
                self._db.executescript("BEGIN EXCLUSIVE; COMMIT;" if version else _SCHEMA)
            self.last_used()
        except BaseException:
            self._db.close()
            raise

    def __contains__(self, room: str) -> bool:
        query = "SELECT 1 FROM rooms WHERE room = ? UNION ALL SELECT 1 FROM entries WHERE room = ?"
        return bool(self._query(f"{query} LIMIT 1", room, room))

    def append(self, room: str, number: int, entry: Entry) -> None:
        fields = entry._asdict() | {"command": entry.command.as_message()}
        text = json.dumps(fields, separators=(",", ":"))
        row = room, number, time.time(), text, _checksum(room, number, text.encode())
        self._query("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", *row)

    def entries(self, room: str) -> Iterator[Entry]:
        query = "SELECT CAST(entry AS BLOB), checksum FROM entries WHERE room = ? ORDER BY number"
        rows = self._query(query, room)
        if self._query("SELECT entries FROM rooms WHERE room = ?", room) != [(len(rows),)]:
            raise StoreError("some of its moves are missing from the file")
        for number, (text, checksum) in enumerate(rows):
            if checksum != _checksum(room, number, text or b""):
                raise StoreError(f"move {number + 1} of {len(rows)} is damaged in the file")
            fields = json.loads(text)
            yield Entry(**fields | {"command": parse(fields["command"], trusted=True)})

    def last_used(self) -> dict[str, float]:
        return dict(self._query("SELECT room, at FROM rooms"))

    def delete(self, room: str) -> None:
        self._query("DELETE FROM rooms WHERE room = ?", room)

    def close(self) -> None:
        self._db.close()

    def _query(self, sql: str, *values: object) -> list[Any]:
        with _plain_errors():
            return self._db.execute(sql, values).fetchall()


def _checksum(room: str, number: int, text: bytes) -> int:
    return zlib.crc32(text, zlib.crc32(f"{room} {number}".encode()))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # Text that does not decode has no code. A code's low byte is its kind.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        raise StoreError(_CAUSES.get(code & 0xFF, str(error))) from None
