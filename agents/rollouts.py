"""Playing states to their end, once for each of some first actions, with the same luck for all."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import Agent
from johnville.agents.lineup import Lineup
from johnville.agents.network import NetworkAgent, sample
from johnville.agents.readable import TableAgent
from johnville.agents.scripted import ScriptedAgent
from johnville.engine.core import Core, start_streams
from johnville.engine.dice import Stream, scramble
from johnville.engine.errors import JohnvilleError
from johnville.engine.kernel import entry
from johnville.engine.seats import MAX_SEATS
from johnville.engine.seeds import spawn
from johnville.engine.structs import Array, Floats, Ints, Masks, Rewards, blank, dtype_of
from johnville.engine.unknowns import States
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions
from johnville.envs.core.illegal import IllegalActionError
from johnville.envs.game import GameSpec


class Outcomes(NamedTuple):
    payoffs: Rewards
    """[actions, states]: what the seat is paid from there on."""

    decisions: int


def roll_out(
    game: GameSpec, states: States, seat: int, actions: Sequence[int], policy: Agent, seed: int
) -> Outcomes:
    """`seat` takes each action in each state, and then `policy` plays every seat.

    The copies of a state get the same new streams, and get new ones again at each tick of the
    game's clock. So their luck is shared even after one has drawn more than another.
    """
    rows = states.view(np.uint8).reshape(len(states), -1)
    games = np.tile(rows, (len(actions), 1)).view(dtype_of(game.state_struct)).ravel()
    games["core"]["log"]["recording"] = False
    config = _config_of(game.name, states["core"]["players"].item(0))
    tables = BatchedState(config, len(games), skips_forced=True, games=games)
    keys = np.tile(spawn(seed, "rollouts", len(states)), len(actions))
    player = _PairedPlayer(policy, tables, keys)
    buffer = DecisionBuffer(tables)
    player.keep_in_step(buffer.every_table)
    try:
        tables.play(
            buffer.every_table, np.full(tables.count, seat), np.repeat(actions, len(states))
        )
        Lineup(buffer, [player] * tables.players).play()
    except IllegalActionError:
        raise JohnvilleError("search's base took an illegal action in a rollout.") from None
    payoffs = tables.reward[:, seat].reshape(len(actions), -1)
    return Outcomes(payoffs, tables.count + player.decisions)


@cache
def _config_of(game: str, players: int) -> Config:
    """A state holds all its other options itself."""
    return Config.of(game, {"players": players, "on_illegal": "raise"})


class _PairedPlayer(TableAgent):
    """Plays as `policy` does, and gives tables that have the same key the same random numbers."""

    reads_views = False

    def __init__(self, policy: Agent, tables: BatchedState, keys: NDArray[np.uint64]) -> None:
        self._network = policy if isinstance(policy, NetworkAgent) else None
        self._act = policy.act_unchecked if isinstance(policy, ScriptedAgent) else policy.act
        self._cores, self._keys = tables.cores, keys
        part, field = tables.game.clock
        self._clock, self._last_tick = tables.games[part][field], np.full(len(keys), -1, np.int64)
        self._policy_rng = blank(Stream, len(keys) * MAX_SEATS)
        self.decisions = 0

    def keep_in_step(self, tables: Ints) -> None:
        _reseed(self._cores, tables, self._clock, self._last_tick, self._keys, self._policy_rng)

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        self.keep_in_step(rows.table)
        self.decisions += len(rows.table)
        if self._network is None:
            return self._act(rows.observation, rows.action_mask)
        logits, actions = self._network.logits(rows.observation), np.empty_like(rows.table)
        _sample_apart(logits, rows.action_mask, self._policy_rng, rows.table, rows.seat, actions)
        return actions


@entry
def _reseed(
    cores: Array[Core],
    tables: Ints,
    clock: Ints,
    last_tick: Ints,
    keys: Any,
    policy_rng: Array[Stream],
) -> None:
    for table in tables:
        if clock[table] != last_tick[table]:
            last_tick[table] = clock[table]
            key = scramble(keys[table], clock[table])
            start_streams(cores[table], key)
            for seat in range(cores[table].players):
                policy_rng[table * MAX_SEATS + seat].state = scramble(~key, seat)


@entry
def _sample_apart(
    logits: Floats, masks: Masks, policy_rng: Any, tables: Ints, seats: Ints, actions: Ints
) -> None:
    """Each seat of each table draws from its own stream, so that a state's copies choose alike."""
    for row in range(len(actions)):
        own, one = tables[row] * MAX_SEATS + seats[row], slice(row, row + 1)
        sample(logits[one], masks[one], policy_rng[own : own + 1], actions[one])
