"""One page's WebSocket: a greeting with its token, then commands in and updates out."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from johnville.engine.errors import JohnvilleError
from johnville.table import limits
from johnville.table.commands import Start, parse
from johnville.table.refusals import require, sentence
from johnville.table.web.audience import Screen
from johnville.table.web.guards import Bucket
from johnville.table.web.live_room import LiveRoom

# Close codes that tell the page not to try again, and in the second case to drop its token.
REFUSED, UNKNOWN_TOKEN = 4000, 4001

_GREETING_SECONDS = 10
_MAX_REQUEST_NAME = 40
_POLICY_VIOLATION = 1008


def json_object(text: str | bytes | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    require(isinstance(message, dict), "a message should be a JSON object.")
    return dict(message)


async def converse(socket: WebSocket, live: LiveRoom, ready: Callable[[], Awaitable[None]]) -> None:
    try:
        greeting = await asyncio.wait_for(socket.receive(), _GREETING_SECONDS)
    except TimeoutError:
        return await socket.close(_POLICY_VIOLATION)
    if greeting["type"] == "websocket.disconnect":
        return
    token = json_object(greeting.get("text")).get("token")
    person = None if token is None else live.holder_of(str(token))
    if token is not None and person is None:
        return await socket.close(UNKNOWN_TOKEN, "You are no longer in this room.")
    screen = live.audience.attach(person)
    sender = asyncio.create_task(_send_updates(socket, live, screen))
    try:
        await _take_commands(socket, live, screen, ready)
    finally:
        sender.cancel()
        live.audience.detach(screen)


async def _send_updates(socket: WebSocket, live: LiveRoom, screen: Screen) -> None:
    with suppress(WebSocketDisconnect):
        while await screen.is_stale.wait():
            screen.is_stale.clear()
            update = live.update_for(screen)
            if update is None:
                return await socket.close(UNKNOWN_TOKEN, "The host has removed you.")
            await socket.send_text(update)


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
            live.submit(screen.person, command, request)
        except JohnvilleError as refusal:
            error = sentence(refusal)
        screen.replies.append({"id": request, "error": error})
        screen.is_stale.set()
        # Let the replies out, even if more messages have already come.
        await asyncio.sleep(0)
