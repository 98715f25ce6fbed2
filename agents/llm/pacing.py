"""Going no faster than a server can bear."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

LONG_WAIT = 600.0
"""Seconds that an overloaded server may answer nothing, where its model is measured."""

BRIEF_WAIT = 20.0
"""The same where people are waiting, and a bot can stand in."""

FIRST_PAUSE = 0.5

_LONGEST_PAUSE = 30.0
# One more request at once is allowed after this many full rounds with no trouble.
_ROUNDS_TO_GROW = 10


def pause_after(failures: int) -> float:
    return float(min(FIRST_PAUSE * 2**failures, _LONGEST_PAUSE))


@dataclass
class Pace:
    """What a server has been found to bear. It outlives any one event loop."""

    most: int
    limit: int
    longest_wait: float
    resume_at: float = 0
    stalled_since: float | None = None
    abandoned: int = 0
    """Requests that timed out in a crowd. The server may still be working through them."""

    successes: int = 0

    def note_success(self) -> None:
        self.stalled_since, self.abandoned = None, 0
        self.successes += 1
        if self.successes >= _ROUNDS_TO_GROW * self.limit:
            self.limit, self.successes = min(self.limit + 1, self.most), 0

    def back_off(self, limit: int, retry_after: float) -> bool:
        """Lower the limit and pause all requests. False if that would be too long a wait."""
        now = time.monotonic()
        self.limit, self.successes = max(min(self.limit, limit), 1), 0
        self.stalled_since = self.stalled_since or now
        stalled = now - self.stalled_since
        # Pausing for as long as the stall has lasted doubles each pause.
        pause = max(retry_after, FIRST_PAUSE, min(stalled, _LONGEST_PAUSE))
        if stalled + pause > self.longest_wait:
            return False
        self.resume_at = max(self.resume_at, now + pause)
        return True


class Gate:
    """Lets requests through at a `Pace`, in one event loop."""

    def __init__(self, pace: Pace) -> None:
        self._pace, self._inside, self._admitted = pace, 0, 0
        self._queue, self._left = asyncio.Lock(), asyncio.Event()

    @asynccontextmanager
    async def passage(self) -> AsyncIterator[Callable[[], bool]]:
        """Yields a test of whether any other request has been under way beside this one."""
        async with self._queue:
            while True:
                if (pause := self._pace.resume_at - time.monotonic()) > 0:
                    await asyncio.sleep(pause)
                elif self._inside >= self._pace.limit:
                    self._left.clear()
                    await self._left.wait()
                else:
                    break
        self._inside += 1
        self._admitted += 1
        had_company, number = self._inside > 1, self._admitted
        try:
            yield lambda: had_company or self._admitted > number
        finally:
            self._inside -= 1
            self._left.set()
