"""The history observation for a game that is played a move at a time, as at a table of people."""

import numpy as np
from numpy.typing import NDArray

from johnville.engine.session import Session
from johnville.engine.structs import Bytes, Masks
from johnville.engine.tape import PAGE, VALUES
from johnville.envs.game import GameSpec


def history_of(
    game: GameSpec,
    session: Session,
    seat: int,
    since: int = 0,
    states: NDArray[np.void] | None = None,
) -> tuple[Bytes, Masks]:
    """A seat's observations and masks for the entries of the log from position `since` on.

    There is a row for each page of events. All but the last can only `wait`. `since` is the log's
    length at the seat's last decision, or 0 to start a memory afresh, as after a mend. `states`
    stands in for the session's own, as a hosted game's `as_agents_know_it` does.
    """
    told = np.array(session.told(since), np.int64).astype(np.int8).reshape(-1, 1 + VALUES)
    pages = [told[start : start + PAGE] for start in range(0, len(told) or 1, PAGE)]
    games = (session.states if states is None else states).repeat(len(pages))
    session.renumber_sheet(games, seat)
    cores = games["core"]
    cores["behind"][:-1], cores["have_acted"] = 1 << seat, 1 << seat
    cores["have_acted"][0] *= since > 0
    for tape, page in zip(cores["log"]["tape"], pages, strict=True):
        tape["events"]["kind"][: len(page)] = page[:, 0]
        tape["events"]["values"][: len(page)] = page[:, 1:]
        tape["written"], tape["unread"] = len(page), len(page) << 8 * seat
    observations = np.empty((len(pages), game.history.size), np.int8)
    masks = np.empty((len(pages), len(game.actions.names)), np.int8)
    tables = np.arange(len(pages), dtype=np.int64)
    game.observe_history(games, tables, np.full_like(tables, seat), observations, masks)
    return observations, masks
