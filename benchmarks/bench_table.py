"""`./run bench-table`."""

from dataclasses import asdict
from typing import Annotated, get_args

import typer

from johnville.scripts.common import AsJson, Seed, out, print_json


def bench_table(
    rooms: Annotated[int, typer.Option(help="Rooms of five players.")] = 100,
    seconds: Annotated[int, typer.Option(help="How long they play.")] = 30,
    moves: Annotated[int, typer.Option(help="Moves a second in each room.")] = 1,
    games: Annotated[
        int, typer.Option(min=1, max=10**5, help="For each Voice. Interns play a tenth.")
    ] = 20_000,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Load a server of its own on loopback, and try the bots under a simulated human GM."""
    from benchmarks.game_night.load import measure
    from benchmarks.game_night.strength import intern_strength, voice_strength
    from johnville.engine.seeds import seed_or_new
    from johnville.table.game.people import Difficulty

    seed = seed_or_new(seed)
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
