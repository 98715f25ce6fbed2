"""Frozen dataclasses whose fields can be worked out when they are first read.

Nothing shows the difference: they compare, print, copy, pickle and dump as if made whole.
"""

from dataclasses import fields
from typing import Any, Self, TypeVar


class _Storage:
    __slots__ = ("__dict__", "__weakref__", "_source")
    _source: object


_STORED, _SOURCE = vars(_Storage)["__dict__"], vars(_Storage)["_source"]
_new, _set, _set_source = object.__new__, object.__setattr__, _SOURCE.__set__


class Lazy(_Storage):
    """Base of such a class. Put `@lazy` above its `@dataclass`."""

    __slots__ = ()

    @classmethod
    def read_from(cls, source: object) -> Self:
        """`source` has an attribute for each field. What those give must never change."""
        made = _new(cls)
        _set_source(made, source)
        return made

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """Every field, in its place, as `vars` gives them for any other dataclass."""
        stored: dict[str, Any] = _STORED.__get__(self)
        names = [each.name for each in fields(self)]  # type: ignore[arg-type]
        if list(stored)[: len(names)] != names:
            stored = {name: getattr(self, name) for name in names} | stored
            _STORED.__set__(self, stored)
        return stored

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            _set(self, name, value)


class _Unread:
    """Stands for a field until the instance has a value of its own, which Python then prefers."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Lazy | None, owner: type) -> Any:
        if instance is None:  # Or a subclass would take this for the field's default.
            raise AttributeError(self._name)
        value = getattr(instance._source, self._name)
        _set(instance, self._name, value)
        return value


AnyLazy = TypeVar("AnyLazy", bound=Lazy)


def lazy(cls: type[AnyLazy]) -> type[AnyLazy]:
    for each in fields(cls):  # type: ignore[arg-type]
        setattr(cls, each.name, _Unread(each.name))
    return cls
