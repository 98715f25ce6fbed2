"""Finding an agent from the way that a user names it."""

import importlib
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, get_args

from johnville.agents import strangers
from johnville.agents.base import Agent, reseed_all
from johnville.agents.levels import LAPSES, LapsingAgent
from johnville.agents.llm import endpoint
from johnville.agents.llm.agent import LlmAgent
from johnville.agents.memory import CheckedMemoryAgent, MemoryAgent, Recurrent
from johnville.agents.network import POLICY_FILE
from johnville.agents.policies import load_policy
from johnville.agents.readable import Reader, ViewAgent, observed_by
from johnville.agents.scripted import ScriptedAgent, Scripts, StyleFile
from johnville.agents.search import SearchAgent
from johnville.agents.uniform import RandomAgent
from johnville.engine.errors import JohnvilleError, missing_extra, shown, unknown
from johnville.engine.files import read_toml, refuse_mangled_path, shipped, user_path
from johnville.engine.schema import Schema, name_key
from johnville.envs.game import GameSpec, ObservationKind, find_game

CHAMPION = "champion"
SB3_PREFIX = "sb3:"

AnyPlayer = Agent | Reader | Recurrent

_IMPORT_PATH = re.compile(r"(\w+(?:\.\w+)*):(\w+)")
_SOURCE_FILE = re.compile(r"(\w+)\.py(?::(\w+))?$")
_SEARCH = re.compile(r"\s*search(?:@([^:]*))?(?::(.*)|\s*)", re.IGNORECASE)


def names(game: str = "john") -> list[str]:
    """The names of the agents that come with a game. `load` takes each of them."""
    spec = find_game(game)
    files = _shipped_files(spec)
    scripts = scripts_of(spec)
    from_champion = [*scripts.on_champion, *LAPSES, "search"] if CHAMPION in files else []
    return ["random", "naive", *files, *scripts.on_heuristic, *from_champion, *scripts.solvers]


def load(name: str | Path, game: str = "john", seed: int | None = None) -> Agent:
    """Make an agent. Its `act(observation, action_mask)` returns a legal action for each row.

    Args:
        name: A shipped name (see `names`), a run folder, a `.safetensors` policy, a `.toml` style,
            `module:attribute`, `stranger:N`, `search@BUDGET:BASE`, `llm:MODEL@URL` or
            `sb3:model.zip`.
        game: The game that it will play.
        seed: Makes its random choices repeatable.
    """
    spec = find_game(game)
    if not isinstance(name, str | Path):
        raise JohnvilleError(f"an agent is named by text or a path, not {shown(name)}.")
    if isinstance(name, str) and name.startswith(SB3_PREFIX):
        return _stable_baselines(user_path(name.removeprefix(SB3_PREFIX)), spec, seed)
    if isinstance(name, str) and (match := _SEARCH.fullmatch(name)):
        return _search(spec, seed, budget=match[1], base=match[2])
    if isinstance(name, str) and (match := endpoint.NAME.fullmatch(name)):
        return LlmAgent(spec, seed, endpoint.Endpoint.named(match[1]))
    if isinstance(name, str) and (match := strangers.NAME.fullmatch(name)):
        numbers = strangers.Numbers.named(match)
        kind = strangers.Crowd if len(numbers.span) > 1 else strangers.Stranger
        return kind(_heuristic(spec, seed), seed, numbers)
    key, path = name_key(name) if isinstance(name, str) else "", user_path(name)
    if key == "random":
        return RandomAgent(spec, seed)
    if key == "naive":
        return ScriptedAgent(spec, seed, scripts_of(spec).naive, Schema())
    if key in LAPSES:
        return LapsingAgent(spec, seed, load(CHAMPION, game), load("naive", game), LAPSES[key])
    if key in scripts_of(spec).solvers:
        return scripts_of(spec).solvers[key](spec, seed)
    if key in scripts_of(spec).on_heuristic:
        return scripts_of(spec).on_heuristic[key](_heuristic(spec, seed), seed)
    if key in scripts_of(spec).on_champion:
        champion = load_policy(_shipped_files(spec)[CHAMPION], spec, seed)
        return scripts_of(spec).on_champion[key](champion, seed)
    refuse_mangled_path(name)
    path = _shipped_files(spec).get(key, path)
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return _styled(spec, seed, path)
    if suffix == ".safetensors":
        return load_policy(path, spec, seed)
    if key != "" and (match := _IMPORT_PATH.fullmatch(str(name))):
        return _imported(match[1], match[2], seed)
    if (path / POLICY_FILE).is_file():
        return load_policy(path / POLICY_FILE, spec, seed)
    if match := _SOURCE_FILE.search(str(name)):
        form = f"{match[1]}:{match[2] or 'NAME'}"
        raise JohnvilleError(
            f"{name}: a Python agent is named by its module, as in {form}. "
            "Run the command in that file's folder, or add the folder to PYTHONPATH."
        )
    if suffix == ".zip":
        raise JohnvilleError(
            f"{path}: loading a model's .zip would run pickle. "
            f"If you trust the file, name it as {SB3_PREFIX}{path}"
        )
    if len(path.parts) > 1 or isinstance(name, Path) or (key and path.is_dir()):
        raise JohnvilleError(f"{path} is not a run folder: there is no {POLICY_FILE} in it.")
    raise unknown("agent", name, [*names(game), "llm"])


def runs_users_code(name: str | Path) -> bool:
    """Whether loading this name imports a module or unpickles a file."""
    if not isinstance(name, str) or strangers.NAME.fullmatch(base_of(name)):
        return False
    return bool(base_of(name).startswith(SB3_PREFIX) or _IMPORT_PATH.fullmatch(base_of(name)))


def base_of(name: str) -> str:
    """The name without any `search:` before it."""
    match = _SEARCH.fullmatch(name)
    return base_of(match[2] or CHAMPION) if match else name


def scripts_of(game: GameSpec) -> Scripts:
    scripts: Scripts = importlib.import_module(f"johnville.agents.{game.name}").SCRIPTS
    return scripts


def read_style(game: GameSpec, path: Path) -> Schema:
    return scripts_of(game).style.checked(read_toml(StyleFile, path).style, f"{path}: style")


def _styled(game: GameSpec, seed: int | None, path: Path) -> ScriptedAgent:
    return ScriptedAgent(game, seed, scripts_of(game).heuristic, read_style(game, path))


def _heuristic(game: GameSpec, seed: int | None) -> ScriptedAgent:
    return _styled(game, seed, _shipped_files(game)["heuristic"])


def _shipped_files(game: GameSpec) -> dict[str, Path]:
    return shipped(game.name, "style") | shipped(game.name, "network", ".safetensors")


def _search(game: GameSpec, seed: int | None, budget: str | None, base: str | None) -> Agent:
    """`search`, or in full `search@BUDGET:BASE`."""
    policy = load(CHAMPION if base is None else base, game.name, seed)
    if budget is None:
        return SearchAgent(game, seed, policy)
    is_number = budget.isdecimal() and len(budget) < 20
    return SearchAgent(game, seed, policy, int(budget) if is_number else budget)


def _stable_baselines(path: Path, game: GameSpec, seed: int | None) -> Agent:
    try:
        module = importlib.import_module("johnville.agents.sb3")
    except ImportError as error:
        raise missing_extra("train", error) from None
    agent: Agent = module.StableBaselinesAgent(game, seed, path)
    return agent


def _imported(module_name: str, attribute: str, seed: int | None) -> Agent:
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        raise JohnvilleError(f"cannot load the agent {module_name}:{attribute}: {error}.") from None
    if not hasattr(module, attribute):
        public = (name for name in vars(module) if not name.startswith("_"))
        raise unknown(f"attribute of {module_name}", attribute, public)
    agent = adopt(getattr(module, attribute), f"{module_name}:{attribute}")
    if seed is not None:
        reseed_all([agent], seed)
    return agent


def adopt(found: Any, label: str) -> Agent:
    """A user's player: an object, a class or function that makes one, or a function that plays."""
    if inspect.isclass(found) or (callable(found) and not isinstance(found, AnyPlayer)):
        if _takes(found, 0):
            found = found()
        elif _takes(found, 2) and not inspect.isclass(found):
            is_reader = next(iter(inspect.signature(found).parameters)) == "view"
            found = SimpleNamespace(**{"choose" if is_reader else "act": found})
    if inspect.isclass(found) or not isinstance(found, AnyPlayer):
        raise JohnvilleError(
            f"{label} is not an agent. It should have a method choose(view, legal) or "
            "act(observation, action_mask), be such a function, or make one with no arguments. "
            "One with memory has initial_memory and step(observation, action_mask, memory)."
        )
    if (kind := observed_by(found)) not in get_args(ObservationKind):
        raise JohnvilleError(
            f'{label} observes {shown(kind)}. That should be "features", "history" or "both".'
        )
    if isinstance(found, Recurrent) and not isinstance(found, MemoryAgent):
        return CheckedMemoryAgent(found, label)
    return found if isinstance(found, Agent) else ViewAgent(found)


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
