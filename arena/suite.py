"""A benchmark suite: fixed opponents, scenarios, seat counts and deals, so that scores compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.network import NetworkAgent
from johnville.arena.checkpoint import Progress, digest_of
from johnville.arena.entrants import DEFAULT_TIMEOUT, Entrant, Entrants, labelled
from johnville.arena.guard import Failure
from johnville.arena.plan import Limits, Matchup, Plan
from johnville.arena.runner import Execution, run_plan
from johnville.arena.statistics import Estimate
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import (
    MAX_TOML_BYTES,
    Format1,
    find_config,
    read_text,
    read_toml,
    write_whole,
)
from johnville.engine.prose import listed
from johnville.engine.schema import Count, Name, Schema
from johnville.envs.config import Config
from johnville.envs.game import find_game

FORMAT = 1
LATEST = "v1"

_TELLTALE_GAMES = 64

_Names = Annotated[tuple[Name, ...], Field(min_length=1, max_length=32)]


class Suite(Schema):
    format: Format1
    name: Name
    seed: Annotated[Count, Field(ge=0, lt=2**63)]
    deals: Annotated[Count, Field(ge=2, le=10**7, description="For each scenario and seat count")]
    scenarios: _Names
    players: Annotated[tuple[Count, ...], Field(min_length=1, max_length=8)]
    opponents: _Names
    options: dict[str, str | int | bool] = Field(default_factory=dict)
    digests: dict[str, str] = Field(default_factory=dict)
    """Of all that a score depends on. A suite that has them is frozen."""

    def configs(self, game: str) -> list[Config]:
        return [
            Config.of_rules(
                game, {**self.options, "scenario": scenario, "players": seats}, on_illegal="raise"
            )
            for scenario in self.scenarios
            for seats in self.players
        ]


@dataclass(frozen=True)
class Entry:
    agent: str
    games: int
    score: Estimate
    """In John, its win share over a fair one. In Internville, half is self-play, half cross."""

    parts: dict[str, Estimate]
    """The same among each opponent, and in Internville in self-play."""


@dataclass(frozen=True)
class Leaderboard:
    format: int
    game: str
    suite: str
    digest: str
    """Two people's scores compare if this is the same."""

    entries: list[Entry]
    failures: list[Failure]
    warnings: list[str]


def play_suite(
    game: str,
    entrants: Entrants = (),
    suite: str | Path = LATEST,
    timeout: float = DEFAULT_TIMEOUT,
    how: Execution | None = None,
) -> Leaderboard:
    """Score the entrants, or with none, the shipped agents. No score depends on another entrant."""
    game = find_game(game).name
    settings = read_toml(Suite, find_config(game, "suite", suite))
    named = labelled(entrants or _general_agents(game))
    plan = _plan(game, settings, named, timeout)
    digests = digests_of(game, settings)
    progress = run_plan(plan, how or Execution())
    scored = (_entry(name, settings, plan, progress) for name in named)
    entries = sorted(filter(None, scored), key=lambda entry: -entry.score.mean)
    warnings = _warnings(settings, digests) + progress.fallback_warnings
    return Leaderboard(
        FORMAT, game, settings.name, digest_of(digests), entries, progress.failures, warnings
    )


def freeze(game: str, suite: str | Path = LATEST) -> Path:
    """Add today's digests to a suite's file."""
    path = find_config(find_game(game).name, "suite", suite)
    settings = read_toml(Suite, path)
    if settings.digests:
        raise JohnvilleError(
            f"{path} is frozen already. Copy it to a new version, without digests."
        )
    lines = (f"{key!r} = {value!r}\n" for key, value in digests_of(game, settings).items())
    text = f"{read_text(path, MAX_TOML_BYTES).rstrip()}\n\n[digests]\n{''.join(lines)}"
    write_whole(path, text.encode())
    return path


def digests_of(game: str, suite: Suite) -> dict[str, str]:
    configs = suite.configs(game)
    digests = {"settings": digest_of(suite.model_dump(exclude={"digests"}))}
    for config in configs:
        digests[f"scenario {config.options.scenario}"] = digest_of(config.scenario.model_dump())
    for name in suite.opponents:
        digests[f"opponent {name}"] = digest_of(_telltale(name, configs[0]))
    return digests


def _telltale(name: str, config: Config) -> Any:
    """A script's results, which move with its code and with the rules, or a network's weights.

    A network's results would not do, since its arithmetic differs a little between processors.
    """
    agent = agents.load(name, config.game.name, seed=0)
    if isinstance(agent, NetworkAgent):
        return [array.tolist() for layer in agent.layers for array in layer]
    tables = play_games(config, [agent] * config.options.players, _TELLTALE_GAMES, 0)
    return [tables.reward.round(6).tolist(), tables.cores["rounds"].tolist()]


def _warnings(suite: Suite, digests: dict[str, str]) -> list[str]:
    if not suite.digests:
        return [f"The suite {suite.name} is not frozen, so its scores may yet change."]
    changed = [key for key, digest in digests.items() if suite.digests.get(key) != digest]
    if not changed:
        return []
    return [
        f"These scores do not compare with those published for {suite.name}. "
        f"Changed since it was frozen: {listed(changed)}."
    ]


def _general_agents(game: str) -> list[str]:
    solvers = agents.catalogue.scripts_of(find_game(game)).solvers
    return [name for name in agents.names(game) if name not in (*solvers, "search")]


def _role(opponent: str) -> str:
    return f"the suite's {opponent}"


def _plan(game: str, suite: Suite, named: dict[str, Any], timeout: float) -> Plan:
    opponents = {_role(name): name for name in suite.opponents}
    if named.keys() & opponents.keys():
        raise JohnvilleError("an entrant has the label of one of the suite's opponents.")
    matchups = [
        Matchup(config, name, among)
        for config in suite.configs(game)
        for name in named
        for among in [*opponents, *[name] * config.game.cooperative]
    ]
    entered = [Entrant.of(name, given, game) for name, given in (named | opponents).items()]
    limits = Limits.checked({"deals": suite.deals, "timeout": timeout}, "bad option")
    return Plan(game, entered, matchups, suite.seed, limits)


def _entry(name: str, suite: Suite, plan: Plan, progress: Progress) -> Entry | None:
    own = [number for number, each in enumerate(plan.matchups) if each.agent == name]
    tally = progress.tally
    if tally is None or not set(own) <= set(plan.sound(progress.failed)):
        return None
    configs: Sequence[Config] = [each.config for each in plan.matchups]
    # Tables of different sizes count alike once a win share is divided by the fair one.
    scale = np.array([x.options.players if x.options.reward == "win" else 1 for x in configs])

    def among(company: str) -> Any:
        return scale * tally.weights([x for x in own if plan.matchups[x].among == company])

    parts = {f"among {opponent}": among(_role(opponent)) for opponent in suite.opponents}
    overall = np.mean(list(parts.values()), axis=0)
    if configs[0].game.cooperative:
        parts = {"self-play": among(name), **parts}
        overall = (overall + among(name)) / 2
    games = tally.deals * sum(plan.matchups[number].games_per_deal for number in own)
    estimates = {label: tally.estimate(weights) for label, weights in parts.items()}
    return Entry(name, games, tally.estimate(overall), estimates)
