"""Rooms on disk: for each, an append-only log of the commands that it accepted."""

import logging
import os
import shutil
import sqlite3
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from johnville.engine.errors import JohnvilleError
from johnville.table.storage import wal
from johnville.table.storage.entries import Entry, UnreadableError
from johnville.table.storage.writer import Writer

_log = logging.getLogger(__name__)

SCHEMA_VERSION = 2
FILE_NAME = "rooms.sqlite3"
TALLY_NAME = "rooms.tally"
"""How many entries were committed. It shows the loss of the latest, which leaves no other trace."""

# Far more than a move takes, so that a disk with a few bytes free still counts as full.
_PROBE_BYTES = 256 * 1024
# Moving the log into the main file holds commits up for three syncs, so it is done seldom.
_LOG_PAGES = 16_384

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
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# A seek in the index for each room, where DISTINCT would read it all.
_ROOMS_WITH_ENTRIES = """
WITH RECURSIVE found (code) AS (
    SELECT min(room) FROM entries
    UNION SELECT (SELECT min(room) FROM entries WHERE room > code) FROM found
) SELECT code FROM found WHERE code NOT NULL
"""
_COUNT = "SELECT CAST(total(entries) AS INTEGER) FROM rooms"
_DAMAGED = "the file is cut off or damaged"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "a running server is using it",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(UnreadableError):
    pass


class Row(NamedTuple):
    room: str
    number: int
    text: str


class Store:
    def __init__(
        self, folder: Path, advice: str = "Name another folder with --data.", salvage: bool = False
    ) -> None:
        self.path, self._tally_path = folder / FILE_NAME, folder / TALLY_NAME
        self.trouble: str | None = None
        """Why the latest write failed, if it did."""

        self._lock, self.writer = threading.Lock(), Writer(self.commit)
        try:
            with ExitStack() as self._held, _plain_errors():
                self._prepare_folder()
                if loss := self._loss():
                    self._set_aside(loss, salvage)
                self._open()
                self._held = self._held.pop_all()
        except OSError as error:
            raise JohnvilleError(f"{self.path}: {error.strerror}. {advice}") from None
        except StoreError as error:
            raise JohnvilleError(f"{self.path}: {error}. {advice}") from None

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(FILE_NAME + suffix)

    def _prepare_folder(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            # It holds every secret of every game.
            self.path.touch(mode=0o600)
            self._tally_path.unlink(missing_ok=True)
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise StoreError("the file or its folder is read-only")

    def _loss(self) -> str | None:
        """What SQLite would drop in silence. This only reads: a writer erases the evidence."""
        log, has_tally = self._beside("-wal"), self._tally_path.exists()
        if log.exists() and log.stat().st_size and not self.path.stat().st_size:
            return f"it is empty, though {log.name} is not"
        address = f"{self.path.resolve().as_uri()}?{'mode=ro' if log.exists() else 'immutable=1'}"
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            [(version,)] = db.execute("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise StoreError(
                    f"it has schema {version}, and this release reads up to {SCHEMA_VERSION}"
                )
            # Only the tally can tell whether a torn commit was ever acknowledged.
            if log.exists() and wal.is_damaged(log.read_bytes(), may_end_torn=has_tally):
                return f"{log.name}, which holds its latest moves, is damaged"
            [(found,)] = db.execute(_COUNT) if version else [(0,)]
        saved = int.from_bytes(self._tally_path.read_bytes()) if has_tally else 0
        return f"only {found} of its {saved} saved moves are there" if found < saved else None

    def _set_aside(self, loss: str, salvage: bool) -> None:
        if not salvage:
            raise JohnvilleError(
                f"{self.path}: {loss}. Restore a backup of the folder, or go on with the moves "
                "that are left: johnville serve --salvage"
            )
        copies = tempfile.mkdtemp(prefix="damaged-", dir=self.path.parent)
        for path in filter(Path.exists, (self.path, self._beside("-wal"), self._tally_path)):
            shutil.copy2(path, copies)
        _log.warning("%s: %s. The damaged files are kept in %s.", self.path, loss, copies)

    def _open(self) -> None:
        db = sqlite3.connect(self.path, isolation_level=None, timeout=0, check_same_thread=False)
        self._db = self._held.enter_context(closing(db))
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        # A commit waits for the disk. On macOS, only a full sync reaches it.
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        [(version,)] = db.execute("PRAGMA user_version")
        # The tables are those of schema 1. The new number keeps out a release that reads only that.
        marked = f"BEGIN EXCLUSIVE; PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
        db.executescript(marked if version else _SCHEMA)
        # A reader's index of the log, which the exclusive lock makes needless.
        self._beside("-shm").unlink(missing_ok=True)
        self.rooms: set[str] = {code for (code,) in db.execute("SELECT room FROM rooms")}
        """The codes of all stored rooms."""

        # This finds a room whose count was lost. Other damage is reported when a room is read.
        with suppress(StoreError):
            self.rooms |= {code for (code,) in self._query(_ROOMS_WITH_ENTRIES)}
        [(self._count,)] = db.execute(_COUNT)
        self._tally_path.touch()
        self._tally = self._held.enter_context(self._tally_path.open("r+b", buffering=0))
        self._write_tally()

    def append(self, room: str, number: int, entry: Entry) -> None:
        self.commit([Row(room, number, entry.as_text())])

    def commit(self, rows: list[Row]) -> None:
        """Store all or none, and return once they are on the disk. A server uses `writer`."""
        now = time.time()
        values = [(*x, now, _checksum(x.room, x.number, x.text.encode())) for x in rows]
        with self._transaction():
            self._db.executemany(
                "INSERT INTO entries (room, number, entry, at, checksum) VALUES (?, ?, ?, ?, ?)",
                values,
            )
        self.rooms.update(row.room for row in rows)
        self._count += len(rows)
        self._write_tally()

    def is_writable(self) -> bool:
        """After a failed write, this tries a harmless one, which costs less than a lost move."""
        if self.trouble:
            with suppress(StoreError):
                with self._transaction():
                    self._db.execute("DROP TABLE IF EXISTS probe")
                    self._db.execute(f"CREATE TABLE probe AS SELECT zeroblob({_PROBE_BYTES})")
                with self._transaction():
                    self._db.execute("DROP TABLE probe")
                self.trouble = None
        return not self.trouble

    def texts(self, room: str) -> list[str]:
        query = "SELECT CAST(entry AS BLOB), checksum FROM entries WHERE room = ? ORDER BY number"
        rows = self._query(query, room)
        if self._query("SELECT entries FROM rooms WHERE room = ?", room) != [(len(rows),)]:
            raise StoreError("some of its moves are missing from the file")
        for number, (text, checksum) in enumerate(rows):
            if checksum != _checksum(room, number, text or b""):
                raise StoreError(f"move {number + 1} of {len(rows)} is damaged in the file")
        return [text.decode() for text, _ in rows]

    def entries(self, room: str) -> Iterator[Entry]:
        return map(Entry.from_text, self.texts(room))

    def close(self) -> None:
        """SQLite then moves its log into the main file."""
        with self._held:
            self.writer.close()
            with self._lock:  # A room may be being read on another thread.
                self._db.close()

    def _query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, _plain_errors():
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._lock, _plain_errors(), self._db:
                self._db.execute("BEGIN")
                yield
        except StoreError as error:
            if not self.trouble:
                _log.error("%s: %s. All rooms wait.", self.path, error)
            self.trouble = str(error)
            raise

    def _write_tally(self) -> None:
        # It needs no sync, and may even fail: a tally that lags behind raises no false alarm.
        with suppress(OSError):
            self._tally.seek(0)
            self._tally.write(self._count.to_bytes(8))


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
