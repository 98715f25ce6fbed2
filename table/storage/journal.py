"""A room and its stored log, kept in step."""

import logging
from collections.abc import Callable
from functools import partial

from johnville.engine.errors import JohnvilleError, require
from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.moves import CallTime, Die
from johnville.engine.steps import Steps, finished
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.entries import Entry
from johnville.table.storage.store import Row, Store
from johnville.table.storage.writer import Receipt

_log = logging.getLogger(__name__)

_FULL = "this room is full up. Open a new one, once any game here has ended."


class Replay:
    """A room, rebuilt from its stored commands."""

    def __init__(self, texts: list[str], registry: ScenarioRegistry) -> None:
        self.texts, self.room = texts, Entry.from_text(texts[0]).opened(registry)
        self.requests: set[tuple[int | None, str]] = set()
        self.steps = self._steps()
        """A `Journal` takes any that are left."""

    def _steps(self) -> Steps[None]:
        for entry in map(Entry.from_text, self.texts[1:]):
            for command in entry.replayed(self.room):
                yield from self.room.prepare(entry.actor, command, is_stored=True)
                yield
            if entry.request:
                self.requests.add((entry.actor, entry.request))


class Journal:
    """The room runs ahead of the disk. Show nobody what it holds until `receipt` is settled."""

    def __init__(
        self,
        code: str,
        store: Store,
        registry: ScenarioRegistry,
        start: do.Open | Replay | None = None,
    ) -> None:
        """A new room is stored with its first command. By default, a stored room is replayed."""
        self.code, self._store, self._registry = code, store, registry
        is_new = isinstance(start, do.Open)
        if isinstance(start, do.Open):
            start = Replay([Entry.opening(start).as_text()], registry)
        self._take(start or Replay(store.texts(code), registry))
        self._handed_over = 0 if is_new else len(self._texts)
        self.receipt: Receipt | None = None
        """For the latest command that the room holds, unless it is known to be on the disk."""

        self.on_rollback: Callable[[], None] = lambda: None

    @property
    def trouble(self) -> str | None:
        cause = self._store.trouble
        return cause and f"A move was not saved: {cause}. Play can go on once it is fixed."

    def has(self, actor: int | None, request: str | None) -> bool:
        return (actor, request) in self._requests

    def commit(self, actor: int | None, command: do.Command, request: str | None = None) -> None:
        """Apply a command and start to store it, or else refuse with nothing changed."""
        require(self._has_space_for(command), _FULL)
        if not self._store.is_writable():
            raise not_saved(self._store.trouble)
        try:
            self.room.apply(actor, command)
            self._texts.append(Entry.of(self.room, actor, command, request).as_text())
        except JohnvilleError:
            raise
        except Exception:
            _log.exception("Room %s could not take a %s", self.code, command.kind)
            self._replay()
            raise JohnvilleError("that move failed. The game stands as before it.") from None
        if request:
            self._requests.add((actor, request))
        for number in range(self._handed_over, len(self._texts)):
            row = Row(self.code, number, self._texts[number])
            self.receipt = self._store.writer.add(row, partial(self._roll_back_to, number))
        self._handed_over = len(self._texts)

    def _has_space_for(self, command: do.Command) -> bool:
        """A full room can still bring its game to an end, and settle who shares it."""
        entries, most = len(self._texts), limits.MAX_ENTRIES
        match command:
            case do.Begin():
                most = limits.MAX_ENTRIES_AT_START
            case do.Rule(move=CallTime() | CloseDeed(time_called=True)):
                return True
            case do.Share(agrees=False, person=person) if person in self.room.people:
                return self.room.people[person].shares or entries < most
            case do.Share() | do.Rule(move=Die()) | do.Rekey() | do.TakeOver() | do.Leave():
                most += limits.SPARE_ENTRIES
            case do.Answer() | do.BotMove() | do.TimeUp() | do.StepAway() | do.Kick():
                # With no GM to end it, a game must be played out.
                most += limits.SPARE_ENTRIES if self.room.way == "auto" else 0
        return entries < most

    def _roll_back_to(self, number: int) -> None:
        if number < self._handed_over:
            # Even a room that never reached the disk keeps its opening.
            del self._texts[max(number, 1) :]
            self._handed_over, self.receipt = number, None
            self._replay()
            self.on_rollback()

    def _replay(self) -> None:
        self._take(Replay(self._texts, self._registry))

    def _take(self, replay: Replay) -> None:
        finished(replay.steps)
        self.room, self._texts, self._requests = replay.room, replay.texts, replay.requests


def not_saved(cause: object) -> JohnvilleError:
    return JohnvilleError(f"that move could not be saved: {cause}.")


async def saved(receipt: Receipt | None) -> None:
    """Wait until a receipt's moves are on the disk, or refuse."""
    if receipt and (cause := await receipt.failure()):
        raise not_saved(cause)
