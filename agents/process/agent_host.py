"""The child of an `AgentProcess`: it loads one agent, and answers until its input closes."""

import faulthandler
import hashlib
import os
import pickle
import random
import signal
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from johnville.agents.catalogue import SB3_PREFIX, adopt, base_of, load
from johnville.agents.memory import Memory
from johnville.agents.process.agent_process import (
    BAD_INPUT,
    FAULT,
    OK,
    Traits,
    ViewRequest,
    with_events,
)
from johnville.agents.process.faults import describe
from johnville.agents.process.watchdog import end_with
from johnville.agents.readable import has_memory, observed_by, reads_views
from johnville.engine import kernel_runner
from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.events import Event
from johnville.engine.files import user_path
from johnville.engine.kernel_background import Background
from johnville.engine.structs import Floats, Masks
from johnville.envs.core.illegal import IllegalActionError


class _Host:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._agent: Any = None
        self._timeout = 0.0
        self._events = defaultdict[tuple[int, int], list[Event]](list)

    def serve(self, request: str, timeout: float, arguments: tuple[Any, ...]) -> None:
        self._timeout = timeout
        self._start_clock()
        try:
            reply = OK, getattr(self, request)(*arguments)
        except BaseException as error:
            is_bad_input = request == "load" and isinstance(error, JohnvilleError)
            reply = (BAD_INPUT, str(error)) if is_bad_input else (FAULT, describe(error))
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, self._replies, pickle.HIGHEST_PROTOCOL)
        self._replies.flush()

    def _start_clock(self) -> None:
        """The watchdog is a C thread, so it fires even if the agent never lets go of the GIL."""
        faulthandler.dump_traceback_later(self._timeout, file=self._replies, exit=True)

    def load(self, source: str | bytes, game: str) -> Traits:
        if isinstance(source, bytes):
            self._agent, content = adopt(pickle.loads(source), "an entrant"), b""
        else:
            self._agent, content = load(source, game), _content_of(source)
        agent, digest = self._agent, hashlib.sha256(content).hexdigest()
        memory = agent.initial_memory if has_memory(agent) else None
        return Traits(reads_views([agent]), observed_by(agent), memory, digest)

    def compile_in_background(self) -> None:
        kernel_runner.use(Background())

    def reseed(self, seed: int) -> None:
        """The global generators too, since a ten-line agent will use those."""
        random.seed(seed)
        np.random.seed(seed % 2**32)  # noqa: NPY002
        if "torch" in sys.modules:
            sys.modules["torch"].manual_seed(seed)
        if hasattr(self._agent, "reseed"):
            self._agent.reseed(seed)

    def choose(self, asked: list[ViewRequest]) -> list[str]:
        # `search` on a user's base is ours, and has no `answer` to check what it chooses.
        answers, answer = [], getattr(self._agent, "answer", self._agent.choose)
        for place, earlier, view, legal in asked:
            events = self._events[place]
            events[earlier:] = view.events
            self._start_clock()
            answers.append(answer(with_events(view, events.copy()), legal))
        return answers

    def step(self, observation: Floats, action_mask: Masks, memory: Memory) -> Any:
        return self._agent.step(observation, action_mask, memory)

    def act(self, observation: Floats, action_mask: Masks) -> Any:
        answer = self._agent.act(observation, action_mask)
        try:
            actions = np.asarray(answer)
            if actions.dtype != object:
                return actions
        except ValueError:
            pass
        raise IllegalActionError(f"actions are whole numbers, not {shown(answer)}.")


def _content_of(name: str) -> bytes:
    """The file behind a name. An edit to it may change play too rarely for a probe to see."""
    name = base_of(name)
    if name.startswith(SB3_PREFIX):
        path = user_path(name.removeprefix(SB3_PREFIX))
    else:
        path = Path(getattr(sys.modules.get(name.partition(":")[0]), "__file__", None) or "")
    return path.read_bytes() if path.is_file() else b""


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(int(sys.argv[1]))
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The agent's own printing and reading must not touch the conversation.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr
    kernel_runner.leave_terminal_to_parent()
    faulthandler.enable(replies, all_threads=False)
    host = _Host(replies)
    try:
        while True:
            host.serve(*pickle.load(requests))
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)


if __name__ == "__main__":
    _main()
