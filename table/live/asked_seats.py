"""Seats whose moves take a while to come. Nothing else in the room ever waits for one."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from johnville.engine.moves import Answer
from johnville.engine.prose import listed
from johnville.table.bots.controller import BotController
from johnville.table.game.play import Play
from johnville.table.rooms.commands import BotMove, Command

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RoomAccess:
    """What the seats need of their room."""

    code: str
    bots: BotController
    play: Callable[[], Play[Any] | None]
    commit: Callable[[Command], bool]
    play_on: Callable[[], None]
    bot_pause: float
    retry_seconds: float


def standing_in(play: Play[Any], causes: dict[int, str]) -> str | None:
    """For the host: whom a bot is playing for, and why. `causes` are by seat."""
    names = listed([play.names[seat] for seat in causes])
    return f"A bot stands in for {names}: {next(iter(causes.values()))}" if causes else None


class AskedSeats(ABC):
    def __init__(self, room: RoomAccess) -> None:
        self._room = room
        self._moves: dict[tuple[int, int], asyncio.Task[None]] = {}
        """By turn and seat."""

        self.failures: dict[int, str] = {}
        """By seat, why a bot made its latest decision."""

    @abstractmethod
    def _due(self, play: Play[Any]) -> list[int]: ...

    @abstractmethod
    async def _answer(self, play: Play[Any], seat: int) -> BotMove | None:
        """With None, a bot moves."""

    def keep_up(self) -> None:
        """Drop the requests that the game has left behind, and make those that it now needs."""
        play = self._room.play()
        wanted = {(play.turn, x) for x in self._due(play)} if play else set()
        for stale in self._moves.keys() - wanted:
            self._moves.pop(stale).cancel()
        for turn, seat in sorted(wanted - self._moves.keys()):
            self._moves[turn, seat] = start(self._move(turn, seat))

    def close(self) -> None:
        for task in self._moves.values():
            task.cancel()

    async def _move(self, turn: int, seat: int) -> None:
        room, loop = self._room, asyncio.get_running_loop()
        play = room.play()
        assert play
        not_before = loop.time() + (0 if play.is_sealed else room.bot_pause)
        try:
            answer = await self._answer(play, seat)
        except Exception:
            _log.exception("Room %s could not ask for the move of seat %d", room.code, seat)
            answer, self.failures[seat] = None, "could not be asked. The server's log says why."
        await asyncio.sleep(not_before - loop.time())
        # A move that cannot be saved makes the room replay, so its game is fetched anew.
        while (play := room.play()) and play.turn == turn and seat in play.due_bots():
            # A GM may have changed the seat's sheet meanwhile, which leaves the turn as it is.
            if answer and isinstance(move := answer.move, Answer) and move.text is None:
                answer = answer if move.choice in play.game.offered(seat) else None
            if room.commit(answer or room.bots.move_of(play, seat)):
                break
            await asyncio.sleep(room.retry_seconds)
        del self._moves[turn, seat]
        room.play_on()


def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    return asyncio.get_running_loop().create_task(work)
