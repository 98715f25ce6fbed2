"""Kernels as plain Python, with the arithmetic that Numba gives them.

NumPy's own differs: its small integers overflow where Numba widens them, and its float32 stays
single next to a Python number. So a kernel sees its arrays and structs through the classes here.
"""

import ctypes
import operator
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any

import numpy as np

calls = 0
"""How many kernels this process has run so. It measures work alike on every machine."""


def interpreted(function: Callable[..., Any]) -> Any:
    """For any caller."""
    # The dice rely on 64-bit integers wrapping round, which machine code does in silence.
    return wraps(function)(np.errstate(all="ignore")(for_kernels(function)))


def for_kernels(function: Callable[..., Any]) -> Any:
    """For a caller that is itself interpreted."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        global calls
        calls += 1
        keywords = keywords and {name: _as_compiled(value) for name, value in keywords.items()}
        return _as_compiled(function(*map(_as_compiled, arguments), **keywords))

    return call


def as_returned(value: Any) -> Any:
    """A kernel's result, as compiled code would hand it to Python."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(as_returned, value))
    if isinstance(value, _Struct | _Array):
        return value._struct if isinstance(value, _Struct) else value._array
    if isinstance(value, _Single):
        return float(value)
    return value.item() if isinstance(value, np.generic) else value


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


def rarely(condition: int) -> bool:
    return bool(condition)


def unshared(last_argument: Any) -> None:
    """It speaks only to the compiler."""


def trailing_zeros(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def _as_compiled(value: Any) -> Any:
    convert = _conversion(type(value))  # type: ignore[arg-type]
    return convert(value) if convert else value


@cache
def _conversion(kind: type) -> Callable[[Any], Any] | None:
    conversions: dict[Any, Callable[[Any], Any] | None] = {
        np.void: _Struct,
        np.float32: _Single,
        np.uint64 | np.float64: None,
        np.integer: int,
        np.bool_: bool,
        np.ndarray: _Array,
        # From `structs.snapshot`.
        ctypes.Structure: lambda x: _Struct(np.frombuffer(memoryview(x), x.dtype)[0]),
        tuple: lambda x: tuple.__new__(kind, map(_as_compiled, x)),
    }
    return next((each for base, each in conversions.items() if issubclass(kind, base)), None)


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
        try:
            field = _as_compiled(self._struct[name])
        except (ValueError, IndexError):
            raise AttributeError(name) from None
        if isinstance(field, _Struct | _Array):  # A view, which stays true.
            vars(self)[name] = field
        return field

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
    return int(index) if type(index) in (bool, np.bool_) else index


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
