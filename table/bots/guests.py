"""The agents that `--agent` names. A room knows one only by its label, so no room can load code."""

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import PurePath
from typing import Self

from johnville.agents.catalogue import base_of
from johnville.agents.process.agent_process import AgentProcess
from johnville.agents.process.faults import FaultError, describe
from johnville.engine.errors import JohnvilleError, require

_MOST_SECONDS, _LONGEST_LABEL = 3600, 60

# A process outlasts the turn that it missed, since a first answer may compile or load something.
_TURNS_UNTIL_STOPPED, _LEAST_SECONDS_UNTIL_STOPPED = 3, 30.0


class Guest:
    """One agent for one game. All rooms share its process, and one thread that waits for it."""

    def __init__(self, label: str, name: str, game: str, seconds: float) -> None:
        self.label, self.seconds, self._name, self._game = label, seconds, name, game
        self.searches = base_of(name) != name
        self._process = process = self._started()
        self.reads_views, self.observes = process.reads_views, process.observes
        self.has_memory = process.has_memory
        self._thread = ThreadPoolExecutor(1, f"agent {label}")
        self._is_closed = False

    def ask(self, question: Callable[[AgentProcess], int]) -> Future[int]:
        return self._thread.submit(self._put, question)

    def fault(self, error: Exception) -> str:
        """Why it gave no move, as the rest of a sentence that starts with its label."""
        is_late = isinstance(error, TimeoutError)
        return f"gave no move in {self.seconds:g} seconds." if is_late else describe(error)

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._process.close()

    def _put(self, question: Callable[[AgentProcess], int]) -> int:
        if not self._process.recover():
            self._process.close()
            self._process = self._started()
            if self._is_closed:
                self._process.close()
        return question(self._process)

    def _started(self) -> AgentProcess:
        seconds = max(_TURNS_UNTIL_STOPPED * self.seconds, _LEAST_SECONDS_UNTIL_STOPPED)
        process = AgentProcess(self._name, self._game, seconds)
        process.compile_in_background()
        return process


class Guests:
    def __init__(self) -> None:
        self._by_game: dict[str, dict[str, Guest]] = {}

    @classmethod
    def loaded(cls, names: Sequence[str], games: Iterable[str], seconds: float) -> Self:
        """Each agent is offered for the games that it loads for. One that has none is refused."""
        require(0 < seconds <= _MOST_SECONDS, "--agent-timeout should be over 0, and at most 3600.")
        guests = cls()
        guests._by_game = {game: {} for game in games}
        try:
            for name, label in labels_of(names).items():
                guests._load(name, label, seconds)
        except BaseException:
            guests.close()
            raise
        return guests

    def of(self, game: str) -> dict[str, Guest]:
        """By label."""
        return self._by_game.get(game, {})

    def close(self) -> None:
        for offered in self._by_game.values():
            for guest in offered.values():
                guest.close()

    def _load(self, name: str, label: str, seconds: float) -> None:
        refusals = []
        for game, offered in self._by_game.items():
            try:
                offered[label] = Guest(label, name, game, seconds)
            except FaultError as error:
                raise JohnvilleError(f"{name} {error}") from None
            except JohnvilleError as error:
                refusals.append(error)
        if len(refusals) == len(self._by_game):
            raise refusals[0]


def labels_of(names: Sequence[str]) -> dict[str, str]:
    """Every screen shows a label, so it has no address, and only as much of a path as it needs."""
    parts = {name: PurePath(re.sub(r"@\w+://.*", "", name)).parts for name in names}
    labels: dict[str, str] = {}
    for name, own in parts.items():
        others = [each for other, each in parts.items() if other != name]
        lengths = range(1, len(own) + 1)
        length = next((n for n in lengths if all(x[-n:] != own[-n:] for x in others)), len(own))
        label = "/".join(own[-length:])[-_LONGEST_LABEL:] or name
        if label in labels.values():
            raise JohnvilleError(f"two agents would both be called {label}. Rename one.")
        labels[name] = label
    return labels
