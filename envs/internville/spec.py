"""Internville, handed to the shared loops and adapters."""

import numpy as np

from johnville.engine.internville import (
    board,
    events,
    inference,
    narration,
    options,
    sampling,
    tableau,
    view,
)
from johnville.engine.internville.boss import advance, begin
from johnville.engine.internville.scenario import Scenario
from johnville.engine.internville.state import Internville
from johnville.engine.internville.view import hidden_from, sight_of
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Bytes, Flags, Floats, Ints, Masks, Rewards, dtype_of
from johnville.envs.core import loops
from johnville.envs.core.history import observe_history
from johnville.envs.core.layout import Layout
from johnville.envs.core.whole_step import step
from johnville.envs.game import GameSpec
from johnville.envs.internville.actions import ACTIONS
from johnville.envs.internville.history import History, encode_history
from johnville.envs.internville.observation import Observation, encode
from johnville.envs.internville.rewards import payoff
from johnville.envs.internville.whole_state import State, encode_state

_FIRST, _OBSERVATION, _STATE = ACTIONS.first, dtype_of(Observation), dtype_of(State)
_HISTORY = dtype_of(History)


@entry
def _deal(games: Array[Internville], which: Flags) -> None:
    loops.deal(games, which, begin, advance)


@entry
def _play(
    games: Array[Internville],
    tables: Ints,
    seats: Ints,
    actions: Ints,
    reward: Rewards,
    done: Flags,
) -> int:
    return loops.play(games, tables, seats, actions, reward, done, _FIRST, advance, payoff)


@entry
def _observe(
    games: Array[Internville], tables: Ints, seats: Ints, out: Floats, masks: Masks
) -> None:
    loops.observe(games, tables, seats, out, masks, _FIRST, _OBSERVATION, sight_of, encode)


@entry
def _observe_history(
    games: Array[Internville], tables: Ints, seats: Ints, out: Bytes, masks: Masks
) -> None:
    observe_history(
        games, tables, seats, out, masks, _FIRST, _HISTORY, sight_of, hidden_from, encode_history
    )


@entry
def _step(
    games: Array[Internville],
    actions: Ints,
    legal: Ints,
    places: Ints,
    features: Floats | None,
    histories: Bytes | None,
    both: Floats | None,
    masks: Masks,
    reward: Rewards,
    done: Flags,
    ended: Array[Internville],
) -> tuple[int, int]:
    return step(
        games, actions, legal, places, features, histories, both, masks, reward, done, ended,
        _FIRST, _OBSERVATION, _HISTORY,
        begin, advance, payoff, sight_of, hidden_from, encode, encode_history,
    )  # fmt: skip


@entry
def _play_seat(
    games: Array[Internville], seat: int, action: int, reward: Rewards, done: Flags
) -> int:
    return loops.play(games, (0,), (seat,), (action,), reward, done, _FIRST, advance, payoff)


@entry
def _observe_seat(games: Array[Internville], seat: int, out: Floats, mask: Masks) -> None:
    loops.observe_seat(games[0], seat, out.view(_OBSERVATION)[0], mask, _FIRST, sight_of, encode)


@entry
def _write_state(games: Array[Internville], out: Floats) -> None:
    loops.write_state(games, out, _STATE, encode_state)


SPEC = GameSpec(
    name="internville",
    seat_name="intern",
    cooperative=True,
    state_struct=Internville,
    options=options.InternvilleOptions,
    scenario=Scenario,
    actions=ACTIONS,
    observation=Layout(Observation),
    history=Layout(History, np.int8),
    state=Layout(State),
    configure=options.configure,
    give_sheet=options.give_sheet,
    decode=events.decode,
    redact=view.redact,
    viewing=view.VIEWING,
    board_of=board.board_of,
    illustrate=tableau.illustrate,
    narrate=narration.narrate,
    unknowns_of=inference.unknowns_of,
    sample_states=sampling.sample_states,
    clock=("public", "encounters"),
    deal=_deal,
    play=_play,
    observe=_observe,
    observe_history=_observe_history,
    step=_step,
    play_seat=_play_seat,
    observe_seat=_observe_seat,
    write_state=_write_state,
)
