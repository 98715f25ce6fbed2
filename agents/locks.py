"""One writer at a time for the files that a long run fills."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from johnville.engine.errors import JohnvilleError


def lock_of(path: Path) -> Path:
    """Beside the file, so that other users and other machines meet the same lock."""
    real = path.resolve()
    return real.parent / f".{real.name}.lock"


@contextmanager
def sole_writer(path: Path, what: object = None) -> Iterator[None]:
    """The system drops the lock when a process ends, so a killed run locks nobody out."""
    file = lock_of(path)
    if not os.access(file.parent, os.W_OK):
        # We can spoil nothing there, and a finished run may still be read.
        yield
        return
    lock = FileLock(file, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise JohnvilleError(
            f"{what or path} is in use by a run that is still going. Wait for it, or stop it."
        ) from None
    except OSError as error:
        raise JohnvilleError(f"cannot write {path}: {error.strerror}.") from None
    try:
        yield
    finally:
        # Safe while it is still ours: filelock gives up a lock on a file that has been removed.
        with suppress(OSError):
            file.unlink()
        lock.release()
