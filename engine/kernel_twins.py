"""An interpreted twin of a compiled kernel: the same bytecode, which calls other twins."""

import builtins
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from johnville.engine import interpreted, numba_internals
from johnville.engine.kernel_digest import is_ours


@cache
def twin_of(kernel: Any) -> Callable[..., Any]:
    """For Python to call in the kernel's place."""
    run = interpreted.interpreted(_rebound(kernel.__wrapped__))
    return lambda *arguments: interpreted.as_returned(run(*arguments))


def _rebound(function: FunctionType) -> FunctionType:
    scope = _Scope(function.__globals__)
    return FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)


class _Scope(dict[str, Any]):
    """A module's names, with twins for its kernels."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def __missing__(self, name: str) -> Any:
        names = self._names if name in self._names else vars(builtins)
        twin = self[name] = _twinned(names[name])
        return twin


class _Module:
    def __init__(self, module: ModuleType) -> None:
        self._scope = _Scope(vars(module))

    def __getattr__(self, name: str) -> Any:
        twin = vars(self)[name] = self._scope[name]
        return twin


def _twinned(value: Any) -> Any:
    if numba_internals.is_kernel(value):
        return _inner_twin_of(value)
    if isinstance(value, ModuleType):
        return _Module(value) if is_ours(value.__name__) else value
    name = getattr(value, "__name__", "")
    is_primitive = callable(value) and getattr(numba_internals, name, None) is value
    return getattr(interpreted, name) if is_primitive else value


@cache
def _inner_twin_of(kernel: Any) -> Any:
    return interpreted.for_kernels(_rebound(kernel.__wrapped__))
