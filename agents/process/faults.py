"""Saying what an agent did wrong."""

import traceback

from johnville.engine.errors import JohnvilleError
from johnville.envs.core.illegal import IllegalActionError


class FaultError(Exception):
    """What an agent did wrong, as the rest of a sentence that starts with its name."""


def describe(error: BaseException) -> str:
    if isinstance(error, FaultError):
        return str(error)
    if isinstance(error, IllegalActionError):
        return f"gave a bad answer: {error}"
    if isinstance(error, JohnvilleError):
        return f"cannot play: {error}"
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in frames)
    return f"raised {type(error).__name__}: {str(error)[:200]}{where}."
