"""Seating agents at tables, and the loop that lets them play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from johnville.agents.base import Agent, ShippedAgent
from johnville.agents.readable import TableAgent, decide, observed_by, reads_views
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Ints, Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.envs.core.loops import keep_pending
from johnville.envs.game import ObservationKind


class Lineup(OwnsArrays):
    """An agent for each seat, the same at every table. A seat given None is left to the caller.

    Seat them before the games begin, so that history is kept for those who observe it.
    """

    def __init__(self, buffer: DecisionBuffer, seated: Sequence[Agent | None]) -> None:
        self._buffer = buffer
        self.agents = list({id(agent): agent for agent in seated if agent is not None}.values())
        seats = [
            sum(1 << seat for seat, sitter in enumerate(seated) if sitter is agent)
            for agent in self.agents
        ]
        self._taken = sum(seats)
        self._turns: list[tuple[Any, Ints, ObservationKind, bool]] = [
            (
                agent,
                np.full(buffer.tables.count, each, np.int64),
                observed_by(agent),
                _is_plain(agent),
            )
            for agent, each in zip(self.agents, seats, strict=True)
        ]
        callers = buffer.tables.config.adapter.observation
        kinds = [callers if agent is None else observed_by(agent) for agent in seated]
        if {callers, *kinds} != {"features"}:
            buffer.tables.keep_history(sum((x != "features") << at for at, x in enumerate(kinds)))

    def play(self) -> None:
        """Play until every game has ended or waits for the caller."""
        buffer, busy = self._buffer, self._buffer.every_table.copy()
        # The last few games take many more turns, in which the rest should cost nothing.
        while len(busy := busy[: keep_pending(buffer.tables.cores, busy, self._taken)]):
            for agent, seats, observation, is_plain in self._turns:
                if is_plain:
                    seen, masks = buffer.look(seats, busy, observation)
                    if len(masks):
                        buffer.answer(agent.act_unchecked(seen, masks))
                elif len((rows := buffer.ask(seats, busy, observation)).table):
                    buffer.answer(decide(agent, buffer.tables, rows))


def _is_plain(agent: Agent) -> bool:
    """Whether all that its `act` adds is checks, which the engine's own rows need not pay for."""
    if isinstance(agent, TableAgent):  # Its `act` is only what it does when it has no view.
        return False
    act = getattr(agent.act, "__func__", None)
    return act is ShippedAgent.act and observed_by(agent) == "features"


def seat_order(entrants: Sequence[str], players: int) -> list[str]:
    """The first entrant takes one seat, and the others share out the rest in turn."""
    if not 1 <= len(entrants) <= players:
        raise JohnvilleError(
            f"there are {players} seats, so name 1 to {players} agents, not {len(entrants)}. "
            "The option `players` sets the number of seats."
        )
    first, *others = entrants
    return [first, *islice(cycle(others or [first]), players - 1)]


def fit_for(config: Config, agents: Sequence[Agent]) -> Config:
    """`config`, set to record if any of the agents reads events."""
    return recording(config) if reads_views(agents) else config


def recording(config: Config) -> Config:
    return replace(config, adapter=config.adapter.model_copy(update={"record": True}))


def play_games(
    config: Config, seated: Sequence[Agent], games: int, seed: int | None
) -> BatchedState:
    """Play `games` whole games, with one of `seated` in each seat, and return their final state."""
    tables = BatchedState(fit_for(config, seated), games, skips_forced=True)
    lineup = Lineup(DecisionBuffer(tables), seated)
    tables.reset(seed)
    lineup.play()
    return tables


def first_seat_payoffs(
    config: Config, agent: Agent, others: Agent, games: int, seed: int
) -> Rewards:
    """What `agent` earns in each of `games` games, with `others` in all the other seats."""
    seated = [agent, *[others] * (config.options.players - 1)]
    return play_games(config, seated, games, seed).reward[:, 0]
