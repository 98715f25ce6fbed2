"""Everyone is John, handed to the shared loops and adapters."""

import numpy as np

from johnville.engine.john import (
    board,
    events,
    inference,
    narration,
    options,
    sampling,
    tableau,
    view,
)
from johnville.engine.john.freeform import advance
from johnville.engine.john.gm import begin
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import John
from johnville.engine.john.view import hidden_from, sight_of
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Bytes, Flags, Floats, Ints, Masks, Rewards, dtype_of
from johnville.envs.core import loops
from johnville.envs.core.history import observe_history
from johnville.envs.core.layout import Layout
from johnville.envs.core.whole_step import step
from johnville.envs.game import GameSpec
from johnville.envs.john.actions import ACTIONS
from johnville.envs.john.history import History, encode_history
from johnville.envs.john.observation import Observation, encode
from johnville.envs.john.rewards import payoff
from johnville.envs.john.whole_state import State, encode_state

_FIRST, _OBSERVATION, _STATE = ACTIONS.first, dtype_of(Observation), dtype_of(State)
_HISTORY = dtype_of(History)


@entry
def _deal(games: Array[John], which: Flags) -> None:
    loops.deal(games, which, begin, advance)


@entry
def _play(
    games: Array[John], tables: Ints, seats: Ints, actions: Ints, reward: Rewards, done: Flags
) -> int:
    return loops.play(games, tables, seats, actions, reward, done, _FIRST, advance, payoff)


@entry
def _observe(games: Array[John], tables: Ints, seats: Ints, out: Floats, masks: Masks) -> None:
    loops.observe(games, tables, seats, out, masks, _FIRST, _OBSERVATION, sight_of, encode)


@entry
def _observe_history(
    games: Array[John], tables: Ints, seats: Ints, out: Bytes, masks: Masks
) -> None:
    observe_history(
        games, tables, seats, out, masks, _FIRST, _HISTORY, sight_of, hidden_from, encode_history
    )


@entry
def _step(
    games: Array[John],
    actions: Ints,
    legal: Ints,
    places: Ints,
    features: Floats | None,
    histories: Bytes | None,
    both: Floats | None,
    masks: Masks,
    reward: Rewards,
    done: Flags,
    ended: Array[John],
) -> tuple[int, int]:
    return step(
        games, actions, legal, places, features, histories, both, masks, reward, done, ended,
        _FIRST, _OBSERVATION, _HISTORY,
        begin, advance, payoff, sight_of, hidden_from, encode, encode_history,
    )  # fmt: skip


@entry
def _play_seat(games: Array[John], seat: int, action: int, reward: Rewards, done: Flags) -> int:
    return loops.play(games, (0,), (seat,), (action,), reward, done, _FIRST, advance, payoff)


@entry
def _observe_seat(games: Array[John], seat: int, out: Floats, mask: Masks) -> None:
    loops.observe_seat(games[0], seat, out.view(_OBSERVATION)[0], mask, _FIRST, sight_of, encode)


@entry
def _write_state(games: Array[John], out: Floats) -> None:
    loops.write_state(games, out, _STATE, encode_state)


SPEC = GameSpec(
    name="john",
    seat_name="voice",
    cooperative=False,
    state_struct=John,
    options=options.JohnOptions,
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
    clock=("story", "beats_left"),
    deal=_deal,
    play=_play,
    observe=_observe,
    observe_history=_observe_history,
    step=_step,
    play_seat=_play_seat,
    observe_seat=_observe_seat,
    write_state=_write_state,
)
