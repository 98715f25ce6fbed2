"""From a grid of matchups to one line for each entrant."""

from dataclasses import replace

import numpy as np

from johnville.arena.grid import Grid
from johnville.arena.ratings import ratings
from johnville.arena.results import Standing
from johnville.arena.text import warning_of
from johnville.engine.structs import Rewards


def competitive_standings(grid: Grid) -> list[Standing]:
    standings = _ranked(grid, {name: grid.weights(name, grid.rivals(name)) for name in grid.names})
    rated = ratings(grid) if grid.fair_share else {}
    return [replace(each, rating=rated.get(each.agent)) for each in standings]


def cooperative_standings(grid: Grid) -> list[Standing]:
    alone = {name: grid.weights(name, [name]) for name in grid.names}

    def with_strangers(standing: Standing) -> Standing:
        name, strangers = standing.agent, grid.rivals(standing.agent)
        if not strangers:
            return standing
        costs = [
            alone[name] + alone[other] - grid.weights(name, [other]) - grid.weights(other, [name])
            for other in strangers
        ]
        return replace(
            standing,
            cross_play=grid.score(grid.weights(name, strangers)),
            # Its own team is among the hosts, or the best agent would have the worst of them.
            in_one_seat=grid.score(grid.weights(name, grid.names)),
            mixing_cost=grid.tally.estimate(np.mean(costs, axis=0) / 2),
        )

    return [with_strangers(standing) for standing in _ranked(grid, alone)]


def conventions(grid: Grid) -> list[str]:
    """A weak colleague drags a team down to its own level, but only a clash takes it lower."""
    clashes = [
        f"one {agent} at a table of {among}"
        for agent, among in grid.numbers
        if agent != among
        and all(grid.is_above((team, team), (agent, among)) for team in (agent, among))
    ]
    finding = "A mixed team that does worse than either pure one marks a private convention"
    return warning_of(finding, clashes)


def _ranked(grid: Grid, weights: dict[str, Rewards]) -> list[Standing]:
    scores = {name: grid.score(each) for name, each in weights.items()}
    best, *rest = sorted(scores, key=lambda name: -scores[name].mean)
    return [
        Standing(best, scores[best], None),
        *(Standing(x, scores[x], grid.tally.estimate(weights[best] - weights[x])) for x in rest),
    ]
