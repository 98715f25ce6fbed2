"""One whole game in a new process, with an empty cache of compiled code and with a full one."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.game_night.load import serve_one_game
from benchmarks.speed import timing
from benchmarks.speed.drivers import Case
from johnville.scripts.stories import play_one
from johnville.table.warm_up import warm_up

MOST = 3
"""The target: how many times as long the empty cache may take."""

# One of these is always a choice, and the other is asked again.
_TYPING = "1\n0\n" * 5000

Environment = dict[str, str]


@dataclass(frozen=True)
class Start:
    game: str
    command: str
    cold_seconds: float
    warm_seconds: float
    ratio: float


def starts(case: Case) -> list[Start]:
    """By the clock on the wall, since a server's compiler runs beside it. They take turns."""
    # The benchmarks compile at once, so this fills the usual cache.
    play_one(case.game, [], dict(case.options), case.seed)
    warm_up()
    results = []
    for command, play in COMMANDS.items():
        pairs = [_cold_and_warm(play, case) for _ in range(timing.REPEATS)]
        cold, warm = map(statistics.median, zip(*pairs, strict=True))
        results.append(Start(case.game, command, cold, warm, cold / warm))
    return results


def _cold_and_warm(play: Callable[[Case, Environment], None], case: Case) -> list[float]:
    seconds = []
    for cache in {"NUMBA_CACHE_DIR": mkdtemp(dir=case.folder)}, {}:
        began = time.perf_counter()
        play(case, {**os.environ, **cache})
        seconds.append(time.perf_counter() - began)
    return seconds


def _in_terminal(command: str) -> Callable[[Case, Environment], None]:
    def play(case: Case, environment: Environment) -> None:
        settings = [f"--set={name}={value}" for name, value in case.options.items()]
        line = [command, case.game, f"--seed={case.seed}", *settings]
        subprocess.run(
            [sys.executable, "-m", "johnville.scripts.main", *line],
            input=_TYPING.encode(),
            stdout=subprocess.DEVNULL,
            env=environment,
            check=True,
        )

    return play


def _served(case: Case, environment: Environment) -> None:
    serve_one_game(case.game, Path(mkdtemp(dir=case.folder)), case.seed, environment)


COMMANDS = {"watch": _in_terminal("watch"), "play": _in_terminal("play"), "serve": _served}
