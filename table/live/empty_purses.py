"""Bids for the players who can only bid 0, made so that the others cannot tell.

A bid that came at once, or from a phone that is asleep, would show an empty purse. So it comes
only while the player's page is open, and after as long as that player tends to take.
"""

import asyncio
import random
import time
from collections import defaultdict, deque
from collections.abc import Callable

from johnville.table.game.people import Person
from johnville.table.live.presence import Presence
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room

USUAL_SECONDS = (4.0, 6.0, 9.0)
"""For a table at which nobody has bid since the server started."""

_REMEMBERED = 12
_LONGEST_SECONDS = 30
"""A slower bid was a break, and says nothing of a player's pace."""

_SPREAD = 0.25
_RECHECK_SECONDS = 0.5


class EmptyPurses:
    def __init__(
        self,
        room: Callable[[], Room],
        presence: Presence,
        bid: Callable[[do.Answer, int], None],
    ) -> None:
        self._room, self._presence, self._bid = room, presence, bid
        # Its own, so that a seeded game's dice do not depend on who is slow.
        self._chance = random.Random()
        self._paces: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._turn: int | None = None
        self._opened_at = 0.0
        self._calls: dict[int, asyncio.TimerHandle] = {}

    def bids_for(self, seat: int | None) -> bool:
        play = self._room().play
        if not play or play.game.phase != play.presenter.auction or seat not in play.game.waiting:
            return False
        assert seat is not None
        person = play.people[seat]
        return person.kind == "phone" and not person.away and len(play.game.offered(seat)) == 1

    def note(self, person: int, answer: do.Answer) -> None:
        """Learn from an answer that a person has just given."""
        taken = time.monotonic() - self._opened_at
        if answer.turn == self._turn and taken < _LONGEST_SECONDS:
            self._paces[person].append(taken)

    def keep_up(self) -> None:
        play = self._room().play
        turn = play.turn if play and play.game.phase == play.presenter.auction else None
        if turn != self._turn:
            self.close()
            self._turn, self._opened_at = turn, time.monotonic()
        for seat in play.game.waiting if play else ():
            if seat not in self._calls and self.bids_for(seat):
                self._call(seat, self._delay(seat))

    def close(self) -> None:
        while self._calls:
            self._calls.popitem()[1].cancel()

    def _is_no_secret(self, seat: int) -> bool:
        play = self._room().play
        return bool(play and play.presenter.is_known_to_be_broke(seat))

    def _delay(self, seat: int) -> float:
        return 0 if self._is_no_secret(seat) else self._pace_of(self._room().seats[seat])

    def _pace_of(self, person: Person) -> float:
        anyones = [x for paces in self._paces.values() for x in paces]
        pace = self._chance.choice(self._paces[person.id] or anyones or USUAL_SECONDS)
        return pace * self._chance.lognormvariate(0, _SPREAD)

    def _call(self, seat: int, seconds: float, was_offline: bool = False) -> None:
        loop = asyncio.get_running_loop()
        self._calls[seat] = loop.call_later(seconds, self._seal, seat, was_offline)

    def _seal(self, seat: int, was_offline: bool) -> None:
        del self._calls[seat]
        play = self._room().play
        if not (play and self.bids_for(seat)):
            return
        person = play.people[seat]
        if not (self._presence.is_online(person) or self._is_no_secret(seat)):
            self._call(seat, _RECHECK_SECONDS, was_offline=True)
        elif was_offline:
            self._call(seat, self._delay(seat))
        else:
            # The call stands until the bid is in, so that one that is refused waits its turn.
            self._call(seat, _RECHECK_SECONDS)
            [nothing] = play.game.offered(seat)
            self._bid(do.Answer(turn=play.turn, seat=seat, value=nothing), person.id)
