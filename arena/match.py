"""A match: each deal is played once for every way of seating the entrants."""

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
    """Score the entrants on the same deals.

    In a competitive game they share a table, a lone one with `naive`, and `games` is rounded up
    to whole deals. In a cooperative game each plays `games` games as a team of itself.
    """
    config = Config.of_rules(game, options or {}, on_illegal="raise")
    seatings = _seatings([str(entrant) for entrant in entrants], config)
    games_per_deal = 1 if config.game.cooperative else len(seatings)
    deals = -(-whole_number("games", games, 1, MAX_GAMES) // games_per_deal)
    seed = seed_or_new(seed)
    sitters = np.array(seatings, object)
    loaded = {name: agents.load(name, game) for name in dict.fromkeys(sitters.flat)}
    means = {name: RunningMean() for name in loaded}

    for start in range(0, deals, _DEALS_AT_ONCE):
        count = min(_DEALS_AT_ONCE, deals - start)
        block_seed = spawn(seed, f"deals from {start}").item()
        reseed_all(list(loaded.values()), block_seed)
        seated = ([loaded[name] for name in seating] for seating in seatings)
        payoffs = np.array(
            [play_games(config, each, count, block_seed).reward.T for each in seated]
        )
        for name, mean in means.items():
            mean.add(payoffs[sitters == name].mean(axis=0))
        on_progress((start + count) * games_per_deal)

    standings = [
        _standing(name, int((sitters == name).sum(axis=1).max()), mean, config)
        for name, mean in means.items()
    ]
    played = deals * games_per_deal
    return Match(config.game.name, config.options.model_dump(), seed, played, standings)


def _seatings(entrants: list[str], config: Config) -> list[list[str]]:
    players = config.options.players
    if config.game.cooperative and entrants:
        return [[name] * players for name in dict.fromkeys(entrants)]
    order = seat_order([*entrants, "naive"] if len(entrants) == 1 else entrants, players)
    return [[order[seat - turn] for seat in range(players)] for turn in range(players)]


def _standing(name: str, seats: int, mean: RunningMean, config: Config) -> Standing:
    low, high = mean.interval()
    if config.options.reward == "win":
        low, high = max(low, 0), min(high, 1)
    return Standing(name, seats, mean.mean, low, high)
