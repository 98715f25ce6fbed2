"""An agent that takes several seats at a table of another."""

from collections import Counter
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from johnville.agents.uniform import RandomAgent
from johnville.arena.match import play_match
from johnville.arena.report.leaderboard import leaderboard_table
from johnville.arena.run import plan
from johnville.arena.run.runner import Execution
from johnville.arena.suite import play_suite
from johnville.engine.errors import JohnvilleError

PAIR = ["heuristic", "random"]
SUITE = """
format = 1
name = "mixed"
seed = 0
deals = 8
scenarios = ["cyberpunk"]
players = [4]
opponents = ["naive", "random"]
"""


@pytest.fixture
def seatings(monkeypatch):
    """In these games, each seat of `random` has a third of the strength of any other."""
    seen = []

    def rigged(config, seated, games, seed):
        seen.append(tuple(isinstance(each.inner, RandomAgent) for each in seated))
        strengths = np.where(seen[-1], 1, 3)
        return SimpleNamespace(reward=np.tile(strengths / strengths.sum(), (games, 1)))

    monkeypatch.setattr(plan, "play_games", rigged)
    return seen


def test_two_and_two_sit_in_every_way_and_a_score_is_for_one_seat(seatings):
    match = play_match("john", PAIR, 120, 0, seats=2, workers=1)
    assert Counter(seatings) == dict.fromkeys(permutations([True, True, False, False]), 2)
    assert (match.seats, match.deals) == (2, 10)
    assert match.score("heuristic", among="random").mean == pytest.approx(3 / 8)


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_a_rating_is_the_same_in_any_mix(seatings, seats):
    first, second = play_match("john", PAIR, 20_000, 0, seats=seats, workers=1).standings
    assert first.rating.mean - second.rating.mean == pytest.approx(400 * np.log10(3), abs=1)


@pytest.mark.parametrize("seats", [0, 4, 1.5, True, "2"])
def test_the_other_agent_must_have_a_seat(seats):
    with pytest.raises(JohnvilleError, match="at a table of 4, an agent can take from 1 to 3"):
        play_match("internville", PAIR, 10, seats=seats)


def test_a_checkpoint_is_for_one_mix(tmp_path):
    play_match("john", PAIR, 8, 0, checkpoint=tmp_path / "saved", workers=1)
    with pytest.raises(JohnvilleError, match="another run"):
        play_match("john", PAIR, 8, 0, seats=3, checkpoint=tmp_path / "saved", workers=1)


def test_the_page_names_the_mix(game, tmp_path):
    play_match(game, PAIR, 30, 0, seats=2, html=tmp_path / "page.html", workers=1)
    assert "in each of 2 seats" in (tmp_path / "page.html").read_text("utf-8")


def test_a_suites_mixes_count_alike_and_cross_play_is_shown_apart(tmp_path):
    def board(seats):
        (path := Path(tmp_path, "mixed.toml")).write_text(f"{SUITE}seats = {seats}")
        return play_suite("internville", ["heuristic"], path, how=Execution(workers=1))

    boards = [board(seats) for seats in ([1], [2], [1, 2])]
    one, two, both = (each.entries[0] for each in boards)
    assert len({each.digest for each in boards}) == 3
    assert one.cross_play.mean < two.cross_play.mean
    assert both.cross_play.mean == pytest.approx((one.cross_play.mean + two.cross_play.mean) / 2)
    assert both.score.mean == pytest.approx(
        (both.cross_play.mean + one.parts["self-play"].mean) / 2
    )
    assert leaderboard_table(boards[2]).headings[2:4] == ["cross-play", "self-play"]
    with pytest.raises(JohnvilleError, match=r"mixed\.toml.*from 1 to 3, not 4"):
        board([1, 4])
