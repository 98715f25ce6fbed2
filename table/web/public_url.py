"""The address by which friends reach a server that stands behind a tunnel or a proxy."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from pydantic import AnyHttpUrl, ValidationError
from starlette.requests import HTTPConnection

from johnville.engine.errors import JohnvilleError, require

_EXAMPLE = "Give the whole address and no more, such as https://games.example.org"


@dataclass(frozen=True)
class PublicUrl:
    origin: str
    """As a browser spells it: in lower case and Punycode, and without a default port."""

    host: str
    proxy: str | None = None
    """The address that the proxy connects from, if not this machine's loopback."""

    @classmethod
    def parsed(cls, text: str, proxy: str | None = None) -> Self:
        try:
            url = AnyHttpUrl(text)
        except ValidationError:
            raise JohnvilleError(f"--public-url is no http or https address. {_EXAMPLE}") from None
        host = (url.host or "").strip("[]")
        faults = {
            "is no http or https address": not text.strip().lower().startswith(f"{url.scheme}://"),
            "has a user name or password": url.username or url.password,
            "has a path, but the table needs a host name to itself": url.path != "/",
            "has a query or a fragment": url.query is not None or url.fragment is not None,
            "names no one host": host in ("0.0.0.0", "::") or not _is_plain(host),
            "has port 0": url.port == 0,
        }
        for fault, is_found in faults.items():
            require(not is_found, f"--public-url {fault}. {_EXAMPLE}")
        try:
            proxy = None if proxy is None else str(ipaddress.IPv4Address(proxy))
        except ValueError:
            raise JohnvilleError("--proxy takes an IPv4 address, such as 172.17.0.2") from None
        return cls(str(url).removesuffix("/"), host, proxy)

    def is_proxied(self, connection: HTTPConnection) -> bool:
        peer = connection.client.host if connection.client else None
        return peer in ("127.0.0.1", self.proxy or "127.0.0.1")


def _is_plain(host: str) -> bool:
    return all(x.isalnum() or x in ".:-_" for x in host)


def forwarded_for(connection: HTTPConnection) -> str | None:
    """Whom the proxy heard from. It adds that last, and all before is the sender's own claim."""
    last = ",".join(connection.headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()
    with suppress(ValueError):
        address = ipaddress.ip_address(last)
        if isinstance(address, ipaddress.IPv4Address):
            return str(address)
        # One home has a whole /64 to pick from.
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return None
