"""Compiled code on disk.

Numba's own cache checks only the one source file, trusts what it reads, cannot be read from a
folder that it may not write to, and stops the program when the disk is full.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from platformdirs import user_cache_path

from johnville.engine import numba_internals
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import write_whole
from johnville.engine.kernel_digest import digest_of

_SEAL_BYTES = hashlib.sha256().digest_size


class KernelCache:
    """A file for each version of one function. Any that is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function = function
        self._folder = folder
        self.unsaved: dict[str, bytes] = {}
        """What the folder would not take."""

    def load(self, target: str) -> bytes | None:
        try:
            stored = self._path(target).read_bytes()
        except OSError:
            stored = b""
        seal, code = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        return code if hashlib.sha256(code).digest() == seal else self.unsaved.get(target)

    def save(self, target: str, code: bytes) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(target), hashlib.sha256(code).digest() + code)
        except (OSError, JohnvilleError):
            self.unsaved[target] = code
            say_once(
                f"{self._folder.parent} is full or read-only, so the next start will compile "
                "again. Set NUMBA_CACHE_DIR to use another folder."
            )

    def _path(self, target: str) -> Path:
        function = self._function
        version = _short_digest(digest_of(function), target)
        return self._folder / f"{function.__module__}.{function.__qualname__}-{version}"


def cache_for(function: Callable[..., Any]) -> KernelCache | None:
    """Only the package's own top-level functions are kept, since the digest covers no others."""
    if not function.__module__.startswith("johnville.") or "<" in function.__qualname__:
        return None
    return KernelCache(function, _folder())


@cache
def _folder() -> Path:
    """Named after the compiler, and the way that it is used."""
    usage = Path(numba_internals.__file__).read_text(encoding="utf-8")
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("johnville"))
    digest = _short_digest(sys.version, numba.__version__, np.__version__, usage)
    return root.absolute() / f"kernels-{digest}"


def _short_digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def say_once(message: str) -> None:
    print(f"johnville: {message}", file=sys.stderr)
