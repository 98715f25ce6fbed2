"""The seats of one room that the server's own agents play."""

import asyncio
import logging
from typing import Any

from johnville.agents.process.faults import FaultError
from johnville.engine.errors import JohnvilleError
from johnville.table.game.play import Play
from johnville.table.live.asked_seats import AskedSeats, RoomAccess, standing_in
from johnville.table.rooms.commands import BotMove

_log = logging.getLogger(__name__)


class GuestSeats(AskedSeats):
    def __init__(self, room: RoomAccess) -> None:
        super().__init__(room)
        self._failed: dict[int, str | None] = {}
        """By seat, the label of the agent that `failures` speaks of."""

    def notice(self) -> str | None:
        """A fault's own words may hold a path or the seat's secrets, so only the log has them."""
        play, causes = self._room.play(), {}
        if not play or play.game.is_over:
            return None
        for seat, person in enumerate(play.people):
            if person.agent and not self._room.bots.guest_of(play, seat):
                causes[seat] = f"this server does not offer the agent {person.agent} for this game."
            elif person.agent and seat in self.failures and self._failed[seat] == person.agent:
                causes[seat] = f"the agent {person.agent} {self.failures[seat]}"
        return standing_in(play, causes)

    def _due(self, play: Play[Any]) -> list[int]:
        return self._room.bots.due_guests(play)

    async def _answer(self, play: Play[Any], seat: int) -> BotMove | None:
        bots, self._failed[seat] = self._room.bots, play.people[seat].agent
        guest = bots.guest_of(play, seat)
        if not guest or not (choice := bots.ask_guest(play, seat)):
            return None
        try:
            async with asyncio.timeout(guest.seconds):
                chosen = await asyncio.wrap_future(choice)
        except (TimeoutError, FaultError, JohnvilleError) as error:
            fault = guest.fault(error)
            cause = (
                fault if isinstance(error, TimeoutError) else "failed. The server's log says why."
            )
        else:
            self.failures.pop(seat, None)
            return BotMove(move=bots.move_for(play, seat, chosen))
        if self.failures.get(seat) != cause:
            _log.warning("Room %s: %s %s A bot stands in.", self._room.code, guest.label, fault)
        self.failures[seat] = cause
        return None
