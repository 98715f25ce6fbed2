"""Long work as a generator of short steps, so that a server can do other things in between."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")

Steps = Generator[None, None, Result]


def finished(steps: Steps[Result]) -> Result:
    """Take all the steps now."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
