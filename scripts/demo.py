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

    trained, options = str(folder.absolute()), {**done.recipe.options, **options}
    is_team = done.config().game.cooperative
    rows = {"trained": [trained]} if is_team else {}
    rows |= {name: [name] if is_team else [trained, name] for name in _BASELINES}
    matches = {row: play_match(game, who, _GAMES, done.seed, options) for row, who in rows.items()}
    if as_json:
        by_row = {row: asdict(match) for row, match in matches.items()}
        return print_json({"folder": str(folder), **done.done.model_dump(), "matches": by_row})

    record, order = play_one(game, [trained] if is_team else rows["heuristic"], options, done.seed)
    common.out.rule("One of its games")
    tell(record, display_names(["trained" if name == trained else name for name in order]))
    common.out.rule("How it fares")
    table = standings_table(matches["naive"], "A team of" if is_team else "At a table of")
    for row, match in matches.items():
        table.add_row(row, *figures(match, match.standings[0]))
    common.out.print(table)
    common.out.print(f"{summary(done)} {_GAMES:,} games a row. {fair_share(match)}".strip())
    common.out.print(f"The agent, its logs and its learning curve are in {folder}.", soft_wrap=True)


if __name__ == "__main__":
    run([demo])
