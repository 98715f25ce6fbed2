"""Which agent plays at each difficulty. This is the only place that names one."""

from functools import cache
from typing import NamedTuple

import numpy as np

from johnville import agents
from johnville.agents.base import Agent, reseed_all
from johnville.engine.structs import Floats, Ints, Masks
from johnville.table.commands import Difficulty


class Level(NamedTuple):
    agent: str
    """As `agents.load` takes it."""

    lapses: float = 0.0
    """The share of decisions that are left to `naive`."""


def _scripted(agent: str) -> dict[Difficulty, Level]:
    return {"novice": Level(agent, 0.3), "regular": Level(agent, 0.15), "champion": Level(agent)}


# By game, and by whether the GM is human.
LEVELS = {
    ("john", False): _scripted("heuristic"),
    ("john", True): _scripted("freeform"),
    ("internville", False): _scripted("heuristic"),
    ("internville", True): _scripted("heuristic"),
}


class Lapsing:
    """An agent that now and then plays as `naive` would."""

    def __init__(self, level: Level, game: str) -> None:
        self._agents = [agents.load(name, game) for name in (level.agent, "naive")]
        self._lapses, self._chance = level.lapses, np.random.default_rng()

    def reseed(self, seed: int) -> None:
        reseed_all(self._agents, seed)
        self._chance = np.random.default_rng(seed)

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        careful, careless = (agent.act(observation, action_mask) for agent in self._agents)
        return np.where(self._chance.random(len(careful)) < self._lapses, careless, careful)


@cache
def agent_for(game: str, hosted: bool, difficulty: Difficulty) -> Agent:
    level = LEVELS[game, hosted][difficulty]
    return Lapsing(level, game) if level.lapses else agents.load(level.agent, game)


@cache
def secret_picker(game: str) -> Agent:
    """A strong agent always picks the same few secrets, so their first letters would tell all."""
    return agents.load("random", game)
