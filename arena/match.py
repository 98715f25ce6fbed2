"""A match: each deal is played once for every rotation of the seats."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.lineup import play_games
from johnville.arena.statistics import RunningMean
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seeds import seed_or_new, spawn
from johnville.envs.config import Config

MAX_GAMES = 10**9

_DEALS_AT_ONCE = 1024


@dataclass(frozen=True)
class Standing:
    agent: str
    seats: int
    mean: float
    """Its mean reward per seat. With the `win` reward, that is its win share."""

    low: float
    high: float


@dataclass(frozen=True)
class Match:
    game: str
    options: dict[str, Any]
    seed: int
    games: int
    standings: list[Standing]


def seat_order(entrants: Sequence[str], players: int) -> list[str]:
    """The first entrant takes one seat, and the others share out the rest in turn."""
    if not 1 <= len(entrants) <= players:
        raise JohnvilleError(
            f"there are {players} seats, so name 1 to {players} agents, not {len(entrants)}. "
            "The option `players` sets the number of seats."
        )
    first, *others = entrants
    return [first, *islice(cycle(others or [first]), players - 1)]


def play_match(
    game: str,
    entrants: Sequence[str | Path],
    games: int = 10_000,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    on_progress: Callable[[int], None] = lambda played: None,
) -> Match:
    """`games` is rounded up to whole deals. A lone entrant meets a table of `naive`."""
    config = Config.of_rules(game, options or {}, on_illegal="raise")
    players = config.options.players
    named = [str(entrant) for entrant in entrants]
    order = seat_order([*named, "naive"] if len(named) == 1 < players else named, players)
    deals = -(-whole_number("games", games, 1, MAX_GAMES) // players)
    seed = seed_or_new(seed)
    loaded = {name: agents.load(name, game) for name in dict.fromkeys(order)}
    means = {name: RunningMean() for name in loaded}

    for start in range(0, deals, _DEALS_AT_ONCE):
        count = min(_DEALS_AT_ONCE, deals - start)
        block_seed = spawn(seed, f"deals from {start}")[0].item()
        reseed_all(list(loaded.values()), block_seed)
        by_entrant = np.zeros((count, players))
        for turn in range(players):
            seated = [loaded[order[seat - turn]] for seat in range(players)]
            payoffs = play_games(config, seated, count, block_seed).reward
            by_entrant += np.roll(payoffs, -turn, axis=1) / players
        for name, mean in means.items():
            mean.add(by_entrant[:, [each == name for each in order]].mean(axis=1))
        on_progress((start + count) * players)

    standings = [_standing(name, order.count(name), mean, config) for name, mean in means.items()]
    return Match(config.game.name, config.options.model_dump(), seed, deals * players, standings)


def _standing(name: str, seats: int, mean: RunningMean, config: Config) -> Standing:
    low, high = mean.interval()
    if config.options.reward == "win":
        low, high = max(low, 0), min(high, 1)
    return Standing(name, seats, mean.mean, low, high)
