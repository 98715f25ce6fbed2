"""Any agent, in a PettingZoo loop of your own."""

from pathlib import Path
from typing import Any

import numpy as np

from johnville.agents.base import reseed_all
from johnville.agents.catalogue import adopt, load
from johnville.agents.readable import decide, has_memory, observed_by
from johnville.engine.errors import JohnvilleError, shown
from johnville.envs.api.pettingzoo_base import PettingZooGame
from johnville.envs.core.decision_buffer import Decisions


class Player:
    """An agent at one AEC or Parallel environment. It can play any number of the seats.

    It shows the agent arrays or a view, as that agent wants. It keeps a memory for each seat, and
    clears them when the environment is reset.

    Args:
        agent: An agent, or a name for `agents.load`.
        env: What a game's `env()` or `parallel_env()` returns, with or without wrappers.
        seed: Makes the agent's random choices repeatable.
    """

    def __init__(self, agent: Any, env: Any, seed: int | None = None) -> None:
        if not isinstance(unwrapped := getattr(env, "unwrapped", None), PettingZooGame):
            raise JohnvilleError(f"a Player sits at env() or parallel_env(), not {shown(env)}.")
        self._env = unwrapped
        config, is_name = self._env.tables.config, isinstance(agent, str | Path)
        self.agent = load(agent, config.game.name) if is_name else adopt(agent, "the agent")
        self._observes = observed_by(self.agent)
        if self._observes != "features" and config.adapter.observation == "features":
            raise JohnvilleError(
                "this agent observes history, which the environment does not keep. "
                f'Make it with observation="{self._observes}".'
            )
        if seed is not None:
            reseed_all([self.agent], seed)

    def act(self, seat: str) -> int:
        """The action for a seat, such as "voice_0". Ask once for each step that the seat takes."""
        env, tables = self._env, self._env.tables
        tables.require_started()
        table, seats = np.array([0]), np.array([env.seat_names.index(env.known_seat(seat))])
        rows = Decisions(*tables.observe(table, seats, self._observes), table, seats)
        if rows.action_mask.sum() == 1 and not has_memory(self.agent):
            return int(rows.action_mask.argmax())
        return int(tables.illegal.many(decide(self.agent, tables, rows), 1)[0])
