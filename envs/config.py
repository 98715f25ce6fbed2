"""An environment's keyword arguments, checked: the game's options and the adapter's own."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

import johnville
from johnville import configs
from johnville.engine.core import MAX_ROUNDS
from johnville.engine.errors import JohnvilleError, require, unknown
from johnville.engine.files import (
    MAX_TOML_BYTES,
    find_config,
    parse_toml,
    read_text,
    read_unchecked_toml,
)
from johnville.engine.generated import generated_number
from johnville.engine.options import BaseScenario, Options
from johnville.engine.schema import Count, Schema
from johnville.envs.game import GameSpec, ObservationKind, find_game, optional_part

RENDER_MODES = ["human", "ansi", "rgb_array"]
MOST_SCENARIOS = 2048
_REMEMBERED_FILES = 16


class AdapterOptions(Schema):
    observation: Annotated[
        ObservationKind,
        Field(description="A summary of the game, the events since the seat last acted, or both"),
    ] = "features"
    flat: Annotated[
        bool,
        Field(description="For PettingZoo: the array alone, with the mask in `info`"),
    ] = False
    on_illegal: Annotated[
        Literal["fallback", "raise"],
        Field(description="Replace an illegal action with the most passive one, or raise an error"),
    ] = "fallback"
    record: Annotated[
        bool, Field(description="Keep events during play. Faster if you read them at every step")
    ] = False
    render_mode: Annotated[
        Literal["human", "ansi", "rgb_array"] | None,
        Field(description="Print the story, or return text or a picture from `render()`"),
    ] = None
    max_cycles: Annotated[
        Annotated[Count, Field(ge=1, le=MAX_ROUNDS)] | None,
        Field(description="Truncate a game after this many rounds of decisions"),
    ] = None


@dataclass(frozen=True)
class Config:
    """A game with its checked options and its scenario. `Config.of` makes one from keywords."""

    game: GameSpec
    options: Options
    scenario: BaseScenario
    adapter: AdapterOptions
    in_turn: tuple[tuple[Options, BaseScenario], ...] = ()
    """Where tables differ, what they take in turn. `at` gives one table's own."""

    @classmethod
    def of(
        cls, game: str, keywords: Mapping[str, Any], scenario: BaseScenario | None = None
    ) -> Self:
        """`scenario`, if given, stands in for the file that the keywords name."""
        spec = find_game(game)
        _require_known(keywords, [*spec.options.model_fields, *AdapterOptions.model_fields])
        ours = {key: keywords[key] for key in keywords if key in AdapterOptions.model_fields}
        theirs = {key: keywords[key] for key in keywords if key not in ours}
        adapter = AdapterOptions.checked(ours, "bad option")
        require(
            not isinstance(theirs.get("scenario"), list | tuple),
            "a list of scenarios is for environments of many tables, such as batch_env().",
        )
        if isinstance(theirs.get("scenario"), Mapping):
            scenario = _checked(spec, theirs["scenario"], "the scenario").for_environments()
            theirs["scenario"] = scenario.title
        named = spec.options.checked(theirs, "bad option").scenario
        scenario = scenario or _generated(spec, named)
        if scenario is None:
            path = find_config(spec.name, "scenario", named)
            read = _read_shipped if path.is_relative_to(configs.FOLDER) else _read_for_environments
            scenario = read(spec.name, path)
        merged = {**scenario.options, **theirs, "scenario": named}
        return cls(spec, spec.options.checked(merged, f"{named}: options"), scenario, adapter)

    @classmethod
    def unrendered(cls, game: str, keywords: Mapping[str, Any]) -> Self:
        """For the environments of many tables."""
        if keywords.get("render_mode") is not None:
            raise JohnvilleError("render_mode is for environments of one table. Leave it out.")
        scenarios = keywords.get("scenario")
        if not isinstance(scenarios, list | tuple):
            return cls.of(game, keywords)
        require(
            0 < len(scenarios) <= MOST_SCENARIOS,
            f"a list should have 1 to {MOST_SCENARIOS:,} scenarios, not {len(scenarios):,}.",
        )
        configs = [cls.of(game, {**keywords, "scenario": each}) for each in scenarios]
        require(
            len({each.options.players for each in configs}) == 1,
            "these scenarios prefer different numbers of seats. Set `players` for them all.",
        )
        return cls.mixed(configs)

    @classmethod
    def mixed(cls, configs: Sequence[Self]) -> Self:
        """For tables that take `configs` in turn. It is the one with the most seats, otherwise."""
        widest = max(configs, key=lambda each: each.options.players)
        return replace(widest, in_turn=tuple((each.options, each.scenario) for each in configs))

    def at(self, table: int) -> Self:
        if not self.in_turn:
            return self
        options, scenario = self.in_turn[table % len(self.in_turn)]
        return replace(self, options=options, scenario=scenario, in_turn=())

    @classmethod
    def of_rules(cls, game: str, options: Mapping[str, Any], **adapter: Any) -> Self:
        """For callers that let their user set the game's options, but not the adapter's."""
        _require_known(options, find_game(game).options.model_fields)
        return cls.of(game, {**options, **adapter})

    @classmethod
    def for_table(cls, game: str, options: Mapping[str, Any]) -> Self:
        """With the whole scenario. The others leave out what only a human GM's table uses."""
        spec = find_game(game)
        named = spec.options.checked(options, "bad option").scenario
        whole = _generated(spec, named) or _read_whole(
            spec, find_config(spec.name, "scenario", named)
        )
        return cls.of(game, options, whole)

    def changed(self, options: Mapping[str, Any]) -> Self:
        """The same game with some options changed."""
        kept = {**self.options.model_dump(), **self.adapter.model_dump()}
        scenario = None if "scenario" in options else self.scenario
        return self.of(self.game.name, {**kept, **options}, scenario)

    @property
    def recording(self) -> bool:
        return self.adapter.record or self.adapter.render_mode is not None

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _require_known(options: Iterable[str], known: Collection[str]) -> None:
    for option in options:
        if option not in known:
            raise unknown("option", option, known)


def _read_for_environments(game: str, path: Path) -> BaseScenario:
    return _parse_for_environments(game, read_text(path, MAX_TOML_BYTES), path)


@lru_cache(_REMEMBERED_FILES)
def _parse_for_environments(game: str, text: str, path: Path) -> BaseScenario:
    """Parsing a long file takes many times as long as making an environment."""
    return _checked(find_game(game), parse_toml(text, path), path).for_environments()


# Most of a shipped file is for the table, and only a user's file changes while a program runs.
_read_shipped = cache(_read_for_environments)


def _read_whole(spec: GameSpec, path: Path) -> BaseScenario:
    return _checked(spec, read_unchecked_toml(path), path)


def _generated(spec: GameSpec, name: str) -> BaseScenario | None:
    if (number := generated_number(name)) is None:
        return None
    module = f"johnville.engine.{spec.name}.generator"
    generator = optional_part(module, f"{spec.name} has no generated scenarios.")
    return spec.scenario.checked(generator.generate(number), name)


def _checked(spec: GameSpec, data: Mapping[str, Any], source: object) -> BaseScenario:
    if not data.keys() <= spec.scenario.model_fields.keys():
        for other in map(find_game, johnville.GAMES):
            fields = other.scenario.model_fields
            if {key for key in fields if fields[key].is_required()} <= data.keys() <= fields.keys():
                raise JohnvilleError(f"{source} is a scenario for {other.name}, not {spec.name}.")
    scenario = spec.scenario.checked(data, source)
    if "scenario" in scenario.options:
        raise JohnvilleError(f"{source}: options: a scenario cannot name another scenario.")
    spec.options.checked(scenario.options, f"{source}: options")
    return scenario
