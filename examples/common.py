"""What the examples of other frameworks share: a small network, and the match that judges it."""

import sys

from torch import nn

from johnville.agents.from_torch import from_torch
from johnville.arena.match import play_match

# These pay often enough to learn from in a minute: each point, or the end of a short adventure.
QUICK_OPTIONS = {"john": {"reward": "points"}, "internville": {"scenario": "probation"}}


def network(inputs, outputs, width=64):
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, outputs))


def judge(game, actor, scenario=None):
    """Play `actor` against `random`, and fail unless it is ahead by a whole 95% interval."""
    entrants = {"learner": from_torch(game, actor), "random": "random"}
    options = {"scenario": scenario} if scenario else {}
    match = play_match(game, entrants, games=20_000, seed=0, options=options, workers=1)
    for standing in match.standings:
        score = standing.score
        print(f"{game}: {standing.agent} scores {score.mean:.3f} ± {score.margin:.3f}")
    first, second = match.standings
    if first.agent != "learner" or second.behind.low <= 0:
        sys.exit("The learner does not beat random.")
