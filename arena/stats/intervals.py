"""Means and intervals over whole deals, kept in constant memory."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from johnville.engine.structs import Ints, Rewards

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A mean, and the ends of its 95% confidence interval."""

    mean: float
    low: float
    high: float
    variance_removed: float | None = None
    """The share by which its variance is below that of as many games on deals of their own."""

    @property
    def margin(self) -> float:
        return max(self.high - self.mean, self.mean - self.low)

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(
            self.mean, max(self.low, least), min(self.high, most), self.variance_removed
        )


@dataclass(frozen=True)
class Tally:
    """Sums over deals, with an entry for each pair of agents.

    All matchups play the same deals, so keeping their products gives the interval of any weighted
    sum of them: an agent's average, or its lead over another.
    """

    deals: int
    sums: Rewards
    products: Rewards
    game_squares: Rewards
    """Of single games' scores, as a mean for each deal."""

    games_per_deal: Rewards

    @classmethod
    def of(cls, scores: list[Rewards]) -> Self:
        """From each matchup's scores, shaped [seatings, deals]."""
        return cls.of_block(
            np.array([each.mean(axis=0) for each in scores]),
            np.array([np.square(each).mean(axis=0).sum() for each in scores]),
            np.array([len(each) for each in scores], np.float64),
        )

    @classmethod
    def of_block(cls, by_deal: Rewards, game_squares: Rewards, games_per_deal: Rewards) -> Self:
        """`by_deal` holds each entry's mean score on each deal."""
        # Unlike a matrix product, this gives an entry the same last bit whatever the others are.
        products = np.einsum("ad,bd->ab", by_deal, by_deal)
        return cls(by_deal.shape[1], by_deal.sum(axis=1), products, game_squares, games_per_deal)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals,
            self.sums + other.sums,
            self.products + other.products,
            self.game_squares + other.game_squares,
            self.games_per_deal,
        )

    @property
    def means(self) -> Rewards:
        return self.sums / self.deals

    def weights(self, matchups: list[int]) -> Rewards:
        """Those that give the mean of some matchups."""
        return np.bincount(matchups, minlength=len(self.sums)) / len(matchups)

    def estimate(self, weights: Rewards) -> Estimate:
        """Student's interval for a weighted sum of the matchups' means."""
        deals, used = self.deals, np.flatnonzero(weights)
        weights, means = weights[used], self.means[used]
        mean = math.fsum(weights * means)
        square = np.einsum("a,ab,b", weights, self.products[np.ix_(used, used)], weights)
        spread = max(float(square) / deals - mean**2, 0)
        game_spreads = self.game_squares[used] / deals - means**2
        unshared = math.fsum(weights**2 * game_spreads / self.games_per_deal[used])
        # The spread is at least that of one surprise, or a run of losses would look certain.
        freedom = max(deals - 1, 1)
        variance = max(spread * deals, math.fsum(weights**2)) / freedom
        margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(variance / deals)
        removed = 1 - spread / unshared if unshared > 1e-12 else None
        return Estimate(mean, mean - margin, mean + margin, removed)


def mean_of(values: Rewards, groups: Ints) -> Estimate:
    """Student's interval for the mean of values that are related within a group, but not across."""
    mean, group_of = float(values.mean()), np.unique(groups, return_inverse=True)[1]
    residuals = np.bincount(group_of, values - mean)
    freedom = max(len(residuals) - 1, 1)
    error = math.sqrt(residuals @ residuals * len(residuals) / freedom) / len(values)
    margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * error
    return Estimate(mean, mean - margin, mean + margin)
