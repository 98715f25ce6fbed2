"""What one seat has seen of one game, from which each of its views takes a list of its own."""

from functools import partial
from sys import getrefcount

from johnville.engine.events import Event
from johnville.engine.view import Seen


class SeenEvents:
    """A new list for every view would cost more as the game went on.

    So the last one is lent again, with the news added, if nobody still has it or has changed it.
    """

    __slots__ = ("_events", "_lent", "_lent_count")

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._lent: list[Event] = []
        self._lent_count = 0

    def add(self, news: list[Event]) -> Seen:
        """Returns the events for a view that is made now."""
        self._events += news
        return partial(self._first, len(self._events))

    def _first(self, count: int) -> list[Event]:
        lent, unshared = self._lent, list[Event]()
        # The one more reference is `self._lent`.
        is_free = getrefcount(lent) == getrefcount(unshared) + 1
        if is_free and len(lent) == self._lent_count <= count and _starts(self._events, lent):
            lent += self._events[len(lent) : count]
        else:
            lent = self._events[:count]
        self._lent, self._lent_count = lent, count
        return lent


def _starts(events: list[Event], start: list[Event]) -> bool:
    """Lists skip the items that are one object, which is quick, and dicts have no order."""
    try:
        return start <= events
    except (TypeError, ValueError):
        return False
