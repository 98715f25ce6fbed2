"""What the page looks at in a game: bids against resources and time, kinds of sheet, and picks.

A game that is not in `SECTIONS` gets a page without those.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from johnville.arena.builds import builds_at
from johnville.arena.report.secrets import SecretPicks, secret_picks
from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.sheets import build_name
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.internville.actions import EAGERNESS
from johnville.envs.john.actions import BID

TIMES = ("Start", "Early", "Middle", "Late", "End")

_MOST_WILLPOWER_SHOWN = 10


@dataclass(frozen=True)
class GameSections:
    bid_name: str
    lowest_bid: int
    """The action."""

    means_name: str
    means: list[str]
    situation: Callable[[BatchedState, Decisions], tuple[Ints, Ints]]
    """Each row's place in `means`, and in `TIMES`."""

    builds: list[str]
    builds_at: Callable[[BatchedState], Ints]
    build_meaning: str
    secrets: Callable[[Ints, Any], SecretPicks | None] | None = None
    """From how often each action was chosen, and the scenario."""


def _john_situation(tables: BatchedState, rows: Decisions) -> tuple[Ints, Ints]:
    games = tables.games
    willpower = games["voices"]["willpower"][rows.table, rows.seat]
    beats = games["setup"]["beats"].item(0)
    gone = beats - games["story"]["beats_left"][rows.table]
    return willpower.clip(1, _MOST_WILLPOWER_SHOWN) - 1, gone * len(TIMES) // beats


def _internville_situation(tables: BatchedState, rows: Decisions) -> tuple[Ints, Ints]:
    games = tables.games
    strikes = games["public"]["interns"]["strikes"][rows.table, rows.seat]
    encounter = games["story"]["encounter"][rows.table].astype(np.int64)
    return strikes, encounter * len(TIMES) // games["setup"]["length"].item(0)


def _internville_builds(tables: BatchedState) -> Ints:
    secrets = tables.games["sheets"]["secrets"][:, : tables.players]
    builds: Ints = (secrets[..., 0] == secrets[..., 1]).astype(np.int64)
    return builds


SECTIONS = {
    "john": GameSections(
        "bid",
        BID,
        "Willpower",
        [*map(str, range(1, _MOST_WILLPOWER_SHOWN)), f"{_MOST_WILLPOWER_SHOWN}+"],
        _john_situation,
        [build_name(*build) for build in BUILDS],
        builds_at,
        "A build is the number of skills on the agent's sheet, and the level of its obsession.",
    ),
    "internville": GameSections(
        "eagerness",
        EAGERNESS,
        "Strikes",
        [*map(str, range(FINAL_STRIKE))],
        _internville_situation,
        ["Secrets differ", "Secrets match"],
        _internville_builds,
        "The secrets match when the agent's own Passion and Talent are one ability.",
        secret_picks,
    ),
}
