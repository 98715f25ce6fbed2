"""Between a set of actions, as bits, and a mask with a byte for each. Both go eight at a time."""

import numpy as np

from johnville.engine.kernel import kernel
from johnville.engine.structs import Masks

_BYTES_OF = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")

# Multiplying by this gathers the lowest bit of each of eight bytes into the top byte.
_GATHER = 0x0102040810204080
_LOWEST_BITS = 0x0101010101010101


@kernel
def spell_out(actions: int, mask: Masks) -> None:
    for group in range(0, len(mask), 8):
        start = _start_of(group, mask)
        spelt = _BYTES_OF[(actions >> start) & 255]
        for offset in range(8):
            mask[np.uint64(start + offset)] = spelt[offset]


@kernel
def actions_in(mask: Masks) -> int:
    actions = 0
    for group in range(0, len(mask), 8):
        start, word = _start_of(group, mask), 0
        for offset in range(8):
            word |= np.int64(np.uint8(mask[np.uint64(start + offset)])) << 8 * offset  # type: ignore[assignment]
        actions |= ((word & _LOWEST_BITS) * _GATHER >> 56 & 255) << start
    return actions


@kernel
def _start_of(group: int, mask: Masks) -> int:
    """The last group overlaps the one before it, if need be, to stay inside the mask."""
    return min(group, len(mask) - 8)
