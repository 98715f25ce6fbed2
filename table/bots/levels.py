"""The agents that play for the bots, each loaded once."""

from functools import cache

from johnville import agents
from johnville.agents.base import Agent
from johnville.table.game.people import Difficulty


@cache
def agent_for(game: str, difficulty: Difficulty) -> Agent:
    return agents.load(difficulty, game)


@cache
def secret_picker(game: str) -> Agent:
    """A strong agent always picks the same few secrets, so their first letters would tell all."""
    return agents.load("random", game)
