"""Easier opponents: a strong agent that leaves some of its decisions to a weak one."""

import numpy as np

from johnville.agents.base import Agent, ShippedAgent, reseed_all
from johnville.engine.seeds import seed_or_new, spawn
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import GameSpec

# By level, the share of the champion's decisions that `naive` makes instead.
LAPSES = {"regular": 0.2, "novice": 0.5}


class LapsingAgent(ShippedAgent):
    def __init__(
        self, game: GameSpec, seed: int | None, careful: Agent, careless: Agent, lapses: float
    ) -> None:
        self._agents, self._lapses = [careful, careless], lapses
        super().__init__(game, seed)

    def reseed(self, seed: int | None) -> None:
        seed = seed_or_new(seed)
        reseed_all(self._agents, seed)
        self._rng = np.random.default_rng(spawn(seed, "lapses"))

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        careful, careless = (agent.act(observation, action_mask) for agent in self._agents)
        actions[:] = np.where(self._rng.random(len(actions)) < self._lapses, careless, careful)
