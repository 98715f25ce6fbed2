"""Where pieces are played: in this process, on the local cores, or on a Ray cluster."""

import logging
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from johnville.agents.process.watchdog import end_with
from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.guard import Failure
from johnville.arena.run.plan import Piece, Plan, Played
from johnville.engine.errors import JohnvilleError, missing_extra, shown, whole_number
from johnville.engine.kernel_runner import compile_quietly

MAX_WORKERS = 10_000

# Starting workers takes about this long, so a shorter run is better off without them.
_SECONDS_ALONE = 1.0
_SECONDS_PER_WAVE = 2.0

_held: dict[str, AgentPool] = {}


class Workers(ExitStack):
    """Plays pieces in waves, since joblib's Ray back end cannot stream results."""

    def __init__(self, plan: Plan, pool: AgentPool, count: int | None, ray: str | None) -> None:
        super().__init__()
        self._plan, self._pool, self._ray = plan, pool, ray
        self._count = None if count is None else whole_number("workers", count, 1, MAX_WORKERS)
        # A language model's server sets the pace, and each process would crowd it anew.
        if count is None and ray is None and any(x.is_language_model for x in plan.entrants):
            self._count = 1
        self._seconds_alone = _SECONDS_ALONE if count is None and ray is None else 0.0
        self._parallel: Any = None

    def __enter__(self) -> "Workers":
        # A matrix product's last bit can depend on the number of threads.
        self.enter_context(threadpool_limits(1))
        return self

    def waves(self, pieces: Iterator[Piece]) -> Iterator[list[tuple[Piece, Played]]]:
        """The pieces with their results, in order, a few at a time."""
        for piece in pieces:
            if self._seconds_alone <= 0 and (self._count != 1 or self._ray is not None):
                yield from self._shared_waves(piece, pieces)
                return
            started = time.monotonic()
            played = self._plan.play(piece, self._pool)
            self._seconds_alone -= time.monotonic() - started
            yield [(piece, played)]

    def _shared_waves(
        self, first: Piece, rest: Iterator[Piece]
    ) -> Iterator[list[tuple[Piece, Played]]]:
        """Pieces differ in cost a thousandfold, so a worker plays of its share what time allows."""
        if self._parallel is None:
            self._start()
        jobs, each = self._parallel.n_jobs, 1
        place = (Path.cwd(), sys.path) if self._ray is None else None
        queue, results = deque([first]), dict[Piece, Played]()
        while True:
            queue.extend(islice(rest, max(jobs * each + len(results) - len(queue), 0)))
            due = [piece for piece in queue if piece not in results]
            if not due:
                return
            shares = [due[job::jobs] for job in range(min(jobs, len(due)))]
            done = self._parallel(joblib.delayed(_play)(self._plan, x, place) for x in shares)
            for share, played in zip(shares, done, strict=True):
                results.update(zip(share, played, strict=False))
            each, wave = 2 * max(map(len, done)), []
            while queue and queue[0] in results:
                wave.append((queue[0], results.pop(queue.popleft())))
            yield wave

    def _start(self) -> None:
        if self._ray is None:
            cores = joblib.cpu_count()
            start = {"initializer": _start_worker, "initargs": (os.getpid(),)}
            self.enter_context(joblib.parallel_config("loky", inner_max_num_threads=1, **start))
        else:
            cores = self.enter_context(_ray_cluster(self._ray))
            self.enter_context(joblib.parallel_config("ray"))
        parallel = joblib.Parallel(self._count or cores, batch_size=1, max_nbytes=None)
        self._parallel = self.enter_context(parallel)


def _start_worker(owner: int) -> None:
    end_with(owner)
    compile_quietly()


def _play(plan: Plan, pieces: list[Piece], place: tuple[Path, list[str]] | None) -> list[Played]:
    """The first few pieces. Run in a worker, which keeps its agents from one wave to the next."""
    if plan.key not in _held:
        while _held:
            _held.popitem()[1].close()
        if place:
            # A local worker may be left from an earlier run, which found its agents elsewhere.
            os.chdir(place[0])
            sys.path = list(place[1])
        _held[plan.key] = plan.agent_pool()
        threadpool_limits(1)
    results, deadline = [], time.monotonic() + _SECONDS_PER_WAVE
    for piece in pieces:
        results.append(plan.play(piece, _held[plan.key]))
        if time.monotonic() > deadline or isinstance(results[-1], Failure):
            break
    return results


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
