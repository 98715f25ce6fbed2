"""`./run gain`."""

from dataclasses import asdict
from typing import Annotated

import typer

from johnville.scripts import common
from johnville.scripts.common import AsJson, Game, Seed, Settings, options_from, out


def gain(
    game: Game,
    agent: Annotated[str, typer.Argument(help="search, or search@BUDGET:BASE.")] = "search",
    games: Annotated[int, typer.Option(help="How many games search plays.")] = 50,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure what search adds to its base, and how long it takes over a move."""
    from benchmarks.search.gain import measure_gain
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config

    config = Config.of_rules(game, options_from(settings), on_illegal="raise")
    seed = seed_or_new(seed)
    with common.progress_bar() as bar:
        task = bar.add_task("Searching", total=games, note="")
        found = measure_gain(config, agent, games, seed, lambda n: bar.update(task, completed=n))
    if as_json:
        return common.print_json({"agent": agent, "seed": seed, **asdict(found)})
    who = "A team of search" if config.game.cooperative else "Search, in one seat among its base,"
    out.print(
        f"{who} gains {found.gain.mean:+.3f} of {config.options.reward} reward a game "
        f"(95% interval {found.gain.low:+.3f} to {found.gain.high:+.3f}).\n"
        f"It overruled its base on {found.overruled:,} of {found.moves:,} moves. A move took "
        f"{found.mean_ms:.0f} ms of CPU on average, and 99% took under {found.slow_ms:.0f} ms.\n"
        f"{found.games:,} games, seed {seed}."
    )
