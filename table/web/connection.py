"""One page's WebSocket: a greeting with its token, then commands in and updates out."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from johnville.engine.errors import JohnvilleError, require
from johnville.table.game.feed import Bookmark
from johnville.table.live.audience import Reply, Screen
from johnville.table.live.guards import Bucket
from johnville.table.live.live_room import LiveRoom
from johnville.table.rooms import limits
from johnville.table.rooms.commands import Start, parse
from johnville.table.storage.journal import saved
from johnville.table.web.doorway import attending
from johnville.table.web.refusals import sentence

# Close codes that tell the page not to try again, and in the second case to drop its token.
REFUSED, UNKNOWN_TOKEN = 4000, 4001

_MAX_REQUEST_NAME = 40
_POLICY_VIOLATION = 1008


def json_object(text: str | bytes | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    require(isinstance(message, dict), "a message should be a JSON object.")
    return dict(message)


async def converse(
    socket: WebSocket,
    find_room: Callable[[str | None], Awaitable[LiveRoom]],
    ready: Callable[[], Awaitable[None]],
) -> None:
    greeting = await socket.receive()
    if greeting["type"] == "websocket.disconnect":
        return
    wishes = json_object(greeting.get("text"))
    token = None if wishes.get("token") is None else str(wishes["token"])
    with attending(socket), _beating(socket) if wishes.get("beats") else nullcontext():
        live = await find_room(token)
        person = None if token is None else live.holder_of(token)
        if token is not None and person is None:
            await live.saved()
            return await socket.close(UNKNOWN_TOKEN, "This browser is no longer in the room.")
        screen = live.audience.attach(person)
        sender = asyncio.create_task(_send_updates(socket, live, screen))
        try:
            await _take_commands(socket, live, screen, ready)
        finally:
            sender.cancel()
            live.audience.detach(screen)


@contextmanager
def _beating(socket: WebSocket) -> Iterator[None]:
    """A page cannot see the protocol's own pings. Beats go on while the disk or the engine lags."""

    async def beat() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await asyncio.sleep(limits.BEAT_SECONDS)
                if socket.application_state is WebSocketState.CONNECTED:
                    await socket.send_text("{}")

    task = asyncio.create_task(beat())
    try:
        yield
    finally:
        task.cancel()


async def _send_updates(socket: WebSocket, live: LiveRoom, screen: Screen) -> None:
    """An update is drawn up at once, and held back until all that it shows is on the disk."""
    with suppress(WebSocketDisconnect):
        while await screen.is_stale.wait():
            screen.is_stale.clear()
            update, answered = live.update_for(screen), len(screen.replies)
            try:
                await live.saved()
            except JohnvilleError:
                screen.bookmark = Bookmark()
                screen.is_stale.set()
                continue
            if update is None:
                return await socket.close(UNKNOWN_TOKEN, live.why_shut_out(screen))
            replies = [await _worded(reply) for reply in screen.replies[:answered]]
            del screen.replies[:answered]
            await socket.send_text(f'{update[:-1]}, "replies": {json.dumps(replies)}}}')


async def _worded(reply: Reply) -> dict[str, str | None]:
    try:
        await saved(reply.receipt)
    except JohnvilleError as refusal:
        return {"id": reply.request, "error": sentence(refusal)}
    return {"id": reply.request, "error": reply.refusal}


async def _take_commands(
    socket: WebSocket, live: LiveRoom, screen: Screen, ready: Callable[[], Awaitable[None]]
) -> None:
    allowance = Bucket(limits.MESSAGES)
    while (received := await socket.receive())["type"] == "websocket.receive":
        if len(screen.replies) > limits.MESSAGES.burst:
            return await socket.close(_POLICY_VIOLATION, "Too many messages.")
        request, error = None, None
        try:
            is_allowed = allowance.take()
            message = json_object(received.get("text"))
            named = message.pop("id", None)
            is_named = isinstance(named, str) and named.isascii()
            require(is_named and 0 < len(named) <= _MAX_REQUEST_NAME, "a message needs a short id.")
            request = named
            require(is_allowed, "too many messages. Wait a moment.")
            require(screen.person is not None, "spectators cannot make moves.")
            command = parse(message)
            if isinstance(command, Start):
                await ready()
            await live.prepare(screen.person, command)
            require(not screen.is_shut_out_of(live.room), "this browser is no longer in the room.")
            live.submit(screen.person, command, request)
        except JohnvilleError as refusal:
            error = sentence(refusal)
        screen.replies.append(Reply(request, error, None if error else live.receipt))
        screen.is_stale.set()
        # Let the replies out, even if more messages have already come.
        await asyncio.sleep(0)
