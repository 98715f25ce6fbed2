"""What the subcommands share: their options, their output, and how they fail."""

import errno
import io
import json
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

import johnville
from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.progress import err as err
from johnville.engine.progress import progress_bar as progress_bar

INTERRUPTED = 130

Commands = Sequence[Callable[..., None]]

Game = Annotated[str, typer.Argument(help=f"{' or '.join(johnville.GAMES)}.", show_default=False)]
AgentTimeout = Annotated[
    float, typer.Option(help="Seconds that an --agent has for a move, before a bot stands in.")
]
Seed = Annotated[int | None, typer.Option(help="Makes the run repeatable.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="A game option, such as players=5. Repeatable."
    ),
]

# Markup is off, so that users' text is never read as styling.
out = Console(markup=False, highlight=False, emoji=False)


def options_from(settings: Iterable[str] | None) -> dict[str, Any]:
    options = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise JohnvilleError(
                f"--set takes NAME=VALUE, such as players=5, not {shown(setting)}."
            )
        options[name.strip().lower().replace("-", "_")] = value.strip()
    return options


def print_json(figures: object) -> None:
    print(json.dumps(figures, indent=2))


def run(commands: Commands | Mapping[str, Commands], summary: str | None = None) -> None:
    """Run the command line. Bad input gets one message and exit status 2.

    A mapping gives the headings under which `--help` lists the commands.
    """
    app = typer.Typer(
        help=summary, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )
    if isinstance(commands, Mapping):
        app.callback()(_options)
    groups = commands if isinstance(commands, Mapping) else {"Commands": commands}
    for heading, group in groups.items():
        for command in group:
            app.command(rich_help_panel=heading)(command)
    # As with `python -m`, an agent named `module:attribute` may lie in the current folder.
    sys.path.append(str(Path.cwd()))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A scenario may hold letters that the console's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    # TensorBoard's thread hands its error to ours, and would print a traceback as well.
    report = threading.excepthook
    threading.excepthook = lambda ended: _is_disk_full(ended.exc_value) or report(ended)
    try:
        app()
    except JohnvilleError as error:
        _fail(str(error))
    except OSError as error:
        # Even asking whether a path exists can fail, as when its folder is closed to us.
        if error.filename is not None:
            _fail(f"{error.filename}: {error.strerror}.")
        if _is_disk_full(error):
            _fail(f"cannot write: {error.strerror}.")
        raise


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"johnville {johnville.__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def _is_disk_full(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _fail(message: str) -> None:
    err.print(f"Error: {message}", soft_wrap=True)
    sys.exit(2)
