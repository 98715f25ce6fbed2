"""Trained agents with memory: a small network around a GRU, run without torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from johnville.agents.inputs import Inputs
from johnville.agents.memory import ShippedMemoryAgent
from johnville.agents.network import (
    Layer,
    PolicyHeader,
    damage_refused,
    layers_in,
    require_finite_row,
    sample,
    tensors_of,
    write_tensors,
)
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import user_path
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import GameSpec, ObservationKind

FORMAT = 2


class RecurrentHeader(PolicyHeader):
    observation: ObservationKind
    players: Annotated[int, Field(ge=1, le=MAX_SEATS)]


class MemoryLayers(NamedTuple):
    """What a recurrent network has beyond a plain one's layers."""

    gru_input: Layer
    gru_memory: Layer
    """Both as in torch's `GRUCell`: the reset gate, the update gate, and the new memory."""

    query: Layer
    """From the last hidden layer, what each input of a lead or a Job adds to its logit."""


class RecurrentAgent(ShippedMemoryAgent):
    """The first layer feeds the GRU, and the next reads both the first layer and the memory."""

    def __init__(
        self, inputs: Inputs, seed: int | None, layers: Sequence[Layer], extra: MemoryLayers
    ) -> None:
        super().__init__(inputs.game, seed)
        self.inputs, self.layers, self.extra = inputs, layers, extra
        self.observes = inputs.observes
        self.initial_memory = np.zeros(len(extra.gru_memory[0]), np.float32)

    @property
    def hidden(self) -> tuple[int, ...]:
        return tuple(len(bias) for _, bias in self.layers[:-1])

    @classmethod
    def of_file(
        cls,
        path: Path,
        tensors: Mapping[str, Floats],
        metadata: Mapping[str, str],
        game: GameSpec,
        seed: int | None,
    ) -> Self:
        header = RecurrentHeader.of_file(path, metadata, game)
        inputs = Inputs(game, header.observation, header.players)
        header.require_layout(path, inputs.digest)
        with damage_refused(path):
            names = MemoryLayers._fields
            extra = MemoryLayers(*layers_in(tensors, names))
            layers = layers_in(tensors, range(len(tensors) // 2 - len(names)))
            agent = cls(inputs, seed, layers, extra)
            seen = np.ones((1, game.layout(inputs.observes).size), np.float32)
            logits, memory = agent.logits(seen, agent.initial_memory[None] + 1)
            require_finite_row(logits, len(game.actions.names))
            require_finite_row(memory, len(agent.initial_memory))
        return agent

    def save(self, path: str | Path) -> None:
        tensors = tensors_of([*enumerate(self.layers), *self.extra._asdict().items()])
        header = {"format": str(FORMAT), "game": self.game.name, "layout": self.inputs.digest}
        header |= {"observation": self.observes, "players": str(self.inputs.players)}
        write_tensors(user_path(path), tensors, header)

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Floats
    ) -> tuple[Ints, Floats]:
        """One legal action for each row, and each row's new memory."""
        observation, memory = np.asarray(observation), np.asarray(memory, np.float32)
        action_mask = np.ascontiguousarray(action_mask, np.int8)
        sizes = self.game.layout(self.observes).size, len(self.game.actions.names)
        found = observation.shape, action_mask.shape, memory.shape
        wanted = tuple((*observation.shape[:1], x) for x in (*sizes, len(self.initial_memory)))
        if found != wanted or observation.ndim != 2:
            raise JohnvilleError(
                f'this agent takes rows of the observation "{self.observes}", of masks and of '
                f"memory. Their sizes are {', '.join(str(each[-1]) for each in wanted)}, and it "
                f"was given arrays shaped {', '.join(map(str, found))}."
            )
        logits, memory = self.logits(observation, memory)
        actions = np.empty(len(logits), np.int64)
        sample(logits, action_mask, self._dice, actions)
        return actions, memory

    def logits(self, observation: NDArray[Any], memory: Floats) -> tuple[Floats, Floats]:
        """Each action's logit, and the new memory."""
        first, *middle, last = self.layers
        inputs = self.inputs.of(observation).astype(np.float32, copy=False)
        signal = np.maximum(_through(first, inputs), 0)
        memory = self._remember(signal, memory)
        signal = np.concatenate((signal, memory), axis=1)
        for layer in middle:
            signal = np.maximum(_through(layer, signal), 0)
        logits = _through(last, signal)
        choices, query = inputs.take(self.inputs.choices, 1), _through(self.extra.query, signal)
        logits[:, self.inputs.choice_actions] += np.einsum("rci,ri->rc", choices, query)
        return logits, memory

    def _remember(self, signal: Floats, memory: Floats) -> Floats:
        news, past = _through(self.extra.gru_input, signal), _through(self.extra.gru_memory, memory)
        width = memory.shape[1]
        # The sigmoid, by way of the much faster tanh.
        gates = 0.5 + 0.5 * np.tanh(0.5 * (news[:, : 2 * width] + past[:, : 2 * width]))
        new: Floats = np.tanh(news[:, 2 * width :] + gates[:, :width] * past[:, 2 * width :])
        new += gates[:, width:] * (memory - new)
        return new


def _through(layer: Layer, signal: Floats) -> Floats:
    weight, bias = layer
    signal = signal @ weight
    signal += bias
    return signal
