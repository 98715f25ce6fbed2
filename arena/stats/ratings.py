"""Ratings from win shares, and warnings where no one order can tell the whole story."""

import math
from itertools import combinations

import choix
import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from johnville.arena.stats.intervals import Estimate
from johnville.arena.stats.payoff_matrix import PayoffMatrix
from johnville.arena.text import warning_of
from johnville.engine.structs import Rewards

_ELO_SCALE = 400 / math.log(10)


def ratings(payoffs: PayoffMatrix) -> dict[str, Estimate]:
    """Bradley-Terry strengths on the Elo scale, with a mean of 0.

    A seat of strength x among k of strength y wins x / (x + k y), so a win counts k times.
    Several seats of strength x count as one, and k is then the ratio of the two sides' seats.
    """
    others, size = payoffs.config.options.players / payoffs.seats - 1, len(payoffs.names)
    agent, among = np.array([[*map(payoffs.names.index, pair)] for pair in payoffs.numbers]).T
    numbers = list(payoffs.numbers.values())
    shares = payoffs.seats * payoffs.tally.means[numbers]
    # Half a game each way keeps an agent that never won at a finite rating.
    wins = (1 - np.eye(size)) * 0.5 / (payoffs.tally.deals * (others + 1))
    wins[agent, among] += others * shares
    wins[among, agent] += np.maximum(1 - shares, 0)
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-10)

    # The delta method. A share's pull on the likelihood's slope, over its curvature, moves the fit.
    probabilities = expit(strengths[:, None] - strengths)
    information = (wins + wins.T) * probabilities * probabilities.T
    give = np.linalg.inv(np.diag(information.sum(axis=1)) - information + 1)
    pulls = others * probabilities[among, agent] + probabilities[agent, among]
    slopes: Rewards = np.zeros((size, len(payoffs.tally.sums)))
    slopes[:, numbers] = (give[:, agent] - give[:, among]) * pulls * payoffs.seats * _ELO_SCALE
    rated = {}
    for name, strength, weights in zip(payoffs.names, strengths.tolist(), slopes, strict=True):
        rating, margin = strength * _ELO_SCALE, payoffs.tally.estimate(weights).margin
        rated[name] = Estimate(rating, rating - margin, rating + margin)
    return rated


def intransitivities(payoffs: PayoffMatrix) -> list[str]:
    names, fair = payoffs.names, payoffs.fair_share
    beats = np.array([[x != y and payoffs.is_above((x, y), (y, x)) for y in names] for x in names])
    _, cycle = connected_components(beats, connection="strong")
    wins = [f"{names[x]} beats {names[y]}" for x, y in np.argwhere(beats) if cycle[x] == cycle[y]]
    mutual = [
        f"{x} with {y}"
        for x, y in combinations(names, 2)
        if fair
        and all(payoffs.score(payoffs.weights(a, [b])).low > fair for a, b in ((x, y), (y, x)))
    ]
    return warning_of("Results are not transitive, so trust no one order", wins) + warning_of(
        "Where each of two wins more than a fair share at a table of the other, "
        "which is better depends on the company",
        mutual,
    )
