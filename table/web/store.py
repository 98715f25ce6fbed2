"""Rooms on disk: for each, an append-only log of the commands that it accepted."""

import json
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from johnville.engine.errors import JohnvilleError
from johnville.table.commands import Command, parse

SCHEMA_VERSION = 1
FILE_NAME = "rooms.sqlite3"

_ANOTHER_FOLDER = "Name another folder with --data"
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    actor INTEGER,
    request TEXT,
    command TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Entry(NamedTuple):
    actor: int | None
    command: Command
    request: str | None = None
    """The sender's name for its message, by which a repeat is known."""


class Store:
    def __init__(self, folder: Path, if_busy: str = _ANOTHER_FOLDER) -> None:
        path = folder / FILE_NAME
        folder.mkdir(parents=True, exist_ok=True)
        # It holds every secret of every game.
        path.touch(mode=0o600)
        self._db = sqlite3.connect(path, isolation_level=None, timeout=0)
        try:
            self._prepare(path, if_busy)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, path: Path, if_busy: str) -> None:
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise JohnvilleError(
                    f"{path} has schema {version}, and this release reads up to {SCHEMA_VERSION}. "
                    "Upgrade Johnville, or name another folder with --data."
                )
            self._db.execute("PRAGMA journal_mode = WAL")
            # A commit outlives the process at once, without waiting for the disk.
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._db.executescript("BEGIN EXCLUSIVE; COMMIT;" if version else _SCHEMA)
        except sqlite3.Error as error:
            is_busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another server is using it" if is_busy else error
            advice = if_busy if is_busy else _ANOTHER_FOLDER
            raise JohnvilleError(f"{path}: {cause}. {advice}.") from None

    def append(self, room: str, number: int, entry: Entry) -> None:
        command = json.dumps(entry.command.as_message())
        row = room, number, time.time(), entry.actor, entry.request, command
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)

    def entries(self, room: str) -> Iterator[Entry]:
        query = "SELECT actor, command, request FROM entries WHERE room = ? ORDER BY number"
        for actor, command, request in self._db.execute(query, (room,)).fetchall():
            yield Entry(actor, parse(json.loads(command), trusted=True), request)

    def last_used(self) -> dict[str, float]:
        return dict(self._db.execute("SELECT room, max(at) FROM entries GROUP BY room"))

    def delete(self, room: str) -> None:
        self._db.execute("DELETE FROM entries WHERE room = ?", (room,))

    def close(self) -> None:
        self._db.close()
