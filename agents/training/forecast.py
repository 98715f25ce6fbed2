"""An auxiliary task: to predict features of a seat's next observation, such as its rivals' bids.

A reward says little, and late. These targets teach a memory what to keep at every decision.
"""

from typing import Any

import torch
from torch import Tensor, nn

_THRESHOLDS = 10


class Forecast(nn.Linear):
    """For each feature and threshold, the log odds that the next value will be above it."""

    thresholds: Tensor

    def __init__(self, memory: int, columns: list[int]) -> None:
        super().__init__(memory, len(columns) * _THRESHOLDS)
        self._columns = columns
        self.register_buffer("thresholds", torch.zeros(len(columns), _THRESHOLDS))

    def fit(self, typical: Tensor) -> None:
        """Spread the thresholds over the values that each feature takes."""
        for thresholds, column in zip(self.thresholds, self._columns, strict=True):
            values = typical[:, column].unique()
            thresholds.copy_(values[torch.arange(_THRESHOLDS) * (len(values) - 1) // _THRESHOLDS])

    def loss(self, memory: Tensor, following: Tensor) -> Tensor:
        """`following` has each row's next values, or NaN after a seat's last decision."""
        is_above = (following[:, :, None] > self.thresholds).flatten(1).float()
        return nn.functional.binary_cross_entropy_with_logits(
            self(memory), is_above, weight=following[:, :1].isfinite().float()
        )


def with_loss(signal: Tensor, loss: Tensor) -> Tensor:
    """`signal`, but a backward pass through it also lowers `loss`. SB3 has no place for one."""
    joined: Tensor = _WithLoss.apply(signal, loss)  # type: ignore[no-untyped-call]
    return joined


class _WithLoss(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, signal: Tensor, loss: Tensor) -> Tensor:
        return signal.view_as(signal)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        return gradients[0], gradients[0].new_ones(())
