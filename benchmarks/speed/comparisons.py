"""The comparisons that `./run bench` makes."""

import importlib.util
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pettingzoo.env_registry.exceptions import FailedToImport

from benchmarks.speed import peers, recurrent, views
from benchmarks.speed.drivers import Case, Driver, aec_driver, batch_driver, parallel_driver
from benchmarks.speed.timing import rates_of
from johnville.engine.errors import JohnvilleError, missing_extra
from johnville.engine.schema import position_of

LARGE_BATCH = 65_536


@dataclass(frozen=True)
class Comparison:
    game: str
    interface: str
    unit: str
    rate: float
    peer: str
    peer_rate: float
    ratio: float
    target: float | None


@dataclass(frozen=True)
class Contest:
    unit: str
    peer: str
    target: float | None
    measure: Callable[[Case, float], list[float]]
    """Our rate, then the peer's at each of its settings."""

    package: str | None = None
    """What it needs, if that is in no extra."""

    @property
    def is_available(self) -> bool:
        return self.package is None or importlib.util.find_spec(self.package) is not None


def _batch(peer: Callable[[], Driver], case: Case, seconds: float, **adapter: str) -> list[float]:
    return rates_of([batch_driver(case, **adapter), peer()], seconds)


_history = partial(_batch, observation="history")


def _threads(case: Case, seconds: float) -> list[float]:
    large = replace(case, tables=LARGE_BATCH)
    return rates_of([batch_driver(large, threads=x) for x in (2, 1)], seconds, time.perf_counter)


def _parallel(case: Case, seconds: float) -> list[float]:
    envs = case.make("parallel_env"), peers.rock_paper_scissors("parallel")
    return rates_of([parallel_driver(env, case.seed) for env in envs], seconds)


def _aec(case: Case, seconds: float) -> list[float]:
    envs = case.make("env"), peers.rock_paper_scissors("aec")
    return rates_of([aec_driver(env, case.seed) for env in envs], seconds)


def _training(case: Case, seconds: float, once: bool = False) -> list[float]:
    from benchmarks.speed import training
    from johnville.agents.recipe import Recipe
    from johnville.agents.training.trainer import torch_settings

    with torch_settings(Recipe(format=1)):
        return rates_of((training.one_epoch if once else training.four_epochs)(case), seconds)


CONTESTS = {
    "batch": Contest("decisions", "OpenSpiel", 18, partial(_batch, peers.goofspiel)),
    "batch-pgx": Contest("decisions", "Pgx", None, partial(_batch, peers.leduc), "pgx"),
    "batch-puffer": Contest(
        "decisions", "PufferLib", 2, partial(_batch, peers.triple_triad), "pufferlib"
    ),
    "history": Contest("decisions", "OpenSpiel", 11, partial(_history, peers.goofspiel)),
    "history-puffer": Contest(
        "decisions", "PufferLib", None, partial(_history, peers.triple_triad), "pufferlib"
    ),
    "threads": Contest("decisions", "One thread", None, _threads),
    "parallel": Contest("steps", "PettingZoo RPS", 8, _parallel),
    "aec": Contest("steps", "PettingZoo RPS", 4.5, _aec),
    "views": Contest("decisions", "PettingZoo RPS", 1, views.arena_and_aec),
    "recurrent": Contest("decisions", "Its network, bare", 0.5, recurrent.arena_and_bare),
    "training": Contest("samples", "SuperSuit, PPO", 4.8, _training),
    "one-epoch": Contest("samples", "MaskablePPO", None, partial(_training, once=True)),
}


def chosen(names: Sequence[str] | None) -> list[str]:
    """The contests of those names, or by default all that can run."""
    if not names:
        return [name for name, contest in CONTESTS.items() if contest.is_available]
    known = [list(CONTESTS)[position_of("interface", name, CONTESTS)] for name in names]
    for name in known:
        if not (contest := CONTESTS[name]).is_available:
            raise JohnvilleError(f"{name} needs {contest.package}: see docs/performance.md.")
    return known


def compare(interface: str, case: Case, seconds: float) -> Comparison:
    contest = CONTESTS[interface]
    try:
        ours, *theirs = contest.measure(case, seconds)
    except (ImportError, FailedToImport) as error:
        if contest.package:
            raise JohnvilleError(f"{contest.package} cannot be imported: {error}") from None
        raise missing_extra("bench", error.__cause__ or error) from None
    best = max(theirs)
    return Comparison(
        case.game, interface, contest.unit, ours, contest.peer, best, ours / best, contest.target
    )
