"""Masked PPO in which one network plays many seats. SB3's `learn` and `train` run unchanged."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import torch
from gymnasium import Env
from gymnasium.spaces import Box, Discrete
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from johnville.agents.base import Agent, new_dice
from johnville.agents.inputs import Inputs
from johnville.agents.network import NetworkAgent, sample
from johnville.agents.policies import TrainedAgent
from johnville.agents.readable import observed_by
from johnville.agents.recipe import Recipe
from johnville.agents.recurrent import RecurrentAgent
from johnville.agents.training.buffer import SeatBuffer
from johnville.agents.training.opponent_mix import OpponentMix
from johnville.agents.training.policy import SharedTrunkPolicy
from johnville.agents.training.recurrent_policy import RecurrentPolicy
from johnville.agents.training.sequence_buffer import SequenceBuffer, Sequences
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT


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

    def __init__(
        self, config: Config, recipe: Recipe, seed: int, loaded: Mapping[str, Agent] | None = None
    ) -> None:
        """`loaded` has the recipe's opponents, if the caller has made them already."""
        if recipe.device == "cuda" and not torch.cuda.is_available():
            raise JohnvilleError('the recipe has device = "cuda", but torch finds no such GPU.')
        game, self._recipe = config.game, recipe
        self._mix = OpponentMix(config, recipe, seed, loaded)
        players, actions = self._mix.tables.players, len(game.actions.names)
        self._inputs = inputs = Inputs(game, recipe.observation, players)
        recurrence = {"inputs": inputs, "recipe": recipe} if recipe.memory else {}
        super().__init__(
            RecurrentPolicy if recipe.memory else SharedTrunkPolicy,
            _Spaces(len(inputs.names), actions),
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
                **recurrence,
            },
            seed=seed % 2**32,
            device=recipe.device,
        )
        typical = inputs.of(self._mix.typical_observations(seed))
        self.policy.fit(torch.from_numpy(typical), inputs.columns_of(recipe.blind_to))
        self.set_logger(Logger(None, []))
        self.progress: Callable[[], float] = lambda: 0.0
        """The share of the run that is done, which sets the learning rate and entropy bonus."""

        self._dice = new_dice(seed)
        sequences = partial(SequenceBuffer, recipe.memory, inputs.columns_of(recipe.predicts))
        buffer = sequences if recipe.memory else SeatBuffer
        self.rollout_buffer = buffer(
            recipe.rollout, (recipe.tables, players), len(inputs.names), actions, seed, self.device
        )

    @property
    def layout_digest(self) -> str:
        return self._inputs.digest if self._recipe.memory else self._inputs.game.layout_digest

    def start_from(self, agent: TrainedAgent) -> None:
        """Take over its weights. The recipe may add memory, history and seats to it."""
        recipe = self._recipe
        needed: dict[str, Any] = {}
        if agent.hidden != recipe.hidden:
            needed["hidden"] = list(agent.hidden)
        if isinstance(agent, RecurrentAgent) and len(agent.initial_memory) != recipe.memory:
            needed["memory"] = len(agent.initial_memory)
        if recipe.observation not in (observed_by(agent), "both"):
            needed["observation"] = f'"{observed_by(agent)}"'
        if needed:
            keys = " and ".join(f"{key} = {value}" for key, value in needed.items())
            raise JohnvilleError(f"start: to begin from that network, set {keys}.")
        if isinstance(self.policy, RecurrentPolicy):
            self.policy.start_from(agent)
        else:
            self.policy.adopt(agent.layers)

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
            inputs[:] = self._inputs.of(rows.observation)
            logits, values = self._think(torch.from_numpy(inputs).to(self.device))
            probabilities = logits.contiguous().numpy(force=True)
            actions = np.empty(len(logits), np.int64)
            sample(probabilities, rows.action_mask, self._dice, actions)
            chosen = probabilities[np.arange(len(actions)), actions]
            buffer.decided(actions, np.log(chosen), values.numpy(force=True)[:, 0])
            # A seat that only reads a page of history decides nothing.
            self.num_timesteps += int((actions != WAIT).sum())
            mix.answer(actions)
            buffer.credit(mix.tables.reward, mix.tables.done)
            mix.deal_again()
        buffer.estimate_advantages(self.gae_lambda)
        callback.on_rollout_end()
        return True

    @torch.inference_mode()
    def _think(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits and values of the rows just added to the buffer."""
        if not isinstance(self.policy, RecurrentPolicy):
            return self.policy.logits_and_values(inputs)
        recalled = torch.from_numpy(self.rollout_buffer.recall()).to(self.device)
        logits, values, memory = self.policy.step(Sequences(inputs, recalled, [len(inputs)]))
        self.rollout_buffer.remember(memory.numpy(force=True))
        return logits, values

    def _update_current_progress_remaining(self, num_timesteps: int, total_timesteps: int) -> None:
        done, recipe = min(self.progress(), 1.0), self._recipe
        self._current_progress_remaining = 1 - done
        self.ent_coef = recipe.entropy + done * (recipe.final_entropy - recipe.entropy)
        self.policy.requires_grad_(done > recipe.critic_head_start or not recipe.critic_head_start)
        self.policy.value_net.requires_grad_(True)

    def agent(self, seed: int | None = None) -> TrainedAgent:
        """The policy as it stands, needing no torch."""
        if isinstance(self.policy, RecurrentPolicy):
            return self.policy.agent(seed)
        return NetworkAgent(self._inputs.game, seed, self.policy.actor_layers())
