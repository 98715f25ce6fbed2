"""Views from all through a few games, each beside the tables that it came from."""

import numpy as np

from johnville import agents
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer


def moments(game, games=2, seed=0, agent="heuristic", every=1, **options):
    """Yields (tables, table). Seats answer one at a time, so some rounds are half sealed."""
    tables = BatchedState(Config.of(game, {**options, "record": True}), games, skips_forced=True)
    tables.reset(seed)
    buffer, bot, step = DecisionBuffer(tables), agents.load(agent, game, seed), 0
    while len((rows := buffer.ask(buffer.everyone)).table):
        first = np.unique(rows.table, return_index=True)[1]
        if step % every == 0:
            yield from ((tables, table) for table in rows.table[first].tolist())
        actions = bot.act(rows.observation[first], rows.action_mask[first])
        tables.play(rows.table[first], rows.seat[first], actions)
        step += 1
    yield from ((tables, table) for table in range(games))


def seen_in(game, states, seat):
    """The observation and the mask that a seat has in each state."""
    observations = np.empty((len(states), game.observation.size), np.float32)
    masks = np.empty((len(states), len(game.actions.names)), np.int8)
    game.observe(states, np.arange(len(states)), np.full(len(states), seat), observations, masks)
    return observations, masks
