"""Every use of Numba beyond its public API. Check this list before allowing a newer Numba.

| What | Why |
| --- | --- |
| The option `_nrt` | No reference counting, which nearly doubles the speed |
| The option `no_cfunc_wrapper` | Less code to compile |
| `CPUDispatcher.get_call_template`, `types.unliteral` | One version of a kernel for all integers |
| `CPUDispatcher._compile_for_args`, `OmittedArg` | Running something else in place of a compile |
| `add_overload`, `insert_user_function`, the compiler's lock | Loading code, and not compiling |
| A dispatcher's `_cache`, `caching.NullCache` | Our own cache on disk |
| `CompileResult._reduce` and `_rebuild`, `serialize.dumps` | Compiled code as bytes, and back |
| `refresh`, `has_dynamic_globals` | When those bytes can be loaded and kept |
| `magic_tuple`, `sigutils`, a dispatcher's `targetoptions` | What those bytes are valid for |
| `cgutils.memset` and `raw_memcpy` | Clearing and copying a whole struct or array |
| `cgutils.ir`, `get_or_insert_function`, `is_true` | Telling LLVM that a branch is rare |
| A lowered function's `args` | Telling LLVM that a struct overlaps no other |
| `cpython.unsafe.numbers.trailing_zeros` | The lowest set bit, in one instruction |
| A record's `_numba_type_` and `data` | Passing a ctypes struct to a kernel |

Any edit to this file recompiles every kernel.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol

import numba
from numba import types
from numba.core import caching, cgutils, event, serialize, sigutils
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import OmittedArg
from numba.core.registry import CPUDispatcher
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, typeof_impl

_CONFIG: Any = numba.config
JIT_IS_OFF = bool(_CONFIG.DISABLE_JIT)

# The price of having no runtime is that a kernel cannot allocate.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

trailing_zeros: Any = numbers.trailing_zeros


class Store(Protocol):
    """Keeps one function's compiled code. `target` names the processor and the arguments' types."""

    def load(self, target: str) -> bytes | None: ...
    def save(self, target: str, code: bytes) -> None: ...


Kinds = tuple[Any, ...]
"""Numba's types for the arguments of a call. They can be pickled."""

Runner = Callable[[Any, Sequence[Any]], Callable[..., Any]]
"""Given a kernel that lacks code for some arguments, it says what to call with them."""


def jit(
    function: Callable[..., Any],
    store: Store | None,
    runner: Runner | None = None,
    *,
    widens: bool = False,
    **options: Any,
) -> Any:
    """Like `numba.njit`. With `widens`, a caller's flags and integers all arrive as int64."""
    compiled: Any = numba.njit(**_OPTIONS, **options)(function)
    compiled.__class__ = _WideningDispatcher if widens else _Dispatcher
    compiled.store, compiled.runner = store, runner
    if store:
        compiled._cache = _StoreAsCache(store)
    return compiled


def is_kernel(value: object) -> bool:
    return isinstance(value, _Dispatcher)


def kinds_of(arguments: Sequence[Any]) -> Kinds:
    return tuple(map(numba.typeof, arguments))


def load(compiled: Any, kinds: Kinds) -> bool:
    """Give a kernel the code that its store holds. Returns whether there was any."""
    with global_compiler_lock:
        if kinds in compiled.overloads:
            return True
        if found := compiled._cache.load_overload(kinds, compiled.targetctx):
            compiled.targetctx.insert_user_function(
                found.entry_point, found.fndesc, [found.library]
            )
            compiled.add_overload(found)
        return bool(found)


def prepare_to_load() -> None:
    """Do now what makes the first load slow."""
    with global_compiler_lock:
        CPUDispatcher.targetdescr.target_context.refresh()


def compile_for(compiled: Any, arguments: Sequence[Any]) -> Callable[..., Any]:
    code: Callable[..., Any] = super(_Dispatcher, compiled)._compile_for_args(*arguments)
    return code


@contextmanager
def after_each_compile(tell: Callable[[], None]) -> Iterator[None]:
    class Listener(event.Listener):
        def on_start(self, _: Any) -> None: ...

        def on_end(self, _: Any) -> None:
            tell()

    with event.install_listener("numba:compile", Listener()):
        yield


def settings_of(compiled: Any) -> str:
    """How `jit` was told to compile a function."""
    return repr((type(compiled).__name__, sorted(getattr(compiled, "targetoptions", {}).items())))


def accept_as_struct(struct: Any, dtype: Any) -> None:
    """Let kernels take instances of a ctypes struct, as they would a NumPy record of `dtype`."""
    struct._numba_type_, struct.data = numba.from_dtype(dtype), property(memoryview)
    typeof_impl.register(struct, lambda record, _: record._numba_type_)


class _StoreAsCache(caching.NullCache):
    def __init__(self, store: Store) -> None:
        self._store = store

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        code = self._store.load(_target(sig, target_context.codegen()))
        if code is None:
            return None
        target_context.refresh()
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # Those are addresses in this process.
            self._store.save(_target(sig, cres.codegen), serialize.dumps(cres._reduce()))


def _target(signature: Any, codegen: Any) -> str:
    arguments, _ = sigutils.normalize_signature(signature)
    return repr((codegen.magic_tuple(), _CONFIG.BOUNDSCHECK, *map(str, arguments)))


class _Dispatcher(CPUDispatcher):
    store: Store | None = None
    runner: Runner | None = None

    def _compile_for_args(self, *args: Any, **kws: Any) -> Any:
        """Numba comes here only if it has no code for a call, and calls whatever is returned."""
        if self.runner is None or any(isinstance(each, OmittedArg) for each in args):
            return compile_for(self, args)
        return self.runner(self, args)


class _WideningDispatcher(_Dispatcher):
    """Compiles one version for all flags and integers, where Numba makes one per type and value."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = {name: _widen(kind) for name, kind in dict(kws).items()}
        return super().get_call_template(tuple(map(_widen, args)), widened)


def _widen(kind: Any) -> Any:
    plain = types.unliteral(kind)
    return types.int64 if plain in (types.boolean, types.uint8, *types.signed_domain) else plain


if TYPE_CHECKING:

    def clear(record: Any) -> None: ...
    def copy_struct(source: Any, target: Any) -> None: ...
    def copy_bytes(source: Any, target: Any) -> None: ...
    def rarely(condition: int) -> bool: ...
    def unshared(last_argument: Any) -> None: ...

else:

    @intrinsic
    def clear(typing_context, record):
        def build(context, builder, signature, arguments):
            size = context.get_constant(types.intp, record.size)
            cgutils.memset(builder, arguments[0], size, 0)

        return types.void(record), build

    @intrinsic
    def copy_struct(typing_context, source, target):
        def build(context, builder, signature, arguments):
            size = context.get_constant(types.intp, source.size)
            cgutils.raw_memcpy(builder, arguments[1], arguments[0], size, 1)

        return (types.void(source, target), build) if source == target else None

    @intrinsic
    def copy_bytes(typing_context, source, target):
        def size_of(kind):
            if isinstance(kind, types.Record):
                return kind.size
            return kind.nitems * (kind.dtype.size if isinstance(kind.dtype, types.Record) else 1)

        def build(context, builder, signature, arguments):
            start, to = (
                value
                if isinstance(kind, types.Record)
                else context.make_array(kind)(context, builder, value).data
                for kind, value in zip(signature.args, arguments, strict=True)
            )
            size = context.get_constant(types.intp, size_of(target))
            cgutils.raw_memcpy(builder, to, start, size, 1)

        return (types.void(source, target), build) if size_of(source) >= size_of(target) else None

    @intrinsic
    def rarely(typing_context, condition):
        def build(context, builder, signature, arguments):
            flag = context.is_true(builder, condition, arguments[0])
            kind = cgutils.ir.FunctionType(flag.type, [flag.type] * 2)
            expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
            return builder.call(expect, [flag, cgutils.false_bit])

        return types.boolean(condition), build

    @intrinsic
    def unshared(typing_context, last_argument):
        def build(context, builder, signature, arguments):
            builder.function.args[-1].add_attribute("noalias")

        return types.void(last_argument), build
