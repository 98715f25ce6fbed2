"""Copies that can be played on, however they travelled."""

from typing import Any

import numpy as np


class OwnsArrays:
    """joblib and Ray deliver arrays as read-only or shared memory. A copy takes its own."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = {name: _owned(value) for name, value in (vars(self) | state).items()}


def _owned(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return np.require(value, requirements=["ENSUREARRAY", "WRITEABLE", "OWNDATA"])
    if type(value) in (list, tuple) and value and isinstance(value[0], np.ndarray):
        return type(value)(map(_owned, value))
    return value
