"""How well agents play under the stand-ins for a human GM and Boss."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from johnville import agents
from johnville.agents.base import Agent, reseed_all
from johnville.engine.internville.hosted.stand_in import StandInBoss
from johnville.engine.moves import Answer, Declare, Move
from johnville.engine.structs import Rewards
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.table.game.hosted import HostedPlay
from johnville.table.games import table_game
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room


@dataclass(frozen=True)
class Strength:
    game: str
    agent: str
    score: float
    """A Voice's share of wins, alone among `naive` ones. Or what a team of this Intern earns."""

    standard_error: float
    willpower_held: float | None = None
    """Among its like, the share of its starting Willpower at half of the expected length."""


def voice_strength(name: str, games: int, seed: int, players: int = 5) -> Strength:
    game = table_game("john")
    options = {**game.hosted_options, "players": players, "beats": game.usual_length}
    config = Config.of_rules("john", options)
    bot, naive = agents.load(name, "john"), agents.load("naive", "john")
    reseed_all([bot, naive], seed)

    buffer = _in_own_scenes(config, games, seed)
    while len((rows := buffer.ask(buffer.everyone)).table):
        actions = naive.act(rows.observation, rows.action_mask)
        own = rows.seat == 0
        actions[own] = bot.act(rows.observation[own], rows.action_mask[own])
        buffer.answer(actions)
    wins = buffer.tables.reward[:, 0]

    buffer = _in_own_scenes(config, games, seed)
    states = buffer.tables.games
    at_first = states["voices"]["willpower"].sum()
    # A game that ends sooner counts with what was left then.
    half = game.usual_length // 2
    while len((rows := buffer.ask(buffer.everyone * (states["story"]["deeds"] < half))).table):
        buffer.answer(bot.act(rows.observation, rows.action_mask))
    held = float(np.divide(states["voices"]["willpower"].sum(), at_first))
    return Strength("john", name, *_mean_and_error(wins), held)


def intern_strength(name: str, games: int, seed: int, players: int = 4) -> Strength:
    """Through the table's own code, in the seven settings in turn, with secrets at random."""
    bot, picker = agents.load(name, "internville"), agents.load("random", "internville")
    reseed_all([bot, picker], seed)
    scores = [_play_out(_interns(players, seed + x), seed + x, bot, picker) for x in range(games)]
    return Strength("internville", name, *_mean_and_error(np.array(scores)))


def _in_own_scenes(config: Config, games: int, seed: int) -> DecisionBuffer:
    tables = BatchedState(config, games, skips_forced=False)
    tables.games["setup"]["own_scenes"] = True
    tables.reset(seed)
    return DecisionBuffer(tables)


def _interns(players: int, seed: int) -> HostedPlay:
    room = Room(do.Open(game="internville", way="phones"))
    settings = [name for name, x in room.scenarios.items() if not x.options]
    room.apply(None, do.Configure(game="internville", scenario=settings[seed % len(settings)]))
    for seat in range(players):
        room.apply(None, do.AddBot(name=f"Intern {seat}"))
    room.apply(None, room.beginning(seed))
    assert isinstance(room.play, HostedPlay)
    return room.play


def _play_out(play: HostedPlay, seed: int, bot: Agent, picker: Agent) -> float:
    game: Any = play.game
    boss = StandInBoss(random.Random(seed))
    while not game.is_over:
        game.apply(boss.ruling(game) or _move(play, picker if game.is_picking else bot))
    return float(game.team_score)


def _move(play: HostedPlay, agent: Agent) -> Move:
    """With no words, which decide nothing and would take most of the time."""
    seat, phase = play.game.waiting[0], play.game.phase
    choice = play.choice_of(agent, seat)
    if phase != play.presenter.acting:
        return Answer(seat=seat, choice=choice)
    ability = play.bot_for(seat).choices()[choice]
    return (
        Declare(seat=seat, aim="deed", skill=ability)
        if choice
        else Declare(seat=seat, aim="hang_back")
    )


def _mean_and_error(scores: Rewards) -> tuple[float, float]:
    return float(scores.mean()), float(scores.std() / len(scores) ** 0.5)
