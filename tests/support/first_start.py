"""All that plays only a game or a few. `python -m support.first_start GAME` prints what came."""

import hashlib
import io
import json
import shlex
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pettingzoo

from johnville import agents
from johnville.engine import interpreted
from johnville.scripts.main import main

from support.table.rooms import Evening

LINES = [
    "watch {} --seed 1 --save game.jsonl",
    "watch {} champion stranger:2 --seed 2 --set players=2 --beliefs",
    "replay game.jsonl",
    "export {} game.jsonl --out game.npz",
    "rehearse {} --seed 1 --scene 'A ferry with a piano.'",
    "play {} --seed 1 --set players=2",
]


def said_by(line):
    typing, said = io.StringIO("1\n0\n" * 2000), io.StringIO()
    with (
        patch.multiple(sys, argv=["johnville", *shlex.split(line)], stdin=typing, path=[*sys.path]),
        patch("threading.excepthook"),
        redirect_stdout(said),
        suppress(SystemExit),
    ):
        main()
    return said.getvalue()


def readme_game(game):
    env, bot = pettingzoo.make("aec", f"johnville/{game}-v0"), agents.load("champion", game, 0)
    env.reset(seed=0)
    steps = hashlib.sha256()
    for _ in env.agent_iter():
        seen, reward, ended, _, _ = env.last()
        steps.update(seen["observation"].tobytes() + repr(reward).encode())
        env.step(None if ended else bot.act(seen["observation"], seen["action_mask"]))
    return steps.hexdigest()


def room(game, way):
    """If two processes store the same text, then each can resume the other's rooms."""
    evening = Evening(game, way, humans=2, bots=1, seed=3).play_out()
    assert evening.replayed().play.game.events == evening.game.events
    return [entry.as_text() for entry in evening.log], evening.all_views()


def exported():
    with np.load(Path("game.npz")) as arrays:
        return hashlib.sha256(arrays["observation"].tobytes()).hexdigest()


def outcomes(game):
    lines = [x.replace("stranger:2", "stranger:2" if game == "john" else "adaptive") for x in LINES]
    jobs = {line: (said_by, line.format(game)) for line in lines}
    jobs |= {"arrays": (exported,), "readme": (readme_game, game)}
    jobs |= {way: (room, game, way) for way in ("auto", "phones")}
    found = {}
    for name, (job, *arguments) in jobs.items():
        interpreted.calls = 0  # As in a process of its own.
        found[name] = json.dumps(job(*arguments))
    return found


if __name__ == "__main__":
    print(json.dumps(outcomes(sys.argv[1])))
