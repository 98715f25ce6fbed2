"""A mean and its interval, kept in constant memory."""

import math
from dataclasses import dataclass

from scipy.special import stdtrit

from johnville.engine.structs import Rewards


@dataclass
class RunningMean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, samples: Rewards) -> None:
        self.count += len(samples)
        self.total += float(samples.sum())
        self.squares += float(samples @ samples)

    @property
    def mean(self) -> float:
        return self.total / self.count

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """Student's interval for the mean.

        The spread counts one more 0 and one more 1, or a short run of losses would look certain.
        """
        count, total, squares = self.count + 2, self.total + 1, self.squares + 1
        variance = (squares - total**2 / count) / (count - 1)
        margin = float(stdtrit(count - 1, (1 + confidence) / 2)) * math.sqrt(variance / self.count)
        return self.mean - margin, self.mean + margin
