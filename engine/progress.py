"""Telling of slow work, on standard error."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

# Markup is off, so that users' text is never read as styling.
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def progress_bar() -> Progress:
    """Only on a terminal, and gone once it is done. One may be opened inside another."""
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[note]}", markup=False),
        console=err,
        transient=True,
        disable=not err.is_terminal,
    )
