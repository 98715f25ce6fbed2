"""Entrants: from what a user names or passes, to agents that any worker can seat."""

import copy
import hashlib
import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle

from johnville.agents.base import ShippedAgent
from johnville.agents.catalogue import load, runs_users_code
from johnville.agents.llm.agent import LlmAgent
from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.process.agent_process import AgentProcess
from johnville.agents.process.faults import FaultError
from johnville.arena.run.guard import Guard, blaming
from johnville.arena.text import printable
from johnville.engine.errors import JohnvilleError

DEFAULT_TIMEOUT = 30.0
MAX_ENTRANTS = 32

Entrants = Sequence[Any] | Mapping[str, Any]
"""Names for `agents.load`, or players themselves. A mapping gives them labels."""


@dataclass(frozen=True)
class Entrant:
    name: str
    source: ShippedAgent | str | bytes
    """One of ours, which plays in the worker, or else what an `AgentProcess` loads."""

    @classmethod
    def of(cls, name: str, given: Any, game: str) -> "Entrant":
        if isinstance(given, str) and runs_users_code(given):
            return cls(name, given)
        player = load(given, game, seed=0) if isinstance(given, str | Path) else given
        if isinstance(player, ShippedAgent) and type(player).__module__.startswith("johnville."):
            ours = copy.copy(player)
            ours.reseed(0)
            return cls(name, ours)
        try:
            return cls(name, cloudpickle.dumps(player))
        except (pickle.PicklingError, TypeError, RuntimeError) as error:
            raise JohnvilleError(
                f"{name} cannot be sent to a worker ({error}). Name it as module:attribute."
            ) from None

    @property
    def is_language_model(self) -> bool:
        return isinstance(self.source, LlmAgent)

    @property
    def is_users_own(self) -> bool:
        return not isinstance(self.source, ShippedAgent)


def labelled(entrants: Entrants) -> dict[str, Any]:
    """Each entrant under a label of its own."""
    if isinstance(entrants, str) or not isinstance(entrants, Sequence | Mapping):
        raise JohnvilleError("the entrants should be a list, such as ['heuristic', 'naive'].")
    if not 1 <= len(entrants) <= MAX_ENTRANTS:
        raise JohnvilleError(f"name 1 to {MAX_ENTRANTS} agents, not {len(entrants)}.")
    pairs = entrants.items() if isinstance(entrants, Mapping) else _with_names(entrants)
    found: dict[str, Any] = {}
    for name, given in pairs:
        add_labelled(found, str(name), given)
    return found


def add_labelled(found: dict[str, Any], name: str, given: Any) -> str:
    label, copies = printable(name), 1
    while label in found:
        copies += 1
        label = f"{printable(name)} #{copies}"
    found[label] = given
    return label


def _with_names(entrants: Sequence[Any]) -> Iterable[tuple[object, Any]]:
    for each in entrants:
        is_name = isinstance(each, str | Path)
        yield each if is_name else getattr(each, "__name__", type(each).__name__), each


class AgentPool:
    """The entrants of one run, each made ready when it is first needed in this process."""

    def __init__(self, game: str, entrants: Sequence[Entrant], timeout: float) -> None:
        self._game, self._timeout = game, timeout
        self._sources = {entrant.name: entrant.source for entrant in entrants}
        self._ready: dict[str, ShippedAgent | AgentProcess] = {}

    def agent(self, name: str) -> Guard:
        return Guard(name, self._unguarded(name))

    def digest(self, name: str) -> str:
        """Changes with a style's numbers, a network's weights or a user's file."""
        agent = self._unguarded(name)
        if hasattr(agent, "digest"):
            return str(agent.digest)
        unseeded = copy.copy(agent)
        unseeded.reseed(0)
        return hashlib.sha256(pickle.dumps(unseeded)).hexdigest()

    def take_replies(self) -> dict[str, ReplyCounts]:
        """How each language model has answered since this was last called."""
        taken = {}
        for name, agent in self._ready.items():
            if isinstance(agent, LlmAgent):
                taken[name], agent.counts = agent.counts, ReplyCounts()
        return taken

    def release(self, name: str) -> None:
        agent = self._ready.pop(name)
        if isinstance(agent, AgentProcess):
            agent.close()

    def close(self) -> None:
        for name in list(self._ready):
            self.release(name)

    def _unguarded(self, name: str) -> ShippedAgent | AgentProcess:
        if name not in self._ready:
            source = self._sources[name]
            with blaming(name, FaultError):
                self._ready[name] = (
                    source
                    if isinstance(source, ShippedAgent)
                    else AgentProcess(source, self._game, self._timeout)
                )
        return self._ready[name]
