"""Training a best response to one agent, starting from that agent's own play."""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stable_baselines3.common.callbacks import BaseCallback

from johnville.agents.base import Agent
from johnville.agents.network import POLICY_FILE, NetworkAgent
from johnville.agents.readable import reads_views
from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import Budget, Effort
from johnville.agents.training.cloning import clone
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.agents.training.trainer import torch_threads
from johnville.envs.config import Config

# The critic starts from nothing, and its first advice would undo the play that we start from.
_RECIPE = Recipe(
    format=1,
    alone=True,
    critic_head_start=0.05,
    tables=1024,
    rollout=16_384,
    minibatch=1024,
    epochs=2,
    learning_rate=0.002,
    entropy=0.02,
    final_entropy=0.002,
)
_DECISIONS_CLONED, _VIEWS_CLONED = 200_000, 40_000


@dataclass(frozen=True)
class Response:
    agent: NetworkAgent
    effort: Effort
    agreement: float | None
    """How often the clone that it began as matched the target. None if it began as the target."""


def train_response(
    config: Config,
    name: str,
    target: Agent,
    budget: Budget,
    seed: int,
    on_progress: Callable[[float], None],
) -> Response:
    """`target` is the agent that `name` loads."""
    recipe, agreement, start = _RECIPE, None, target
    with torch_threads(recipe.threads), tempfile.TemporaryDirectory() as folder:
        if not isinstance(start, NetworkAgent):
            pupil, is_slow = SelfPlayPPO(config, recipe, seed), reads_views([target])
            lessons = _VIEWS_CLONED if is_slow else _DECISIONS_CLONED
            agreement, start = clone(pupil.policy, target, config, lessons, seed), pupil.agent()
            if is_slow:
                # Views are too slow to train against, so the clone stands in.
                name = str(Path(folder) / POLICY_FILE)
                sharpened(start).save(Path(name))
        recipe = recipe.model_copy(update={"opponents": {name: 1.0}, "hidden": start.hidden})
        model = SelfPlayPPO(config, recipe, seed)
        model.policy.adopt(start.layers)
        meter = _Meter(budget, on_progress)
        model.progress = lambda: budget.share_used(meter.effort)
        model.learn(sys.maxsize, meter)
    return Response(model.agent(), meter.effort, agreement)


def sharpened(agent: NetworkAgent) -> NetworkAgent:
    """The same network, all but sure to take its likeliest action."""
    *trunk, (weight, bias) = agent.layers
    return NetworkAgent(agent.game, None, [*trunk, (weight * 64, bias * 64)])


class _Meter(BaseCallback):
    def __init__(self, budget: Budget, on_progress: Callable[[float], None]) -> None:
        super().__init__()
        self.effort = Effort()
        self._budget, self._on_progress = budget, on_progress
        self._started, self._is_spent = time.monotonic(), False

    def _on_rollout_start(self) -> None:
        seconds = time.monotonic() - self._started
        self.effort = Effort(seconds=seconds, decisions=self.model.num_timesteps)
        self._is_spent = self._budget.share_used(self.effort) >= 1
        self._on_progress(self._budget.share_used(self.effort))

    def _on_step(self) -> bool:
        return not self._is_spent
