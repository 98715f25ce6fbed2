"""`./run bench`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

import johnville
from johnville.scripts.common import (
    AsJson,
    Seed,
    Settings,
    options_from,
    out,
    print_json,
    progress_bar,
)

if TYPE_CHECKING:
    from benchmarks.speed.comparisons import Comparison
    from benchmarks.speed.sizes import Costs


def bench(
    games: Annotated[list[str] | None, typer.Argument(show_default="every game")] = None,
    sizes: Annotated[
        bool, typer.Option("--sizes", help="Time every interface at many sizes, with no peers.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(help="An interface, as the table names it. Repeatable. Or `start`, alone."),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(min=0, help="The length of each timing.", show_default="1; 0.1 with --sizes"),
    ] = None,
    tables: Annotated[int, typer.Option(help="The size of the batch.")] = 512,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Time each interface beside a peer, or at many sizes."""
    from benchmarks.speed import comparisons
    from benchmarks.speed import sizes as by_size
    from benchmarks.speed.drivers import Case
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config

    options, results = options_from(settings), []
    names = [Config.of_rules(game, options).game.name for game in games or johnville.GAMES]
    if only == ["start"]:
        return _bench_start(names, options, seed_or_new(seed), as_json)
    interfaces = (by_size if sizes else comparisons).chosen(only)
    measure: Callable[..., Any] = by_size.costs if sizes else comparisons.compare
    measure = partial(measure, seconds=(0.1 if sizes else 1.0) if seconds is None else seconds)
    with progress_bar() as bar, TemporaryDirectory() as folder:
        task = bar.add_task("Timing", total=len(names) * len(interfaces), note="")
        for game in names:
            case = Case(game, options, tables, seed_or_new(seed), Path(folder))
            for interface in interfaces:
                bar.update(task, note=f"{game}, {interface}")
                if by_size.suits(interface, game):
                    results.append(measure(interface, case))
                bar.advance(task)
    if as_json:
        return print_json([asdict(result) for result in results])
    (_print_costs if sizes else _print_comparisons)(results)


def _bench_start(games: Sequence[str], options: dict[str, Any], seed: int, as_json: bool) -> None:
    from benchmarks.speed.drivers import Case
    from benchmarks.speed.start import MOST, starts

    with TemporaryDirectory() as folder:
        results = [x for game in games for x in starts(Case(game, options, 1, seed, Path(folder)))]
    if as_json:
        return print_json([asdict(result) for result in results])
    table = _table(["Game", "Command"], ["Empty cache", "Full cache", "Ratio", "At most"])
    for each in results:
        seconds = (f"{x:.2f} s" for x in (each.cold_seconds, each.warm_seconds))
        ratios, style = (f"{each.ratio:.1f}x", f"{MOST}x"), "red" if each.ratio > MOST else None
        table.add_row(each.game, each.command, *seconds, *ratios, style=style)
    out.print(table)
    out.print("From the start of a new process to the end of one game.")


def _print_comparisons(results: Sequence["Comparison"]) -> None:
    table = _table(["Game", "Interface", "Peer"], ["Ours", "Peer's", "Ratio", "Target"])
    for each in results:
        rates = (f"{rate / 1000:,.1f}k" for rate in (each.rate, each.peer_rate))
        ratios = f"{each.ratio:.1f}x", f"{each.target:g}x" if each.target else ""
        style = None if each.ratio >= (each.target or 0) else "red"
        table.add_row(each.game, each.interface, each.peer, *rates, *ratios, style=style)
    out.print(table)
    out.print(
        "Decisions, steps or samples per CPU-second, or for threads per second. Only those with "
        "more than one legal action count. The peers play other games."
    )


def _print_costs(results: Sequence["Costs"]) -> None:
    for (game, sizes), rows in groupby(results, lambda x: (x.game, list(x.microseconds))):
        costs = list(rows)
        weighed = any(each.kilobytes for each in costs)
        table = _table([game], [*sizes, *["kB"] * weighed])
        for each in costs:
            figures = filter(None, [*each.microseconds.values(), each.kilobytes])
            cells = (f"{x:,.0f}" if x >= 9.95 else f"{x:#.2g}" for x in figures)
            table.add_row(each.interface, *cells)
        out.print(table)
    out.print("CPU-microseconds for one step, call or decision, and kilobytes a table.")


def _table(labels: Sequence[str], figures: Sequence[str]) -> Table:
    columns = (Column(each, justify="right") for each in figures)
    return Table(*labels, *columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
