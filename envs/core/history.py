"""The parts of the history observation that all games share, and the loop that writes it."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from johnville.engine.core import AnyGame
from johnville.engine.kernel import kernel, template
from johnville.engine.rounds import MAX_CHOICE, NO_CHOICE
from johnville.engine.seats import MAX_SEATS, as_seat, has, lowest
from johnville.engine.secrecy import HIDDEN, UNSEEN, HiddenFrom
from johnville.engine.structs import (
    Array,
    Bytes,
    Floats,
    Ints,
    Masks,
    Struct,
    clear,
    copy_bytes,
    unsigned,
)
from johnville.engine.tape import PAGE, VALUES, Told, event_at, unread_by
from johnville.envs.core.layout import Range
from johnville.envs.core.loops import legal_actions
from johnville.envs.core.masks import spell_out

Bit = Annotated[int, np.int8, Range(0, 1)]
Number = Annotated[int, np.int8, Range(0, 127)]
Maybe = Annotated[int, np.int8, Range(-1, 127)]
"""A number, or -1 for none."""


class Head(Struct):
    first: Annotated[Bit, "This is my first observation of the game"]
    seat: Annotated[int, np.int8, Range(0, MAX_SEATS - 1), "My seat"]
    players: Annotated[int, np.int8, Range(1, MAX_SEATS), "The number of seats"]
    phase: Annotated[Number, "The phase, numbered as listed above; 0 once the game is over"]
    sealed: Annotated[
        int,
        np.int8,
        Range(NO_CHOICE, MAX_CHOICE),
        "My answer in the open round, or -1",
    ]


class Seen(Struct):
    kind: Annotated[Number, "The kind of event; 0 in the rows after the last one"]
    values: Annotated[
        Array[Annotated[int, np.int8, Range(-128, 127)]], VALUES, "Its values; -1 where hidden"
    ]


class BareHistory(Struct):
    """A game's own layout starts and ends with these two fields, and may add others between."""

    head: Head
    events: Annotated[Array[Seen], PAGE, "What I have seen since I last acted, oldest first"]


@template
def observe_history(
    games: Array[AnyGame],
    tables: Ints,
    seats: Ints,
    observations: Bytes,
    masks: Masks,
    first_action: Ints,
    layout: np.dtype[np.void],
    sight_of: Callable[[AnyGame, int], Any],
    hidden_from: HiddenFrom,
    encode: Callable[[Any, Any], None],
) -> None:
    """Write one seat's history and mask per row."""
    structs = observations.view(layout)
    for row in range(len(tables)):
        game, seat = games[unsigned(tables[row])], as_seat(seats[row])
        write_history(game, seat, structs[row, 0], sight_of, hidden_from, encode)
        spell_out(legal_actions(game.core, seat, first_action), masks[row], first_action[-1])


@template
def write_history(
    game: AnyGame,
    seat: int,
    out: Any,
    sight_of: Callable[[AnyGame, int], Any],
    hidden_from: HiddenFrom,
    encode: Callable[[Any, Any], None],
) -> None:
    """`encode` fills in the game's own fields."""
    core, sight = game.core, sight_of(game, seat)
    clear(out)
    out.head.first = not has(core.have_acted, seat)
    out.head.seat = seat
    out.head.players = core.players
    out.head.phase = sight.phase
    out.head.sealed = sight.own_choice
    encode(sight, out)
    unread, shown = unread_by(core.log.tape, seat), 0
    oldest = core.log.tape.written - unread
    for place in range(oldest, oldest + min(unread, PAGE)):
        told = event_at(core.log.tape, place)
        hidden = hidden_from(seat, told.kind, told.values[0], sight.setup)
        if hidden != UNSEEN:
            _show(told, hidden, out.events[unsigned(shown)])
            shown += 1


@kernel
def join(features: Floats, history: Bytes, out: Floats) -> None:
    """One row of the observation `both`."""
    for column in range(len(features)):
        out[column] = features[column]
    for column in range(len(history)):
        out[unsigned(len(features) + column)] = history[column]


@kernel
def encode_nothing(sight: Any, out: BareHistory) -> None:
    """The `encode` of a `BareHistory`."""


@kernel
def _show(told: Told, hidden: int, out: Seen) -> None:
    copy_bytes(told, out)
    while hidden:
        out.values[unsigned(lowest(hidden))] = HIDDEN
        hidden &= hidden - 1
