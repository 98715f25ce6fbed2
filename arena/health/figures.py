"""A health figure: one sum over games divided by another, and the range that it should lie in."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from johnville.arena.health.advice import LEVERS
from johnville.engine.structs import Flags, Rewards

_Z_95 = float(ndtri(0.975))
# A fair table of eight then has a seat wrongly flagged in under one check in a hundred.
_Z_EXACT_TARGET = float(ndtri(0.9995))


class Sample(NamedTuple):
    """A figure's counts in each game of a block. It is healthy from `least` to `most`."""

    key: str
    label: str
    part: Rewards | Flags
    whole: Rewards
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    value: float | None
    """None if there was never an occasion to measure it."""

    margin: float | None
    """Half the width of its 95% interval."""

    least: float | None
    most: float | None
    healthy: bool
    advice: str | None = None
    """For a miss, which number of the scenario to change, and which way."""


class Ratio:
    """Adds up samples. The error is by the delta method, with the game as the unit."""

    def __init__(self, first: Sample) -> None:
        self._first = first
        self._sums, self._products = np.zeros(2), np.zeros((2, 2))

    def add(self, sample: Sample) -> None:
        counts = np.array([sample.part, sample.whole], np.float64)
        self._sums += counts.sum(axis=1)
        self._products += counts @ counts.T

    def figure(self) -> Figure:
        key, label, _, _, least, most = self._first
        part, whole = self._sums.tolist()
        if whole == 0:
            return Figure(key, label, None, None, least, most, healthy=False)
        value = part / whole
        weights = np.array([1, -value])
        error = math.sqrt(max(weights @ self._products @ weights, 0)) / abs(whole)
        slack = _Z_EXACT_TARGET * error if least == most else 0
        too_low = least is not None and value < least - slack
        too_high = most is not None and value > most + slack
        healthy = not (too_low or too_high)
        advice = LEVERS[key].advice(too_low) if key in LEVERS and not healthy else None
        return Figure(key, label, value, _Z_95 * error, least, most, healthy, advice)
