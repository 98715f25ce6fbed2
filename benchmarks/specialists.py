"""The mark of John's suite of strangers: what a network wins when it knows whom it will meet."""

from pathlib import Path
from typing import Annotated

import typer


def specialists(
    folder: Annotated[Path, typer.Argument(help="It keeps a run for each opponent.")],
    suite: Annotated[str, typer.Option(help="A suite with one scenario and size.")] = "strangers",
    decisions: Annotated[int, typer.Option(help="The length of each run.")] = 4_000_000,
    games: Annotated[int, typer.Option(min=1, help="Games for each figure.")] = 16_000,
) -> None:
    """Train the champion further against each of a suite's opponents, and print the marks."""
    import tomli_w

    from johnville import agents
    from johnville.agents.lineup import first_seat_payoffs
    from johnville.agents.run_folder import Budget, Run
    from johnville.arena.suite_file import Suite
    from johnville.engine.errors import require
    from johnville.scripts.train import exit_if_interrupted, train_with_progress

    chosen, figures = Suite.read("john", suite), {}
    require(len(chosen.configs) == 1, f"{suite} should have one scenario and one number of seats.")
    config, seed, budget = chosen.configs[0], chosen.settings.seed, Budget(decisions=decisions)
    for number, (part, rival) in enumerate(
        zip(chosen.parts, chosen.opponents.values(), strict=True)
    ):
        run, changes = folder / str(number), {"opponents": {str(rival): 1}}
        if not run.exists():
            plan = Run.plan("john", budget, "specialist", 1, config.options.model_dump(), changes)
            exit_if_interrupted(train_with_progress(plan, run)[1], run)
        require(Run.load(run).finished, f"{run} is not finished. Resume it, or delete it.")
        specialist, others = (agents.load(each, "john", seed) for each in (run, rival))
        wins = first_seat_payoffs(config, specialist, others, games, seed)
        figures[part] = round(float(wins.mean()) * config.options.players, 2)
    print(tomli_w.dumps({"marks": {"specialists": figures}}))
