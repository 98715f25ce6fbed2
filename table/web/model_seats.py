"""The seats of one room that a language model plays. Nothing else ever waits for a request."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from johnville.agents.llm.chat import Chat, OutageError
from johnville.table.bots import briefing
from johnville.table.commands import BotAnswer, BotHeckle
from johnville.table.play import Play

if TYPE_CHECKING:
    from johnville.table.web.live_room import LiveRoom

_log = logging.getLogger(__name__)

# A heckle that comes more lines than this after its occasion would make no sense.
_LINES_UNTIL_STALE = 6


class ModelSeats:
    def __init__(self, live: "LiveRoom", chat: Chat) -> None:
        self._live, self._chat = live, chat
        self._moves: dict[tuple[int, int], asyncio.Task[None]] = {}
        """By turn and seat."""

        self._heckle: asyncio.Task[None] | None = None

    def keep_up(self) -> None:
        """Drop the requests that the game has left behind, and make those that it now needs."""
        play = self._live.room.play
        wanted = {(play.turn, x) for x in self._live.troupe.due_models(play)} if play else set()
        for stale in self._moves.keys() - wanted:
            self._moves.pop(stale).cancel()
        for turn, seat in sorted(wanted - self._moves.keys()):
            self._moves[turn, seat] = _start(self._move(turn, seat))

    def heckle(self, play: Play, stock: BotHeckle) -> None:
        """Have the model say its own in place of a stock line."""
        if self._heckle is None or self._heckle.done():
            self._heckle = _start(self._word_heckle(play, stock))

    def close(self) -> None:
        for task in filter(None, (*self._moves.values(), self._heckle)):
            task.cancel()

    async def _move(self, turn: int, seat: int) -> None:
        live, loop = self._live, asyncio.get_running_loop()
        play = live.room.play
        assert play
        not_before = loop.time() + (0 if play.is_sealed else live.bot_pause)
        try:
            answer = await self._answer(play, seat)
        except Exception:
            _log.exception("Room %s could not ask the language model", live.code)
            answer = None
        await asyncio.sleep(not_before - loop.time())
        # A move that cannot be saved makes the room replay, so its game is fetched anew.
        while (play := live.room.play) and play.turn == turn and seat in play.due_bots():
            if live.commit_quietly(answer or live.troupe.move_of(play, seat)):
                break
            await asyncio.sleep(live.retry_seconds)
        del self._moves[turn, seat]
        live.play_on()

    async def _answer(self, play: Play, seat: int) -> BotAnswer | None:
        question, choices = briefing.question_for(play, seat)
        name = next(iter(choices)) if len(choices) == 1 else (await self._chat.choose(question))[0]
        if name is None:
            return None
        value, cue = choices[name]["value"], briefing.cue_for_deed(play, seat, choices[name])
        words = cue and await self._say(cue, play.names[seat])
        return BotAnswer(
            seat=seat, value=value, words=words or self._live.troupe.words_for(play, seat, value)
        )

    async def _word_heckle(self, play: Play, stock: BotHeckle) -> None:
        seat, lines = stock.seat, len(play.feed.lines)
        text = await self._say(briefing.cue_for_heckle(play, seat), play.names[seat])
        is_fresh = len(play.feed.lines) - lines <= _LINES_UNTIL_STALE and not play.is_over
        if is_fresh and self._live.room.play is play and play.people[seat].is_bot_run:
            self._live.commit_quietly(BotHeckle(seat=seat, text=text or stock.text))

    async def _say(self, cue: str, name: str) -> str:
        try:
            reply = await self._chat.reply([{"role": "user", "content": cue}])
        except OutageError:
            return ""
        return briefing.as_speech(reply, name)


def _start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    return asyncio.get_running_loop().create_task(work)
