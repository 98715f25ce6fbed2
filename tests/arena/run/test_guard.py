"""Malformed answers, which are refused before they reach the tables."""

import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.arena.run.guard import EntrantError, Guard
from johnville.envs.config import Config


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("out_of_range", "outside the action space"),
        ("fractional", "whole numbers, not float64"),
        ("too_few", "actions, one per row"),
    ],
)
def test_a_malformed_answer_is_pinned_on_its_author(game, name, reason):
    guard = Guard("culprit", agents.load(f"support.entrants:{name}", game))
    with pytest.raises(EntrantError, match=f"^culprit gave a bad answer: .*{reason}"):
        play_games(Config.of(game, {"on_illegal": "raise"}), [guard] * 4, 3, 0)
