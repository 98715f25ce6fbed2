"""How a driver is timed."""

import statistics
import time
from collections.abc import Callable, Sequence

from benchmarks.speed.drivers import Driver

REPEATS = 3


def rates_of(
    drivers: Sequence[Driver], seconds: float, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each driver's median rate. They take turns, to meet the same noise."""
    for drive in drivers:
        drive()
    timings = [[_rate(drive, seconds, clock) for drive in drivers] for _ in range(REPEATS)]
    return [statistics.median(rates) for rates in zip(*timings, strict=True)]


def _rate(drive: Driver, seconds: float, clock: Callable[[], float]) -> float:
    work, deadline, start = 0, time.perf_counter() + seconds, clock()
    while not work or time.perf_counter() < deadline:
        work += drive()
    return work / (clock() - start)
