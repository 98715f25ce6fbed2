"""`johnville bench`."""

from dataclasses import asdict
from itertools import product
from typing import Annotated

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
    run,
)


def bench(
    games: Annotated[list[str] | None, typer.Argument(show_default="every game")] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="batch, parallel, aec or training. Repeatable.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0, help="The length of each timing.")] = 1.0,
    tables: Annotated[int, typer.Option(help="The size of the batch.")] = 512,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Time each interface beside a peer, on one core."""
    from johnville.arena.bench.suite import CONTESTS, REPEATS, Trial, compare
    from johnville.engine.schema import position_of
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config

    configs = [Config.of_rules(game, options_from(settings)) for game in games or johnville.GAMES]
    interfaces = [list(CONTESTS)[position_of("interface", x, CONTESTS)] for x in only or CONTESTS]
    results = []
    with progress_bar() as bar:
        task = bar.add_task("Timing", total=len(configs) * len(interfaces), note="")
        for config, interface in product(configs, interfaces):
            bar.update(task, note=f"{config.game.name}, {interface}")
            results.append(compare(interface, Trial(config, tables, seconds, seed_or_new(seed))))
            bar.advance(task)
    if as_json:
        return print_json([asdict(result) for result in results])
    figures = (Column(x, justify="right") for x in ("Ours", "Peer's", "Ratio", "Target"))
    table = Table(
        "Game",
        "Interface",
        "Peer",
        *figures,
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for each in results:
        rates = (f"{rate / 1000:,.1f}k" for rate in (each.rate, each.peer_rate))
        ratios = f"{each.ratio:.1f}x", f"{each.target:g}x"
        style = None if each.ratio >= each.target else "red"
        table.add_row(each.game, each.interface, each.peer, *rates, *ratios, style=style)
    out.print(table)
    out.print(
        f"Decisions, steps or samples per CPU-second, the median of {REPEATS}. Only those with "
        "more than one legal action count. The peers play other games."
    )


if __name__ == "__main__":
    run([bench])
