"""Ratings from win shares, and warnings where no one order can tell the whole story."""

import math
from itertools import combinations

import choix
import numpy as np
from scipy.sparse.csgraph import connected_components

from johnville.arena.grid import Grid
from johnville.arena.statistics import Estimate
from johnville.engine.prose import listed
from johnville.engine.structs import Rewards

_ELO_SCALE = 400 / math.log(10)
_NUDGE = 1e-5


def ratings(grid: Grid) -> dict[str, Estimate]:
    """Bradley-Terry strengths on the Elo scale, with a mean of 0. Errors by the delta method."""
    shares = grid.tally.means
    fitted, slopes = _fit(grid, shares), np.zeros((len(grid.names), len(shares)))
    for number in grid.numbers.values():
        nudged = shares + _NUDGE * grid.tally.weights([number])
        slopes[:, number] = (_fit(grid, nudged) - fitted) / _NUDGE
    margins = (grid.tally.estimate(weights).margin for weights in slopes)
    return {
        name: Estimate(rating, rating - margin, rating + margin)
        for name, rating, margin in zip(grid.names, fitted.tolist(), margins, strict=True)
    }


def _fit(grid: Grid, shares: Rewards) -> Rewards:
    """A Voice of strength x among k of strength y wins x / (x + k y), so a win counts k times."""
    others, size = grid.config.options.players - 1, len(grid.names)
    # Half a game each way keeps an agent that never won at a finite rating.
    wins = np.full((size, size), 0.5 / (grid.tally.deals * (others + 1)))
    np.fill_diagonal(wins, 0)
    for pair, number in grid.numbers.items():
        agent, among = map(grid.names.index, pair)
        wins[agent, among] += others * shares[number]
        wins[among, agent] += max(1 - shares[number], 0)
    strengths: Rewards = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-10)
    return strengths * _ELO_SCALE


def intransitivities(grid: Grid, fair_share: float | None) -> list[str]:
    names, warnings = grid.names, []
    beats = [[x != y and grid.is_above((x, y), (y, x)) for y in names] for x in names]
    count, groups = connected_components(np.array(beats), connection="strong")
    for group in range(count):
        members = np.flatnonzero(groups == group)
        wins = [f"{names[x]} beats {names[y]}" for x in members for y in members if beats[x][y]]
        if wins:
            warnings.append(f"Results are not transitive, so trust no one order: {listed(wins)}.")
    for one, other in combinations(names, 2):
        both_ways = grid.weights(one, [other]), grid.weights(other, [one])
        if fair_share and all(grid.score(weights).low > fair_share for weights in both_ways):
            warnings.append(
                f"{one} and {other} each win more than a fair share at a table of the other, "
                "so which is better depends on the company."
            )
    return warnings
