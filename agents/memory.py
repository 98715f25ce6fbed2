"""Agents with memory. It is kept for them, for each seat of each game, in the games' own tables."""

from abc import abstractmethod
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import ShippedAgent
from johnville.agents.readable import TableAgent, observed_by
from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.core.illegal import IllegalActionError

Memory = NDArray[Any]


@runtime_checkable
class Recurrent(Protocol):
    """A player with memory. It keeps none itself: `step` is given each row's, and returns it.

    It may also have `observes`, which is "features" (the default), "history" or "both", and
    `reseed(seed)`.
    """

    initial_memory: Memory
    """What one seat remembers when a game begins: an array of numbers, of any shape."""

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory, /
    ) -> tuple[Ints, Memory]:
        """One legal action for each row, and each row's new memory."""


class MemoryAgent(TableAgent):
    """A `Recurrent` that can be seated."""

    reads_views = False
    has_memory = True
    initial_memory: Memory

    @abstractmethod
    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory
    ) -> tuple[Ints, Memory]: ...

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        raise JohnvilleError(
            "this agent has memory, which act() cannot give it. Seat it with `arena`, `opponents=` "
            "or `agents.Player`, or call step(observation, action_mask, memory)."
        )

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        if self not in tables.memories:
            tables.memories[self] = _Kept(self.initial_memory, tables.count * tables.players)
        kept, places = tables.memories[self].seats, rows.table * tables.players + rows.seat
        kept[places[tables.is_first(rows.table, rows.seat)]] = self.initial_memory
        observation, masks = rows.observation, rows.action_mask
        is_shown = shown_to(self, masks)
        if is_shown.all():
            actions, kept[places] = self.step(observation, masks, kept.take(places, 0))
            return actions
        answers: Ints = masks.argmax(axis=1)
        if len(places := places[is_shown]):
            asked = observation[is_shown], masks[is_shown], kept.take(places, 0)
            answers[is_shown], kept[places] = self.step(*asked)
        return answers


def shown_to(agent: object, masks: Masks) -> NDArray[np.bool_]:
    """Every page of history. Features only with a real choice: some tables skip the other rows."""
    if observed_by(agent) == "features":
        has_choice: NDArray[np.bool_] = np.count_nonzero(masks, axis=1) > 1
        return has_choice
    return np.ones(len(masks), np.bool_)


class _Kept(OwnsArrays):
    def __init__(self, initial: Memory, seats: int) -> None:
        self.seats = np.repeat(initial[np.newaxis], seats, axis=0)


class ShippedMemoryAgent(MemoryAgent, ShippedAgent):
    """Base of our own. The arena trusts their answers, and gives them no process of their own."""

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        self.act(observation, action_mask)


class CheckedMemoryAgent(MemoryAgent):
    """A user's `Recurrent`."""

    def __init__(self, player: Recurrent, label: str) -> None:
        self.player, self.observes = player, observed_by(player)
        self.initial_memory = _numbers(player.initial_memory)
        if self.initial_memory.dtype.hasobject:
            raise JohnvilleError(
                f"the initial_memory of {label} should be one array of numbers, such as "
                f"np.zeros(64, np.float32), not {shown(player.initial_memory)}."
            )

    def reseed(self, seed: int) -> None:
        if hasattr(self.player, "reseed"):
            self.player.reseed(seed)

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory
    ) -> tuple[Ints, Memory]:
        answer = self.player.step(observation, action_mask, memory)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise IllegalActionError(f"step returns (actions, memory), not {shown(answer)}.")
        actions, after = map(_numbers, answer)
        rows, initial = len(action_mask), self.initial_memory
        if actions.shape != (rows,) or actions.dtype.kind not in "iu":
            raise IllegalActionError(
                f"step returns {rows} whole numbers as its actions, not {shown(answer[0])}."
            )
        shape = (rows, *initial.shape)
        if after.shape != shape or not np.can_cast(after.dtype, initial.dtype, "same_kind"):
            raise IllegalActionError(
                f"step returns memory like the one that it was given: {initial.dtype} shaped "
                f"{shape}, not {after.dtype} shaped {after.shape}."
            )
        return actions, after.astype(initial.dtype, copy=False)


def _numbers(given: object) -> NDArray[Any]:
    """As an array. It holds objects if `given` is not one block of numbers."""
    try:
        array = np.asarray(given)
    except ValueError:
        return np.array(None)
    return np.array(None) if array.dtype.kind in "SU" else array
