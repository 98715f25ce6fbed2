"""Masked PPO in which one network plays many seats. SB3's `learn` and `train` run unchanged."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from gymnasium import Env
from gymnasium.spaces import Box, Discrete
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from johnville.agents.base import new_dice
from johnville.agents.network import NetworkAgent, sample
from johnville.agents.recipe import Recipe
from johnville.agents.training.buffer import SeatBuffer
from johnville.agents.training.opponent_mix import OpponentMix
from johnville.agents.training.policy import SharedTrunkPolicy
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats
from johnville.envs.config import Config


class _Spaces(Env[Floats, np.int64]):
    """SB3 reads its spaces from an environment, and resets it. The tables do the playing."""

    def __init__(self, inputs: int, actions: int) -> None:
        self.observation_space = Box(-np.inf, np.inf, (inputs,))
        self.action_space = Discrete(actions)

    def reset(self, **_: Any) -> tuple[Floats, dict[str, Any]]:
        return self.observation_space.sample(), {}


class SelfPlayPPO(MaskablePPO):
    policy: SharedTrunkPolicy
    rollout_buffer: Any

    def __init__(self, config: Config, recipe: Recipe, seed: int) -> None:
        if recipe.device == "cuda" and not torch.cuda.is_available():
            raise JohnvilleError('the recipe has device = "cuda", but torch finds no such GPU.')
        game, self._recipe = config.game, recipe
        self._game, self._mix = game, OpponentMix(config, recipe, seed)
        players, actions = self._mix.tables.players, len(game.actions.names)
        self._seen = game.observation.size_in_use(players)
        super().__init__(
            SharedTrunkPolicy,
            _Spaces(self._seen, actions),
            learning_rate=lambda remaining: recipe.learning_rate * remaining,
            n_steps=2,
            batch_size=recipe.minibatch,
            n_epochs=recipe.epochs,
            gamma=1.0,
            gae_lambda=recipe.gae_lambda,
            clip_range=recipe.clip,
            vf_coef=recipe.value_weight,
            policy_kwargs={
                "net_arch": list(recipe.hidden),
                "optimizer_kwargs": {"eps": 1e-5, "fused": True},
            },
            seed=seed % 2**32,
            device=recipe.device,
        )
        typical = self._mix.typical_observations(seed)[:, : self._seen]
        hidden = [x for name in recipe.blind_to for x in game.observation.columns_of(name)]
        self.policy.actor[0].fit(torch.from_numpy(typical), [x for x in hidden if x < self._seen])
        self.set_logger(Logger(None, []))
        self.progress: Callable[[], float] = lambda: 0.0
        """The share of the run that is done, which sets the learning rate and entropy bonus."""

        self._dice = new_dice(seed)
        self.rollout_buffer = SeatBuffer(
            recipe.rollout, (recipe.tables, players), self._seen, actions, seed, self.device
        )

    def collect_rollouts(
        self,
        env: Any,
        callback: BaseCallback,
        rollout_buffer: Any,
        n_rollout_steps: int,
        use_masking: bool = True,
    ) -> bool:
        buffer: SeatBuffer = rollout_buffer
        mix = self._mix
        buffer.reset()
        callback.on_rollout_start()
        while not buffer.full:
            if not callback.on_step():
                return False
            rows = mix.ask()
            # What the opponents' moves just paid belongs to the decisions before these.
            buffer.credit(mix.tables.reward, mix.tables.done)
            mix.tables.reward.fill(0)
            inputs = buffer.add(rows)
            inputs[:] = rows.observation[:, : self._seen]
            with torch.inference_mode():
                on_device = torch.from_numpy(inputs).to(self.device)
                logits, values = self.policy.logits_and_values(on_device)
            probabilities, actions = logits.numpy(force=True), np.empty(len(logits), np.int64)
            sample(probabilities, rows.action_mask, self._dice, actions)
            chosen = probabilities[np.arange(len(actions)), actions]
            buffer.decided(actions, np.log(chosen), values.numpy(force=True)[:, 0])
            self.num_timesteps += len(actions)
            mix.answer(actions)
            buffer.credit(mix.tables.reward, mix.tables.done)
            mix.deal_again()
        buffer.estimate_advantages(self.gae_lambda)
        callback.on_rollout_end()
        return True

    def _update_current_progress_remaining(self, num_timesteps: int, total_timesteps: int) -> None:
        done, recipe = min(self.progress(), 1.0), self._recipe
        self._current_progress_remaining = 1 - done
        self.ent_coef = recipe.entropy + done * (recipe.final_entropy - recipe.entropy)
        for layer in self.policy.actor:
            layer.requires_grad_(done > recipe.critic_head_start or not recipe.critic_head_start)

    def agent(self, seed: int | None = None) -> NetworkAgent:
        """The policy as it stands, needing no torch."""
        return NetworkAgent(self._game, seed, self.policy.actor_layers())
