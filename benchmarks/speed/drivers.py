"""Random legal play through each interface. A driver does some work and says how much."""

import importlib
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from johnville import agents
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT

Driver = Callable[[], int]

_SETTLING_STEPS = 40


@dataclass(frozen=True)
class Case:
    """What is timed."""

    game: str
    options: Mapping[str, Any]
    tables: int
    seed: int
    folder: Path
    """For scratch files."""

    @property
    def config(self) -> Config:
        return Config.of_rules(self.game, self.options)

    def make(self, form: str, **adapter: Any) -> Any:
        """An environment, made as users make it."""
        module = importlib.import_module(f"johnville.envs.{self.game}_v0")
        return getattr(module, form)(**self.options, **adapter)


Probe = Callable[[Case], Driver]


def batch_driver(case: Case, **adapter: Any) -> Driver:
    """Counts decisions. The batch makes forced moves itself, and a row to `wait` is not one."""
    batch = case.make("batch_env", tables=case.tables, **adapter)
    bot, turn = agents.load("random", case.game, case.seed), batch.reset(case.seed)
    has_waits = adapter.get("observation", "features") != "features"

    def step() -> int:
        nonlocal turn
        decisions = len(turn.table)
        if has_waits:
            decisions -= int(np.count_nonzero(turn.action_mask[:, WAIT]))
        turn = batch.step(bot.act(turn.observation, turn.action_mask))
        return decisions

    return settled(step, case.tables)


def settled(step: Driver, tables: int) -> Driver:
    """Play on until the tables are out of step. Small ones then take many steps to a timing."""
    for _ in range(_SETTLING_STEPS):
        step()
    steps = range(max(1, min(100, 10_000 // tables)))
    return lambda: sum(step() for _ in steps)


def parallel_driver(env: Any, seed: int) -> Driver:
    """Plays a game, and counts the steps in which some seat had more than one legal action."""
    legal_in, choice = _legal_actions(env), random.Random(seed).choice
    env.reset(seed=seed)

    def drive() -> int:
        steps = 0
        observations, _ = env.reset()
        while env.agents:
            actions, real = {}, False
            for agent, observation in observations.items():
                legal = legal_in(observation)
                actions[agent] = choice(legal)
                real |= len(legal) > 1
            observations = env.step(actions)[0]
            steps += real
        return steps

    return drive


def aec_driver(env: Any, seed: int) -> Driver:
    """Plays a game, and counts the steps with more than one legal action."""
    legal_in, choice = _legal_actions(env), random.Random(seed).choice
    env.reset(seed=seed)

    def drive() -> int:
        steps = 0
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = legal_in(observation)
                env.step(choice(legal))
                steps += len(legal) > 1
        return steps

    return drive


def _legal_actions(env: Any) -> Callable[[Any], list[int]]:
    agent = env.possible_agents[0]
    if hasattr(env.observation_space(agent), "spaces"):
        return lambda observation: observation["action_mask"].nonzero()[0].tolist()
    everything = list(range(env.action_space(agent).n))
    return lambda observation: everything
