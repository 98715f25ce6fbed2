"""`johnville compare`."""

from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from johnville.engine.errors import missing_extra, require
from johnville.scripts.common import AsJson, out, print_json, run
from johnville.scripts.results import playing, print_table, print_troubles

_PLOT_NAME = "learning-curves"
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def compare(
    runs: Annotated[
        list[Path],
        typer.Argument(help="Run folders, or folders that hold them.", show_default=False),
    ],
    plot: Annotated[
        Path | None,
        typer.Option(
            help="Draw the learning curves in this new .png, .svg or .pdf file.",
            show_default=f"{_PLOT_NAME}.png, numbered if that is taken",
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games score each run.")] = 10_000,
    as_json: AsJson = False,
) -> None:
    """Gather several seeds' training runs into one table and one plot.

    Runs that differ only by seed form a group, which gets a mean and a 95% interval.
    """
    from johnville.arena.sweep import wording
    from johnville.arena.sweep.comparison import compare_groups
    from johnville.arena.sweep.folders import find_runs
    from johnville.arena.sweep.groups import named_groups
    from johnville.arena.text import printable

    try:
        from johnville.arena.sweep.plot import save_plot
    except ImportError as error:
        raise missing_extra("plot", error) from None

    groups = named_groups(find_runs(runs))
    _new_plot_file(plot)
    with playing() as on_progress:
        comparison = compare_groups(groups, games, on_progress)
    # Another command may have taken the name while the games were played.
    path = _new_plot_file(plot)
    save_plot(comparison, path)
    if as_json:
        print_json(asdict(comparison) | {"plot": str(path)})
    else:
        print_table(wording.seeds_table(comparison))
        out.print(wording.method(comparison))
        out.print(f"The learning curves are in {printable(str(path))}.", soft_wrap=True)
    print_troubles(comparison.warnings, [])


def _new_plot_file(given: Path | None) -> Path:
    from johnville.engine.files import new_file

    names = (Path(f"{_PLOT_NAME}{f'-{number}' * (number > 1)}.png") for number in count(1))
    path = given or next(name for name in names if not name.exists())
    require(path.suffix.lower() in _PLOT_SUFFIXES, "--plot takes a .png, .svg or .pdf file.")
    return new_file(path)


if __name__ == "__main__":
    run([compare])
