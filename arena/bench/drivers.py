"""Random legal play through each interface. A driver does some work and says how much."""

import random
from collections.abc import Callable
from typing import Any

from johnville import agents
from johnville.envs.batch import BatchGame
from johnville.envs.config import Config

Driver = Callable[[], int]


def batch_driver(config: Config, tables: int, seed: int) -> Driver:
    """Counts decisions. The batch makes forced moves itself, so every row is a real one."""
    batch, bot = BatchGame(config, tables), agents.load("random", config.game.name, seed)
    turn = batch.reset(seed)

    def drive() -> int:
        nonlocal turn
        decisions = 0
        for _ in range(20):
            decisions += len(turn.table)
            turn = batch.step(bot.act(turn.observation, turn.action_mask))
        return decisions

    return drive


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
