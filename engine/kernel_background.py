"""For a server, where no move may wait: kernels are interpreted while a child compiles them.

Numba compiles in Python, so a thread would hold up all the others. The child is this module.
"""

import asyncio
import logging
import math
import os
import pickle
import pkgutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import Any

from johnville.engine import numba_internals
from johnville.engine.kernel_digest import digest_of
from johnville.engine.kernel_runner import Runner, is_batch, using
from johnville.engine.kernel_twins import twin_of

_log = logging.getLogger(__name__)


@contextmanager
def compiling_in_background() -> Iterator["Background"]:
    with closing(Background()) as background, using(background):
        yield background


class Background(Runner):
    def __init__(self) -> None:
        super().__init__(math.inf)
        self._thread = ThreadPoolExecutor(1, "johnville-compiler")
        self._lock = threading.Lock()
        self._wanted: set[Any] = set()
        self._failed: set[Any] = set()
        self._child: Any = None
        self._is_closed = False

    def choose(self, kernel: Any, arguments: Sequence[Any]) -> Callable[..., Any]:
        if is_batch(arguments):  # Interpreted, that would take even longer.
            return super().choose(kernel, arguments)
        if kernel in self._wanted or kernel in self._failed:
            return twin_of(kernel)
        kinds = numba_internals.kinds_of(arguments)
        if not _is_on_event_loop():
            numba_internals.prepare_to_load()
            if numba_internals.load(kernel, kinds):
                return numba_internals.compile_for(kernel, arguments)
        with self._lock:
            if not self._is_closed:
                self._wanted.add(kernel)
                self._thread.submit(self._provide, kernel, kinds)
        return twin_of(kernel)

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted)

    def wait(self) -> None:
        """Until each kernel that has been called so far is loaded, or has failed."""
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end_child()
        self._thread.shutdown(cancel_futures=True)

    def _provide(self, kernel: Any, kinds: numba_internals.Kinds) -> None:
        if not numba_internals.load(kernel, kinds):
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                for target, code in self._ask_child(kernel, kinds).items():
                    kernel.store.save(target, code)
            if not (numba_internals.load(kernel, kinds) or self._is_closed):
                _log.warning("%s could not be compiled, so it runs more slowly.", kernel.__name__)
                self._failed.add(kernel)
                with self._lock:
                    self._end_child()
        with self._lock:
            self._wanted.discard(kernel)
            if not self._wanted:
                self._end_child()

    def _ask_child(self, kernel: Any, kinds: numba_internals.Kinds) -> dict[str, bytes]:
        """It saves to the cache, and replies with any code that the cache would not take."""
        with self._lock:
            if self._is_closed:
                return {}
            # It has no standard error, since Ctrl+C reaches it too.
            self._child = self._child or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
            child: Any = self._child
        name = f"{kernel.__module__}:{kernel.__name__}"
        pickle.dump((name, digest_of(kernel.__wrapped__), kinds), child.stdin)
        child.stdin.flush()
        unsaved: dict[str, bytes] = pickle.load(child.stdout)
        return unsaved

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def _is_on_event_loop() -> bool:
    """There, even loading from the cache takes too long."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False


def _compile_for_parent() -> None:
    """Until the input closes."""
    if sys.platform != "win32":
        os.nice(5)  # Where they must share a core, the games come first.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        name, digest, kinds = pickle.load(sys.stdin.buffer)
        kernel = pkgutil.resolve_name(name)
        # The package may have been upgraded since the parent started.
        if digest_of(kernel.__wrapped__) == digest:
            kernel.compile(kinds)
        pickle.dump(kernel.store.unsaved, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _compile_for_parent()
