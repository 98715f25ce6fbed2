"""A Stable-Baselines3 `VecEnv` straight on the compiled tables."""

from typing import Any, Unpack

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from johnville.agents.one_seat import OneSeat, Opponents
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Flags, Floats
from johnville.envs.config import Config
from johnville.envs.core.illegal import ILLEGAL_FLAG
from johnville.envs.keywords import AnyGameKeywords


class SoloVecEnv(VecEnv):
    """One seat at each of many tables, as a Stable-Baselines3 `VecEnv`, for `MaskablePPO` or `PPO`.

    Observation: float32, a row for each table. The masks come from `action_masks()`.
        With `observation="history"` it is int8, and the seat may be asked just to `wait`.
    Actions: for each table, the number of one of `action_names`.
    Reward: all that the seat earned until its next real decision, or the end.
    Ending: a table is done when its game ends or reaches `max_cycles`. Its next game starts in the
        same step, and `info["terminal_observation"]` holds the last observation.

    Args:
        game: "john" or "internville". The game's module, such as `john_v0`, describes its play.
        tables: How many games are in play.
        opponents: One agent or agent's name for all the other seats, or a list with one for each.
        seat: The learner's seat.
        options: The game's options, which `AnyGameKeywords` describes.
    """

    def __init__(
        self,
        game: str = "john",
        tables: int = 64,
        opponents: Opponents = "heuristic",
        seat: int = 0,
        **options: Unpack[AnyGameKeywords],
    ) -> None:
        self._one_seat = OneSeat(Config.unrendered(game, options), tables, opponents, seat)
        self.render_mode = None
        self.action_names = self._one_seat.tables.config.game.actions.names
        super().__init__(tables, self._one_seat.observation_space, self._one_seat.action_space)

    def reset(self) -> Floats:
        if any(options != self._options[0] for options in self._options):
            raise JohnvilleError("all the tables of a SoloVecEnv take the same reset options.")
        # SB3 counts up from the seed, so seeds 0 and 1 would share games. One seed serves all.
        self._one_seat.reset(self._seeds[0], self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._observe()

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        reward, terminated, truncated, illegal = self._one_seat.play(self._actions)
        done = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for table in np.flatnonzero(illegal).tolist():
            infos[table][ILLEGAL_FLAG] = True
        if done.any():
            ended = np.flatnonzero(done)
            last_seen, _ = self._one_seat.observe(ended)
            for table, observation in zip(ended.tolist(), last_seen, strict=True):
                infos[table]["terminal_observation"] = observation
                infos[table]["TimeLimit.truncated"] = bool(truncated[table])
            self._one_seat.restart_finished()
        return self._observe(), reward.astype(np.float32), done, infos

    def action_masks(self) -> Flags:
        self._one_seat.tables.require_started()
        return self._masks.astype(np.bool_)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"a SoloVecEnv's tables have action_masks, but no {method_name}")
        masks = self.action_masks()
        return [masks[table] for table in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if indices is not None:
            raise AttributeError("the tables of a SoloVecEnv share their attributes")
        setattr(self, attr_name, value)

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""

    def _observe(self) -> Floats:
        observations, self._masks = self._one_seat.observe()
        return observations
