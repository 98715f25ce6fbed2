"""Everyone is John. The keywords are the fields of `JohnOptions` and `AdapterOptions`."""

from typing import Any

from johnville.envs.api.aec import AecGame
from johnville.envs.api.batch import BatchGame
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config
from johnville.envs.text.env import TextGame


def env(**options: Any) -> AecGame:
    return AecGame(Config.of("john", options))


def parallel_env(**options: Any) -> ParallelGame:
    return ParallelGame(Config.of("john", options))


def text_env(patience: int = 3, story_lines: int | None = None, **options: Any) -> TextGame:
    return TextGame.of("john", options, patience, story_lines)


def batch_env(tables: int = 512, threads: int = 1, **options: Any) -> BatchGame:
    return BatchGame(Config.unrendered("john", options), tables, threads)
