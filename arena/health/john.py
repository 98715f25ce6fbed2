"""The health of a John scenario. Good ranges for win shares are multiples of the fair share."""

from collections.abc import Callable, Iterator

import numpy as np

from johnville.arena.builds import builds_at
from johnville.arena.health.event_collector import CollectingState
from johnville.arena.health.figures import Sample
from johnville.arena.health.trials import Habit, Trials
from johnville.engine.john import gm, state
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.sheets import build_name
from johnville.engine.structs import Ints, Masks
from johnville.envs.john.actions import BID, MOVE_ON

_BUILD_LEAST, _BUILD_MOST, _HABIT_MOST = 0.72, 1.28, 0.6

_HABITS: dict[str, tuple[int, Callable[[Masks], Ints | int]]] = {
    "never bid": (BID, lambda masks: BID),
    "always bid 1": (BID, lambda masks: BID + masks[:, BID + 1].astype(np.int64)),
    "all in": (BID, lambda masks: BID + masks.sum(axis=1) - 1),
    "always move on": (MOVE_ON, lambda masks: MOVE_ON),
}


def samples(trials: Trials) -> Iterator[Sample]:
    tables = trials.self_play(two_row_kinds=(state.CONTROL,))
    players, each_game = tables.players, np.ones(tables.count)
    fair, builds = 1 / players, builds_at(tables)
    for build, (skills, level) in enumerate(BUILDS):
        held = builds == build
        yield Sample(
            f"skills_{skills}_level_{level}_wins",
            f"Wins with {build_name(skills, level)}",
            (tables.reward * held).sum(axis=1),
            held.sum(axis=1),
            _BUILD_LEAST * fair,
            _BUILD_MOST * fair,
        )
    yield from _pace(tables)
    for name, (cue, rule) in _HABITS.items():
        seated = [Habit(trials.agent, cue, rule), *[trials.agent] * (players - 1)]
        wins, key = trials.payoffs(seated)[:, 0], f"{name.replace(' ', '_')}_wins"
        yield Sample(key, f"Wins by the rule '{name}'", wins, each_game, most=_HABIT_MOST * fair)
    for seat, wins in enumerate(tables.reward.T):
        yield Sample(f"seat_{seat}_wins", f"Wins in seat {seat}", wins, each_game, fair, fair)


def _pace(tables: CollectingState) -> Iterator[Sample]:
    tally, games = tables.tally, tables.games
    table, bid = tables.highest_choices(state.BIDDING)
    tests, dear, unbid = tally(table), tally(table[bid >= 2]), tally(table[bid == 0])
    yield Sample("tests_won_with_2", "Tests won with a bid of 2 or more", dear, tests, least=0.5)
    yield Sample("tests_unbid", "Tests with no bid", unbid, tests, most=0.1)

    sheets = tables.events(state.SHEET)
    given = np.bincount(sheets.table, sheets.head[:, 2]).astype(np.float64)
    given += games["public"]["naps"] * tables.players
    left = games["voices"]["willpower"][:, : tables.players].sum(axis=1)
    yield Sample("willpower_spent", "Willpower spent", given - left, given, least=0.85)

    died = games["story"]["wounds"] >= games["setup"]["fatal_wounds"]
    yield Sample("deaths", "Games in which John dies", died, np.ones(len(games)), 0.01, 0.15)

    table, deed = tables.highest_choices(state.ACTING)
    moves_on = tally(table[deed == gm.MOVE_ON])
    yield Sample("move_on", "Turns that move on", moves_on, tally(table), most=0.35)
