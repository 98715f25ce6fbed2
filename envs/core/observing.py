"""Any kind of observation, for chosen seats of an array of games."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.engine.kernel import entry
from johnville.engine.structs import Bytes, Flags, Floats, Ints, Masks
from johnville.envs.core.history import join
from johnville.envs.game import GameSpec, ObservationKind


def write_observations(
    game: GameSpec,
    observation: ObservationKind,
    games: NDArray[np.void],
    tables: Ints,
    seats: Ints,
    out: NDArray[Any],
    masks: Masks,
) -> None:
    if observation == "features":
        game.observe(games, tables, seats, out, masks)
    elif observation == "history":
        game.observe_history(games, tables, seats, out, masks)
    else:
        features = np.empty((len(out), game.observation.size), np.float32)
        history = np.empty((len(out), game.history.size), np.int8)
        game.observe(games, tables, seats, features, masks)
        game.observe_history(games, tables, seats, history, masks)
        _join_all(features, history, out)


@entry
def _join_all(features: Floats, histories: Bytes, out: Floats) -> None:
    for row in range(len(out)):
        join(features[row], histories[row], out[row])


def has_yet_to_act(have_acted: NDArray[np.uint8], tables: Ints, seats: Ints) -> Flags:
    is_first: Flags = have_acted[tables] >> seats & 1 == 0
    return is_first
