"""What runs when Python calls a kernel whose machine code is not loaded.

Code in the cache is always used. Compiling takes many seconds, and one game as plain Python takes
a fraction of one. So the kernel's twin runs, until it is clear that there is much more to play.
"""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from johnville.engine import interpreted, numba_internals
from johnville.engine.kernel_cache import say_once
from johnville.engine.kernel_digest import kernels_used_by
from johnville.engine.kernel_twins import twin_of

USUAL_ALLOWANCE = 500_000
"""Interpreted calls: those of five to fifteen games, or about two seconds."""

_ROWS_OF_ONE_GAME = 8
_COMPILING = "compiling the parts of the engine that this needs. Later runs will reuse them."


class Runner:
    """Interprets until the process has made `allowance` interpreted calls, or meets a batch."""

    def __init__(self, allowance: float) -> None:
        self._allowance = allowance
        self._uncached: set[Any] = set()

    def choose(self, kernel: Any, arguments: Sequence[Any]) -> Callable[..., Any]:
        if is_batch(arguments):
            self._allowance = 0
        may_interpret = interpreted.calls < self._allowance
        if may_interpret and kernel in self._uncached:
            return twin_of(kernel)
        if numba_internals.load(kernel, numba_internals.kinds_of(arguments)):
            return numba_internals.compile_for(kernel, arguments)
        if may_interpret:
            self._uncached.add(kernel)
            return twin_of(kernel)
        with _progress_shown(kernel):
            return numba_internals.compile_for(kernel, arguments)


_runner = Runner(USUAL_ALLOWANCE)
_is_quiet = False


def runner_for(kernel: Any, arguments: Sequence[Any]) -> Callable[..., Any]:
    return _runner.choose(kernel, arguments)


def use(runner: Runner) -> None:
    """From now on, in every thread. Child processes are not affected."""
    global _runner
    _runner = runner


def compile_at_once() -> None:
    """A timing needs this, or its warm-up may leave the compile for later."""
    use(Runner(allowance=0))


@contextmanager
def using(runner: Runner) -> Iterator[None]:
    usual = _runner
    use(runner)
    try:
        yield
    finally:
        use(usual)


def compile_quietly() -> None:
    """For a helper process, whose words would land in the middle of its parent's progress bar."""
    global _is_quiet
    _is_quiet = True


def is_batch(arguments: Sequence[Any]) -> bool:
    """A kernel that loops over games or decisions has a row for each in its first argument."""
    rows = arguments[0] if arguments else None
    return isinstance(rows, np.ndarray) and len(rows) > _ROWS_OF_ONE_GAME


@contextmanager
def _progress_shown(kernel: Any) -> Iterator[None]:
    from johnville.engine.progress import err, progress_bar  # Rich would slow every import.

    if not _is_quiet:
        say_once(_COMPILING)
    # Several processes would draw their bars over each other.
    if _is_quiet or not err.is_terminal or multiprocessing.parent_process():
        yield
        return
    parts = {kernel, *(x for x in kernels_used_by(kernel) if x.store and not x.signatures)}
    name = f"{kernel.__module__.removeprefix('johnville.')}.{kernel.__name__}"
    with progress_bar() as bar:
        task = bar.add_task("Compiling", total=len(parts), note=name)

        def show() -> None:
            bar.update(task, completed=sum(bool(part.signatures) for part in parts))

        with numba_internals.after_each_compile(show):
            yield
