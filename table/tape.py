"""What the simulated GM or Boss did, kept so that a replay need not trust it to do so again.

A later release may retune or redesign it. A stored game then still stands as it was played, and
only its further moves are the new GM's.
"""

from collections.abc import Callable, Iterator
from functools import cache
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.table.refusals import require

Changes = dict[str, float]
"""New values in a game's record. They go by name, so that the record may gain fields."""


class Tape:
    def __init__(self) -> None:
        self.start()

    def start(self, played_before: list[Changes] | None = None) -> None:
        """Begin a command: a new one, or one that made these changes when it was new."""
        self.changes: list[Changes] = []
        self._played_before = None if played_before is None else iter(played_before)

    def run(self, games: NDArray[np.void], step: Callable[[], object]) -> None:
        record = games.view(np.uint8)
        before, (by_name, by_byte) = record.copy(), _cells_of(games.dtype)
        step()
        if self._played_before is None:
            cells = dict.fromkeys(by_byte[x] for x in np.flatnonzero(record != before).tolist())
            self.changes.append(
                {x.name: x.kind.unpack_from(record.data, x.offset)[0] for x in cells if x}
            )
            return
        record[:] = before
        for name, value in next(self._played_before).items():
            require(name in by_name, f"its game has the field {name!r}, which this release lacks")
            cell = by_name[name]
            cell.kind.pack_into(record.data, cell.offset, value)


class _Cell(NamedTuple):
    name: str
    offset: int
    kind: Struct


@cache
def _cells_of(dtype: np.dtype[Any]) -> tuple[dict[str, _Cell], list[_Cell | None]]:
    """A record's values by name, and by each byte that is not padding."""
    by_name = {cell.name: cell for cell in _flattened(dtype, (), 0)}
    by_byte: list[_Cell | None] = [None] * dtype.itemsize
    for cell in by_name.values():
        by_byte[cell.offset : cell.offset + cell.kind.size] = [cell] * cell.kind.size
    return by_name, by_byte


def _flattened(dtype: np.dtype[Any], path: tuple[str, ...], offset: int) -> Iterator[_Cell]:
    if dtype.fields:
        for name, (inner, start, *_) in dtype.fields.items():
            yield from _flattened(inner, (*path, name), offset + start)
    elif dtype.shape:
        for at in range(dtype.shape[0]):
            yield from _flattened(dtype.base, (*path, str(at)), offset + at * dtype.base.itemsize)
    else:
        yield _Cell(".".join(path), offset, Struct(dtype.char))
