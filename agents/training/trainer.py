"""Running self-play to a budget, with logs and checkpoints, and stopping without loss."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from johnville.agents.catalogue import load
from johnville.agents.network import POLICY_FILE
from johnville.agents.policies import TrainedAgent
from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import (
    CURVE_FILE,
    LOGS_FOLDER,
    TRAINER_FILE,
    CurvePoint,
    Effort,
    Run,
    checkpoint_path,
    claimed,
)
from johnville.agents.training.checkpoints import load_trainer, save_trainer
from johnville.agents.training.curve import draw_curve, scores_of
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.engine.errors import JohnvilleError

_CURVE_POINTS = 20
_MOST_SECONDS_UNSAVED = 60


def train(run: Run, folder: Path, on_progress: Callable[[Run], None] = lambda run: None) -> Run:
    """Start or carry on `run` in `folder`. Ctrl-C saves the work and returns early."""
    config = run.config()
    with torch_settings(run.recipe), ExitStack() as held:
        # A resumed run must not meet the deals that it began with.
        model = SelfPlayPPO(config, run.recipe, (run.seed + run.done.decisions) % 2**64)
        if run.recipe.start and not run.curve:
            model.start_from(_starting_agent(run))
        held.enter_context(claimed(folder, run))
        if run.curve:
            load_trainer(model.policy, model.layout_digest, folder / TRAINER_FILE)
        model.num_timesteps = run.done.decisions
        model.set_logger(Logger(None, [TensorBoardOutputFormat(str(folder / LOGS_FOLDER))]))
        keeper = _Keeper(model, run, folder, on_progress)
        with _on_interrupt(keeper.stop):
            try:
                model.learn(sys.maxsize, keeper, reset_num_timesteps=False)
            finally:
                model.logger.close()
            draw_curve(keeper.run.curve, config, folder / CURVE_FILE)
    return keeper.run


def _starting_agent(run: Run) -> TrainedAgent:
    start = load(str(run.recipe.start), run.game)
    if not isinstance(start, TrainedAgent):
        raise JohnvilleError(f"start: {run.recipe.start!r} is not a trained network.")
    return start


class _Keeper(BaseCallback):
    """Keeps the clock, the curve and the checkpoints."""

    def __init__(
        self, model: SelfPlayPPO, run: Run, folder: Path, on_progress: Callable[[Run], None]
    ) -> None:
        super().__init__()
        self.run = run
        self._trainee, self._folder, self._on_progress = model, folder, on_progress
        self._config = run.config()
        self._stopped = False
        model.progress = lambda: self.run.budget.share_used(self.run.done)

    def stop(self) -> None:
        self._stopped = True

    def _on_training_start(self) -> None:
        # Scoring first also compiles what is needed, off the clock.
        if not self.run.curve:
            self._checkpoint()
        self._started = time.monotonic() - self.run.done.seconds

    def _on_rollout_start(self) -> None:
        self._read_clock()
        last, budget = self.run.curve[-1], self.run.budget
        gained = budget.share_used(self.run.done) - budget.share_used(last)
        if self.run.finished:
            self.stop()
        elif (
            gained > 1 / _CURVE_POINTS
            or self.run.done.seconds - last.seconds > _MOST_SECONDS_UNSAVED
        ):
            self._checkpoint()
        self._on_progress(self.run)

    def _on_step(self) -> bool:
        return not self._stopped

    def _on_training_end(self) -> None:
        self._read_clock()
        self._checkpoint()
        self.logger.dump(self.run.done.decisions)
        self._on_progress(self.run)

    def _read_clock(self) -> None:
        seconds = time.monotonic() - self._started
        done = Effort(seconds=seconds, decisions=self._trainee.num_timesteps)
        self.run = self.run.model_copy(update={"done": done})

    def _checkpoint(self) -> None:
        agent = self._trainee.agent(seed=0)
        point = CurvePoint(**self.run.done.model_dump(), scores=scores_of(agent, self._config))
        self.run = self.run.model_copy(update={"curve": (*self.run.curve, point)})
        for label, score in point.scores.items():
            self.logger.record(f"score/{label}", score)
        agent.save(self._folder / POLICY_FILE)
        if self.run.recipe.keep_checkpoints:
            kept = checkpoint_path(self._folder, point.decisions)
            kept.parent.mkdir(exist_ok=True)
            agent.save(kept)
        layout = self._trainee.layout_digest
        save_trainer(self._trainee.policy, layout, self._folder / TRAINER_FILE)
        self.run.save(self._folder)


@contextmanager
def torch_settings(recipe: Recipe) -> Iterator[None]:
    """oneDNN is on only for its bfloat16. Otherwise plain BLAS is faster on small layers."""
    mkldnn: Any = torch.backends.mkldnn
    before = torch.get_num_threads(), torch.get_float32_matmul_precision(), mkldnn.enabled
    torch.set_num_threads(recipe.threads)
    torch.set_float32_matmul_precision(recipe.matmul_precision)
    mkldnn.enabled = recipe.matmul_precision == "medium"
    try:
        yield
    finally:
        torch.set_num_threads(before[0])
        torch.set_float32_matmul_precision(before[1])
        mkldnn.enabled = before[2]


@contextmanager
def _on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    """Turn Ctrl-C and a polite kill into a request to stop, which never lands mid-update."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    before = {number: signal.signal(number, lambda *_: stop()) for number in signals}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
