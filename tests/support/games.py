"""What the shared tests need to know of each game. A new game adds a row to `FACTS`."""

from typing import NamedTuple

import pytest

import johnville


class Facts(NamedTuple):
    seats: tuple[int, ...]
    """From the fewest to the most."""

    rewards: tuple[str, ...]
    variants: tuple[dict, ...]
    """Between them, every option away from its default."""

    decisions_to_learn: int
    """Self-play that is enough to show a clear gain among `random`."""


FACTS = {
    "john": Facts(
        seats=(2, 4, 8),
        rewards=("win", "points", "margin"),
        variants=(
            {},
            {"players": 2, "reward": "points", "nobody_bids": "stay", "scenario": "haunted"},
            {"players": 8, "reward": "margin", "sheets": "chosen", "scenario": "victorian-london"},
            {"players": 3, "open_willpower": True, "death_forfeits": True, "beats": 60},
        ),
        decisions_to_learn=400_000,
    ),
    "internville": Facts(
        seats=(1, 2, 4, 8),
        rewards=("team", "glory"),
        variants=(
            {},
            {"players": 1, "reward": "glory", "mode": "growth", "scenario": "cyberpunk"},
            {"players": 8, "mode": "dangerous", "replacements": 1, "same_letter": True},
            {"players": 2, "sheets": "dealt", "initiative": "cycle", "tone": "absurd"},
            {"players": 3, "untrained_setback": "choice", "extra_hard_up_to": 4},
        ),
        decisions_to_learn=400_000,
    ),
}


def _each(argument, column):
    cases = [
        pytest.param(game, value, id=f"{game}-{index if isinstance(value, dict) else value}")
        for game in johnville.GAMES
        for index, value in enumerate(getattr(FACTS[game], column))
    ]
    return pytest.mark.parametrize(("game", argument), cases)


each_table_size = _each("players", "seats")
each_reward = _each("reward", "rewards")
each_variant = _each("variant", "variants")
