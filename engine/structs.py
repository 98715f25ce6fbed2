"""Flat structs, declared once as annotated classes. NumPy gets the dtype, mypy the names."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

from johnville.engine import numba_internals
from johnville.engine.kernel import kernel, primitives

Item = TypeVar("Item")

Bool = Annotated[bool, np.bool_]
Int8 = Annotated[int, np.int8]
Index = Annotated[int, np.uint8]
"""For subscripts: with no sign, Numba need not check for counting from the end."""
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
UInt64 = Annotated[np.uint64, np.uint64]
Float64 = Annotated[float, np.float64]

Floats = NDArray[np.float32]
Rewards = NDArray[np.float64]
Ints = NDArray[np.int64]
Masks = NDArray[np.int8]
Bytes = NDArray[np.int8]
Flags = NDArray[np.bool_]


class Struct:
    """Base of a struct's declaration. Instances never exist: kernels see NumPy records."""


class Array(Protocol[Item]):
    """A run of values or structs. As a field: `Annotated[Array[Int8], length]`."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, value: Item, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Item]: ...


def fields_of(struct: type) -> Iterator[tuple[str, Any, int | None, tuple[Any, ...]]]:
    """Each field's name, item type, length (None unless an array) and annotations."""
    for name, hint in get_type_hints(struct, include_extras=True).items():
        if get_origin(hint) is ClassVar or name.startswith("_"):
            continue
        item, *notes = get_args(hint) or (hint,)
        length = None
        if get_origin(item) is Array:
            length, *notes = notes
            item, *item_notes = get_args(get_args(item)[0]) or get_args(item)
            notes = [*item_notes, *notes]
        yield name, item, length, tuple(notes)


def dtype_of(struct: type) -> np.dtype[np.void]:
    """Always the same object, which is what keeps calls of kernels quick."""
    return _dtype_of(struct)


@cache
def _dtype_of(struct: type) -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, item, length, notes in fields_of(struct):
        if hasattr(np.recarray, name):
            raise TypeError(f"{struct.__name__}.{name} would be hidden by NumPy's attribute")
        dtype = dtype_of(item) if issubclass(item, Struct) else notes[0]
        fields.append((name, dtype) if length is None else (name, dtype, (length,)))
    return np.dtype(fields, align=True)


def blank(struct: type, count: int = 1) -> NDArray[np.void]:
    return np.zeros(count, dtype_of(struct))


def struct_at(structs: NDArray[np.void], index: int = 0) -> Any:
    """One struct with its fields as attributes. Writing to it writes to the array."""
    return cast(Any, structs.view(np.recarray))[index]


def snapshot(structs: NDArray[np.void], index: int) -> Any:
    """A copy of one struct, whose fields read many times faster than those of `struct_at`."""
    return c_struct(structs.dtype).from_buffer_copy(
        structs.view(np.uint8), index * structs.itemsize
    )


@cache
def c_struct(dtype: Any) -> Any:
    struct: Any = np.ctypeslib.as_ctypes_type(dtype)
    struct.dtype = dtype
    numba_internals.accept_as_struct(struct, dtype)
    return struct


@kernel
def unsigned(index: int) -> int:
    """A subscript that, like an `Index`, needs no check. Not for arithmetic."""
    return np.uint64(index)  # type: ignore[return-value]


clear: Callable[[Struct], None] = primitives.clear
"""Zero a whole struct, from inside a kernel."""

copy_struct: Callable[[Struct, Struct], None] = primitives.copy_struct
"""Copy a whole struct over another of its type, from inside a kernel."""

copy_bytes: Callable[[Any, Any], None] = primitives.copy_bytes
"""Fill a struct or array of single bytes from the start of another, from inside a kernel."""

unshared: Callable[[Struct], None] = primitives.unshared
"""Promise that a `@kernel`'s last argument overlaps no other. Writes to it then cost no rereads."""
