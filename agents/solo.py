"""Gymnasium environments with one seat for the learner, and agents in the others."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from gymnasium import Env, Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from johnville.agents.one_seat import OneSeat, Opponents
from johnville.engine.errors import JohnvilleError
from johnville.engine.seeds import seed_or_new
from johnville.engine.structs import Flags, Floats, Masks, Rewards
from johnville.envs.api.one_table import OneTable
from johnville.envs.config import RENDER_MODES, Config
from johnville.envs.core.illegal import ILLEGAL_FLAG
from johnville.envs.core.reset_options import Seeds
from johnville.envs.game import find_game
from johnville.envs.keywords import AnyGameKeywords

Info = dict[str, Any]


class SoloEnv(OneTable, Env[Floats, np.int64]):
    """One seat of a game, as a Gymnasium environment. `gymnasium.make` makes it.

    Observation: a float32 array. The mask is in `info["action_mask"]`, and from `action_masks()`.
        With `observation="history"` it is int8, and the seat may be asked just to `wait`.
    Actions: the number of one of `action_names`. The learner's forced moves are made for it.
    Reward: all that the seat earned until its next real decision, or the end.
    Ending: it terminates when the game ends, or is truncated by `max_cycles`.

    Args:
        game: "john" or "internville". The game's module, such as `john_v0`, describes its play.
        opponents: One agent or agent's name for all the other seats, or a list with one for each.
        seat: The learner's seat.
        options: The game's options, which `AnyGameKeywords` describes.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str = "john",
        opponents: Opponents = "heuristic",
        seat: int = 0,
        **options: Unpack[AnyGameKeywords],
    ) -> None:
        self._take_seat(Config.of(game, options), opponents, seat)

    def _take_seat(self, config: Config, opponents: Opponents, seat: int) -> None:
        self._one_seat = OneSeat(config, 1, opponents, seat, keeps_moves=True)
        self._sit_at(self._one_seat.tables)
        self.seat = self._one_seat.seat
        self.observation_space: Space[Any] = self._one_seat.observation_space
        self.action_space = self._one_seat.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        lone_seed = None if seed is None else seed_or_new(seed)
        super().reset(seed=self._one_seat.reset(lone_seed, options))
        self._show_new_game()
        observations, masks = self._one_seat.observe()
        return self._shown(observations[0], masks[0]), {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        if self.tables.done[0]:
            raise self.no_game_error()
        reward, terminated, truncated, illegal = self._one_seat.play_lone(action)
        observations, masks = self._one_seat.observe()
        info: Info = {"action_mask": masks[0]}
        if illegal:
            info[ILLEGAL_FLAG] = True
        if self.render_mode == "human":
            self.render()
        seen = self._shown(observations[0], masks[0])
        return seen, reward, terminated, truncated, info

    def action_masks(self) -> Flags:
        mask: Flags = self._one_seat.observe()[1][0].view(np.bool_)
        return mask

    def _shown(self, observation: Floats, mask: Masks) -> Any:
        return observation


class ExportedEnv(SoloEnv):
    """What a Minari dataset recovers: its games' rules, and observations shaped like its own."""

    def __init__(
        self,
        game: str,
        rules: Mapping[str, Any],
        opponents: Opponents = "heuristic",
        seat: int = 0,
        **options: Unpack[AnyGameKeywords],
    ) -> None:
        spec, scenario = find_game(game), None
        if "scenario" in rules and "scenario" not in options:
            scenario = spec.scenario.checked(rules["scenario"], "the dataset's scenario")
        config = Config.of(game, {**rules.get("options", {}), **options}, scenario)
        self._take_seat(config, opponents, seat)
        self.observation_space = spec.seat_space(config.adapter.observation)

    def _shown(self, observation: Floats, mask: Masks) -> Any:
        return {"observation": observation, "action_mask": mask.copy()}


class SoloVectorEnv(VectorEnv[Floats, Any, Any]):
    """One seat at each of many tables, as a Gymnasium vector. `gymnasium.make_vec` makes it.

    Observation: float32, a row for each table. The masks are in `info["action_mask"]`.
        With `observation="history"` it is int8, and the seat may be asked just to `wait`.
    Actions: for each table, the number of one of `action_names`.
    Reward: all that the seat earned until its next real decision, or the end.
    Ending: a table terminates when its game ends, or is truncated by `max_cycles`. As Gymnasium
        expects, its next game starts on the following step.

    Args:
        num_envs: How many tables there are.
        game: "john" or "internville". The game's module, such as `john_v0`, describes its play.
        opponents: One agent or agent's name for all the other seats, or a list with one for each.
        seat: The learner's seat.
        options: The game's options, which `AnyGameKeywords` describes.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        game: str = "john",
        opponents: Opponents = "heuristic",
        seat: int = 0,
        max_episode_steps: int | None = None,
        **options: Unpack[AnyGameKeywords],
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

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Floats, Info]:
        """`seed` is one for all tables, or a list with one for each."""
        if options and "reset_mask" in options:
            raise JohnvilleError("the vector form has no reset_mask: it resets all its tables.")
        super().reset(seed=self._one_seat.reset(seed, options))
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
