"""What the commands that run matches share: their options, their progress and their tables."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Column, Table

from johnville.scripts.common import err, out, progress_bar
from johnville.scripts.train import INTERRUPTED

if TYPE_CHECKING:
    from johnville.arena.guard import Failure
    from johnville.arena.report.wording import TextTable

AGENT_HELP = "Names, run folders, style files, module:attribute, sb3:FILE or llm:MODEL@URL."

Workers = Annotated[int | None, typer.Option(help="How many processes.", show_default="all cores")]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this running Ray cluster.")
]
Checkpoint = Annotated[
    Path | None, typer.Option(help="Keep progress in this file. The same command then resumes.")
]
Timeout = Annotated[float, typer.Option(help="Seconds that your own agent has for each answer.")]


@contextmanager
def playing(checkpoint: Path | None = None) -> Iterator[Callable[[int, int], None]]:
    """A bar to tell of games played and planned."""
    try:
        with progress_bar() as bar:
            task = bar.add_task("Playing", total=None, note="")
            yield lambda played, total: bar.update(
                task, completed=played, total=total, note=f"{played:,} games"
            )
    except KeyboardInterrupt:
        if checkpoint:
            kept = shlex.quote(str(checkpoint))
            err.print(f"Stopped. The same command carries on from {kept}.", soft_wrap=True)
        raise typer.Exit(INTERRUPTED) from None


def print_table(table: "TextTable") -> None:
    first, *rest = table.headings
    columns = (Column(heading, justify="right", overflow="fold") for heading in rest)
    drawn = Table(Column(first, overflow="fold"), *columns, box=box.SIMPLE_HEAD)
    for row in table.rows:
        drawn.add_row(*row)
    out.print(table.title, style="bold")
    out.print(drawn)


def print_troubles(warnings: Sequence[str], failures: Sequence["Failure"]) -> None:
    """On standard error. A failed entrant makes the exit status 1."""
    for warning in warnings:
        err.print(f"Warning: {warning}", style="yellow", soft_wrap=True)
    for failure in failures:
        err.print(f"Left out: {failure}", style="red", soft_wrap=True)
    if failures:
        raise typer.Exit(1)
