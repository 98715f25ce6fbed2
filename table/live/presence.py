"""Who has a page open in a room, and how long the others have been gone."""

import math
import time
from collections import Counter

from johnville.table.game.people import Person


class Presence:
    """It knows people by their tokens, so a device that has been replaced counts for nobody."""

    def __init__(self) -> None:
        self._pages = Counter[str | None]()
        self._left_at: dict[str | None, float] = {}
        # After a restart, everybody is given time to come back.
        self._started_at = time.monotonic()

    def arrive(self, token_hash: str | None) -> None:
        self._pages[token_hash] += 1

    def leave(self, token_hash: str | None) -> None:
        self._pages[token_hash] -= 1
        self._left_at[token_hash] = time.monotonic()

    def pages_of(self, token_hash: str | None) -> int:
        """With None, the public screens."""
        return self._pages[token_hash]

    def is_online(self, person: Person) -> bool:
        return person.token_hash is not None and self._pages[person.token_hash] > 0

    def seconds_gone(self, person: Person) -> float:
        if person.token_hash is None:
            return math.inf
        left_at = self._left_at.get(person.token_hash, self._started_at)
        return 0 if self.is_online(person) else time.monotonic() - left_at
