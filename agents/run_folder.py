"""A training run on disk: what it was asked to do, how far it has got, and its files."""

import json
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from johnville.agents.recipe import Recipe
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import Format1, find_config, read_text, read_toml, write_whole
from johnville.engine.schema import Count, Schema
from johnville.engine.seeds import seed_or_new
from johnville.envs.config import Config
from johnville.envs.game import find_game

RUN_FILE = "run.json"
TRAINER_FILE = "trainer.safetensors"
CURVE_FILE = "learning-curve.png"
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
    ) -> Self:
        name = find_game(game).name
        settings = read_toml(Recipe, find_config(name, "recipe", recipe))
        config = Config.of_rules(name, {**settings.options, **(options or {})})
        plan = {
            "format": FORMAT,
            "game": name,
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
            raise JohnvilleError(f"{folder} holds no run to resume: there is no {RUN_FILE} in it.")
        try:
            return cls.checked(json.loads(read_text(path, _MAX_RUN_BYTES)), path)
        except json.JSONDecodeError as error:
            raise JohnvilleError(f"{path} is damaged: {error}.") from None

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
        scenario = find_game(self.game).scenario.checked(self.scenario, "the run's scenario")
        return Config.of(self.game, self.options, scenario)


def claim_folder(folder: Path) -> None:
    """Make an empty folder for a new run. Earlier work is never overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise JohnvilleError(
                f"{folder} is not empty. Name another folder, or carry on its run with --resume."
            )
    except OSError as error:
        raise JohnvilleError(f"cannot use the folder {folder}: {error.strerror}.") from None
