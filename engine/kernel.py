"""The decorators that compile Python to machine code. `kernel_runner.py` decides when."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from johnville.engine import interpreted, kernel_runner, numba_internals
from johnville.engine.kernel_cache import cache_for
from johnville.engine.numba_internals import JIT_IS_OFF

Function = TypeVar("Function", bound=Callable[..., Any])

primitives: Any = interpreted if JIT_IS_OFF else numba_internals
"""Where `clear`, `rarely` and the other functions that the compiler builds in come from."""

rarely: Callable[[int], bool] = primitives.rarely
"""The truth of a condition that seldom holds. Its branch is compiled out of the usual way."""

_machine_code: dict[Any, Any] = {}


def kernel(function: Function) -> Function:
    """Compile a small function that other kernels call, and inline it into them."""
    return _compiled(function, cache_for(function), widens=True, forceinline=True)


def template(function: Function) -> Function:
    """Paste a function into its callers, so that it can take kernels or return structs."""
    return _compiled(function, None, inline="always")


def entry(function: Function) -> Function:
    """Compile a function that Python calls. Other threads run while it does."""
    return _compiled(function, cache_for(function), nogil=True, forceinline=False)


def machine_code(function: Function, *example: Any) -> Function:
    """An entry's code for arguments like these. It halves a small call, by not checking types.

    The entry itself, if that code is not yet loaded.
    """
    key = function, *map(_sort_of, example)
    compiled: Any = function
    if key not in _machine_code and getattr(compiled, "signatures", None):
        kinds = numba_internals.kinds_of(example)
        if kinds in compiled.signatures:
            _machine_code[key] = compiled.get_overload(kinds)
    return cast(Function, _machine_code.get(key, function))


def _sort_of(value: Any) -> object:
    """All that Numba's type for it depends on, and far quicker to find."""
    return (value.dtype, value.ndim, value.flags.num) if hasattr(value, "flags") else type(value)


def uncompiled(function: Function) -> Function:
    """The plain Python behind a kernel, for callers that hold a struct rather than an array."""
    return cast(Function, getattr(function, "__wrapped__", function))


def _compiled(function: Function, store: numba_internals.Store | None, **options: Any) -> Function:
    if JIT_IS_OFF:
        return cast(Function, interpreted.interpreted(function))
    runner = kernel_runner.runner_for if store else None
    return cast(Function, numba_internals.jit(function, store, runner, **options))
