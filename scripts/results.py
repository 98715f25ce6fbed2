"""What the commands that run matches share: their options, their progress and their tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.cells import cell_len
from rich.table import Column, Table

from johnville.scripts.common import INTERRUPTED, err, out, progress_bar

if TYPE_CHECKING:
    from johnville.arena.report.wording import TextTable
    from johnville.arena.run.guard import Failure

AGENT_HELP = "Names, run folders, style files, module:attribute, sb3:FILE or llm:MODEL@URL."

# Rich's padding and rule between two columns.
_GAP = 3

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
            from johnville.engine.files import for_shell

            kept = for_shell(checkpoint)
            err.print(f"Stopped. The same command carries on from {kept}.", soft_wrap=True)
        raise typer.Exit(INTERRUPTED) from None


def print_table(table: "TextTable") -> None:
    """Figures are never folded. Columns that do not fit go into further tables below."""
    out.print(table.title, style="bold")
    names, *figures = zip(table.headings, *table.rows, strict=True)
    room = out.width - min(_width(names), out.width // 3) - _GAP
    while figures:
        ends = accumulate(_width([*column[0].split(), *column[1:]]) + _GAP for column in figures)
        fitting = max(sum(end < room for end in ends), 1)
        shown, figures = figures[:fitting], figures[fitting:]
        drawn = Table(Column(names[0], overflow="fold"), box=box.SIMPLE_HEAD)
        for heading, *cells in shown:
            least = _width([*heading.split(), *cells])
            drawn.add_column(heading, justify="right", overflow="fold", min_width=least)
        for row in list(zip(names, *shown, strict=True))[1:]:
            drawn.add_row(*row)
        out.print(drawn)


def _width(cells: Sequence[str]) -> int:
    return max(map(cell_len, cells))


def print_troubles(warnings: Sequence[str], failures: Sequence["Failure"]) -> None:
    """On standard error. A failed entrant makes the exit status 1."""
    for warning in warnings:
        err.print(f"Warning: {warning}", style="yellow", soft_wrap=True)
    for failure in failures:
        err.print(f"Left out: {failure}", style="red", soft_wrap=True)
    if failures:
        raise typer.Exit(1)
