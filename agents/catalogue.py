"""Finding an agent from the way that a user names it."""

import importlib
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from johnville.agents.base import Agent, reseed_all
from johnville.agents.network import POLICY_FILE, NetworkAgent
from johnville.agents.scripted import ScriptedAgent, Scripts, StyleFile
from johnville.agents.uniform import RandomAgent
from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.engine.files import read_toml, shipped, user_path
from johnville.engine.schema import Schema, name_key
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.game import GameSpec, find_game

_IMPORT_PATH = re.compile(r"(\w+(?:\.\w+)*):(\w+)")


def names(game: str = "john") -> list[str]:
    """The agents that come with a game."""
    spec = find_game(game)
    return ["random", "naive", *shipped(spec.name, "style"), *scripts_of(spec).solvers]


def load(name: str | Path, game: str = "john", seed: int | None = None) -> Agent:
    """An agent by shipped name, run folder, policy or style file, or `module:attribute`."""
    spec = find_game(game)
    if not isinstance(name, str | Path):
        raise JohnvilleError(f"an agent is named by text or a path, not {shown(name)}.")
    key, path = name_key(name) if isinstance(name, str) else "", user_path(name)
    if key == "random":
        return RandomAgent(spec, seed)
    if key == "naive":
        return ScriptedAgent(spec, seed, scripts_of(spec).naive, Schema())
    if key in scripts_of(spec).solvers:
        return scripts_of(spec).solvers[key](spec, seed)
    path = shipped(spec.name, "style").get(key, path)
    if path.suffix == ".toml":
        return ScriptedAgent(spec, seed, scripts_of(spec).heuristic, read_style(spec, path))
    if path.suffix == ".safetensors":
        return NetworkAgent.load(path, spec, seed)
    if key != "" and (match := _IMPORT_PATH.fullmatch(str(name))):
        return _imported(match[1], match[2], seed)
    if (path / POLICY_FILE).is_file():
        return NetworkAgent.load(path / POLICY_FILE, spec, seed)
    if path.suffix == ".zip":
        raise JohnvilleError(f"{path}: a model's .zip is not loaded, since that would run pickle.")
    if len(path.parts) > 1 or isinstance(name, Path) or (key and path.is_dir()):
        raise JohnvilleError(f"{path} is not a run folder: there is no {POLICY_FILE} in it.")
    raise unknown("agent", name, names(game))


def scripts_of(game: GameSpec) -> Scripts:
    scripts: Scripts = importlib.import_module(f"johnville.agents.{game.name}").SCRIPTS
    return scripts


def read_style(game: GameSpec, path: Path) -> Schema:
    return scripts_of(game).style.checked(read_toml(StyleFile, path).style, f"{path}: style")


@dataclass(frozen=True)
class _FunctionAgent:
    function: Callable[[Floats, Masks], Ints]

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        return self.function(observation, action_mask)


def _imported(module_name: str, attribute: str, seed: int | None) -> Agent:
    """An object with `act`, a class or function of no arguments that makes one, or `act` itself."""
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        raise JohnvilleError(f"cannot load the agent {module_name}:{attribute}: {error}.") from None
    if not hasattr(module, attribute):
        public = (name for name in vars(module) if not name.startswith("_"))
        raise unknown(f"attribute of {module_name}", attribute, public)
    found = getattr(module, attribute)
    if inspect.isclass(found) or (callable(found) and not isinstance(found, Agent)):
        if _takes(found, 0):
            found = found()
        elif _takes(found, 2) and not inspect.isclass(found):
            found = _FunctionAgent(found)
    if inspect.isclass(found) or not isinstance(found, Agent):
        raise JohnvilleError(
            f"{module_name}:{attribute} is not an agent. It should have a method "
            "act(observation, action_mask), be such a function, or make one with no arguments."
        )
    if seed is not None:
        reseed_all([found], seed)
    return found


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
