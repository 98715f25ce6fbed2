"""How a person is known, and how often they may ask."""

import hashlib
import secrets
import time

from johnville.table.rooms.limits import Rate


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Bucket:
    def __init__(self, rate: Rate) -> None:
        self._rate, self._level, self._checked = rate, float(rate.burst), time.monotonic()

    def has_room(self) -> bool:
        now = time.monotonic()
        earned = (now - self._checked) * self._rate.per_second
        self._level, self._checked = min(self._level + earned, self._rate.burst), now
        return self._level >= 1

    def take(self) -> bool:
        allowed = self.has_room()
        self._level -= allowed
        return allowed
