"""Samples learned from per second, with the same width and epochs on both sides."""

from typing import Any

import numpy as np
import supersuit
from gymnasium.spaces import Box, Discrete
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv

from benchmarks.speed.drivers import Case, Driver
from benchmarks.speed.peers import rock_paper_scissors
from johnville.agents.recipe import Recipe
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.engine.files import find_config, read_toml

HIDDEN = (64, 64)
EPOCHS = 4
PEER_MINIBATCHES = (512, 2048, 8192)

_SUPERSUIT_COPIES, _SUPERSUIT_STEPS = 32, 128
_COSTLESS_COPIES, _COSTLESS_STEPS = 1024, 32


def four_epochs(case: Case) -> list[Driver]:
    """Ours, then PPO through SuperSuit at each minibatch size."""

    def theirs(minibatch: int) -> Driver:
        seats = supersuit.pettingzoo_env_to_vec_env_v1(rock_paper_scissors("parallel"))
        env = supersuit.concat_vec_envs_v1(seats, _SUPERSUIT_COPIES, base_class="stable_baselines3")
        return _stock(PPO, env, _SUPERSUIT_STEPS, minibatch, EPOCHS)

    return [_ours(case, EPOCHS), *map(theirs, PEER_MINIBATCHES)]


def one_epoch(case: Case) -> list[Driver]:
    """Ours, then MaskablePPO with the same inputs and actions but no game to play."""
    game, players = case.config.game, case.config.options.players
    env = _Costless(game.observation.size_in_use(players), len(game.actions.names))
    theirs = (_stock(MaskablePPO, env, _COSTLESS_STEPS, x, epochs=1) for x in PEER_MINIBATCHES)
    return [_ours(case, epochs=1), *theirs]


def _ours(case: Case, epochs: int) -> Driver:
    recipe = read_toml(Recipe, find_config(case.game, "recipe", "quick"))
    matched = recipe.model_copy(update={"hidden": HIDDEN, "epochs": epochs})
    return _one_update(SelfPlayPPO(case.config, matched, case.seed))


def _stock(
    kind: type[PPO | MaskablePPO], env: Any, steps: int, minibatch: int, epochs: int
) -> Driver:
    model = kind(
        "MlpPolicy",
        env,
        n_steps=steps,
        batch_size=minibatch,
        n_epochs=epochs,
        policy_kwargs={"net_arch": list(HIDDEN)},
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    return _one_update(model)


def _one_update(model: PPO | MaskablePPO) -> Driver:
    def drive() -> int:
        before = model.num_timesteps
        model.learn(1, reset_num_timesteps=False)
        return model.num_timesteps - before

    return drive


class _Costless(VecEnv):
    """Every step returns the same arrays."""

    def __init__(self, inputs: int, actions: int) -> None:
        count, chance = _COSTLESS_COPIES, np.random.default_rng(0)
        super().__init__(count, Box(0, 1, (inputs,)), Discrete(actions))
        self._masks = list(np.ones((count, actions), np.bool_))
        seen, rewards = chance.random((count, inputs), np.float32), chance.random(count, np.float32)
        self._step: Any = seen, rewards, np.zeros(count, np.bool_), [{}] * count

    def reset(self) -> Any:
        return self._step[0]

    def step_wait(self) -> Any:
        return self._step

    def env_method(self, *_: Any, **__: Any) -> Any:
        return self._masks

    def get_attr(self, *_: Any, **__: Any) -> Any:
        return [None] * self.num_envs

    step_async = set_attr = env_is_wrapped = close = get_attr
