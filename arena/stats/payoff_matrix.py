"""A finished run's sound matchups, looked up by who sat among whom."""

from collections.abc import Iterable

from johnville.arena.run.plan import Pair, Plan, fair_share
from johnville.arena.stats.intervals import Estimate, Tally
from johnville.engine.structs import Rewards


class PayoffMatrix:
    def __init__(self, plan: Plan, tally: Tally, numbers: dict[Pair, int]) -> None:
        self.tally = tally
        self.config = plan.matchups[0].config
        self.seats = plan.matchups[0].seats
        self.fair_share = fair_share(self.config)
        self.numbers = numbers
        self.names = list(dict.fromkeys(agent for agent, _ in self.numbers))

    def rivals(self, agent: str) -> list[str]:
        return [among for one, among in self.numbers if one == agent and among != agent]

    def weights(self, agent: str, among: Iterable[str]) -> Rewards:
        return self.tally.weights([self.numbers[agent, each] for each in among])

    def score(self, weights: Rewards) -> Estimate:
        """For weights that make a mean reward. A share of wins has bounds."""
        estimate = self.tally.estimate(weights)
        return estimate.within(0, 1) if self.fair_share else estimate

    def is_above(self, higher: Pair, lower: Pair) -> bool:
        """Whether one matchup's score is above another's by more than the error."""
        lead = self.weights(higher[0], higher[1:]) - self.weights(lower[0], lower[1:])
        return self.tally.estimate(lead).low > 0
