"""The heuristic is strong, and each style lives up to its name."""

from functools import cache
from typing import NamedTuple

import numpy as np

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.arena.match import play_match
from johnville.envs.config import Config


class Habits(NamedTuple):
    bid: float
    """The mean of its bids in a game's first five tests, while all still have Willpower."""

    meddling: float
    """The share of its deeds that follow a lead that is not its own."""


@cache
def habits_of(style):
    seated = [agents.load(style, seed=0), *[agents.load("naive", seed=0)] * 3]
    tables = play_games(Config.of("john", {"record": True}), seated, 100, seed=0)
    bids, deeds = [], []
    for table in range(tables.count):
        events = tables.record(table).events
        bids += [event["bids"][0] for event in events if event["event"] == "control"][:5]
        deeds += [
            event.get("obsession") not in (None, events[0]["obsession"])
            for event in events
            if event["event"] in ("follow", "move_on") and event["seat"] == 0
        ]
    return Habits(np.mean(bids), np.mean(deeds))


def test_the_heuristic_wins_over_a_third_of_its_games_among_naive():
    match = play_match("john", ["heuristic", "naive"], games=8000, seed=0)
    assert match.score("heuristic", among="naive").mean >= 0.35


def test_the_gambler_bids_more_than_the_miser():
    assert habits_of("gambler").bid > 1.5 * habits_of("miser").bid


def test_the_spoiler_meddles_with_others_leads_more_than_the_heuristic():
    assert habits_of("spoiler").meddling > habits_of("heuristic").meddling
