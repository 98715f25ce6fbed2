"""The comparisons that `johnville bench` makes, and how each is timed."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pettingzoo.env_registry.exceptions import FailedToImport

from johnville.agents.recipe import Recipe
from johnville.arena.bench import peers
from johnville.arena.bench.drivers import Driver, aec_driver, batch_driver, parallel_driver
from johnville.engine.errors import missing_extra
from johnville.engine.files import find_config, read_toml
from johnville.envs.aec import AecGame
from johnville.envs.config import Config
from johnville.envs.parallel import ParallelGame

REPEATS = 3


@dataclass(frozen=True)
class Comparison:
    game: str
    interface: str
    unit: str
    rate: float
    peer: str
    peer_rate: float
    ratio: float
    target: float


@dataclass(frozen=True)
class Trial:
    config: Config
    tables: int
    seconds: float
    seed: int


@dataclass(frozen=True)
class Contest:
    unit: str
    peer: str
    target: float
    measure: Callable[[Trial], list[float]]
    """Our rate, then the peer's."""


def rates_of(drivers: Sequence[Driver], seconds: float) -> list[float]:
    """Each driver's median rate per CPU-second. They take turns, to meet the same noise."""
    for drive in drivers:
        drive()
    timings = [[_rate(drive, seconds) for drive in drivers] for _ in range(REPEATS)]
    return [statistics.median(rates) for rates in zip(*timings, strict=True)]


def _rate(drive: Driver, seconds: float) -> float:
    work, deadline, start = 0, time.perf_counter() + seconds, time.process_time()
    while not work or time.perf_counter() < deadline:
        work += drive()
    return work / (time.process_time() - start)


def _batch(trial: Trial) -> list[float]:
    return rates_of(
        [batch_driver(trial.config, trial.tables, trial.seed), peers.goofspiel_driver()],
        trial.seconds,
    )


def _parallel(trial: Trial) -> list[float]:
    envs = ParallelGame(trial.config), peers.rock_paper_scissors("parallel")
    return rates_of([parallel_driver(env, trial.seed) for env in envs], trial.seconds)


def _aec(trial: Trial) -> list[float]:
    envs = AecGame(trial.config), peers.rock_paper_scissors("aec")
    return rates_of([aec_driver(env, trial.seed) for env in envs], trial.seconds)


def _training(trial: Trial) -> list[float]:
    from johnville.agents.training.trainer import torch_threads
    from johnville.arena.bench import training

    recipe = read_toml(Recipe, find_config(trial.config.game.name, "recipe", "quick"))
    with torch_threads(1):
        theirs = map(training.supersuit_driver, training.PEER_MINIBATCHES)
        ours, *by_minibatch = rates_of(
            [training.self_play_driver(trial.config, recipe, trial.seed), *theirs], trial.seconds
        )
    return [ours, max(by_minibatch)]


CONTESTS = {
    "batch": Contest("decisions", "OpenSpiel Goofspiel", 11, _batch),
    "parallel": Contest("steps", "PettingZoo RPS", 5, _parallel),
    "aec": Contest("steps", "PettingZoo RPS", 3, _aec),
    "training": Contest("samples", "SuperSuit RPS + PPO", 4, _training),
}


def compare(interface: str, trial: Trial) -> Comparison:
    contest = CONTESTS[interface]
    try:
        ours, theirs = contest.measure(trial)
    except (ImportError, FailedToImport) as error:
        raise missing_extra("bench", error.__cause__ or error) from None
    return Comparison(
        trial.config.game.name,
        interface,
        contest.unit,
        ours,
        contest.peer,
        theirs,
        ours / theirs,
        contest.target,
    )
