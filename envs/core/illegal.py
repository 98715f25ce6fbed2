"""What happens to actions that are malformed, outside the space, or against the rules."""

import operator
import warnings
from typing import Any, cast

import numpy as np

from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.engine.structs import Ints, Masks
from johnville.envs.config import Config
from johnville.envs.core.copies import OwnsArrays

ILLEGAL_FLAG = "illegal_action"

_INT64 = np.dtype(np.int64)


class IllegalActionError(JohnvilleError):
    """An action was refused, and nothing has changed."""


class IllegalActionWarning(UserWarning):
    """An illegal action was replaced by the most passive legal one."""


class IllegalActions(OwnsArrays):
    def __init__(self, config: Config, tables: int) -> None:
        self._config = config
        self._warned = False

        self.flags = np.zeros((tables, config.options.players), np.bool_)
        """The seats whose action was replaced since `forget` was last called."""

        self.flagged = False

    def forget(self) -> None:
        if self.flagged:
            self.flags.fill(False)
            self.flagged = False

    def one(self, action: Any) -> int:
        """`action` as a number, however it was typed."""
        names = self._config.game.actions.names
        try:
            number = operator.index(action)
        except TypeError:
            message = (
                f"an action is a whole number from 0 to {len(names) - 1}, not {shown(action)}."
            )
            if isinstance(action, str):
                hint = unknown("action", action, names)
                message += (
                    f" Look names up in action_names{'.' if action in names else f': {hint}'}"
                )
            raise IllegalActionError(message) from None
        if not 0 <= number < len(names):
            nearest = min(max(number, 0), len(names) - 1)
            raise IllegalActionError(
                f"action {number} is outside the action space, which runs from 0 to "
                f"{len(names) - 1}. The nearest is {nearest} ({names[nearest]})."
            )
        return number

    def many(self, actions: Any, rows: int) -> Ints:
        """`actions` as the array that kernels take."""
        is_int64 = type(actions) is np.ndarray and actions.dtype is _INT64
        if is_int64 and actions.strides == (8,) and len(actions) == rows:
            return cast(Ints, actions)
        try:
            array = np.asarray(actions)
        except ValueError:
            raise IllegalActionError(f"actions are whole numbers, not {shown(actions)}.") from None
        if array.shape != (rows,):
            raise IllegalActionError(f"expected {rows} actions, one per row, not {array.shape}.")
        if array.dtype.kind not in "iu" and rows:
            raise IllegalActionError(f"actions are whole numbers, not {array.dtype}.")
        return np.ascontiguousarray(array, np.int64)

    def mend(self, tables: Ints, seats: Ints, actions: Ints, masks: Masks) -> Ints:
        """Legal actions in place of refused ones, or else an error."""
        self.one(actions.min())
        self.one(actions.max())
        wrong = np.flatnonzero(masks[np.arange(len(actions)), actions] == 0)
        if self._config.adapter.on_illegal == "raise":
            row = wrong[0]
            raise IllegalActionError(self._explain(seats[row], actions[row], masks[row]))
        if not self._warned:
            self._warned, row = True, wrong[0]
            warnings.warn(
                f"{self._explain(seats[row], actions[row], masks[row])} An illegal action is "
                "replaced by the most passive legal one and flagged; this is the only warning. "
                "Pass on_illegal='raise' to get an error instead.",
                IllegalActionWarning,
                stacklevel=4,
            )
        self.flags[tables[wrong], seats[wrong]] = True
        self.flagged = True
        mended = actions.copy()
        mended[wrong] = masks[wrong].argmax(axis=1)
        return mended

    def _explain(self, seat: int, action: int, mask: Masks) -> str:
        game, legal = self._config.game, np.flatnonzero(mask)
        names, nearest = game.actions.names, legal[np.abs(legal - action).argmin()]
        return (
            f"{game.seat_name}_{seat} may not play {action} ({names[action]}) now. "
            f"The nearest legal action is {nearest} ({names[nearest]})."
        )
