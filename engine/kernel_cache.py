"""Compiled code on disk.

Numba's own cache checks only the one source file, trusts what it reads, cannot be read from a
folder that it may not write to, and stops the program when the disk is full.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize, sigutils
from numba.core.compiler import CompileResult
from platformdirs import user_cache_path

from johnville.engine.errors import JohnvilleError
from johnville.engine.files import write_whole

_CONFIG: Any = numba.config
_LAYERS = ("engine", "envs", "agents")
_SEAL_BYTES = hashlib.sha256().digest_size

_said: set[str] = set()


class KernelCache(caching.NullCache):
    """A file for each version of one function. Any that is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._folder = folder

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            stored = self._path(sig, target_context.codegen()).read_bytes()
        except OSError:
            stored = b""
        seal, code = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        if hashlib.sha256(code).digest() == seal:
            return CompileResult._rebuild(target_context, *pickle.loads(code))
        _say_once("compiling", "compiling the engine (first use only)...")
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            return  # It holds addresses in this process.
        code = serialize.dumps(cres._reduce())
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(sig, cres.codegen), hashlib.sha256(code).digest() + code)
        except (OSError, JohnvilleError):
            _say_once(
                "unsaved",
                f"{self._folder.parent} is full or read-only, so the next start will compile "
                "again. Set NUMBA_CACHE_DIR to use another folder.",
            )

    def _path(self, sig: Any, codegen: Any) -> Path:
        arguments, _ = sigutils.normalize_signature(sig)
        version = sys.version, numba.__version__, codegen.magic_tuple(), *map(str, arguments)
        return self._folder / f"{self._name}-{_short_digest(repr(version).encode())}"


def cache_for(function: Callable[..., Any]) -> Any:
    """Only the package's own top-level functions are kept, since the digest covers no others."""
    package, _, rest = function.__module__.partition(".")
    layer = rest.partition(".")[0]
    if package != "johnville" or layer not in _LAYERS or "<locals>" in function.__qualname__:
        return caching.NullCache()
    return KernelCache(function, _folder_of(layer))


@cache
def _folder_of(layer: str) -> Path:
    """Named after all the code that the layer can call."""
    depth = _LAYERS.index(layer)
    below = _folder_of(_LAYERS[depth - 1]).name if depth else f"bounds={_CONFIG.BOUNDSCHECK}"
    sources = sorted((Path(__file__).parent.parent / layer).rglob("*.py"))
    digest = _short_digest(b"".join([below.encode(), *map(Path.read_bytes, sources)]))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("johnville"))
    return root.absolute() / f"{layer}-{digest}"


def _short_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _say_once(topic: str, message: str) -> None:
    if topic not in _said:
        _said.add(topic)
        print(f"johnville: {message}", file=sys.stderr)
