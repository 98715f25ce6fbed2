"""Base of the Interns that make a few choices by a script, and leave the rest to another agent."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import ShippedAgent
from johnville.agents.memory import Memory, ShippedMemoryAgent
from johnville.engine.errors import JohnvilleError
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.structs import Bytes, Floats, Ints, Masks, Struct, blank


class OverlayAgent(ShippedMemoryAgent):
    """`base` has no memory. It learns what the script has worked out through its features."""

    observes = "both"
    name: ClassVar[str]
    remembers: ClassVar[type[Struct]]

    def __init__(self, base: ShippedAgent, seed: int | None) -> None:
        self._base = base
        self.initial_memory = blank(self.remembers).view(np.int8)
        super().__init__(base.game, seed)

    def reseed(self, seed: int | None) -> None:
        self._base.reseed(seed)

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory
    ) -> tuple[Ints, Memory]:
        self._check(observation, action_mask, memory)
        size = self.game.observation.size
        features = observation[:, :size].astype(np.float32, order="C")
        history = observation[:, size:].astype(np.int8, order="C")
        masks, memory = (np.ascontiguousarray(each, np.int8) for each in (action_mask, memory))
        scripted = np.full(len(masks), NO_CHOICE, np.int64)
        self._script(features, history, masks, memory, scripted)
        others = self._base.act_unchecked(features, masks)
        return np.where(scripted == NO_CHOICE, others, scripted), memory

    @abstractmethod
    def _script(
        self, features: Floats, history: Bytes, masks: Masks, memory: Bytes, actions: Ints
    ) -> None:
        """Update each row's memory. Then give it an action, or amend its features."""

    def _check(self, observation: NDArray[Any], action_mask: Masks, memory: Memory) -> None:
        game = self.game
        widths = game.layout("both").size, len(game.actions.names), len(self.initial_memory)
        wanted = [(len(observation), width) for width in widths]
        given = [np.shape(each) for each in (observation, action_mask, memory)]
        if given != wanted:
            raise JohnvilleError(
                f'{self.name} takes observation="both". Its observations, masks and memory are '
                f"shaped {wanted}, not {given}."
            )
