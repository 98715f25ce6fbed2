"""Gymnasium environments with one seat for the learner, and agents in the others."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from johnville.agents.one_seat import OneSeat, Opponents
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Flags, Floats, Rewards
from johnville.envs.config import RENDER_MODES, Config
from johnville.envs.illegal import ILLEGAL_FLAG
from johnville.envs.one_table import OneTable

Info = dict[str, Any]


class SoloEnv(OneTable, Env[Floats, np.int64]):
    """The observation is the flat array. The mask is in `info`, and from `action_masks()`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, game: str = "john", opponents: Opponents = "heuristic", seat: int = 0, **options: Any
    ) -> None:
        self._one_seat = OneSeat(Config.of(game, options), 1, opponents, seat)
        self._sit_at(self._one_seat.tables)
        self.seat = self._one_seat.seat
        self.observation_space = self._one_seat.observation_space
        self.action_space = self._one_seat.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        self._one_seat.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._show_new_game()
        observations, masks = self._one_seat.observe()
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        if self.tables.done[0]:
            raise self.no_game_error()
        reward, terminated, truncated, illegal = self._one_seat.play(
            [self.tables.illegal.one(action)]
        )
        observations, masks = self._one_seat.observe()
        info: Info = {"action_mask": masks[0]}
        if illegal[0]:
            info[ILLEGAL_FLAG] = True
        if self.render_mode == "human":
            self.render()
        return observations[0], reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Flags:
        mask: Flags = self._one_seat.observe()[1][0].view(np.bool_)
        return mask


class SoloVectorEnv(VectorEnv[Floats, Any, Any]):
    """Many tables in one array. As Gymnasium's own do, it starts a new game on the next step."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str = "john",
        opponents: Opponents = "heuristic",
        seat: int = 0,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if max_episode_steps is not None:
            raise JohnvilleError("the vector form has no max_episode_steps: pass max_cycles.")
        self._one_seat = OneSeat(Config.unrendered(game, options), num_envs, opponents, seat)
        self.num_envs = num_envs
        self.action_names = self._one_seat.tables.config.game.actions.names
        self.single_observation_space = self._one_seat.observation_space
        self.single_action_space = self._one_seat.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        if options and "reset_mask" in options:
            raise JohnvilleError("the vector form has no reset_mask: it resets all its tables.")
        self._one_seat.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe()

    def step(self, actions: Any) -> tuple[Floats, Rewards, Flags, Flags, Info]:
        finished = self._one_seat.tables.done.copy()
        reward, terminated, truncated, illegal = self._one_seat.play(actions)
        self._one_seat.restart_finished(among=finished)
        observations, info = self._observe()
        if illegal.any():
            info |= {ILLEGAL_FLAG: illegal, f"_{ILLEGAL_FLAG}": illegal.copy()}
        return observations, reward, terminated & ~finished, truncated & ~finished, info

    def action_masks(self) -> Flags:
        return self._one_seat.observe()[1].view(np.bool_)

    def _observe(self) -> tuple[Floats, Info]:
        observations, masks = self._one_seat.observe()
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}
