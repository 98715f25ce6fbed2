"""Which agent plays at each difficulty. This is the only place that names one."""

from functools import cache

from johnville import agents, configs
from johnville.agents.base import Agent
from johnville.agents.levels import LAPSES, LapsingAgent
from johnville.envs.game import find_game
from johnville.table.commands import Difficulty

# Under a human GM, this style of the heuristic paces itself better than the champion.
_HOSTED_VOICE = configs.FOLDER / "john" / "freeform.toml"


@cache
def agent_for(game: str, hosted: bool, difficulty: Difficulty) -> Agent:
    if not (hosted and game == "john"):
        return agents.load(difficulty, game)
    careful, careless = agents.load(_HOSTED_VOICE), agents.load("naive")
    return LapsingAgent(find_game(game), None, careful, careless, LAPSES.get(difficulty, 0))


@cache
def secret_picker(game: str) -> Agent:
    """A strong agent always picks the same few secrets, so their first letters would tell all."""
    return agents.load("random", game)
