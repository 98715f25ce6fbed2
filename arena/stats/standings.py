"""From the payoff matrix to one line for each entrant."""

from dataclasses import replace

import numpy as np

from johnville.arena.results import Standing
from johnville.arena.stats.payoff_matrix import PayoffMatrix
from johnville.arena.stats.ratings import ratings
from johnville.arena.text import warning_of
from johnville.engine.structs import Rewards


def competitive_standings(payoffs: PayoffMatrix) -> list[Standing]:
    standings = _ranked(
        payoffs, {name: payoffs.weights(name, payoffs.rivals(name)) for name in payoffs.names}
    )
    rated = ratings(payoffs) if payoffs.fair_share else {}
    return [replace(each, rating=rated.get(each.agent)) for each in standings]


def cooperative_standings(payoffs: PayoffMatrix) -> list[Standing]:
    alone = {name: payoffs.weights(name, [name]) for name in payoffs.names}

    def with_strangers(standing: Standing) -> Standing:
        name, strangers = standing.agent, payoffs.rivals(standing.agent)
        if not strangers:
            return standing
        costs = [
            alone[name]
            + alone[other]
            - payoffs.weights(name, [other])
            - payoffs.weights(other, [name])
            for other in strangers
        ]
        return replace(
            standing,
            cross_play=payoffs.score(payoffs.weights(name, strangers)),
            # Its own team is among the hosts, or the best agent would have the worst of them.
            in_one_seat=payoffs.score(payoffs.weights(name, payoffs.names)),
            mixing_cost=payoffs.tally.estimate(np.mean(costs, axis=0) / 2),
        )

    return [with_strangers(standing) for standing in _ranked(payoffs, alone)]


def conventions(payoffs: PayoffMatrix) -> list[str]:
    """A weak colleague drags a team down to its own level, but only a clash takes it lower."""
    clashes = [
        f"{'one' if payoffs.seats == 1 else payoffs.seats} {agent} at a table of {among}"
        for agent, among in payoffs.numbers
        if agent != among
        and all(payoffs.is_above((team, team), (agent, among)) for team in (agent, among))
    ]
    finding = "A mixed team that does worse than either pure one marks a private convention"
    return warning_of(finding, clashes)


def _ranked(payoffs: PayoffMatrix, weights: dict[str, Rewards]) -> list[Standing]:
    scores = {name: payoffs.score(each) for name, each in weights.items()}
    best, *rest = sorted(scores, key=lambda name: -scores[name].mean)
    return [
        Standing(best, scores[best], None),
        *(Standing(x, scores[x], payoffs.tally.estimate(weights[best] - weights[x])) for x in rest),
    ]
