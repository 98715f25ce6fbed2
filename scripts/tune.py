"""`johnville tune`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from johnville.engine.errors import JohnvilleError
from johnville.scripts import common
from johnville.scripts.common import AsJson, Game, Seed, Settings, options_from, print_json, run

if TYPE_CHECKING:
    from johnville.engine.schema import Schema


def tune(
    game: Game,
    company: Annotated[list[str], typer.Argument(help="Agents to do well among, or `itself`.")],
    out: Annotated[Path, typer.Option(help="A new .toml file, which then loads as an agent.")],
    games: Annotated[
        int, typer.Option(min=1, max=10**6, help="Games per trial and company.")
    ] = 4000,
    generations: Annotated[int, typer.Option(min=1, help="Rounds of the search.")] = 30,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Search for the heuristic's best numbers. The best so far is saved after each round."""
    from johnville.agents.locks import sole_writer
    from johnville.arena import tuning
    from johnville.arena.numbers_file import save_numbers
    from johnville.engine.files import new_file
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config

    config = Config.of_rules(game, options_from(settings))
    out = new_file(out)
    if out.suffix != ".toml":
        raise JohnvilleError(f"--out should name a new file that ends in .toml, not {out}.")
    scores = []
    with sole_writer(out), common.progress_bar() as bar:
        task = bar.add_task("Searching", total=generations, note="")

        def keep(style: "Schema", score: float) -> None:
            save_numbers(out, f"Tuned among {', '.join(company)}.", style=style.model_dump())
            scores.append(score)
            bar.update(task, advance=1, note=f"{score:.3f}")

        tuning.tune(config, company, games, generations, seed_or_new(seed), keep)
    if as_json:
        return print_json({"file": str(out), "scores": scores})
    common.out.print(
        f"Saved {out}. Its mean reward was {scores[-1]:.3f} on the deals that it was tuned to; "
        "`johnville arena` will try it on new ones."
    )


if __name__ == "__main__":
    run([tune])
