"""Events: kernels leave them as rows of numbers, and Python collects them after each step."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.kernel import kernel, rarely
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bool, Int8, Int16, Ints, Struct
from johnville.engine.tape import VALUES, Tape, event_at, tell

Event = dict[str, Any]
Rows = Iterator[list[int]]

# The answers of a whole round, from which a game replays. Games number their own kinds from 1.
MOVES = 0

ROW_WIDTH = MAX_SEATS
CAPACITY = 32
_ROW_BYTES = ROW_WIDTH * np.dtype(np.int16).itemsize
_MOST_ROWS_PER_ROUND = 24
_CELLS = CAPACITY * ROW_WIDTH
MOST_MOVES = _CELLS - MAX_SEATS


class Kind(NamedTuple):
    """What a row of one kind holds. A value has the name of the event's key that it gives."""

    name: str
    values: tuple[str, ...] = ()
    note: str = ""

    def set_of(self, *names: str) -> int:
        return sum(1 << place for place, name in enumerate(self.values) if name in names)


class Log(Struct):
    recording: Bool
    rows: Int8
    keeps_moves: Annotated[Bool, "Whether `cells` holds the game's moves, in place of its events"]
    moves: Annotated[Int16, "How many it then holds"]
    tape: Tape
    cells: Annotated[Array[Int16], _CELLS]


@kernel
def emit(
    log: Log,
    kind: int,
    a: int = 0,
    b: int = 0,
    c: int = 0,
    d: int = 0,
    e: int = 0,
    f: int = 0,
    g: int = 0,
) -> None:
    """Add a row: the kind of event, then its values. The tape keeps the low byte of each."""
    if rarely(log.recording):
        start = log.rows * ROW_WIDTH
        for column, value in enumerate((kind, a, b, c, d, e, f, g)):
            log.cells[start + column] = value
        log.rows += 1
    if log.tape.readers:
        told = tell(log.tape, kind)
        for column, value in enumerate((a, b, c, d, e, f, g, 0, 0)):
            told.values[column] = value


@kernel
def attach(log: Log, values: Array[int]) -> None:
    """Add a value for each seat to the last event. On the tape they follow its first value."""
    if rarely(log.recording):
        _add_row(log, values)
    if log.tape.readers:
        told = event_at(log.tape, log.tape.written - 1)
        for column in range(1, VALUES):
            told.values[column] = values[column - 1]


@kernel
def note_moves(log: Log, phase: int, choices: Array[int]) -> None:
    """No seat sees a round's answers as such, so they stay off the tape."""
    if rarely(log.recording):
        log.cells[log.rows * ROW_WIDTH] = MOVES
        log.cells[log.rows * ROW_WIDTH + 1] = phase
        log.rows += 1
        _add_row(log, choices)


@kernel
def _add_row(log: Log, values: Array[int]) -> None:
    for column in range(ROW_WIDTH):
        log.cells[log.rows * ROW_WIDTH + column] = values[column]
    log.rows += 1


@kernel
def keep_move(log: Log, seat: int, action: int) -> bool:
    """Whether Python must now take the moves away, to leave room for another round."""
    log.cells[log.moves & _CELLS - 1] = seat << 8 | action
    log.moves += 1
    return log.moves > MOST_MOVES


@kernel
def has_room(log: Log) -> bool:
    """Whether another round can be played before Python collects the rows."""
    return log.rows <= CAPACITY - _MOST_ROWS_PER_ROUND


def rows_in(cells: Any) -> Rows:
    """From a buffer of one row or more. Whoever decodes an event also takes its attached rows."""
    raw = memoryview(cells).cast("B")
    return iter(raw.cast("h", (len(raw) // _ROW_BYTES, ROW_WIDTH)).tolist())  # type: ignore[arg-type]


class EventRows(NamedTuple):
    table: Ints
    head: NDArray[np.int16]
    """The kind of each event, then its values."""

    attached: NDArray[np.int16]


def read_many_logs(logs: NDArray[np.void], two_row_kinds: Sequence[int]) -> Iterator[EventRows]:
    """A batch's logs, as arrays: each table's first event, then its second, and so on."""
    counts, cells = logs["rows"], logs["cells"].reshape(len(logs), -1, ROW_WIDTH)
    tables = counts.nonzero()[0]
    # An attached row bears no kind, so each table's rows are walked in order.
    position = np.zeros_like(tables)
    while len(tables):
        head = cells[tables, position]
        last = position + np.isin(head[:, 0], two_row_kinds)
        yield EventRows(tables, head, cells[tables, last])
        has_more = last + 1 < counts[tables]
        tables, position = tables[has_more], last[has_more] + 1
