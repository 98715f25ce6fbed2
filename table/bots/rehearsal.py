"""The bots of Everyone is John, tried in the simulated setting of a human GM."""

from dataclasses import dataclass

import numpy as np

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.lineup import first_seat_payoffs
from johnville.envs.config import Config
from johnville.envs.desk import Desk
from johnville.envs.tables import Tables
from johnville.table.bots.levels import agent_for
from johnville.table.commands import Difficulty
from johnville.table.games import table_game


@dataclass(frozen=True)
class Rehearsal:
    difficulty: Difficulty
    willpower_held: float
    """Among its like, the share of its starting Willpower at half of the expected length."""

    win_share: float
    """Alone among `naive` Voices."""

    fair_share: float


def rehearse(
    difficulty: Difficulty, games: int, seed: int, players: int = 5, length: int | None = None
) -> Rehearsal:
    game = table_game("john")
    length = length or game.usual_length
    config = Config.of_rules("john", {**game.hosted_options, "players": players, "beats": length})
    bot, naive = agent_for("john", difficulty), agents.load("naive", "john")
    reseed_all([bot, naive], seed)
    win_share = first_seat_payoffs(config, bot, naive, games, seed).mean()

    tables = Tables(config, games, skips_forced=False)
    tables.reset(seed)
    desk, willpower = Desk(tables), tables.games["voices"]["willpower"]
    at_first = willpower.sum()
    while True:
        # A game that ends sooner counts with what was left then.
        rows = desk.ask(desk.everyone * (tables.games["story"]["deeds"] < length // 2))
        if not len(rows.table):
            held = np.divide(willpower.sum(), at_first)
            return Rehearsal(difficulty, float(held), float(win_share), 1 / players)
        desk.answer(bot.act(rows.observation, rows.action_mask))
