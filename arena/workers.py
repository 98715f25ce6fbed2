"""Where blocks are played: in this process, on the local cores, or on a Ray cluster."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from johnville.arena.entrants import Stable
from johnville.arena.plan import Block, Plan, Played
from johnville.engine.errors import JohnvilleError, missing_extra, shown, whole_number

MAX_WORKERS = 10_000

# Starting workers takes about this long, so a shorter run is better off without them.
_SECONDS_ALONE = 1.0
_SECONDS_PER_WAVE = 2.0

_held: dict[str, Stable] = {}


class Workers(ExitStack):
    """Plays blocks in waves, since joblib's Ray back end cannot stream results."""

    def __init__(self, plan: Plan, stable: Stable, count: int | None, ray: str | None) -> None:
        super().__init__()
        self._plan, self._stable, self._ray = plan, stable, ray
        self._count = None if count is None else whole_number("workers", count, 1, MAX_WORKERS)
        self._seconds_alone = _SECONDS_ALONE if count is None and ray is None else 0.0
        self._parallel: Any = None
        self._blocks_each = 1

    def __enter__(self) -> "Workers":
        # A matrix product's last bit can depend on the number of threads.
        self.enter_context(threadpool_limits(1))
        return self

    def wave(self, blocks: Iterator[Block], failed: Collection[str]) -> list[Played]:
        """Play the next few of `blocks`, and return their results in order."""
        started = time.monotonic()
        if self._seconds_alone > 0 or (self._count == 1 and self._ray is None):
            played = [self._plan.play(next(blocks), self._stable, failed)]
            self._seconds_alone -= time.monotonic() - started
            return played
        if self._parallel is None:
            self._start()
        tasks = islice(blocks, self._parallel.n_jobs * self._blocks_each)
        results: list[Played] = self._parallel(
            joblib.delayed(_play)(self._plan, task, failed) for task in tasks
        )
        shortfall = _SECONDS_PER_WAVE / max(time.monotonic() - started, 0.001)
        self._blocks_each = max(1, round(self._blocks_each * min(shortfall, 2)))
        return results

    def _start(self) -> None:
        if self._ray is None:
            cores = joblib.cpu_count()
            self.enter_context(joblib.parallel_config("loky", inner_max_num_threads=1))
        else:
            cores = self.enter_context(_ray_cluster(self._ray))
            self.enter_context(joblib.parallel_config("ray"))
        parallel = joblib.Parallel(self._count or cores, batch_size=1, max_nbytes=None)
        self._parallel = self.enter_context(parallel)


def _play(plan: Plan, block: Block, failed: Collection[str]) -> Played:
    """Run in a worker, which keeps its agents from one block to the next."""
    if plan.key not in _held:
        while _held:
            _held.popitem()[1].close()
        _held[plan.key] = plan.stable()
        threadpool_limits(1)
    return plan.play(block, _held[plan.key], failed)


@contextmanager
def _ray_cluster(address: str) -> Iterator[int]:
    """Join a running cluster, and give its number of cores."""
    # With either of these, Ray would start a cluster of its own.
    if address.strip() in ("", "local"):
        raise JohnvilleError("name a running Ray cluster, such as head-node:6379, or 'auto'.")
    try:
        import ray
        from ray.util.joblib import register_ray
    except ImportError as error:
        raise missing_extra("ray", error) from None
    register_ray()  # type: ignore[no-untyped-call,unused-ignore]
    with ExitStack() as joined:
        if not ray.is_initialized():
            try:
                ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
            except (OSError, ValueError, RuntimeError) as error:
                raise JohnvilleError(f"no Ray cluster at {shown(address)}: {error}") from None
            joined.callback(ray.shutdown)
        yield max(int(ray.cluster_resources().get("CPU", 0)), 1)
