"""Finding, reading and safely writing the files that users name."""

import json
import os
import re
import shlex
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator

from johnville import configs
from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.engine.schema import Count, Schema, choice_key

Loaded = TypeVar("Loaded", bound=Schema)

MAX_TOML_BYTES = 1_000_000

_IS_WINDOWS = sys.platform == "win32"
_PAUSES_FOR_A_READER = (0.01, 0.05, 0.2, 0.5, 1, 2)
_LITTER = (".DS_Store", "._*", "Thumbs.db", "desktop.ini")
_BACKSLASH_ADVICE = "Between double quotes, a backslash starts an escape. In a path, write /."


def format_version(newest: int) -> Any:
    """The annotation for a file's `format` key, which refuses files from a later release."""

    def check(version: int) -> int:
        if not 1 <= version <= newest:
            raise JohnvilleError(f"this release reads up to format {newest}, not {version}.")
        return version

    return AfterValidator(check)


Format1 = Annotated[Count, format_version(1)]


def user_path(given: str | Path) -> Path:
    """The path with `~` expanded. pathlib's own way raises when no such user exists."""
    return Path(os.path.expanduser(given))  # noqa: PTH111


def refuse_mangled_path(given: object) -> object:
    r"""TOML and Python both read the `\n` of "runs\new" as a line break."""
    is_mangled = isinstance(given, str) and re.search("[\b\t\n\f\r]", given.strip())
    if is_mangled and not user_path(str(given)).exists():
        raise JohnvilleError(f"{shown(given)} holds a control character. {_BACKSLASH_ADVICE}")
    return given


def for_shell(path: str | Path) -> str:
    """The path as a user would type it in a command. Windows's shell knows only double quotes."""
    text = str(path)
    if _IS_WINDOWS:
        return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
    return shlex.quote(text)  # noqa: TID251


def contents_of(folder: Path) -> list[Path]:
    """In order, and without the files that Finder and Explorer leave behind."""
    return sorted(path for path in folder.iterdir() if not any(map(path.match, _LITTER)))


def read_text(path: Path, most_bytes: int) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise JohnvilleError(f"{path}: the file is over the limit of {most_bytes:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise JohnvilleError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise JohnvilleError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise JohnvilleError(f"{path}: the file is empty.")
    return text


def read_json(schema: type[Loaded], path: Path, most_bytes: int) -> Loaded:
    text = read_text(path, most_bytes)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise JohnvilleError(f"{path} is damaged: {error}.") from None
    return schema.checked(data, path)


def read_toml(schema: type[Loaded], path: Path) -> Loaded:
    return schema.checked(read_unchecked_toml(path), path)


def read_unchecked_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_TOML_BYTES), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        message = f"{path}: this is not valid TOML: {error}."
        # Quoting the line shows up a curly quote or a no-break space.
        if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
            line = text.split("\n")[int(place[1]) - 1]
            if re.search("hex value|Unescaped '.'", str(error)):
                message += f" {_BACKSLASH_ADVICE}"
            message += f" The line is: {shown(line)}"
        raise JohnvilleError(message) from None


def shipped(game: str, what: str, suffix: str = ".toml") -> dict[str, Path]:
    """The scenarios, styles, recipes or networks that come with a game, by name."""
    return {
        path.stem: path for path in sorted((configs.FOLDER / game / f"{what}s").glob(f"*{suffix}"))
    }


def find_config(game: str, what: str, name_or_path: str | Path) -> Path:
    """A shipped file by its name, or else a user's by its path."""
    known = shipped(game, what)
    key = choice_key(name_or_path)
    if key in known:
        return known[key]
    refuse_mangled_path(name_or_path)
    path = user_path(name_or_path)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    own = [name for name in [f"{name_or_path}.toml"] if Path(name).is_file()]
    raise unknown(what, str(name_or_path), [*own, *known])


def new_file(name: str | Path) -> Path:
    """A path to write to, checked before the work is done. Earlier work is never overwritten."""
    path = user_path(name)
    if path.exists():
        raise JohnvilleError(f"{path} is already there. Name a new file.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise JohnvilleError(f"cannot write {path}: {path.parent} is not a writable folder.")
    if _IS_WINDOWS and ":" in path.name:
        raise JohnvilleError(f"cannot write {path}: on Windows, a file's name cannot have a colon.")
    # Only trying shows up a name that the system refuses, or a closed folder on Windows.
    with _partial_of(path) as partial:
        partial.touch()
    return path


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one intact."""
    with _partial_of(path) as partial:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Windows cannot replace a file while another program, such as a virus scanner, reads it.
        for pause in _PAUSES_FOR_A_READER if _IS_WINDOWS else ():
            with suppress(PermissionError):
                partial.replace(path)
                return
            time.sleep(pause)
        partial.replace(path)


@contextmanager
def _partial_of(path: Path) -> Iterator[Path]:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
    except OSError as error:
        raise JohnvilleError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
