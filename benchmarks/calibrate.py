"""`./run calibrate`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Table

from johnville.engine.errors import JohnvilleError
from johnville.scripts import common
from johnville.scripts.common import AsJson, Game, Seed, Settings, options_from, out

if TYPE_CHECKING:
    from benchmarks.search.calibration import Score


def calibrate(
    game: Game,
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            help="Seats are drawn from these.", show_default="random, naive and the styles"
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=20, max=10_000, help="How many to play.")] = 1000,
    weights: Annotated[
        Path | None, typer.Option(help="Score this file's weights, not the shipped ones.")
    ] = None,
    fit: Annotated[
        Path | None, typer.Option(help="First fit weights, on other games, into this new file.")
    ] = None,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Score the seats' beliefs against the true sheets."""
    from benchmarks.search import calibration
    from johnville.agents.beliefs import read_weights, shipped_weights
    from johnville.engine.files import new_file, shipped
    from johnville.engine.seeds import seed_or_new, spawn
    from johnville.envs.config import Config

    config = Config.of_rules(game, options_from(settings), on_illegal="raise")
    game, seed = config.game.name, seed_or_new(seed)
    opponents = agents or ["random", "naive", *shipped(game, "style")]
    if fit and weights:
        raise JohnvilleError("give --fit or --weights, but not both.")
    fit = fit and new_file(fit)
    with common.progress_bar() as bar:

        def play(purpose: str) -> list[calibration.Sample]:
            task, own_seed = bar.add_task(purpose, total=games, note=""), spawn(seed, purpose)
            return calibration.collect(
                config, opponents, games, own_seed.item(), lambda n: bar.update(task, completed=n)
            )

        if fit:
            among = ", ".join(Path(name).stem for name in opponents)
            description = f"Fitted to {games:,} games among {among}."
            calibration.save_weights(game, calibration.fit(play("Fitting")), description, fit)
        path = fit or weights
        chosen = read_weights(game, path) if path else shipped_weights(game)
        scores = calibration.score(play("Scoring"), chosen)
    if as_json:
        figures = {"games": games, "seed": seed, "scores": [asdict(each) for each in scores]}
        return common.print_json(figures)
    for score in scores:
        _show(score)
    out.print(f"{games:,} games, seed {seed}.")


def _show(score: "Score") -> None:
    prior, rules, full = (
        f"{loss.mean:.3f} ± {loss.margin:.3f}"
        for loss in (score.prior_loss, score.rules_loss, score.loss)
    )
    out.print(f"{score.question.capitalize()}, {score.guesses:,} guesses", style="bold")
    out.print(f"Log loss: prior {prior}, rules alone {rules}, beliefs {full}")
    table = Table("Chance", "Claims", "Believed", "True", box=box.SIMPLE_HEAD)
    for each in score.bins:
        span = f"{each.low:.0%} to {each.high:.0%}"
        table.add_row(span, f"{each.claims:,}", f"{each.believed:.1%}", f"{each.true:.1%}")
    out.print(table)
