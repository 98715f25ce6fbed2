"""What a run plays: its matchups, and the blocks of deals that all of them share."""

import uuid
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from johnville.agents.base import Agent, reseed_all
from johnville.agents.lineup import play_games, recording
from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.entrants import DEFAULT_TIMEOUT, Entrant, Stable
from johnville.arena.guard import EntrantError, Failure
from johnville.arena.statistics import Tally
from johnville.engine.schema import Count, Schema
from johnville.engine.seeds import spawn
from johnville.engine.structs import Rewards
from johnville.envs.config import Config

MAX_GAMES = 10**12

# Early blocks are small, so that a slow agent shows progress and a precision is not overshot.
_FIRST_BLOCK, _LARGEST_BLOCK, _BLOCKS_OF_A_SIZE = 64, 1024, 4


class Limits(Schema):
    """A run stops at whichever of `games`, `deals` and `precision` comes first."""

    games: Annotated[Count, Field(ge=1, le=MAX_GAMES)] = MAX_GAMES
    deals: Count = MAX_GAMES
    precision: Annotated[float, Field(ge=0.00001)] | None = None
    timeout: Annotated[float, Field(ge=0.01, le=86_400)] = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Matchup:
    """One `agent` at a table of `among`, once in each seat. Among itself, it plays a deal once."""

    config: Config
    agent: str
    among: str

    @property
    def games_per_deal(self) -> int:
        return 1 if self.agent == self.among else self.config.options.players

    def involves(self, names: Collection[str]) -> bool:
        return self.agent in names or self.among in names

    def seating(self, stable: Stable, seat: int, seed: int) -> list[Agent]:
        """The agents with fresh dice, which no other matchup's play can disturb."""
        agent = stable.agent(self.agent)
        other = agent if self.agent == self.among else stable.agent(self.among)
        reseed_all([agent, other], spawn(seed, f"seat {seat}").item())
        return [agent if each == seat else other for each in range(self.config.options.players)]


class Block(NamedTuple):
    number: int
    deals: int


class Scored(NamedTuple):
    tally: Tally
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

    def stable(self) -> Stable:
        return Stable(self.game, self.entrants, self.limits.timeout)

    def sound(self, failed: Collection[str]) -> list[int]:
        """The numbers of the matchups that no failed entrant sits in."""
        return [number for number, each in enumerate(self.matchups) if not each.involves(failed)]

    def games_per_deal(self, failed: Collection[str]) -> int:
        return sum(self.matchups[number].games_per_deal for number in self.sound(failed))

    def most_deals(self, failed: Collection[str]) -> int:
        """The games of a failed entrant go to the others."""
        per_deal = self.games_per_deal(failed)
        return per_deal and min(-(-self.limits.games // per_deal), self.limits.deals)

    def blocks(self, first: int, dealt: int, failed: Collection[str]) -> Iterator[Block]:
        """The blocks from number `first` on, given that those before held `dealt` deals."""
        for number in count(first):
            size = min(_FIRST_BLOCK << min(number // _BLOCKS_OF_A_SIZE, 16), _LARGEST_BLOCK)
            deals = min(size, self.most_deals(failed) - dealt)
            if deals <= 0:
                return
            dealt += deals
            yield Block(number, deals)

    def play(self, block: Block, stable: Stable, failed: Collection[str]) -> Played:
        """A pure function of the plan and the block, so it may run anywhere."""
        seed = spawn(self.seed, f"block {block.number}").item()
        scores = [np.zeros((each.games_per_deal, block.deals)) for each in self.matchups]
        try:
            for number in self.sound(failed):
                stem = self.records and self.records / f"{block.number:04}-{number:03}"
                _score(self.matchups[number], stable, seed, scores[number], stem)
        except EntrantError as error:
            return error.failure
        finally:
            replies = stable.take_replies()
        return Scored(Tally.of(scores), replies)


def _score(matchup: Matchup, stable: Stable, seed: int, out: Rewards, stem: Path | None) -> None:
    config = recording(matchup.config) if stem else matchup.config
    for seat, scores in enumerate(out):
        seated = matchup.seating(stable, seat, seed)
        tables = play_games(config, seated, len(scores), seed)
        payoffs = tables.reward
        scores[:] = payoffs.mean(axis=1) if matchup.agent == matchup.among else payoffs[:, seat]
        names = tuple(matchup.agent if x == seat else matchup.among for x in range(len(seated)))
        for deal in range(tables.count) if stem else ():
            replace(tables.record(deal), seated=names).save(f"{stem}-{seat}-{deal:04}.jsonl")
