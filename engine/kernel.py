"""The decorators that compile Python to machine code, and the cache that keeps the result."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.registry import CPUDispatcher
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_CONFIG: Any = numba.config
_LAYERS = ("engine", "envs", "agents")

# Without Numba's runtime there is no reference counting, which nearly doubles the speed.
# The price is that a kernel cannot allocate.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a small function that other kernels call, and inline it into them."""
    compiled = _compile(function, forceinline=True)
    compiled.__class__ = _WideningDispatcher
    return cast(Function, compiled)


def template(function: Function) -> Function:
    """Paste a function into its callers, so that it can take kernels or return records."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. Other threads run while it does."""
    return cast(Function, _compile(function, nogil=True))


def uncompiled(function: Function) -> Function:
    """The plain Python behind a kernel, for callers that hold a record rather than an array."""
    return cast(Function, getattr(function, "py_func", function))


class _WideningDispatcher(CPUDispatcher):
    """Compiles one version for all flags and integers, where Numba makes one per type and value."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = {name: _widen(kind) for name, kind in dict(kws).items()}
        return super().get_call_template(tuple(map(_widen, args)), widened)


def _widen(kind: Any) -> Any:
    plain = types.unliteral(kind)
    return types.int64 if plain in (types.boolean, types.uint8, *types.signed_domain) else plain


def _compile(function: Function, **options: Any) -> Any:
    folder = _cache_folder(function.__module__)
    if folder is None:
        return numba.njit(**_OPTIONS, **options)(function)
    users_folder, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=True, **_OPTIONS, **options)(function)
    finally:
        _CONFIG.CACHE_DIR = users_folder


@cache
def _cache_folder(module: str) -> Path | None:
    """A folder named after all that the module can call: Numba itself checks only one file."""
    package, _, rest = module.partition(".")
    layer = rest.partition(".")[0]
    if package != "johnville" or layer not in _LAYERS:
        return None
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("johnville"))
    folder = root / f"{layer}-{_digest(layer)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


@cache
def _digest(layer: str) -> str:
    depth = _LAYERS.index(layer)
    below = _digest(_LAYERS[depth - 1]) if depth else f"bounds={_CONFIG.BOUNDSCHECK}"
    digest = hashlib.sha256(below.encode())
    for source in sorted((Path(__file__).parent.parent / layer).rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _CompileNotice(event.Listener):
    """Explains the pause, once, when the cache is cold."""

    said = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.said and module.startswith("johnville."):
            self.said = True
            print("johnville: compiling the engine (first use only)...", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
