"""Closes connections that hold a file of the server's, and ask nothing of it.

uvicorn times a connection only between a response and the next byte. Here every connection is
timed, except while the server is `attending` to it.
"""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection
from uvicorn.protocols.http.h11_impl import H11Protocol

from johnville.table.rooms import limits

ACCEPTED_AT_ONCE = 16
"""A few such batches are open before any of them can be counted."""

# For those batches, the store, the pages and a language model's connections.
_SPARE_FILES = 200


class Doorway:
    def __init__(self) -> None:
        files = raise_file_limit()
        self._most = max(files - _SPARE_FILES, files // 2)
        self._waiting: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        """From the one that has waited longest."""

    def protocol(self) -> type[asyncio.Protocol]:
        doorway = self

        class Timed(H11Protocol):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                # uvicorn copies this into the scope of each request, and of a WebSocket.
                self.app_state = {"doorway": doorway, "transport": transport}
                doorway.start_clock(transport)
                doorway.make_space(len(self.connections))

            def on_response_complete(self) -> None:
                doorway.start_clock(self.transport)
                super().on_response_complete()

        return Timed

    def start_clock(self, transport: asyncio.Transport) -> None:
        self.stop_clock(transport)
        loop = asyncio.get_running_loop()
        self._waiting[transport] = loop.call_later(limits.REQUEST_SECONDS, self._drop, transport)

    def stop_clock(self, transport: asyncio.Transport) -> bool:
        if clock := self._waiting.pop(transport, None):
            clock.cancel()
        return bool(clock)

    def make_space(self, connections: int) -> None:
        """If all the others are in use, it is the newcomer that goes."""
        while connections > self._most and self._waiting:
            if self._drop(next(iter(self._waiting))):
                return

    def _drop(self, transport: asyncio.Transport) -> bool:
        self.stop_clock(transport)
        if is_open := transport.get_extra_info("socket").fileno() != -1:
            transport.abort()
        return bool(is_open)


@contextmanager
def attending(connection: HTTPConnection) -> Iterator[None]:
    doorway, transport = connection.state.doorway, connection.state.transport
    was_timed = doorway.stop_clock(transport)
    try:
        yield
    finally:
        if was_timed:
            doorway.start_clock(transport)


def raise_file_limit() -> int:
    """How many files this process may then open. The usual 256 or 1,024 are too few."""
    wanted = limits.MAX_CONNECTIONS + _SPARE_FILES
    if sys.platform == "win32":
        return wanted
    import resource  # noqa: TID251

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            return soft
    return wanted
