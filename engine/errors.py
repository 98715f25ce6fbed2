"""The one error that bad input raises, and the wording that it shares."""

import difflib
import operator
import reprlib
from collections.abc import Iterable
from typing import Any

_MOST_LISTED = 16


class JohnvilleError(ValueError):
    """Bad input. The message names the cause, and is fit to show as it is."""


def shown(value: object) -> str:
    """A user's value for a message: quoted, on one line, and short."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 80
    return shortener.repr(value)


def unknown(what: str, given: object, valid: Iterable[str]) -> JohnvilleError:
    """The error for a name that is not one of `valid`."""
    names = {name.casefold(): name for name in valid}
    message = f"unknown {what} {shown(given)}."
    for nearest in difflib.get_close_matches(str(given).casefold()[:200], names, n=1, cutoff=0):
        message += f" Did you mean {names[nearest]!r}?"
    if 1 < len(names) <= _MOST_LISTED:
        message += f" The choices are: {', '.join(names.values())}."
    return JohnvilleError(message)


def whole_number(what: str, given: Any, least: int, most: int) -> int:
    """`given` as an int, if it is a whole number in range."""
    wanted = f"{what} must be a whole number from {least:,} to {most:,}"
    if isinstance(given, bool) or not hasattr(given, "__index__") or getattr(given, "shape", None):
        raise JohnvilleError(f"{wanted}, not {shown(given)}.")
    number = operator.index(given)
    if not least <= number <= most:
        nearest = min(max(number, least), most)
        raise JohnvilleError(f"{wanted}, not {number:,}. The nearest is {nearest:,}.")
    return number


def missing_extra(extra: str, error: BaseException) -> JohnvilleError:
    package = getattr(error, "name", None) or "a package"
    return JohnvilleError(
        f"this needs {package}, which comes with the '{extra}' extra. "
        f'In a clone of Johnville, run: pip install ".[{extra}]"'
    )
