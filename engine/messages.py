"""Validated objects that are sent and stored as JSON, where a key says which class each is."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import ConfigDict

from johnville.engine.errors import unknown
from johnville.engine.schema import Schema

_CLASSES: dict[tuple[str, str], type["Message"]] = {}


class Message(Schema):
    """Stored messages go by their class's name, so renaming one or a field needs a migration."""

    model_config = ConfigDict(defer_build=False)

    tag: ClassVar[str]
    """The key that holds `kind`. Each family of messages has its own."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
        _CLASSES[cls.tag, cls.kind] = cls

    def as_message(self) -> dict[str, Any]:
        return {self.tag: self.kind, **self.model_dump(mode="json", exclude_defaults=True)}

    @classmethod
    def parse(cls, message: Mapping[str, Any], *, barred: tuple[type, ...] = ()) -> Self:
        """One of this family. A class that has subclasses is no message itself."""
        fields = dict(message)
        name = fields.pop(cls.tag, None)
        found = _CLASSES.get((cls.tag, name)) if isinstance(name, str) else None
        if (
            not found
            or not issubclass(found, cls)
            or found.__subclasses__()
            or issubclass(found, barred)
        ):
            raise unknown(cls.kind, name, ())
        return found.checked(fields, found.kind)
