"""Users' seeds, and unrelated seeds derived from them."""

import secrets

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import whole_number

MAX_SEED = 2**64 - 1


def seed_or_new(seed: int | None, bits: int = 32) -> int:
    """The user's seed, checked, or else a new one. The default is short enough to type again."""
    return secrets.randbits(bits) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def spawn(seed: int, purpose: str, count: int = 1) -> NDArray[np.uint64]:
    """Seeds that have nothing in common with those of another seed or purpose."""
    sequence = np.random.SeedSequence(seed, spawn_key=tuple(purpose.encode()))
    return sequence.generate_state(count, np.uint64)  # type: ignore[return-value]
