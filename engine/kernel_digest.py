"""A digest of all that goes into a kernel's machine code, and of nothing else.

That is its bytecode and each global value that it names, followed through the kernels that it
calls. The types of its arguments, structs included, are in its signature instead.
"""

import hashlib
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from johnville.engine.numba_internals import is_kernel, settings_of


def digest_of(function: Callable[..., Any]) -> str:
    """Numba freezes global values when it compiles, so ask at that time and not at import."""
    return hashlib.sha256("\n".join(_Walk().facts_of(function)).encode()).hexdigest()


def kernels_used_by(function: Callable[..., Any]) -> set[Any]:
    walk = _Walk()
    for _ in walk.facts_of(function):
        pass
    return walk.kernels


class _Walk:
    def __init__(self) -> None:
        self.kernels: set[Any] = set()
        self._functions: dict[FunctionType, int] = {}
        self._modules: dict[str, ModuleType] = {}
        self._names: set[str] = set()

    def facts_of(self, function: Callable[..., Any]) -> Iterator[str]:
        yield from self._facts(function)
        # A module can be passed from kernel to kernel, so any name may be read from any of them.
        read: set[tuple[str, str]] = set()
        while unread := self._attributes() - read:
            read |= unread
            for module, name in sorted(unread):
                yield f"{module}.{name}"
                yield from self._facts(vars(self._modules[module])[name])

    def _attributes(self) -> set[tuple[str, str]]:
        modules = self._modules.items()
        return {
            (key, name) for key, module in modules for name in self._names & vars(module).keys()
        }

    def _facts(self, value: Any) -> Iterator[str]:
        if isinstance(value, ModuleType):
            yield value.__name__
            if is_ours(value.__name__):
                self._modules[value.__name__] = value
        elif isinstance(value, FunctionType):
            yield from self._function_facts(value)
        elif callable(value) and hasattr(value, "__wrapped__"):
            self.kernels.update(filter(is_kernel, [value]))
            yield settings_of(value)
            yield from self._facts(value.__wrapped__)
        elif isinstance(value, CodeType):
            self._names.update(value.co_names)
            counts = value.co_argcount, value.co_kwonlyargcount
            yield repr((value.co_code, value.co_names, value.co_varnames, counts))
            yield from self._facts(value.co_consts)
        elif isinstance(value, np.ndarray):
            yield repr((value.dtype, value.shape, value.strides, value.tobytes()))
        elif isinstance(value, tuple):
            yield repr((type(value), getattr(value, "_fields", len(value))))
            for item in value:
                yield from self._facts(item)
        elif isinstance(value, type):
            members = [*getattr(value, "__members__", {}).items()]
            defaults = [*getattr(value, "_field_defaults", {}).items()]
            yield repr((value, getattr(value, "_fields", ()), members, defaults))
        else:
            yield repr(value)

    def _function_facts(self, function: FunctionType) -> Iterator[str]:
        is_new = function not in self._functions
        number = self._functions.setdefault(function, len(self._functions))
        yield f"{function.__module__}.{function.__qualname__} {number}"
        if is_new and is_ours(function.__module__):
            cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
            keywords = tuple((function.__kwdefaults__ or {}).items())
            yield from self._facts((function.__code__, function.__defaults__, keywords, cells))
            for name in sorted(_names_in(function.__code__) & function.__globals__.keys()):
                yield name
                yield from self._facts(function.__globals__[name])


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def is_ours(module: str) -> bool:
    """Other packages are known by their versions."""
    return module.partition(".")[0] == "johnville"
