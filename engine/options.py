"""What every game's options and scenarios have. Each game's own classes add the rest."""

import os
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from johnville.engine.files import Format1
from johnville.engine.schema import Count, Name, Schema, Text

NameOrPath = Annotated[
    str, BeforeValidator(lambda given: os.fspath(given) if hasattr(given, "__fspath__") else given)
]


class Options(Schema):
    players: Count
    scenario: NameOrPath
    reward: str


class BaseScenario(Schema):
    format: Format1
    title: Name
    intro: Text
    options: dict[str, Any] = Field(default_factory=dict)
    """The game's options as this scenario prefers them. Those that a user gives come first."""

    def for_environments(self) -> Self:
        """Without the words that only a table with a human GM has a use for."""
        return self
