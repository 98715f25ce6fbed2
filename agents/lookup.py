"""Finding observations in a solver's table."""

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks

Keys = NDArray[np.uint64]


def fingerprints(rows: Floats) -> Keys:
    weights = np.random.default_rng(rows.shape[1]).integers(
        2**64, size=rows.shape[1], dtype=np.uint64
    )
    keys: Keys = np.einsum(
        "rf,f->r", np.rint(rows * 1024).astype(np.int64).view(np.uint64), weights
    )
    return keys


def look_up(known: Keys, observation: Floats, action_mask: Masks, agent: str, preset: str) -> Ints:
    """Each row's place among the sorted fingerprints. A row with no choice may get any place."""
    keys = fingerprints(observation)
    found: Ints = np.searchsorted(known, keys).clip(max=len(known) - 1)
    if ((action_mask.sum(axis=1) > 1) & (known[found] != keys)).any():
        raise JohnvilleError(
            f"the agent {agent!r} plays only the scenario {preset!r}, with no other option set."
        )
    return found
