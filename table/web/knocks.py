"""How often a caller may open a room, join one, or guess."""

from collections.abc import Callable
from functools import lru_cache

from starlette.requests import HTTPConnection

from johnville.engine.errors import require
from johnville.table.live.guards import Bucket
from johnville.table.rooms import limits
from johnville.table.web.public_url import PublicUrl, forwarded_for


class Knocks:
    def __init__(self, public: PublicUrl | None) -> None:
        self._public = public
        self._by_address: Callable[[str], Bucket] = lru_cache(4096)(
            lambda address: Bucket(limits.DOOR_KNOCKS)
        )
        self._through_proxy = Bucket(limits.PROXIED_KNOCKS)

    def require_one_left(self, connection: HTTPConnection) -> None:
        has_room = all(bucket.has_room() for bucket in self._buckets(connection))
        require(has_room, "too many tries. Wait a minute.")

    def take(self, connection: HTTPConnection) -> None:
        self.require_one_left(connection)
        for bucket in self._buckets(connection):
            bucket.take()

    def _buckets(self, connection: HTTPConnection) -> list[Bucket]:
        peer = connection.client.host if connection.client else ""
        sender = self._public and self._public.is_proxied(connection) and forwarded_for(connection)
        # A tunnel that only passes bytes lets a forged header through, hence a limit on them all.
        if sender:
            return [self._by_address(f"via proxy: {sender}"), self._through_proxy]
        return [self._by_address(peer)]
