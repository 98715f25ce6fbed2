"""A finished run's sound matchups, looked up by who sat among whom."""

import math
from collections.abc import Iterable

from johnville.arena.plan import Plan
from johnville.arena.statistics import Estimate, Tally
from johnville.engine.structs import Rewards

_SHARES = ("win", "team", "glory")


class Grid:
    def __init__(self, plan: Plan, tally: Tally, sound: list[int]) -> None:
        self.tally = tally
        self.config = plan.matchups[0].config
        self.numbers = {(plan.matchups[x].agent, plan.matchups[x].among): x for x in sound}
        self.names = list(dict.fromkeys(agent for agent, _ in self.numbers))

    def rivals(self, agent: str) -> list[str]:
        return [among for one, among in self.numbers if one == agent and among != agent]

    def weights(self, agent: str, among: Iterable[str]) -> Rewards:
        return self.tally.weights([self.numbers[agent, each] for each in among])

    def score(self, weights: Rewards) -> Estimate:
        """For weights that make a mean reward, which may have bounds."""
        bounds = (0, 1) if self.config.options.reward in _SHARES else (-math.inf, math.inf)
        return self.tally.estimate(weights).within(*bounds)

    def is_above(self, higher: tuple[str, str], lower: tuple[str, str]) -> bool:
        """Whether one matchup's score is above another's by more than the error."""
        lead = self.weights(higher[0], higher[1:]) - self.weights(lower[0], lower[1:])
        return self.tally.estimate(lead).low > 0
