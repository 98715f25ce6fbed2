"""How an entrant plays, from games of their own that are watched more closely than the match's."""

from dataclasses import dataclass, replace

import numpy as np

from johnville.agents.base import Agent
from johnville.agents.lineup import play_games, recording
from johnville.agents.readable import Wrapper, decide
from johnville.arena.report.secrets import SecretPicks
from johnville.arena.report.sections import TIMES, GameSections
from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.plan import Matchup
from johnville.arena.stats.intervals import Estimate, Tally
from johnville.engine.seeds import spawn
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions

_LEAST_BIDS_SHOWN = 10
_MOST_TABLES = 1000


@dataclass(frozen=True)
class Profile:
    agent: str
    games: int
    bids: list[list[float | None]]
    """The mean bid, by means and by time. None where there were too few."""

    builds: list[Estimate | None]
    secrets: SecretPicks | None


@dataclass(frozen=True)
class Story:
    agent: str
    among: str
    seats: list[str]
    lines: list[str]


class _Watcher(Wrapper):
    def __init__(self, inner: Agent, sections: GameSections, totals: Ints, choices: Ints) -> None:
        super().__init__(inner)
        self._sections, self._totals, self._choices = sections, totals, choices

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        actions, lowest = decide(self.inner, tables, rows), self._sections.lowest_bid
        bidding = rows.action_mask[:, lowest] == 1
        means, time = self._sections.situation(tables, Decisions(*(each[bidding] for each in rows)))
        np.add.at(self._totals[0], (means, time), 1)
        np.add.at(self._totals[1], (means, time), actions[bidding] - lowest)
        np.add.at(self._choices, actions[rows.action_mask.sum(axis=1) > 1], 1)
        return actions


def profile_of(
    matchups: list[Matchup], pool: AgentPool, sections: GameSections, games: int, seed: int
) -> Profile:
    """`games` games of one agent, shared among its matchups."""
    totals = np.zeros((2, len(sections.means), len(TIMES)), np.int64)
    config = matchups[0].config
    choices = np.zeros(len(config.game.actions.names), np.int64)
    turns = -(-games // (len(matchups) * _MOST_TABLES))
    each, builds, payoffs = -(-games // (len(matchups) * turns)), [], []
    for number, matchup in enumerate(matchups * turns):
        own_seed, seating = _seed_and_seating(matchup, seed, f"profile {number}")
        seated = matchup.seated(pool, seating, own_seed)
        seat = matchup.seatings[seating][own_seed // len(matchup.seatings) % matchup.seats]
        seated[seat] = _Watcher(seated[seat], sections, totals, choices)
        tables = play_games(matchup.config, seated, each, own_seed)
        builds.append(sections.builds_at(tables)[:, seat])
        payoffs.append(tables.reward[:, seat])
    build, payoff = np.concatenate(builds), np.concatenate(payoffs)
    held = (payoff[build == number] for number in range(len(sections.builds)))
    return Profile(
        matchups[0].agent,
        len(payoff),
        [
            [total / count if count >= _LEAST_BIDS_SHOWN else None for count, total in cells]
            for cells in np.moveaxis(totals, 0, -1).tolist()
        ],
        [Tally.of([x[None]]).estimate(np.ones(1)) if len(x) > 1 else None for x in held],
        sections.secrets(choices, config.scenario) if sections.secrets else None,
    )


def story_of(matchup: Matchup, pool: AgentPool, seed: int, number: int) -> Story:
    own_seed, seating = _seed_and_seating(matchup, seed, f"story {number}")
    matchup = replace(matchup, config=recording(matchup.config))
    seated = matchup.seated(pool, seating, own_seed)
    record = play_games(matchup.config, seated, 1, own_seed).record(0)
    names = [f"{name} [{each}]" for each, name in enumerate(matchup.names(seating))]
    lines = [line for line in record.story(names=names) if line.strip()]
    return Story(matchup.agent, matchup.among, names, lines)


def _seed_and_seating(matchup: Matchup, seed: int, purpose: str) -> tuple[int, int]:
    own_seed: int = spawn(seed, purpose).item()
    return own_seed, own_seed % len(matchup.seatings)
