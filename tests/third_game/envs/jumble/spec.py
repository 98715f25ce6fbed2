"""The jumble sale, handed to the shared loops and adapters."""

import numpy as np

from johnville.engine.jumble import events, narration, options, sampling, view
from johnville.engine.jumble.gm import advance, begin
from johnville.engine.jumble.state import Jumble
from johnville.engine.jumble.view import hidden_from, sight_of
from johnville.engine.kernel import entry
from johnville.engine.structs import Array, Bytes, Flags, Floats, Ints, Masks, Rewards, dtype_of
from johnville.envs.core import loops
from johnville.envs.core.history import BareHistory, encode_nothing, observe_history
from johnville.envs.core.layout import Layout
from johnville.envs.core.whole_step import step
from johnville.envs.game import GameSpec
from johnville.envs.jumble.actions import ACTIONS
from johnville.envs.jumble.observation import Observation, State, encode, encode_state
from johnville.envs.jumble.rewards import payoff

_FIRST, _OBSERVATION, _STATE = ACTIONS.first, dtype_of(Observation), dtype_of(State)
_HISTORY = dtype_of(BareHistory)


@entry
def _deal(games: Array[Jumble], which: Flags) -> None:
    loops.deal(games, which, begin, advance)


@entry
def _play(
    games: Array[Jumble], tables: Ints, seats: Ints, actions: Ints, reward: Rewards, done: Flags
) -> int:
    return loops.play(games, tables, seats, actions, reward, done, _FIRST, advance, payoff)


@entry
def _observe(games: Array[Jumble], tables: Ints, seats: Ints, out: Floats, masks: Masks) -> None:
    loops.observe(games, tables, seats, out, masks, _FIRST, _OBSERVATION, sight_of, encode)


@entry
def _observe_history(
    games: Array[Jumble], tables: Ints, seats: Ints, out: Bytes, masks: Masks
) -> None:
    observe_history(
        games, tables, seats, out, masks, _FIRST, _HISTORY, sight_of, hidden_from, encode_nothing
    )


@entry
def _step(
    games: Array[Jumble],
    actions: Ints,
    legal: Ints,
    places: Ints,
    features: Floats | None,
    histories: Bytes | None,
    both: Floats | None,
    masks: Masks,
    reward: Rewards,
    done: Flags,
    ended: Array[Jumble],
) -> tuple[int, int]:
    return step(
        games, actions, legal, places, features, histories, both, masks, reward, done, ended,
        _FIRST, _OBSERVATION, _HISTORY,
        begin, advance, payoff, sight_of, hidden_from, encode, encode_nothing,
    )  # fmt: skip


@entry
def _play_seat(games: Array[Jumble], seat: int, action: int, reward: Rewards, done: Flags) -> int:
    return loops.play(games, (0,), (seat,), (action,), reward, done, _FIRST, advance, payoff)


@entry
def _observe_seat(games: Array[Jumble], seat: int, out: Floats, mask: Masks) -> None:
    loops.observe_seat(games[0], seat, out.view(_OBSERVATION)[0], mask, _FIRST, sight_of, encode)


@entry
def _write_state(games: Array[Jumble], out: Floats) -> None:
    loops.write_state(games, out, _STATE, encode_state)


SPEC = GameSpec(
    name="jumble",
    seat_name="buyer",
    cooperative=False,
    state_struct=Jumble,
    options=options.JumbleOptions,
    scenario=options.Scenario,
    actions=ACTIONS,
    observation=Layout(Observation),
    history=Layout(BareHistory, np.int8),
    state=Layout(State),
    configure=options.configure,
    give_sheet=options.give_sheet,
    decode=events.decode,
    redact=view.redact,
    viewing=view.VIEWING,
    board_of=narration.board_of,
    narrate=narration.narrate,
    unknowns_of=sampling.unknowns_of,
    sample_states=sampling.sample_states,
    clock=("public", "sold"),
    deal=_deal,
    play=_play,
    observe=_observe,
    observe_history=_observe_history,
    step=_step,
    play_seat=_play_seat,
    observe_seat=_observe_seat,
    write_state=_write_state,
)
