"""A user's agent in a process of its own, so that whatever it does, the match survives.

This keeps accidents apart. It is no defence against code that means harm.
"""

import contextlib
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from numpy.typing import NDArray

from johnville.agents.memory import Memory, MemoryAgent
from johnville.agents.process.faults import FaultError
from johnville.agents.process.news import News, Outbox
from johnville.agents.questions import Questions
from johnville.agents.readable import numbered
from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Ints, Masks
from johnville.engine.view import SeatView
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.game import ObservationKind

OK, BAD_INPUT, FAULT = "ok", "bad input", "fault"
NEEDS_EVENTS = "needs events"
"""The process says this in the middle of a call, with the rows whose `News` it waits for."""

_LEAST_SECONDS_TO_LOAD = 120
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Traits(NamedTuple):
    """What the loaded agent is like."""

    reads_views: bool
    observes: ObservationKind
    initial_memory: Memory | None
    digest: str


class AgentProcess(MemoryAgent):
    """Any memory stays on this side, with the games. So the process holds nothing of them."""

    def __init__(self, source: str | bytes, game: str, timeout: float) -> None:
        """`source` is a name for `agents.load`, or a pickled player."""
        self._timeout = timeout
        self._fault: str | None = None
        self._config: Config | None = None
        self._outbox = Outbox()
        # A fixed hash seed makes the order of sets, and so the agent's play, repeatable.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0", **_ONE_THREAD}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "johnville.agents.process.agent_host", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **settings},
        )
        try:
            loaded: Traits = self._call("load", max(timeout, _LEAST_SECONDS_TO_LOAD), source, game)
        except BaseException:
            self.close()
            raise
        self.reads_views, self.observes, memory, self.digest = loaded
        self.has_memory = memory is not None
        if memory is not None:
            self.initial_memory = memory

    def reseed(self, seed: int) -> None:
        self._call("reseed", self._timeout, seed)

    def compile_in_background(self) -> None:
        """For a table of people, where no answer should wait for the compiler."""
        self._call("compile_in_background", self._timeout)

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        if self.has_memory:
            return super().act_at(tables, rows)
        if self.reads_views:
            return numbered(tables, self._choose_all(tables, Questions.of(tables, rows)))
        return self.act(rows.observation, rows.action_mask)

    def act(self, observation: NDArray[Any], action_mask: Masks) -> Ints:
        actions: Ints = self._call("act", self._timeout, observation, action_mask)
        return actions

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory
    ) -> tuple[Ints, Memory]:
        actions, after = self._call("step", self._timeout, observation, action_mask, memory)
        return actions, after

    def choose(self, view: SeatView, legal: list[str]) -> str:
        answer: str = self._call("choose", self._timeout, view, legal)
        return answer

    def recover(self) -> bool:
        """A fault is otherwise given for every later call. Returns whether the process lives."""
        self._fault = None
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _choose_all(self, tables: BatchedState, asked: Questions) -> list[str]:
        config = None if tables.config is self._config else tables.config
        self._config = tables.config
        news = partial(self._outbox.news, tables, asked)
        answers: list[str] = self._call("choose_all", self._timeout, asked, config, news=news)
        return answers

    def _call(
        self,
        request: str,
        timeout: float,
        *arguments: object,
        news: Callable[[list[int]], News] | None = None,
    ) -> Any:
        if self._fault is None:
            outcome, value = self._exchange((request, timeout, arguments), timeout)
            while news and outcome == NEEDS_EVENTS:
                outcome, value = self._exchange(news(value), timeout)
            if outcome == OK:
                return value
            if outcome == BAD_INPUT:
                raise JohnvilleError(value)
            self._fault = value
        raise FaultError(self._fault)

    def _exchange(self, message: object, timeout: float) -> tuple[str, Any]:
        process = self._process
        with contextlib.suppress(OSError):
            pickle.dump(message, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
        if process.stdout.peek(1).startswith(pickle.PROTO):
            reply: tuple[str, Any] = pickle.load(process.stdout)
            return reply
        # In place of a reply there is what `faulthandler` wrote as the process ended, if anything.
        status, buffered = process.wait(), process.stdout.read1()
        last_words = (buffered + process.stdout.read1()).decode(errors="replace")
        main_thread = last_words.rpartition("most recent call first")[2]
        frames = re.findall(r'File "(.*?)", line (\d+)', main_thread)
        where = "".join(f" ({file}, line {line})" for file, line in frames[:1])
        if last_words.startswith("Timeout"):
            return FAULT, f"gave no answer in {timeout:g} seconds{where}."
        return FAULT, f"ended its process with status {status}{where}."
