"""What a match found. `dataclasses.asdict` of a `Match` is the command's JSON."""

from dataclasses import dataclass
from typing import Any

from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.run.guard import Failure
from johnville.arena.stats.intervals import Estimate
from johnville.engine.errors import unknown

FORMAT = 1


@dataclass(frozen=True)
class Pairing:
    """The mean reward of one `agent` at a table of `among`."""

    agent: str
    among: str
    games: int
    score: Estimate


@dataclass(frozen=True)
class Standing:
    """One entrant's line in the results of a match."""

    agent: str
    score: Estimate
    """Its mean among each of the others, or in a cooperative game its self-play."""

    behind: Estimate | None
    """How far it is behind the first standing, measured deal by deal."""

    rating: Estimate | None = None
    cross_play: Estimate | None = None
    """Its mean as a guest of each other team. Those differ by entrant, so this does not rank."""

    mixing_cost: Estimate | None = None
    """How far the teams that mix it with another fall below the two's mean self-play."""

    in_one_seat: Estimate | None = None
    """Its mean as a guest of every entrant's team, its own too, so that the figures compare."""


@dataclass(frozen=True)
class Match:
    """What `play_match` found: each entrant's standing, and each matchup's score."""

    format: int
    game: str
    options: dict[str, Any]
    seed: int
    deals: int
    games: int
    fair_share: float | None
    variance_removed: float | None
    """By duplicate play: on average from the matchups, or in a cooperative game from `behind`."""

    standings: list[Standing]
    """The best first."""

    matchups: list[Pairing]
    failures: list[Failure]
    warnings: list[str]
    replies: dict[str, ReplyCounts]
    """How each language model answered."""

    seats: int = 1
    """How many an agent takes at a table of another. Its score is the mean of their rewards."""

    def score(self, agent: str, among: str) -> Estimate:
        """The mean reward of one `agent` at a table of `among`, with its 95% interval."""
        scores = {(each.agent, each.among): each.score for each in self.matchups}
        if (agent, among) not in scores:
            raise unknown("matchup", f"{agent} among {among}", map(" among ".join, scores))
        return scores[agent, among]
