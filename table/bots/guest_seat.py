"""Asking a guest for one seat's decisions, and keeping what it remembers there."""

import time
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from johnville.agents.memory import Memory
from johnville.agents.process.agent_process import AgentProcess
from johnville.engine.session import Entry
from johnville.engine.view import SeatView
from johnville.envs.config import Config
from johnville.envs.core.illegal import IllegalActionError, IllegalActions
from johnville.table.bots.guests import Guest
from johnville.table.bots.recall import Recall, Row, States, recall_of, row_of
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play
from johnville.table.games import table_game


@dataclass(frozen=True)
class _Question:
    """Taken from the game at one moment, since the game goes on while the guest thinks."""

    config: Config
    log: list[Entry]
    states: States
    features: Row
    recall: Recall | None
    view: SeatView | None
    seed: int
    deadline: float


class GuestSeat:
    def __init__(self, guest: Guest, seat: int) -> None:
        self.guest, self._seat = guest, seat
        self._recall: Recall | None = None
        self._remembered: list[tuple[bytes, Memory]] = []
        """Each row that the guest has read, and its memory after that row."""

    def choice(self, play: Play[Any], seed: int) -> Future[int]:
        """The seat's choice in the round that is open. Only a real one is put to the guest."""
        game, guest = play.config.game, self.guest
        states, first = play.states_for(self._seat).copy(), game.actions.first.item(play.game.phase)
        features = row_of(game, states, self._seat, "features")
        if not features.has_choice:
            forced = Future[int]()
            forced.set_result(int(features.action_mask.argmax()) - first)
            return forced
        log, needs_past = play.game.log.copy(), guest.has_memory or guest.observes != "features"
        if needs_past and not (self._recall and self._recall.suits(play)):
            self._recall = recall_of(play, self._seat, guest.observes)
        view, deadline = self._view(play, features), time.monotonic() + guest.seconds
        asked = _Question(play.config, log, states, features, self._recall, view, seed, deadline)
        return guest.ask(lambda process: self._action(asked, process) - first)

    def _view(self, play: Play[Any], features: Row) -> SeatView | None:
        """`search` cannot imagine what a human GM will do, so under one its base plays."""
        is_hosted = isinstance(play, HostedPlay)
        if not self.guest.reads_views or (is_hosted and self.guest.searches):
            return None
        if not isinstance(play, HostedPlay):
            view: SeatView = play.game.view_with_events(self._seat)
            return view
        retelling = table_game(play.config.game.name).retelling
        view = retelling(play.config, play.bot_for(self._seat)).view()
        return view.observing(features.observation[0])

    def _action(self, asked: _Question, process: AgentProcess) -> int:
        actions, [mask] = asked.config.game.actions, asked.features.action_mask
        process.reseed(asked.seed)
        if asked.view:
            return actions.names.index(process.choose(asked.view, actions.legal(mask)))
        *past, now = (
            asked.recall.rows(asked.log, asked.states) if asked.recall else [asked.features]
        )
        if process.has_memory:
            answer = self._step(process, now, self._memory_after(past, process, asked.deadline))
        else:
            answer = process.act(*now)
        checks = IllegalActions(asked.config, 1)
        action = checks.one(checks.many(answer, 1)[0])
        if not mask[action]:
            raise IllegalActionError(f"{actions.names[action]} is not legal now.")
        return action

    def _memory_after(self, past: list[Row], process: AgentProcess, deadline: float) -> Memory:
        """It reads only the rows from the first that is news to it. That may take several turns."""
        pairs = zip(self._remembered, past, strict=False)
        differences = (at for at, ((read, _), row) in enumerate(pairs) if read != bytes(row))
        del self._remembered[next(differences, len(past)) :]
        memory = self._remembered[-1][1] if self._remembered else process.initial_memory[None]
        for row in past[len(self._remembered) :]:
            if time.monotonic() > deadline:
                raise TimeoutError
            self._step(process, row, memory)
            memory = self._remembered[-1][1]
        return memory

    def _step(self, process: AgentProcess, row: Row, memory: Memory) -> Any:
        actions, after = process.step(*row, memory)
        self._remembered.append((bytes(row), after))
        return actions
