"""Between a set of actions, as bits, and a mask with a byte for each. Both go eight at a time."""

import numpy as np

from johnville.engine.kernel import kernel
from johnville.engine.structs import Masks, unsigned

_BYTES_OF = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")

# Multiplying by this gathers the lowest bit of each of eight bytes into the top byte.
_GATHER = 0x0102040810204080
_LOWEST_BITS = 0x0101010101010101


@kernel
def spell_out(actions: int, mask: Masks) -> None:
    """The last eight overlap those before them, if need be, to stay inside the mask."""
    last = len(mask) - 8
    for start in range(0, last, 8):
        _write_eight(actions, mask, start)
    _write_eight(actions, mask, last)


@kernel
def actions_in(mask: Masks) -> int:
    last = len(mask) - 8
    actions = _read_eight(mask, last)
    for start in range(0, last, 8):
        actions |= _read_eight(mask, start)
    return actions


@kernel
def _write_eight(actions: int, mask: Masks, start: int) -> None:
    spelt = _BYTES_OF[(actions >> start) & 255]
    for offset in range(8):
        mask[unsigned(start + offset)] = spelt[offset]


@kernel
def _read_eight(mask: Masks, start: int) -> int:
    word = 0
    for offset in range(8):
        word |= np.int64(np.uint8(mask[unsigned(start + offset)])) << 8 * offset  # type: ignore[assignment]
    return ((word & _LOWEST_BITS) * _GATHER >> 56 & 255) << start
