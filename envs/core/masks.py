"""Between a set of actions, as bits, and a mask with a byte for each. Both go eight at a time."""

import numpy as np

from johnville.engine.kernel import kernel, template
from johnville.engine.seats import BITS_OF, set_of_bytes
from johnville.engine.structs import Masks, unsigned


@template
def spell_out(actions: int, mask: Masks, count: int) -> None:
    """`count` is the mask's length, as a constant. The last eight may overlap those before them."""
    last = count - 8
    for start in range(0, last, 8):
        _write_eight(actions, mask, start)
    _write_eight(actions, mask, last)


@kernel
def actions_in(mask: Masks) -> int:
    last = len(mask) - 8
    actions = _read_eight(mask, last)
    # Over constants, the loop is unrolled.
    for start in (0, 8, 16, 24, 32, 40, 48):
        if start >= last:
            break
        actions |= _read_eight(mask, start)
    return actions


@kernel
def _write_eight(actions: int, mask: Masks, start: int) -> None:
    spelt = BITS_OF[(actions >> start) & 255]
    for offset in range(8):
        mask[unsigned(start + offset)] = spelt[offset]


@kernel
def _read_eight(mask: Masks, start: int) -> int:
    word = 0
    for offset in range(8):
        word |= np.int64(np.uint8(mask[unsigned(start + offset)])) << 8 * offset  # type: ignore[assignment]
    return set_of_bytes(word) << start
