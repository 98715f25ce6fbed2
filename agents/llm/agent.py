"""The `llm` agent."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from contextlib import aclosing
from typing import Any

from anyio.from_thread import start_blocking_portal

from johnville.agents.base import ShippedAgent
from johnville.agents.llm.chat import Chat, Experience, require_client
from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.llm.endpoint import Endpoint
from johnville.agents.llm.pacing import LONG_WAIT
from johnville.agents.readable import TableAgent, numbered, questions
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks
from johnville.engine.view import SeatView
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.game import GameSpec, game_of
from johnville.envs.text.prompts import Question, question_of

_log = logging.getLogger(__name__)


class LlmAgent(ShippedAgent, TableAgent):
    """It asks about all pending decisions at once. No other agent ever plays for it."""

    reads_views = True
    counts: ReplyCounts
    experience: Experience
    _has_warned: bool

    def __init__(self, game: GameSpec, seed: int | None, endpoint: Endpoint) -> None:
        require_client()
        self.endpoint = endpoint
        vars(self).update(self._with_no_past())
        super().__init__(game, seed)

    @property
    def digest(self) -> str:
        """Of the settings that bear on its play, so a run can resume with a longer time-out."""
        settings = self.endpoint.model_dump_json(exclude={"timeout", "retries", "concurrency"})
        return hashlib.sha256(settings.encode()).hexdigest()

    def reseed(self, seed: int | None) -> None:
        """It has no dice."""

    def choose(self, view: SeatView, legal: list[str]) -> str:
        if game_of(view) is not self.game or view.seat is None:
            raise JohnvilleError(f"this agent takes the view of one seat in {self.game.name}.")
        return self._moves([question_of(view, legal)])[0]

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        return numbered(tables, self._moves([question_of(*x) for x in questions(tables, rows)]))

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        TableAgent.act(self, observation, action_mask)

    def _moves(self, asked: Sequence[Question]) -> list[str]:
        answers = self.ask(asked)
        if None in answers and not self._has_warned:
            self._has_warned = True
            _log.warning(
                "%s gave no clear move. Whenever it does not, the most passive one is played.",
                self.endpoint.model,
            )
        return [x or question.moves[0].name for x, question in zip(answers, asked, strict=True)]

    def ask(self, asked: Sequence[Question]) -> list[str | None]:
        """The name of each move, or None where the model gave no clear one."""
        # The loop gets a thread of its own, since a notebook's thread already runs one.
        with start_blocking_portal() as portal:
            return portal.call(self._ask_together, asked)

    async def _ask_together(self, asked: Sequence[Question]) -> list[str | None]:
        try:
            async with aclosing(Chat(self.endpoint, self.experience)) as chat:
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(self._ask_one(chat, x)) for x in asked]
                return [task.result() for task in tasks]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _ask_one(self, chat: Chat, question: Question) -> str | None:
        if len(question.moves) == 1:
            return question.moves[0].name
        answer, counts = await chat.choose(question)
        self.counts += counts
        return answer

    def _with_no_past(self) -> dict[str, Any]:
        experience = Experience.before_asking(self.endpoint, LONG_WAIT)
        return {"counts": ReplyCounts(), "experience": experience, "_has_warned": False}

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts afresh, or a match would count the same replies twice."""
        return vars(self) | self._with_no_past()
