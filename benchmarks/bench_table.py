"""`./run bench-table`."""

from dataclasses import asdict
from itertools import groupby
from typing import Annotated, get_args

import typer
from rich import box
from rich.table import Column, Table

from johnville.scripts.common import AsJson, Seed, out, print_json


def bench_table(
    rooms: Annotated[int, typer.Option(help="Rooms of five players.")] = 100,
    seconds: Annotated[int, typer.Option(help="How long they play.")] = 30,
    moves: Annotated[int, typer.Option(help="Moves a second in each room.")] = 1,
    games: Annotated[
        int, typer.Option(min=1, max=10**5, help="For each Voice. Interns play a tenth.")
    ] = 20_000,
    sizes: Annotated[
        bool, typer.Option("--sizes", help="Time each feature at several sizes instead.")
    ] = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Load a server of its own on loopback, and try the bots under a simulated human GM."""
    from benchmarks.game_night.load import measure
    from benchmarks.game_night.strength import intern_strength, voice_strength
    from johnville.engine.seeds import seed_or_new
    from johnville.table.game.people import Difficulty

    seed = seed_or_new(seed)
    if sizes:
        return _bench_sizes(seed, as_json)
    load = measure(rooms, seconds, seed, moves)
    names = (*get_args(Difficulty), "heuristic")
    bots = [voice_strength(name, games, seed) for name in names]
    bots += [intern_strength(name, max(games // 10, 1), seed) for name in names]
    if as_json:
        return print_json({"load": asdict(load), "bots": list(map(asdict, bots))})
    out.print(
        f"{load.rooms} rooms made {load.moves_per_second:g} moves a second. Of {load.updates:,} "
        f"updates, {load.share_within_100_ms:.2%} came within 100 ms: median {load.median_ms} ms, "
        f"99th percentile {load.p99_ms} ms, worst {load.worst_ms} ms."
    )
    for bot in bots:
        held = (
            bot.willpower_held and f", and holds {bot.willpower_held:.0%} of its Willpower half-way"
        )
        score = f"{bot.score:.3f} (standard error {bot.standard_error:.3f})"
        out.print(f"In {bot.game}, {bot.agent} scores {score}{held or ''}.")


def _bench_sizes(seed: int, as_json: bool) -> None:
    from benchmarks.game_night.sizes import sizes

    if as_json:
        return print_json([asdict(size) for size in sizes(seed)])
    for (game, way), group in groupby(sizes(seed), lambda x: (x.game, x.way)):
        own = list(group)
        headings = (f"{x.seats} seats{', long' * x.is_long}" for x in own)
        columns = (Column(heading, justify="right") for heading in headings)
        title = f"{game}, {'no GM' if way == 'auto' else 'a human GM'}"
        table = Table(title, *columns, box=box.SIMPLE_HEAD, pad_edge=False)
        table.add_row("stored commands", *(f"{x.commands:,}" for x in own))
        table.add_row("kB a screen", *(f"{x.kilobytes_a_screen:.1f}" for x in own))
        for feature in own[0].costs:
            table.add_row(feature, *(str(x.costs[feature]) for x in own))
        out.print(table)
    out.print(
        "Milliseconds of CPU time, or for a guest by the clock. In brackets is the longest for "
        "which the other rooms waited, where that is less."
    )
