"""A training run on disk: what it was asked to do, how far it has got, and its files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from johnville.agents.catalogue import load
from johnville.agents.locks import lock_of, sole_writer
from johnville.agents.recipe import Recipe
from johnville.engine.errors import JohnvilleError, within
from johnville.engine.files import (
    Format1,
    contents_of,
    find_config,
    read_json,
    read_toml,
    write_whole,
)
from johnville.engine.schema import Count, Schema
from johnville.engine.seeds import seed_or_new
from johnville.envs.config import Config
from johnville.envs.game import GameSpec, find_game

RUN_FILE = "run.json"
TRAINER_FILE = "trainer.safetensors"
CURVE_FILE = "learning-curve.png"
LOGS_FOLDER = "tensorboard"
CHECKPOINTS_FOLDER = "checkpoints"
FORMAT = 1

_MAX_RUN_BYTES = 50_000_000


class Effort(Schema):
    seconds: Annotated[float, Field(ge=0)] = 0
    decisions: Annotated[Count, Field(ge=0)] = 0


class Budget(Schema):
    """Training stops at whichever limit comes first."""

    seconds: Annotated[float, Field(ge=0.1)] | None = None
    decisions: Annotated[Count, Field(ge=1)] | None = None

    def share_used(self, effort: Effort) -> float:
        limits = (effort.seconds, self.seconds), (effort.decisions, self.decisions)
        return max((used / limit for used, limit in limits if limit), default=1)

    def after(self, effort: Effort) -> "Budget":
        """This much more than `effort`."""
        return Budget(
            seconds=self.seconds and self.seconds + effort.seconds,
            decisions=self.decisions and self.decisions + effort.decisions,
        )


class CurvePoint(Effort):
    scores: dict[str, float]


class Run(Schema):
    format: Format1
    game: str
    options: dict[str, Any]
    scenario: dict[str, Any]
    recipe: Recipe
    seed: Annotated[Count, Field(ge=0, lt=2**64)]
    budget: Budget
    done: Effort = Field(default_factory=Effort)
    curve: tuple[CurvePoint, ...] = ()

    @classmethod
    def plan(
        cls,
        game: str,
        budget: Budget,
        recipe: str | Path = "quick",
        seed: int | None = None,
        options: dict[str, Any] | None = None,
        changes: dict[str, Any] | None = None,
    ) -> Self:
        """`options` override the recipe's game options, and `changes` replace its keys."""
        spec = find_game(game)
        settings = read_recipe(spec, recipe, changes or {})
        config = Config.of_rules(spec.name, {**settings.options, **(options or {})})
        plan = {
            "format": FORMAT,
            "game": spec.name,
            "options": config.options.model_dump(mode="json"),
            "scenario": config.scenario.model_dump(mode="json"),
            "recipe": settings,
            "seed": seed_or_new(seed),
            "budget": budget,
        }
        return cls.checked(plan, "bad option")

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / RUN_FILE
        if not path.exists():
            raise JohnvilleError(
                f"{folder} holds no run to resume: there is no {RUN_FILE} in it. "
                "To start one, leave out --resume."
            )
        run = read_json(cls, path, _MAX_RUN_BYTES)
        with within(path):
            run.config()
        return run

    def save(self, folder: Path) -> None:
        write_whole(folder / RUN_FILE, self.model_dump_json(indent=1).encode())

    @property
    def finished(self) -> bool:
        return self.budget.share_used(self.done) >= 1

    def continued(self, game: str, more: Budget | None) -> Self:
        """The same run, with `more` to do, or else the rest of its own budget."""
        if find_game(game).name != self.game:
            raise JohnvilleError(f"that run is for {self.game}, not {game}.")
        if more is None and self.finished:
            raise JohnvilleError("that run is finished. To train it further, add --seconds.")
        return self.model_copy(update={"budget": more.after(self.done) if more else self.budget})

    def config(self) -> Config:
        spec = find_game(self.game)
        spec.options.checked(self.options, "options")
        return Config.of(self.game, self.options, spec.scenario.checked(self.scenario, "scenario"))


def read_recipe(game: GameSpec, name: str | Path, changes: Mapping[str, Any]) -> Recipe:
    """Also checks all that depends on the game, while each key's source is at hand."""
    path = find_config(game.name, "recipe", name)
    recipe = read_toml(Recipe, path)
    if changes:
        recipe = Recipe.checked(recipe.model_dump(exclude_unset=True) | dict(changes), "bad option")

    def source(key: str) -> str:
        return f"{'bad option' if key in changes else path}: {key}"

    variety = {f"{source('variety')}[{n}]": each for n, each in enumerate(recipe.variety, start=1)}
    for where, options in {source("options"): recipe.options, **variety}.items():
        game.options.checked(options, where)
        with within(where):
            Config.of_rules(game.name, options)
    with within(source("opponents")):
        for opponent in recipe.opponents:
            load(opponent, game.name)
    with within(source("start")):
        if recipe.start:
            load(recipe.start, game.name)
    for key, features in {"blind_to": recipe.blind_to, "predicts": recipe.predicts}.items():
        with within(source(key)):
            for feature in features:
                game.observation.columns_of(feature)
    return recipe


def checkpoint_path(folder: Path, decisions: int) -> Path:
    """Padded, so that the names sort by age."""
    return folder / CHECKPOINTS_FOLDER / f"{decisions:012}.safetensors"


@contextmanager
def claimed(folder: Path, run: Run) -> Iterator[None]:
    """Hold `folder` for `run` alone. Earlier work is never overwritten."""
    if not run.curve:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise JohnvilleError(f"cannot use the folder {folder}: {error.strerror}.") from None
    with sole_writer(folder / RUN_FILE, folder):
        if not run.curve:
            _require_no_work(folder)
            # From here on, a killed run can be resumed.
            run.save(folder)
        elif Run.load(folder).curve != run.curve:
            raise JohnvilleError(f"{folder} has just been trained further. Resume it again.")
        yield


def _require_no_work(folder: Path) -> None:
    """What a run leaves if it is killed before its first save is no work."""
    has_run = (folder / RUN_FILE).exists()
    with suppress(JohnvilleError):
        if has_run and not Run.load(folder).curve:
            return
    for path in contents_of(folder):
        is_scrap = path.name == LOGS_FOLDER or path.match(".*.partial")
        if not is_scrap and path.name != lock_of(folder / RUN_FILE).name:
            other_way = ", or carry on its run with --resume" * has_run
            raise JohnvilleError(f"{folder} is not empty. Name another folder{other_way}.")
