"""The `llm` agent."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from typing import Any

from anyio.from_thread import start_blocking_portal

from johnville.agents.base import Agent, ShippedAgent, reseed_all
from johnville.agents.beliefs import arrays_of
from johnville.agents.llm.chat import Chat, require_client
from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.llm.endpoint import Endpoint
from johnville.agents.readable import TableAgent, questions
from johnville.engine.errors import JohnvilleError
from johnville.engine.seeds import seed_or_new
from johnville.engine.structs import Floats, Ints, Masks
from johnville.engine.view import SeatView
from johnville.envs.desk import Rows
from johnville.envs.game import GameSpec, game_of
from johnville.envs.question import Question, question_of
from johnville.envs.tables import Tables


class LlmAgent(ShippedAgent, TableAgent):
    """It asks about all pending decisions at once. `fallback` makes those left unanswered."""

    reads_views = True

    def __init__(
        self, game: GameSpec, seed: int | None, endpoint: Endpoint, fallback: Agent
    ) -> None:
        require_client()
        self.endpoint, self.fallback = endpoint, fallback
        self.counts = ReplyCounts()
        super().__init__(game, seed)

    def reseed(self, seed: int | None) -> None:
        reseed_all([self.fallback], seed_or_new(seed, bits=64))

    def choose(self, view: SeatView, legal: list[str]) -> str:
        game = self.game
        if game_of(view) is not game or view.seat is None:
            raise JohnvilleError(f"this agent takes the view of one seat in {game.name}.")
        (answer,) = self._ask([question_of(view, legal)])
        if answer is not None:
            return answer
        seen, mask = arrays_of(view)
        return game.actions.names[int(self.fallback.act(seen[None], mask[None])[0])]

    def act_at(self, tables: Tables, rows: Rows) -> Ints:
        answers = self._ask([question_of(*each) for each in questions(tables, rows)])
        actions = self.fallback.act(rows.observation, rows.action_mask)
        for row, answer in enumerate(answers):
            if answer is not None:
                actions[row] = self.game.actions.names.index(answer)
        return actions

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        TableAgent.act(self, observation, action_mask)

    def _ask(self, asked: Sequence[Question]) -> list[str | None]:
        # The loop gets a thread of its own, since a notebook's thread already runs one.
        with start_blocking_portal() as portal:
            return portal.call(self._ask_together, asked)

    async def _ask_together(self, asked: Sequence[Question]) -> list[str | None]:
        async with aclosing(Chat(self.endpoint)) as chat:
            return await asyncio.gather(*(self._ask_one(chat, question) for question in asked))

    async def _ask_one(self, chat: Chat, question: Question) -> str | None:
        if len(question.moves) == 1:
            return question.moves[0].name
        answer, counts = await chat.choose(question)
        self.counts += counts
        return answer

    def __getstate__(self) -> dict[str, Any]:
        """A copy counts afresh, so an entrant's digest does not depend on its past."""
        return {**vars(self), "counts": ReplyCounts()}
