"""Validating a scenario, and measuring its health."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from johnville import agents
from johnville.agents.llm.agent import LlmAgent
from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.health.figures import Figure, Ratio
from johnville.arena.health.trials import Trials
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seeds import seed_or_new, spawn
from johnville.envs.config import Config
from johnville.envs.game import find_game, optional_part
from johnville.envs.scenario_files import game_of_scenario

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
    replies: ReplyCounts | None = None
    """How the agent answered, if it is a language model."""


def check_scenario(
    scenario: str | Path,
    agent: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    on_progress: Callable[[int], None] = lambda played: None,
    game: str | None = None,
) -> Health:
    """Measure `agent` in self-play: by default the best shipped one."""
    game = find_game(game).name if game else game_of_scenario(scenario)
    module = f"johnville.arena.health.{game}"
    samples = optional_part(module, f"{game} has no good ranges to check.").samples
    default_reward = find_game(game).options.model_fields["reward"].default
    wanted = {"reward": default_reward, **(options or {}), "scenario": scenario}
    config = Config.of_rules(game, wanted, on_illegal="raise")
    if config.options.reward != default_reward:
        raise JohnvilleError(
            f"the good ranges are for the reward {default_reward!r}: leave it unset."
        )
    games, seed = whole_number("games", games, 1, 10**9), seed_or_new(seed)
    agent = agent or agents.catalogue.CHAMPION
    player = agents.load(agent, game)

    ratios: dict[str, Ratio] = {}
    for start in range(0, games, _GAMES_AT_ONCE):
        count = min(_GAMES_AT_ONCE, games - start)
        for sample in samples(Trials(config, player, count, spawn(seed, f"from {start}").item())):
            ratios.setdefault(sample.key, Ratio(sample)).add(sample)
        on_progress(start + count)
    figures = [ratio.figure() for ratio in ratios.values()]
    healthy, used = all(figure.healthy for figure in figures), config.options.model_dump()
    title, replies = config.scenario.title, player.counts if isinstance(player, LlmAgent) else None
    return Health(FORMAT, game, title, agent, used, seed, games, figures, healthy, replies)
