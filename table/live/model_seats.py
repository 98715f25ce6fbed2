"""The seats of one room that a language model plays."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

from johnville.agents.llm.chat import Chat
from johnville.agents.llm.faults import ModelError
from johnville.engine.board import Choice
from johnville.engine.moves import Declare, SeatMove
from johnville.envs.text.prompts import Question
from johnville.table.bots import briefing, cues
from johnville.table.bots.improvising import Improvisation
from johnville.table.bots.screening import remark_in
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play
from johnville.table.live.asked_seats import AskedSeats, RoomAccess, standing_in, start
from johnville.table.rooms.commands import BotHeckle, BotMove

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_log = logging.getLogger(__name__)

# A heckle that comes more lines than this after its occasion would make no sense.
_LINES_UNTIL_STALE = 6
# People are waiting. A `timeout` that the user has set takes the place of this.
_SECONDS_TO_ANSWER = 60.0


def stand_in_notice(play: Play[Any] | None, models: "ModelSeats | None") -> str | None:
    """For the host: whom a bot is playing for, and why."""
    if not play or play.game.is_over:
        return None
    seats = [seat for seat, x in enumerate(play.people) if x.uses_model and x.is_bot_run]
    causes = {
        x: models.failures.get(x) if models else "is not set up on this server." for x in seats
    }
    return standing_in(play, {x: f"the language model {y}" for x, y in causes.items() if y})


class ModelSeats(AskedSeats):
    def __init__(self, room: RoomAccess, chat: Chat) -> None:
        super().__init__(room)
        self._chat = chat
        is_set = "timeout" in chat.endpoint.model_fields_set
        self._seconds = chat.endpoint.timeout if is_set else _SECONDS_TO_ANSWER
        self._heckle: asyncio.Task[None] | None = None

    def _due(self, play: Play[Any]) -> list[int]:
        return self._room.bots.due_models(play)

    def heckle(self, play: Play[Any], stock: BotHeckle) -> None:
        """Have the model say its own in place of a stock line."""
        if self._heckle is None or self._heckle.done():
            self._heckle = start(self._word_heckle(play, stock))

    def close(self) -> None:
        super().close()
        if self._heckle:
            self._heckle.cancel()

    async def _answer(self, play: Play[Any], seat: int) -> BotMove | None:
        if isinstance(play, HostedPlay) and play.bot_for(seat).pick_in_own_words():
            return None
        question, choices = briefing.question_for(play, seat)
        name = next(iter(choices)) if len(choices) == 1 else await self._choose(question, seat)
        if name is None:
            return None
        move = self._room.bots.move_for(play, seat, choices[name]["value"])
        return BotMove(move=await self._worded(play, move, choices[name]))

    async def _worded(self, play: Play[Any], move: SeatMove, choice: Choice) -> SeatMove:
        if isinstance(play, HostedPlay) and isinstance(move, Declare):
            deed = Improvisation.of(play, move)
            return deed.move_from(await self._reply(deed.messages())) if deed else move
        if play.game.phase != play.presenter.acting:
            return move
        cue = cues.cue_for_choice(play, move.seat, choice)
        words = await self._remark(play, move.seat, cue, choice["label"])
        return move.model_copy(update={"words": words or ""})

    async def _choose(self, question: Question, seat: int) -> str | None:
        try:
            async with asyncio.timeout(self._seconds):
                name, _ = await self._chat.choose(question)
        except ModelError as error:
            cause = error.cause
        except TimeoutError:
            cause = f"gave no move in {self._seconds:g} seconds."
        else:
            if name is not None:
                self.failures.pop(seat, None)
                return name
            cause = "gave no clear move."
        if cause not in self.failures.values():
            _log.warning("Room %s: the language model %s A bot stands in.", self._room.code, cause)
        self.failures[seat] = cause
        return None

    async def _word_heckle(self, play: Play[Any], stock: BotHeckle) -> None:
        seat, lines = stock.seat, len(play.feed.lines)
        text = await self._remark(play, seat, cues.cue_for_heckle(play, seat))
        is_fresh = len(play.feed.lines) - lines <= _LINES_UNTIL_STALE and not play.game.is_over
        if is_fresh and self._room.play() is play and play.people[seat].is_bot_run:
            self._room.commit(BotHeckle(seat=seat, text=text or stock.text))

    async def _remark(
        self, play: Play[Any], seat: int, cue: str, said_anyway: str = ""
    ) -> str | None:
        reply = await self._reply([{"role": "user", "content": cue}])
        return remark_in(reply, play, seat, said_anyway)

    async def _reply(self, messages: "list[Message]") -> str:
        try:
            async with asyncio.timeout(self._seconds):
                return await self._chat.reply(messages) or ""
        except (ModelError, TimeoutError):
            return ""
