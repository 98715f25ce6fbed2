"""The child of an `AgentProcess`: it loads one agent, and answers until its input closes."""

import faulthandler
import gc
import hashlib
import os
import pickle
import random
import signal
import sys
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import starmap
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from johnville.agents.catalogue import SB3_PREFIX, adopt, base_of, load
from johnville.agents.memory import Memory
from johnville.agents.process.agent_process import BAD_INPUT, FAULT, NEEDS_EVENTS, OK, Traits
from johnville.agents.process.faults import describe
from johnville.agents.process.news import Inbox
from johnville.agents.process.watchdog import end_with
from johnville.agents.questions import Asking, Questions
from johnville.agents.readable import answer_of, has_memory, observed_by, reads_views
from johnville.engine import kernel_runner
from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.files import user_path
from johnville.engine.kernel_background import Background
from johnville.engine.structs import Floats, Masks
from johnville.engine.view import SeatView, Seen
from johnville.envs.config import Config
from johnville.envs.core.illegal import IllegalActionError

_MOMENT = 0.01


class _Clock:
    """Ends the process if the agent takes too long. It is a C thread, and so needs no GIL."""

    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self.timeout = self._fresh_until = 0.0

    def start(self) -> None:
        """Setting it costs more than a quick answer does, so a setting serves for a moment."""
        if (now := time.monotonic()) > self._fresh_until:
            self._fresh_until = now + _MOMENT
            faulthandler.dump_traceback_later(self.timeout + _MOMENT, file=self._replies, exit=True)

    def stop(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._fresh_until = 0.0


class _Host:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._clock, self._inbox = _Clock(replies), Inbox()
        self._agent: Any = None
        self._config: Any = None
        self._asking: Asking | None = None
        # Events are fetched in another thread, where no signal handler of the agent's can cut in.
        self._errands = ThreadPoolExecutor(1)
        self._errand: Future[list[Seen]] | None = None

    def serve(self) -> None:
        request, self._clock.timeout, arguments = pickle.load(self._requests)
        self._clock.start()
        try:
            reply = OK, getattr(self, request)(*arguments)
        except BaseException as error:
            is_bad_input = request == "load" and isinstance(error, JohnvilleError)
            reply = (BAD_INPUT, str(error)) if is_bad_input else (FAULT, describe(error))
        self._say(reply)

    def _say(self, message: tuple[str, object]) -> None:
        self._clock.stop()
        pickle.dump(message, self._replies, pickle.HIGHEST_PROTOCOL)
        self._replies.flush()

    def load(self, source: str | bytes, game: str) -> Traits:
        if isinstance(source, bytes):
            self._agent, content = adopt(pickle.loads(source), "an entrant"), b""
        else:
            self._agent, content = load(source, game), _content_of(source)
        gc.freeze()  # Or each full collection would walk through every module again.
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

    def choose(self, view: SeatView, legal: list[str]) -> str:
        return answer_of(self._agent.choose, view, legal)

    def choose_all(self, asked: Questions, config: Config | None) -> list[str]:
        """`config` is left out while it stays the same."""
        self._config = config or self._config
        choose, start_clock = self._agent.choose, self._clock.start

        def answer(view: SeatView, legal: Sequence[str]) -> str:
            start_clock()
            return answer_of(choose, view, legal)

        def fetch(rows: list[int]) -> list[Seen]:
            self._errand = self._errands.submit(self._fetch, asked, rows)
            return self._errand.result()

        self._asking = Asking(asked, self._config, fetch)
        try:
            with closing(self._asking):
                return list(starmap(answer, self._asking))
        finally:
            self._asking = None
            if self._errand:
                self._errand.result()

    def before_fork(self) -> None:
        """A copy of this process could read a view's events, but not ask for them."""
        if self._asking:
            self._asking.fetch_all()

    def _fetch(self, asked: Questions, rows: list[int]) -> list[Seen]:
        """The wait is not the agent's doing, so its time then starts again."""
        self._say((NEEDS_EVENTS, rows))
        seen = self._inbox.add(asked, rows, pickle.load(self._requests))
        self._clock.start()
        return seen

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
    kernel_runner.compile_quietly()
    faulthandler.enable(replies, all_threads=False)
    host = _Host(requests, replies)
    if sys.platform != "win32":
        os.register_at_fork(before=host.before_fork)
    try:
        while True:
            host.serve()
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)


if __name__ == "__main__":
    _main()
