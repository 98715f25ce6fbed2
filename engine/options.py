"""The options that every game has. Each game's own class adds the rest."""

import os
from typing import Annotated

from pydantic import BeforeValidator

from johnville.engine.schema import Count, Schema

NameOrPath = Annotated[
    str, BeforeValidator(lambda given: os.fspath(given) if hasattr(given, "__fspath__") else given)
]


class Options(Schema):
    players: Count
    scenario: NameOrPath
    reward: str
