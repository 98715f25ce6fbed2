"""The one error that bad input raises, and the wording that it shares."""

import difflib
import operator
import re
import reprlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

_MOST_LISTED = 16


class JohnvilleError(ValueError):
    """Bad input. The message names the cause, and is fit to show as it is."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise JohnvilleError(otherwise)


@contextmanager
def within(source: object) -> Iterator[None]:
    """Put the name of a file or key before the message of any bad input found inside."""
    try:
        yield
    except JohnvilleError as error:
        raise JohnvilleError(f"{source}: {error}") from None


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
    """The command never names Johnville itself, which pip would look for in an index."""
    package = getattr(error, "name", None) or "a package"
    clone = Path(__file__).resolve().parent.parent
    if (clone / "pyproject.toml").is_file():
        wanted = f'-e "{clone}[{extra}]"'
    else:
        wanted = " ".join(f'"{requirement}"' for requirement in _requirements_of(extra))
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return JohnvilleError(
        f"this needs {package}, which comes with the '{extra}' extra. "
        f"To install it, run: {python} -m pip install {wanted}"
    )


def _requirements_of(extra: str) -> Iterator[str]:
    for line in metadata.requires("johnville") or ():
        requirement, _, marker = line.partition("; ")
        if marker != f'extra == "{extra}"':
            continue
        if included := re.fullmatch(r"johnville\[(.*)\]", requirement):
            for other in included[1].split(","):
                yield from _requirements_of(other)
        else:
            yield requirement
