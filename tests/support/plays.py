"""Plays a game in many ways and digests all that came of it: `python -m support.plays GAME`."""

import hashlib
import json
import sys
from pathlib import Path

from johnville import agents
from johnville.envs.records import Record
from johnville.envs.replay import check_replayed, rounds_of

from support.games import FACTS
from support.play import batch

PLAYTHROUGHS = Path(__file__).parent.parent / "envs" / "playthroughs"


def stored_playthrough(game):
    record = Record.load(PLAYTHROUGHS / f"{game}.jsonl")
    for env in rounds_of(record):
        yield env.state().tolist()
    check_replayed(record, env)


def batch_of_games(game, variant, tables, steps):
    """The heuristic plays, and every scripted agent is asked."""
    env, turn = batch(game, tables, 2**64 - 1, **variant)
    bots = [agents.load(name, game, seed=0) for name in ("heuristic", "naive", "random")]
    for step in range(steps):
        choices = [bot.act(turn.observation, turn.action_mask) for bot in bots]
        turn = env.step(choices[0 if step % 4 else 2])
        yield [array.tolist() for array in (*choices, *turn)]
    yield env.record(), repr(env.view(0, 0))


def histories(game, tables, steps):
    """Random play is short, and leaves seats behind."""
    env, turn = batch(game, tables, observation="history", **FACTS[game].variants[2])
    bot = agents.load("random", game, seed=0)
    for _ in range(steps):
        turn = env.step(bot.act(turn.observation, turn.action_mask))
        yield [array.tolist() for array in (*turn, turn.last.observation)]


def digests(game, tables=1, steps=40):
    plays = {"stored": stored_playthrough(game), "history": histories(game, tables, steps)}
    for number, variant in enumerate(FACTS[game].variants):
        plays[f"variant {number}"] = batch_of_games(game, variant, tables, steps)
    return {
        name: [hashlib.sha256(repr(step).encode()).hexdigest()[:8] for step in play]
        for name, play in plays.items()
    }


if __name__ == "__main__":
    print(json.dumps(digests(sys.argv[1], *map(int, sys.argv[2:]))))
