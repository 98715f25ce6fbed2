"""The decorators that compile Python to machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import types
from numba.core.registry import CPUDispatcher

from johnville.engine.kernel_cache import cache_for

Function = TypeVar("Function", bound=Callable[..., Any])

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
    compiled: Any = numba.njit(**_OPTIONS, **options)(function)
    compiled._cache = cache_for(function)
    return compiled
