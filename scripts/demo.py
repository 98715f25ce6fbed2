"""`johnville demo`."""

from dataclasses import asdict
from typing import Annotated

import typer

from johnville.scripts import common
from johnville.scripts.arena import fair_share, figures, standings_table
from johnville.scripts.common import AsJson, Game, Seed, Settings, options_from, print_json, run
from johnville.scripts.train import (
    DEFAULT_SECONDS,
    Out,
    exit_if_interrupted,
    summary,
    train_with_progress,
)
from johnville.scripts.watch import display_names, play_one, tell

_BASELINES = ("random", "naive", "heuristic")
_GAMES = 10_000


def demo(
    game: Game = "john",
    seconds: Annotated[float, typer.Option(help="How long to train.")] = DEFAULT_SECONDS,
    out: Out = None,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train an agent for a minute, tell the story of one of its games, and score it."""
    from johnville.agents.run_folder import Budget, Run
    from johnville.arena.match import play_match

    options = options_from(settings)
    plan = Run.plan(
        game, Budget.checked({"seconds": seconds}, "bad option"), "quick", seed, options
    )
    common.err.print(f"Training by self-play for {seconds:g} seconds.")
    folder, done = train_with_progress(plan, out)
    exit_if_interrupted(done, folder)

    trained = str(folder.absolute())
    matches = {
        name: play_match(game, [trained, name], _GAMES, done.seed, options) for name in _BASELINES
    }
    if as_json:
        against = {name: asdict(match) for name, match in matches.items()}
        return print_json({"folder": str(folder), **done.done.model_dump(), "matches": against})

    record, order = play_one(game, [trained, "heuristic"], options, done.seed)
    common.out.rule("One of its games")
    tell(record, display_names(["trained", *order[1:]]))
    common.out.rule("How it fares")
    table = standings_table(matches["naive"], "At a table of")
    for name, match in matches.items():
        table.add_row(name, *figures(match, match.standings[0]))
    common.out.print(table)
    common.out.print(f"{summary(done)} {_GAMES:,} games a row. {fair_share(match)}".strip())
    common.out.print(f"The agent, its logs and its learning curve are in {folder}.", soft_wrap=True)


if __name__ == "__main__":
    run([demo])
