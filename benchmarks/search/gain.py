"""What search adds to its base, measured with far less noise than whole games have.

A policy's lead over another is the expected sum, along its own games, of how much better each of
its actions is than the other's, were the other to play on from there. Search draws its base's
action anyway, so only the moves at which it overruled that draw add anything.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.lineup import play_games
from johnville.agents.readable import Wrapper
from johnville.agents.rollouts import roll_out
from johnville.agents.search import SearchAgent
from johnville.arena.stats.intervals import Estimate, mean_of
from johnville.engine.errors import JohnvilleError, shown, whole_number
from johnville.engine.seeds import spawn
from johnville.engine.structs import Ints
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions

MAX_GAMES = 10**6

_CHECKING_ROLLOUTS = 64


@dataclass(frozen=True)
class Gain:
    games: int
    gain: Estimate
    """In reward a game: for one seat among bases, or in a cooperative game for a whole team."""

    moves: int
    overruled: int
    mean_ms: float
    """CPU time a move, which includes making the view."""

    slow_ms: float
    """The 99th percentile of the same."""


class AdvantageMeter(Wrapper):
    """Plays as search does, and prices each overruling in the true state, unseen by search."""

    def __init__(self, search: SearchAgent, seed: int) -> None:
        super().__init__(search)
        self._search = search
        self._seeds = np.random.default_rng(spawn(seed, "audits"))
        self.advantages: list[float] = []
        self.seconds: list[float] = []

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        search, actions = self._search, []
        # In a sealed round, each seat is priced with the earlier answers already in.
        states = tables.as_bytes().copy().view(tables.games.dtype).ravel()
        states["core"]["log"]["recording"] = False
        for table, seat in zip(rows.table.tolist(), rows.seat.tolist(), strict=True):
            began = time.process_time()
            verdict = search.consider(tables.view(table, seat))
            self.seconds.append(time.process_time() - began)
            state = states[table : table + 1]
            if verdict.action != verdict.base_action:
                copies = np.tile(state.view(np.uint8), _CHECKING_ROLLOUTS).view(state.dtype)
                pair, seed = (verdict.base_action, verdict.action), int(self._seeds.integers(2**63))
                before, after = roll_out(search.game, copies, seat, pair, search.base, seed).payoffs
                self.advantages.append(float((after - before).mean()))
            unused = np.zeros((1, tables.players)), np.zeros(1, np.bool_)
            search.game.play_seat(state, seat, verdict.action, *unused)
            actions.append(verdict.action)
        return np.array(actions, np.int64)


def measure_gain(
    config: Config,
    name: str,
    games: int,
    seed: int,
    on_progress: Callable[[int], None] = lambda played: None,
) -> Gain:
    game, players = config.game, config.options.players
    search = agents.load(name, game.name)
    if not isinstance(search, SearchAgent):
        raise JohnvilleError(f"{shown(name)} is not a search agent. Try search:{name}")
    gains = np.zeros(whole_number("games", games, 2, MAX_GAMES))
    reseed_all([search], seed)
    meter = AdvantageMeter(search, seed)
    for number, game_seed in enumerate(spawn(seed, "games", games).tolist()):
        searchers = range(players) if game.cooperative else [number % players]
        seated = [meter if seat in searchers else search.base for seat in range(players)]
        earlier = len(meter.advantages)
        play_games(config, seated, 1, game_seed)
        gains[number] = sum(meter.advantages[earlier:])
        on_progress(number + 1)
    # The first move also loads the kernels.
    times = 1000 * np.array(meter.seconds[1:] or [0.0])
    estimate = mean_of(gains, np.arange(games))
    return Gain(
        games,
        estimate,
        len(meter.seconds),
        len(meter.advantages),
        float(times.mean()),
        float(np.quantile(times, 0.99)),
    )
