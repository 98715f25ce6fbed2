"""Whose pages may come in."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from johnville.table.web.public_url import PublicUrl

_SECURITY_HEADERS = {
    # No inline script, and nothing from elsewhere: a second line of defence for players' text.
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_REFUSAL = (
    "Open the address that `johnville serve` printed. To use this one, through a tunnel or a "
    "proxy, start the server with --public-url."
)


class SameOrigin:
    """Refuses other sites' pages, even those whose name has been pointed at this machine."""

    def __init__(self, app: ASGIApp, public: PublicUrl | None) -> None:
        self._app, self._public = app, public
        own = socket.gethostname().lower().removesuffix(".local")
        self._names = {"localhost", own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, send_secured)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)

    def _is_ours(self, headers: Headers) -> bool:
        host, origin = headers.get("host", ""), headers.get("origin")
        public = self._public
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # A proxy may drop the port from Host, or put this server's own address there.
            if public and origin == public.origin:
                return True
            if name in self._names or _is_address(name):
                return origin is None or urlsplit(origin).netloc == host
        except ValueError:
            return False
        return public is not None and name == public.host and origin is None


def _is_address(name: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return False
