"""Making and playing any game's environments, from masks alone."""

import importlib

import numpy as np
import pytest

ignore_illegal = pytest.mark.filterwarnings(
    "ignore::johnville.envs.core.illegal.IllegalActionWarning"
)


def module_of(game):
    return importlib.import_module(f"johnville.envs.{game}_v0")


def aec(game, seed=0, **options):
    env = module_of(game).env(**options)
    env.reset(seed=seed)
    return env


def parallel(game, seed=0, **options):
    """The environment, and its first observations."""
    env = module_of(game).parallel_env(**options)
    return env, env.reset(seed=seed)[0]


def batch(game, tables, seed=0, **options):
    """The environment, and its first turn."""
    env = module_of(game).batch_env(tables=tables, **options)
    return env, env.reset(seed=seed)


def legal(mask):
    return np.flatnonzero(mask).tolist()


def passive(mask):
    return legal(mask)[0]


class Chooser:
    """Random legal play. It leans to passive actions, so that games are long and varied.

    Each seat has its own dice, and a forced move uses none. So the choices are the same
    whichever API asks, and in whatever order.
    """

    def __init__(self, seed=0, lean=0.6):
        self._seed, self._lean, self._dice = seed, lean, {}

    def __call__(self, mask, seat=0):
        actions = legal(mask)
        if len(actions) == 1:
            return actions[0]
        if seat not in self._dice:
            self._dice[seat] = np.random.default_rng([self._seed, seat])
        return actions[(self._dice[seat].geometric(1 - self._lean) - 1) % len(actions)]

    def for_parallel(self, observations):
        return {
            agent: self(seen["action_mask"], seat)
            for seat, (agent, seen) in enumerate(observations.items())
        }

    def for_aec(self, env):
        seen, _, terminated, truncated, _ = env.last()
        seat = env.possible_agents.index(env.agent_selection)
        return None if terminated or truncated else self(seen["action_mask"], seat)

    def for_batch(self, turn):
        return [self(*row) for row in zip(turn.action_mask, turn.seat.tolist(), strict=True)]


def parallel_steps(env, observations, seed=0, lean=0.6):
    """Play to the end, yielding what each step returns."""
    choose = Chooser(seed, lean)
    while env.agents:
        result = env.step(choose.for_parallel(observations))
        observations = result[0]
        yield result


def finished(game, seed=0, **options):
    """A recorded Parallel environment whose game has been played to its end."""
    env, observations = parallel(game, seed, record=True, **options)
    list(parallel_steps(env, observations, seed))
    return env


def seats_asked(env):
    """The seats of an AEC environment that still owe a real decision in this round."""
    return [agent for agent in env.agents if env.observe(agent)["action_mask"].sum() > 1]


def open_auction(game, seed=0, **options):
    """An AEC environment a little way into a game, where the seat asked is one of several."""
    env, choose = aec(game, seed, **options), Chooser(seed)
    for step, agent in enumerate(env.agent_iter()):
        if step >= 12 and agent in seats_asked(env)[:-1]:
            return env
        env.step(choose.for_aec(env))
    raise AssertionError("the game had no sealed round")
