"""Starting and stopping the server."""

import asyncio
import errno
import gc
import ipaddress
import os
import socket
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import AsyncExitStack, aclosing, closing
from pathlib import Path

import ifaddr
import uvicorn

from johnville.agents.llm.chat import Chat
from johnville.agents.llm.endpoint import Endpoint
from johnville.engine.errors import JohnvilleError
from johnville.table.limits import MAX_MESSAGE_BYTES
from johnville.table.shelf import Shelf
from johnville.table.store import Store
from johnville.table.warm_up import prepare_lobbies, warm_up
from johnville.table.web.app import Site
from johnville.table.web.hub import Hub

LOOPBACK = "127.0.0.1"


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if lan else LOOPBACK, port), backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno or errno.EIO).lower()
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
    model: Endpoint | None = None,
    shelf: Shelf | None = None,
    on_start: Callable[[uvicorn.Server], None] = lambda server: None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Rooms can be opened and joined at once, while the engine loads beside them."""
    async with AsyncExitStack() as held:
        held.enter_context(listener)
        chat = await held.enter_async_context(aclosing(Chat(model))) if model else None
        hub = held.enter_context(closing(Hub(Store(data), bot_pause, seed, chat, shelf)))
        warmed_up: Future[None] = Future()
        site = Site(hub, asyncio.wrap_future(warmed_up), lan_url)
        config = uvicorn.Config(
            site.app(),
            log_level="warning",
            lifespan="off",
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        prepare_lobbies()
        on_start(server)
        threading.Thread(target=_load_engine, args=(warmed_up, on_ready), daemon=True).start()
        await server.serve([listener])


def _load_engine(done: Future[None], on_ready: Callable[[], None]) -> None:
    try:
        warm_up()
    except Exception as error:
        done.set_exception(error)
        raise
    # Numba leaves so many objects that a full collection would stall every room.
    gc.freeze()
    done.set_result(None)
    on_ready()
