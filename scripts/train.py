"""`johnville train`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from johnville.engine.errors import JohnvilleError, missing_extra
from johnville.scripts import common
from johnville.scripts.common import AsJson, Game, Seed, options_from, print_json, run

if TYPE_CHECKING:
    from johnville.agents.run_folder import Run

DEFAULT_SECONDS = 60

Out = Annotated[
    Path | None, typer.Option(help="The run's folder.", show_default="a new one under runs/")
]


def train(
    game: Game,
    seconds: Annotated[
        float | None, typer.Option(help="How long to train.", show_default=str(DEFAULT_SECONDS))
    ] = None,
    decisions: Annotated[
        int | None, typer.Option(help="Stop after this many decisions, which a seed can repeat.")
    ] = None,
    out: Out = None,
    recipe: Annotated[
        str | None, typer.Option(help="A shipped name or a TOML file.", show_default="quick")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Finish the run in --out, or add --seconds to it.")
    ] = False,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="A game option or a recipe key, such as players=5 or hidden=128,128. Repeatable.",
        ),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train an agent by self-play. Ctrl-C keeps the work."""
    from johnville.agents.recipe_settings import sort_settings
    from johnville.agents.run_folder import CURVE_FILE, Budget, Run
    from johnville.engine.files import user_path
    from johnville.envs.game import find_game

    limits = {"seconds": seconds, "decisions": decisions}
    has_limit = (seconds, decisions) != (None, None)
    budget = Budget.checked(limits if has_limit else {"seconds": DEFAULT_SECONDS}, "bad option")
    if not resume:
        options, changes = sort_settings(find_game(game), options_from(settings))
        plan = Run.plan(game, budget, recipe or "quick", seed, options, changes)
    elif out is None or recipe or settings or seed is not None:
        raise JohnvilleError("--resume needs --out, and keeps that run's recipe, options and seed.")
    else:
        plan = Run.load(user_path(out)).continued(game, budget if has_limit else None)
    folder, done = train_with_progress(plan, out)
    if as_json:
        print_json(
            {"folder": str(folder), "finished": done.finished, **done.curve[-1].model_dump()}
        )
    else:
        scores = ", ".join(f"{score:.3f} {label}" for label, score in done.curve[-1].scores.items())
        common.out.print(f"{summary(done)} Mean reward: {scores}.")
        common.out.print(f"The agent is in {folder}, with its {CURVE_FILE}.", soft_wrap=True)
    exit_if_interrupted(done, folder)


def train_with_progress(plan: "Run", folder: Path | None) -> tuple[Path, "Run"]:
    from johnville.engine.files import user_path

    try:
        from johnville.agents.training import trainer
    except ImportError as error:
        raise missing_extra("train", error) from None

    place = nullcontext(user_path(folder)) if folder else _new_folder(plan.game)
    with place as folder, common.progress_bar() as bar:
        task = bar.add_task("Training", total=1, note="")

        def show(now: "Run") -> None:
            scores = (f"{score:.2f} {label}" for label, score in now.curve[-1].scores.items())
            bar.update(task, completed=now.budget.share_used(now.done), note=", ".join(scores))

        return folder, trainer.train(plan, folder, show)


@contextmanager
def _new_folder(game: str) -> Iterator[Path]:
    """Made at once, since a sweep starts many runs in the same second, and kept only if used."""
    name = f"runs/{game}-{time.strftime('%Y%m%d-%H%M%S')}"
    Path("runs").mkdir(exist_ok=True)
    for number in count(1):
        folder = Path(name if number == 1 else f"{name}-{number}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()
            folder.parent.rmdir()


def summary(done: "Run") -> str:
    return f"Trained on {done.done.decisions:,} decisions in {done.done.seconds:.0f} seconds."


def exit_if_interrupted(done: "Run", folder: Path) -> None:
    if not done.finished:
        from johnville.engine.files import for_shell

        command = f"johnville train {done.game} --resume --out {for_shell(folder)}"
        common.err.print(f"Stopped early, and saved. To carry on: {command}", soft_wrap=True)
        raise typer.Exit(common.INTERRUPTED)


if __name__ == "__main__":
    run([train])
