"""Trained agents: a small ReLU network in a safetensors file, run without torch."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Self

import numpy as np
import safetensors
import safetensors.numpy

from johnville.agents.base import ShippedAgent
from johnville.engine.dice import Stream, uniform
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import format_version, user_path, write_whole
from johnville.engine.kernel import entry
from johnville.engine.schema import Count, Schema
from johnville.engine.seats import is_single, lowest
from johnville.engine.structs import Array, Floats, Ints, Masks
from johnville.envs.core.layout import WAIT
from johnville.envs.core.masks import actions_in
from johnville.envs.game import GameSpec

POLICY_FILE = "policy.safetensors"
FORMAT = 1

Layer = tuple[Floats, Floats]
"""Weights shaped [inputs, outputs], and biases."""


class PolicyHeader(Schema):
    format: Annotated[Count, format_version(2)]
    game: str
    layout: str

    @classmethod
    def of_file(cls, path: Path, metadata: Mapping[str, str], game: GameSpec) -> Self:
        header = cls.checked(metadata, f"{path} is not a Johnville policy")
        if header.game != game.name:
            raise JohnvilleError(f"{path} was trained for {header.game}, not {game.name}.")
        return header

    def require_layout(self, path: Path, digest: str) -> None:
        if self.layout != digest:
            raise JohnvilleError(
                f"{path} was trained on another layout of observations or actions."
            )


class NetworkAgent(ShippedAgent):
    """It samples its actions: a bidder who always takes its likeliest bid is easy to beat."""

    def __init__(self, game: GameSpec, seed: int | None, layers: Sequence[Layer]) -> None:
        super().__init__(game, seed)
        self.layers = layers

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
        PolicyHeader.of_file(path, metadata, game).require_layout(path, game.layout_digest)
        with damage_refused(path):
            agent = cls(game, seed, layers_in(tensors, range(len(tensors) // 2)))
            logits = agent.logits(np.ones((1, game.observation.size), np.float32))
            require_finite_row(logits, len(game.actions.names))
        return agent

    def save(self, path: str | Path) -> None:
        header = {"format": str(FORMAT), "game": self.game.name, "layout": self.game.layout_digest}
        write_tensors(user_path(path), tensors_of(enumerate(self.layers)), header)

    def logits(self, observation: Floats) -> Floats:
        # A network trained at a small table has no inputs for the seats of a larger one.
        signal = observation[:, : len(self.layers[0][0])]
        for depth, (weight, bias) in enumerate(self.layers):
            signal = (np.maximum(signal, 0, out=signal) if depth else signal) @ weight
            signal += bias
        return signal

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        sample(self.logits(observation), action_mask, self._dice, actions)


def tensors_of(layers: Iterable[tuple[object, Layer]]) -> dict[str, Floats]:
    tensors: dict[str, Floats] = {}
    for name, (weight, bias) in layers:
        tensors |= {f"{name}.weight": weight, f"{name}.bias": bias}
    return tensors


def layers_in(tensors: Mapping[str, Floats], names: Iterable[object]) -> list[Layer]:
    return [(tensors[f"{name}.weight"], tensors[f"{name}.bias"]) for name in names]


@contextmanager
def damage_refused(path: Path) -> Iterator[None]:
    """Around a trial run of a file's weights."""
    try:
        with np.errstate(all="ignore"):
            yield
    except (KeyError, IndexError, ValueError, TypeError):
        raise JohnvilleError(f"{path} is damaged: its weights do not make a network.") from None


def require_finite_row(rows: Floats, size: int) -> None:
    if rows.shape != (1, size) or not np.isfinite(rows).all():
        raise ValueError(rows)


def write_tensors(path: Path, tensors: Mapping[str, Floats], header: Mapping[str, str]) -> None:
    """With a checksum, since damaged weights are still numbers, and would only play worse."""
    packed = {name: np.asarray(array, order="C") for name, array in tensors.items()}
    write_whole(path, safetensors.numpy.save(packed, {**header, "checksum": _checksum(packed)}))


def read_tensors(path: Path) -> tuple[dict[str, Floats], dict[str, str]]:
    try:
        with safetensors.safe_open(path, "numpy") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            header = file.metadata() or {}
    except FileNotFoundError:
        raise JohnvilleError(f"{path}: No such file or directory.") from None
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise JohnvilleError(
            f"{path} is damaged, or is not a safetensors file ({error})."
        ) from None
    # A file that another program wrote may have none.
    if header.pop("checksum", None) not in (None, _checksum(tensors)):
        raise JohnvilleError(f"{path} is damaged: its weights do not match its checksum.")
    return tensors, header


def _checksum(tensors: Mapping[str, Floats]) -> str:
    return hashlib.sha256(b"".join(tensors[name].tobytes() for name in sorted(tensors))).hexdigest()


@entry
def sample(logits: Floats, masks: Masks, dice: Array[Stream], actions: Ints) -> None:
    """Draw from each row's softmax over legal actions. The drawn logit becomes its chance."""
    for row in range(len(actions)):
        weights, legal = logits[row], actions_in(masks[row]) or 1 << WAIT
        highest, total, left = weights[lowest(legal)], 0.0, legal
        while left:
            highest = max(highest, weights[lowest(left)])
            left &= left - 1
        left = legal
        while left:
            weights[lowest(left)] = math.exp(weights[lowest(left)] - highest)
            total += weights[lowest(left)]
            left &= left - 1
        ticket, left = uniform(dice[0]) * total, legal
        while ticket >= weights[lowest(left)] and not is_single(left):
            ticket -= weights[lowest(left)]
            left &= left - 1
        actions[row] = lowest(left)
        weights[lowest(left)] /= total
