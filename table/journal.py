"""A room and its stored log, kept in step."""

import logging

from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table import limits
from johnville.table.refusals import require
from johnville.table.room import Room
from johnville.table.shelf import Shelf
from johnville.table.store import Entry, Store, StoreError

_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, code: str, store: Store, shelf: Shelf) -> None:
        self.code, self._store, self._shelf = code, store, shelf
        self.trouble: str | None = None
        """Why the latest command could not be saved, if it could not."""

        self._replay()

    def has(self, actor: int | None, request: str | None) -> bool:
        return (actor, request) in self._requests

    def commit(self, actor: int | None, command: do.Command, request: str | None = None) -> None:
        """Apply a command and store it, or else refuse and leave the room as the store has it."""
        is_start = isinstance(command, do.Begin)
        most = limits.MAX_ENTRIES_AT_START if is_start else limits.MAX_ENTRIES
        require(self._entries < most, "this room is full up. Open a new one.")
        if self._is_ahead_of_store:
            self._replay()
        try:
            changes = self.room.apply(actor, command)
            self._store.append(self.code, self._entries, Entry(actor, command, changes, request))
        except StoreError as error:
            if self.trouble is None:
                _log.error("%s: %s. Room %s waits.", self._store.path, error, self.code)
            self.trouble = f"A move was not saved: {error}. Play can go on once it is fixed."
            self._replay()
            raise JohnvilleError(f"that move could not be saved: {error}.") from None
        except JohnvilleError:
            raise
        except Exception:
            _log.exception("Room %s could not take a %s", self.code, command.kind)
            self._replay()
            raise JohnvilleError("that move failed. The game stands as before it.") from None
        self.trouble = None
        self._note(actor, request)

    def _replay(self) -> None:
        self._is_ahead_of_store = True
        entries = self._store.entries(self.code)
        room = opened_by(next(entries), self._shelf)
        self._entries, self._requests = 1, set[tuple[int | None, str]]()
        for entry in entries:
            room.replay(entry.actor, entry.command, entry.changes)
            self._note(entry.actor, entry.request)
        self.room, self._is_ahead_of_store = room, False

    def _note(self, actor: int | None, request: str | None) -> None:
        self._entries += 1
        if request:
            self._requests.add((actor, request))


def opened_by(first: Entry, shelf: Shelf | None = None) -> Room:
    assert isinstance(first.command, do.Open)
    return Room(first.command, shelf)
