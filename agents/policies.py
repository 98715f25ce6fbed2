"""Opening a policy file. Format 1 holds a plain network, and format 2 a recurrent one."""

from pathlib import Path

from johnville.agents import recurrent
from johnville.agents.network import NetworkAgent, read_tensors
from johnville.agents.recurrent import RecurrentAgent
from johnville.envs.game import GameSpec

TrainedAgent = NetworkAgent | RecurrentAgent


def load_policy(path: Path, game: GameSpec, seed: int | None) -> TrainedAgent:
    tensors, metadata = read_tensors(path)
    kind = RecurrentAgent if metadata.get("format") == str(recurrent.FORMAT) else NetworkAgent
    return kind.of_file(path, tensors, metadata, game, seed)
