"""`johnville demo`."""

from dataclasses import asdict
from typing import Annotated

import typer

from johnville.scripts import common
from johnville.scripts.common import AsJson, Game, Seed, Settings, options_from, print_json, run
from johnville.scripts.results import playing, print_table
from johnville.scripts.stories import display_names, play_one, tell
from johnville.scripts.train import (
    DEFAULT_SECONDS,
    Out,
    exit_if_interrupted,
    summary,
    train_with_progress,
)

_BASELINES = ("random", "naive", "heuristic")
_GAMES = 100_000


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
    from johnville.arena.report import wording

    options = options_from(settings)
    plan = Run.plan(
        game, Budget.checked({"seconds": seconds}, "bad option"), "quick", seed, options
    )
    common.err.print(f"Training by self-play for {seconds:g} seconds.")
    folder, done = train_with_progress(plan, out)
    exit_if_interrupted(done, folder)

    trained, options = str(folder.absolute()), {**done.recipe.options, **options}
    is_team = done.config().game.cooperative
    entrants = {"trained": trained, **{name: name for name in _BASELINES}}
    with playing() as on_progress:
        match = play_match(game, entrants, _GAMES, done.seed, options, on_progress=on_progress)
    if as_json:
        return print_json({"folder": str(folder), **done.done.model_dump(), "match": asdict(match)})

    seated = [trained] if is_team else [trained, "heuristic"]
    record, order, _ = play_one(game, seated, options, done.seed)
    common.out.rule("One of its games")
    tell(record, display_names(["trained" if name == trained else name for name in order]))
    common.out.rule("How it fares")
    print_table(wording.matchups_table(match))
    common.out.print(f"{summary(done)} {wording.method(match)}")
    common.out.print(f"The agent, its logs and its learning curve are in {folder}.", soft_wrap=True)


if __name__ == "__main__":
    run([demo])
