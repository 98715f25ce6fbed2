"""Playing states to their end, once for each of some first actions, with the same luck for all."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from johnville.agents.base import Agent
from johnville.agents.network import NetworkAgent, sample
from johnville.engine.core import Core, start_streams
from johnville.engine.dice import Stream, scramble
from johnville.engine.errors import JohnvilleError
from johnville.engine.kernel import entry
from johnville.engine.seats import MAX_SEATS
from johnville.engine.seeds import spawn
from johnville.engine.structs import Array, Floats, Ints, Masks, Rewards, blank, dtype_of
from johnville.engine.unknowns import States
from johnville.envs.core.loops import REFUSED, list_pending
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
    cores, count, players = games["core"], len(games), states["core"]["players"].item(0)
    cores["log"]["recording"] = False
    clock, last_tick = games[game.clock[0]][game.clock[1]], np.full(count, -1, np.int64)
    keys = np.tile(spawn(seed, "rollouts", len(states)), len(actions))
    whims = blank(Stream, count * MAX_SEATS)

    reward, done = np.zeros((count, players)), np.zeros(count, np.bool_)
    everyone, most = np.full(count, -1, np.int64), count * players + 1
    all_tables, all_seats = np.empty(most, np.int64), np.empty(most, np.int64)
    observations = np.empty((most, game.observation.size), np.float32)
    masks = np.empty((most, len(game.actions.names)), np.int8)

    every_table = np.arange(count)
    tables, seats = every_table, np.full(count, seat)
    moves, decisions = np.repeat(actions, len(states)), 0
    _keep_in_step(cores, clock, last_tick, keys, whims)
    while True:
        if game.play(games, tables, seats, moves, reward, done) == REFUSED:
            raise JohnvilleError("search's base took an illegal action in a rollout.")
        decisions += len(moves)
        pending = list_pending(cores, every_table, everyone, all_tables, all_seats)
        if not pending:
            return Outcomes(reward[:, seat].reshape(len(actions), -1), decisions)
        _keep_in_step(cores, clock, last_tick, keys, whims)
        tables, seats = all_tables[:pending], all_seats[:pending]
        seen, legal = observations[:pending], masks[:pending]
        game.observe(games, tables, seats, seen, legal)
        if isinstance(policy, NetworkAgent):
            moves = np.empty(pending, np.int64)
            _sample_apart(policy.logits(seen), legal, whims, tables, seats, moves)
        else:
            moves = answers_of(policy, seen, legal)


def answers_of(policy: Agent, observations: Floats, masks: Masks) -> Ints:
    """Checked, since kernels take one action a row on trust."""
    actions = np.asarray(policy.act(observations, masks))
    if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
        raise JohnvilleError("search's base should return one whole number for each row.")
    return np.ascontiguousarray(actions, np.int64)


@entry
def _keep_in_step(
    cores: Array[Core], clock: Ints, last_tick: Ints, keys: Any, whims: Array[Stream]
) -> None:
    for table in range(len(cores)):
        if clock[table] != last_tick[table]:
            last_tick[table] = clock[table]
            key = scramble(keys[table], clock[table])
            start_streams(cores[table], key)
            for seat in range(cores[table].players):
                whims[table * MAX_SEATS + seat].state = scramble(~key, seat)


@entry
def _sample_apart(
    logits: Floats, masks: Masks, whims: Any, tables: Ints, seats: Ints, actions: Ints
) -> None:
    """Each seat of each table draws from its own stream, so that twins choose alike."""
    for row in range(len(actions)):
        own, one = tables[row] * MAX_SEATS + seats[row], slice(row, row + 1)
        sample(logits[one], masks[one], whims[own : own + 1], actions[one])
