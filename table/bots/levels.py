"""Which agent plays at each difficulty. This is the only place that names one."""

from functools import cache

from johnville import agents
from johnville.agents.base import Agent
from johnville.table.commands import Difficulty


@cache
def agent_for(game: str, difficulty: Difficulty) -> Agent:
    """Each difficulty is the shipped agent of that name."""
    return agents.load(difficulty, game)


@cache
def secret_picker(game: str) -> Agent:
    """A strong agent always picks the same few secrets, so their first letters would tell all."""
    return agents.load("random", game)
