"""A batch's step as one loop, which is done with each table before it leaves the cache."""

from collections.abc import Callable
from typing import Any

import numpy as np

from johnville.engine.core import AnyGame, is_done, start_next_game
from johnville.engine.kernel import template
from johnville.engine.seats import as_seat, has, lowest
from johnville.engine.secrecy import HiddenFrom
from johnville.engine.structs import (
    Array,
    Bytes,
    Flags,
    Floats,
    Ints,
    Masks,
    Rewards,
    copy_struct,
    unsigned,
)
from johnville.envs.core.history import join, write_history
from johnville.envs.core.loops import (
    DONE,
    REFUSED,
    legal_actions,
    make_move,
    pay,
    pending_seats,
    round_is_answered,
    write_features,
)
from johnville.envs.core.masks import spell_out


@template
def step(
    games: Array[AnyGame],
    actions: Ints,
    legal: Ints,
    places: Ints,
    features: Floats | None,
    histories: Bytes | None,
    both: Floats | None,
    masks: Masks,
    reward: Rewards,
    done: Flags,
    ended: Array[AnyGame],
    first_action: Ints,
    features_layout: np.dtype[np.void],
    history_layout: np.dtype[np.void],
    begin: Callable[[AnyGame], None],
    advance: Callable[[AnyGame], None],
    payoff: Callable[[AnyGame, int], float],
    sight_of: Callable[[AnyGame, int], Any],
    hidden_from: HiddenFrom,
    encode: Callable[[Any, Any], None],
    encode_history: Callable[[Any, Any], None],
) -> tuple[int, int]:
    """Answer every pending decision, deal where a game ends, and write the rows now pending.

    Returns the news and the number of rows. With no actions, it only writes the rows.
    The games must not be recorded, since a full log would stop them.

    `legal` keeps each row's set of actions for the next call, and `places` gets its table and seat.
    An observation that is None is not compiled in. `both` needs one row of each of the other two.
    The games that end are copied to `ended`, unless it is empty.
    """
    is_legal = True
    for row in range(len(actions)):
        is_legal &= (0 <= actions[row] < 63) & has(legal[row], actions[row] & 63)
    if not is_legal:
        return REFUSED, 0
    reward[:] = 0
    done[:] = False
    if features is not None:
        feature_rows = features.view(features_layout)
    if histories is not None:
        history_rows = histories.view(history_layout)
    news = answered = rows = endings = 0
    for table in range(len(games)):
        game = games[table]
        core = game.core
        movers = pending_seats(core) if len(actions) else 0
        has_moved = movers != 0
        while movers:
            action = actions[unsigned(answered)]
            news |= make_move(core, as_seat(lowest(movers)), action, first_action)
            movers &= movers - 1
            answered += 1
        # Twice round if the game ends, so that the rules are compiled only once.
        while True:
            while round_is_answered(core):
                advance(game)
            if core.behind or not has_moved:
                break
            if core.reward_pending:
                pay(game, reward, table, payoff)
            if not is_done(core):
                break
            if len(ended):
                copy_struct(game, ended[endings])
            done[table], has_moved = True, False
            news |= DONE
            endings += 1
            start_next_game(core)
            begin(game)
        seats = pending_seats(core)
        while seats:
            seat, row = as_seat(lowest(seats)), unsigned(rows)
            offered = legal_actions(core, seat, first_action)
            places[0, row], places[1, row], legal[row] = table, seat, offered
            spell_out(offered, masks[row], first_action[-1])
            own = row if both is None else unsigned(0)
            if features is not None:
                write_features(game, seat, feature_rows[own, 0], sight_of, encode)
            if histories is not None:
                out = history_rows[own, 0]
                write_history(game, seat, out, sight_of, hidden_from, encode_history)
            if both is not None:
                join(features[0], histories[0], both[row])  # type: ignore[index]
            seats &= seats - 1
            rows += 1
    return news, rows
