"""Validating a scenario, and measuring its health."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import johnville
from johnville import agents
from johnville.arena.health.figures import Figure, Ratio
from johnville.arena.health.trials import Trials
from johnville.engine.errors import JohnvilleError, unknown, whole_number
from johnville.engine.files import find_config, read_unchecked_toml, shipped
from johnville.engine.seeds import seed_or_new, spawn
from johnville.envs.config import Config
from johnville.envs.game import find_game

FORMAT = 1
DEFAULT_GAMES = 20_000

_GAMES_AT_ONCE = 2048


@dataclass(frozen=True)
class Health:
    format: int
    game: str
    title: str
    agent: str
    options: dict[str, Any]
    seed: int
    games: int
    figures: list[Figure]
    healthy: bool


def check_scenario(
    scenario: str | Path,
    agent: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    on_progress: Callable[[int], None] = lambda played: None,
) -> Health:
    """Measure `agent` in self-play: by default the best shipped one, with dealt sheets."""
    game = game_of(scenario)
    default_reward = find_game(game).options.model_fields["reward"].default
    wanted = {"sheets": "dealt", "reward": default_reward, **(options or {}), "scenario": scenario}
    config = Config.of_rules(game, wanted, on_illegal="raise")
    if config.options.reward != default_reward:
        raise JohnvilleError(f"the targets are for the reward {default_reward!r}: leave it unset.")
    games, seed = whole_number("games", games, 1, 10**9), seed_or_new(seed)
    agent = agent or agents.catalogue.CHAMPION
    player = agents.load(agent, game)
    samples = importlib.import_module(f"johnville.arena.health.{game}").samples

    ratios: dict[str, Ratio] = {}
    for start in range(0, games, _GAMES_AT_ONCE):
        count = min(_GAMES_AT_ONCE, games - start)
        for sample in samples(Trials(config, player, count, spawn(seed, f"from {start}").item())):
            ratios.setdefault(sample.key, Ratio(sample)).add(sample)
        on_progress(start + count)
    figures = [ratio.figure() for ratio in ratios.values()]
    healthy, used = all(figure.healthy for figure in figures), config.options.model_dump()
    return Health(FORMAT, game, config.scenario.title, agent, used, seed, games, figures, healthy)


def game_of(scenario: str | Path) -> str:
    """The game whose scenarios have most keys in common with this one."""
    for game in johnville.GAMES:
        try:
            path = find_config(game, "scenario", scenario)
            break
        except JohnvilleError:
            continue
    else:
        known = (name for game in johnville.GAMES for name in shipped(game, "scenario"))
        raise unknown("scenario", str(scenario), known)
    keys = set(read_unchecked_toml(path))
    fit = {game: len(keys & set(find_game(game).scenario.model_fields)) for game in johnville.GAMES}
    if len(set(fit.values())) == 1:
        raise JohnvilleError(
            f"{path} is not a scenario: John's have obsessions, and Internville's have encounters."
        )
    return max(fit, key=fit.__getitem__)
