"""Kernels as plain Python, for `NUMBA_DISABLE_JIT=1`, with the arithmetic that Numba gives them.

NumPy's own differs: its small integers overflow where Numba widens them, and its float32 stays
single next to a Python number. So a kernel sees its arrays and structs through the classes here.
"""

import ctypes
import operator
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import numpy as np


def interpreted(function: Callable[..., Any]) -> Any:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        named = {name: _as_compiled(value) for name, value in keywords.items()}
        # The dice rely on 64-bit integers wrapping round, which machine code does in silence.
        with np.errstate(all="ignore"):
            return _as_compiled(function(*map(_as_compiled, arguments), **named))

    return call


def clear(struct: Any) -> None:
    for name in struct._struct.dtype.names:
        struct._struct[name] = 0


def copy_struct(source: Any, target: Any) -> None:
    for name in source._struct.dtype.names:
        target._struct[name] = source._struct[name]


def copy_bytes(source: Any, target: Any) -> None:
    copied, filled = (
        (np.asarray(x._struct) if isinstance(x, _Struct) else x._array).reshape(-1).view(np.uint8)
        for x in (source, target)
    )
    filled[:] = copied[: len(filled)]


def trailing_zeros(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def _as_compiled(value: Any) -> Any:
    if isinstance(value, np.generic):
        if isinstance(value, np.void):
            return _Struct(value)
        if isinstance(value, np.float32):
            return _Single(value)
        return value if isinstance(value, np.uint64 | np.float64) else value.item()
    if isinstance(value, np.ndarray):
        return _Array(value)
    if isinstance(value, ctypes.Structure):  # From `structs.snapshot`.
        return _Struct(np.frombuffer(memoryview(value), value.dtype)[0])
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_as_compiled, value))
    return value


def _store(cells: Any, key: Any, value: Any) -> None:
    try:
        cells[key] = value
    except OverflowError:  # Machine code keeps the low bits.
        cells[key] = np.uint64(int(value) % 2**64).astype(cells[key].dtype)


class _Struct:
    _struct: np.void

    def __init__(self, struct: np.void) -> None:
        vars(self)["_struct"] = struct

    def __getattr__(self, name: str) -> Any:
        if name not in (self._struct.dtype.names or ()):
            raise AttributeError(name)
        return _as_compiled(self._struct[name])

    def __setattr__(self, name: str, value: Any) -> None:
        _store(self._struct, name, value)

    def __dir__(self) -> list[str]:
        return list(self._struct.dtype.names or ())

    def __repr__(self) -> str:
        return repr({name: getattr(self, name) for name in dir(self)})


class _Array:
    def __init__(self, array: np.ndarray) -> None:
        self._array = array

    def __getitem__(self, index: Any) -> Any:
        return _as_compiled(self._array[_subscript(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        _store(self._array, _subscript(index), value)

    def __len__(self) -> int:
        return len(self._array)

    def __iter__(self) -> Iterator[Any]:
        return map(_as_compiled, self._array)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._array, name)
        return interpreted(found) if callable(found) else found

    def __repr__(self) -> str:
        return repr(list(self))


def _subscript(index: Any) -> Any:
    """To NumPy a flag would be a mask, where a kernel means 0 or 1."""
    return int(index) if isinstance(index, bool | np.bool_) else index


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def apply(left: Any, right: Any) -> Any:
        if isinstance(left, _Single | np.float32) and isinstance(right, _Single | np.float32):
            return _Single(operation(np.float32(left), np.float32(right)))
        return operation(np.float64(left), np.float64(right))

    return apply, lambda right, left: apply(left, right)


class _Single(float):
    """A float32. With another it gives a float32, and with any other number a float64."""

    __array_ufunc__ = None  # NumPy's numbers then leave the arithmetic to this class.

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __pow__, __rpow__ = _arithmetic(operator.pow)

    def __neg__(self) -> "_Single":
        return _Single(-float(self))
