"""What a run plays: its matchups, and the blocks of deals that all of them share."""

import uuid
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from johnville.agents.base import Agent, reseed_all
from johnville.agents.lineup import play_games, recording
from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.run.entrants import DEFAULT_TIMEOUT, AgentPool, Entrant
from johnville.arena.run.guard import EntrantError, Failure
from johnville.engine.errors import require, shown
from johnville.engine.schema import Count, Schema
from johnville.engine.seeds import spawn
from johnville.engine.structs import Rewards
from johnville.envs.config import Config

MAX_GAMES = 10**12

# A precision is first tested after this many deals. Stopping on a rougher spread costs coverage.
_FIRST_BLOCK = 256
_SMALLEST_BLOCK, _LARGEST_BLOCK = 64, 1024

Pair = tuple[str, str]
"""An agent, and the one that it sits among."""


class Limits(Schema):
    """A run stops at whichever of `games`, `deals` and `precision` comes first."""

    games: Annotated[Count, Field(ge=1, le=MAX_GAMES)] = MAX_GAMES
    deals: Count = MAX_GAMES
    precision: Annotated[float, Field(ge=0.00001)] | None = None
    timeout: Annotated[float, Field(ge=0.01, le=86_400)] = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Matchup:
    """`agent` at a table of `among`, once in each seating. Among itself, it plays a deal once."""

    config: Config
    agent: str
    among: str
    weight: float = 1
    """Matchups of the same pair at different tables make one score, their weighted sum."""

    seats: int = 1
    """How many of them the agent takes."""

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """Every choice of the agent's seats, so that neighbours are as common as by chance."""
        return [*combinations(range(self.config.options.players), self.seats)]

    @property
    def pair(self) -> Pair:
        return self.agent, self.among

    @property
    def games_per_deal(self) -> int:
        return 1 if self.agent == self.among else len(self.seatings)

    def names(self, seating: int) -> tuple[str, ...]:
        seats, own = range(self.config.options.players), self.seatings[seating]
        return tuple(self.agent if seat in own else self.among for seat in seats)

    def seated(self, pool: AgentPool, seating: int, seed: int) -> list[Agent]:
        """The agents with fresh dice, which no other matchup's play can disturb."""
        agent = pool.agent(self.agent)
        other = agent if self.agent == self.among else pool.agent(self.among)
        reseed_all([agent, other], spawn(seed, f"seat {seating}").item())
        return [agent if name == self.agent else other for name in self.names(seating)]


class Piece(NamedTuple):
    """One seating of one matchup, on one block of deals."""

    first_deal: int
    deals: int
    matchup: int
    seating: int
    is_last: bool = False
    """Whether it completes its block."""


class Scored(NamedTuple):
    scores: Rewards
    """By deal."""

    replies: dict[str, ReplyCounts]


Played = Scored | Failure


@dataclass(frozen=True)
class Plan:
    game: str
    entrants: list[Entrant]
    matchups: list[Matchup]
    seed: int
    limits: Limits
    records: Path | None = None
    """The folder that gets each game's record."""

    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    """By this a worker knows whether the agents that it holds are this run's."""

    def agent_pool(self) -> AgentPool:
        return AgentPool(self.game, self.entrants, self.limits.timeout)

    @cached_property
    def pairs(self) -> dict[Pair, int]:
        """Each pair's place in a `Tally`."""
        distinct = dict.fromkeys(matchup.pair for matchup in self.matchups)
        return {pair: number for number, pair in enumerate(distinct)}

    @cached_property
    def games_of_pairs(self) -> Rewards:
        """How many games each pair plays on a deal."""
        numbers = [self.pairs[matchup.pair] for matchup in self.matchups]
        return np.bincount(numbers, [x.games_per_deal for x in self.matchups]).astype(np.float64)

    def sound_pairs(self, failed: Collection[str]) -> dict[Pair, int]:
        """Those that no failed entrant is in."""
        return {pair: number for pair, number in self.pairs.items() if set(pair).isdisjoint(failed)}

    def games_per_deal(self, failed: Collection[str]) -> int:
        return int(self.games_of_pairs[list(self.sound_pairs(failed).values())].sum())

    def most_deals(self, failed: Collection[str]) -> int:
        """The games of a failed entrant go to the others."""
        per_deal = self.games_per_deal(failed)
        return per_deal and min(-(-self.limits.games // per_deal), self.limits.deals)

    def block_after(self, dealt: int) -> int:
        """The next block's deals. Large ones play faster, but would overshoot a precision."""
        size = dealt // 4 if self.limits.precision else dealt
        return min(max(size, _SMALLEST_BLOCK), _LARGEST_BLOCK) if dealt else _FIRST_BLOCK

    def pieces(self, dealt: int, skipped: int, failed: Collection[str]) -> Iterator[Piece]:
        """All that are left after `dealt` deals, and `skipped` pieces of the next block."""
        most, sound = self.most_deals(failed), self.sound_pairs(failed)
        seatings = [
            (number, seating)
            for number, matchup in enumerate(self.matchups)
            if matchup.pair in sound
            for seating in range(matchup.games_per_deal)
        ]
        while dealt < most:
            deals = min(self.block_after(dealt), most - dealt)
            for seating in islice(seatings, skipped, None):
                yield Piece(dealt, deals, *seating, is_last=seating == seatings[-1])
            dealt, skipped = dealt + deals, 0

    def seed_of(self, piece: Piece) -> int:
        seed: int = spawn(self.seed, f"deals from {piece.first_deal}").item()
        return seed

    def play(self, piece: Piece, pool: AgentPool) -> Played:
        """A pure function of the plan and the piece, so it may run anywhere."""
        matchup, seating, seed = self.matchups[piece.matchup], piece.seating, self.seed_of(piece)
        config = recording(matchup.config) if self.records else matchup.config
        try:
            tables = play_games(config, matchup.seated(pool, seating, seed), piece.deals, seed)
        except EntrantError as error:
            return error.failure
        finally:
            replies = pool.take_replies()
        if self.records:
            for table in range(piece.deals):
                name = f"{piece.first_deal + table:07}-{piece.matchup:03}-{seating}.jsonl"
                record = replace(tables.record(table), seated=matchup.names(seating))
                record.save(self.records / name)
        own = slice(None) if matchup.agent == matchup.among else list(matchup.seatings[seating])
        return Scored(tables.reward[:, own].mean(axis=1), replies)


def require_room(config: Config, seats: int) -> None:
    """An agent that takes `seats` must leave one for the other, except at a table for one."""
    players = config.options.players
    most = max(players - 1, 1)
    require(
        type(seats) is int and 1 <= seats <= most,
        f"seats: at a table of {players}, an agent can take from 1 to {most}, not {shown(seats)}.",
    )


def fair_share(config: Config) -> float | None:
    """A reward named `win` shares out one win a game."""
    return 1 / config.options.players if config.options.reward == "win" else None
