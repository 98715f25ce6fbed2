"""Finds damage in SQLite's write-ahead log, which SQLite itself takes for the log's end.

The layout is in "The Write-Ahead Log", at https://www.sqlite.org/fileformat.html.
"""

import numpy as np
from numpy.typing import NDArray

_Words = NDArray[np.uint32]

_HEADER_BYTES = 32
_BYTE_ORDERS = {0x377F0682: "<u4", 0x377F0683: ">u4"}
_FRAME_HEADER_WORDS = 6


def is_damaged(log: bytes, *, may_end_torn: bool) -> bool:
    """Whether SQLite would drop a commit. A last one that `may_end_torn` is let go."""
    if len(log) <= _HEADER_BYTES:
        return False
    words = np.frombuffer(log, ">u4", len(log) // 4)
    header = words[: _HEADER_BYTES // 4]
    magic, _, page_size, times_reused = header[:4].tolist()
    order = _BYTE_ORDERS.get(magic)
    zeros = np.zeros((1, 2), np.uint32)
    if not order or (_checksums(header[None, :6].view(order), zeros) != header[6:]).any():
        return True

    body, width = words[len(header) :], _FRAME_HEADER_WORDS + page_size // 4
    frames = body[: len(body) // width * width].reshape(-1, width)
    is_commit, salts, stored = frames[:, 1] != 0, frames[:, 2:4], frames[:, 4:6]
    summed = np.delete(frames.view(order), slice(2, _FRAME_HEADER_WORDS), axis=1)
    adds_up = (_checksums(summed, np.vstack([header[6:], stored])[:-1]) == stored).all(axis=1)
    # Frames with other salts are left over from before the log was last reused.
    is_current = (salts == header[4:6]).all(axis=1)
    if (is_sound := adds_up & is_current).all():
        return False
    end = int(is_sound.argmin())
    if adds_up[end]:
        # It follows on from a sound frame, so only its salts have changed.
        return True
    dropped = int((is_commit & is_current)[end:].sum())
    # In a reused log, a kill can leave a frame's new header on top of an old page.
    return dropped > (may_end_torn or bool(times_reused and is_commit[end] and is_current[end]))


def _checksums(rows: _Words, starts: _Words) -> _Words:
    first, second = starts.astype(np.uint32).T
    for at in range(0, rows.shape[1], 2):
        first += rows[:, at] + second
        second += rows[:, at + 1] + first
    return np.column_stack([first, second])
