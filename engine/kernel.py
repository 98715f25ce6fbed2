"""The decorators that compile Python to machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from johnville.engine.kernel_cache import cache_for
from johnville.engine.numba_internals import jit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a small function that other kernels call, and inline it into them."""
    return cast(Function, jit(function, cache_for(function), widens=True, forceinline=True))


def template(function: Function) -> Function:
    """Paste a function into its callers, so that it can take kernels or return records."""
    return cast(Function, jit(function, None, inline="always"))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. Other threads run while it does."""
    return cast(Function, jit(function, cache_for(function), nogil=True))


def uncompiled(function: Function) -> Function:
    """The plain Python behind a kernel, for callers that hold a record rather than an array."""
    return cast(Function, getattr(function, "py_func", function))
