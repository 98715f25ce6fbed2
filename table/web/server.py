"""Starting and stopping the server."""

import asyncio
import gc
import ipaddress
import signal
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, aclosing, closing, contextmanager
from pathlib import Path

import ifaddr
import uvicorn

from johnville.agents.llm.chat import Chat
from johnville.agents.llm.endpoint import Endpoint
from johnville.engine.errors import JohnvilleError
from johnville.table.bots.guests import Guests
from johnville.table.bots.try_out import try_out
from johnville.table.games import TABLE_GAMES
from johnville.table.live.hub import Hub
from johnville.table.rooms.limits import MAX_MESSAGE_BYTES
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.store import Store
from johnville.table.warm_up import prepare_lobbies, warm_up
from johnville.table.web.app import Site
from johnville.table.web.doorway import ACCEPTED_AT_ONCE, Doorway
from johnville.table.web.public_url import PublicUrl

LOOPBACK = "127.0.0.1"

_BACKLOG = 1024
_PING_SECONDS = 6
# Besides Ctrl+C: `kill`, a closed terminal, and Ctrl+Break on Windows.
_STOP_SIGNALS = [x for x in signal.Signals if x.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if lan else LOOPBACK, port), backlog=_BACKLOG)
    except OSError as error:
        # `os.strerror` does not know the numbers of Windows's sockets.
        cause = str(error.strerror).partition(" (while")[0].lower()
        raise JohnvilleError(
            f"cannot use port {port}: {cause}. Name another with --port."
        ) from None


def lan_addresses(found: Iterable[str] | None = None) -> list[str]:
    """This machine's IPv4 addresses, with the likeliest for a home network first."""
    if found is None:
        found = (x.ip for each in ifaddr.get_adapters() for x in each.ips if isinstance(x.ip, str))
    usable = [x for x in map(ipaddress.ip_address, found) if not (x.is_loopback or x.is_link_local)]
    # Containers and VPNs mostly take 172.x and 10.x.
    prefixes = ("192.168.", "10.", "172.", "")
    return sorted(map(str, usable), key=lambda x: [*map(x.startswith, prefixes)].index(True))


async def serve(
    listener: socket.socket,
    data: Path,
    *,
    bot_pause: float,
    seed: int | None = None,
    lan_url: str | None = None,
    public: PublicUrl | None = None,
    model: Endpoint | None = None,
    guests: Guests | None = None,
    registry: ScenarioRegistry | None = None,
    salvage: bool = False,
    on_start: Callable[[uvicorn.Server], None] = lambda server: None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Rooms can be opened and joined at once, while the engine loads beside them."""
    async with AsyncExitStack() as held:
        held.enter_context(listener)
        chat = await held.enter_async_context(aclosing(Chat(model))) if model else None
        stop = held.enter_context(_stop_signals_caught())
        store = Store(data, salvage=salvage)
        hub = held.enter_context(closing(Hub(store, bot_pause, seed, chat, registry, guests)))
        warmed_up: Future[None] = Future()
        site = Site(hub, asyncio.wrap_future(warmed_up), lan_url, public)
        config = uvicorn.Config(
            site.app(),
            log_level="warning",
            lifespan="off",
            proxy_headers=False,
            backlog=ACCEPTED_AT_ONCE,
            http=Doorway().protocol(),
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config, stop, hub)
        prepare_lobbies()
        on_start(server)
        loading = warmed_up, guests or Guests(), on_ready
        threading.Thread(target=_load_engine, args=loading, daemon=True).start()
        await server.serve([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop: threading.Event, hub: Hub) -> None:
        super().__init__(config)
        self._stop, self._hub = stop, hub

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio has one number for how many connections may queue, and how many it takes at once.
        for listener in sockets or ():
            listener.listen(_BACKLOG)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.stop_resuming()
        await super().shutdown(sockets)

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_set()


@contextmanager
def _stop_signals_caught() -> Iterator[threading.Event]:
    """uvicorn raises a signal again once it has stopped, which would leave the store open."""
    stop, is_main = threading.Event(), threading.current_thread() is threading.main_thread()
    deadly = [x for x in _STOP_SIGNALS if is_main and signal.getsignal(x) == signal.SIG_DFL]
    for number in deadly:
        signal.signal(number, lambda *_: stop.set())
    try:
        yield stop
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)


def _load_engine(done: Future[None], guests: Guests, on_ready: Callable[[], None]) -> None:
    try:
        warm_up()
        for game in TABLE_GAMES:
            try_out(guests, game)
    except Exception as error:
        done.set_exception(error)
        raise
    # Numba leaves so many objects that a full collection would stall every room.
    gc.freeze()
    done.set_result(None)
    on_ready()
