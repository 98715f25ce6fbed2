"""A game's record: its events, filtered for a seat, saved and loaded."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from johnville.engine.errors import JohnvilleError, shown, within
from johnville.engine.events import Event
from johnville.engine.files import Format1, read_text, user_path, write_whole
from johnville.engine.schema import Count, Schema
from johnville.envs.config import Config
from johnville.envs.game import find_game

FORMAT = 1
MAX_RECORD_BYTES = 50_000_000


class Header(Schema):
    format: Format1
    game: str
    env: str
    options: dict[str, Any]
    seed: Annotated[Count, Field(ge=0, lt=2**64)]
    sheets_given: bool
    scenario: dict[str, Any]
    seated: tuple[str, ...] = ()

    def config(self) -> Config:
        spec = find_game(self.game)
        if self.env != spec.env_name:
            raise JohnvilleError(f"this release plays {spec.env_name}, not {shown(self.env)}.")
        scenario = spec.scenario.checked(self.scenario, "the scenario")
        options = spec.options.checked(self.options, "the options")
        if len(self.seated) not in (0, options.players):
            raise JohnvilleError(f"the header: seated should name {options.players} seats.")
        return Config.of(self.game, {**options.model_dump(), "record": True}, scenario)


@dataclass(frozen=True)
class Record:
    """One game, finished or not, with all its secrets: its options, its seed and its events.

    `Record.load` reads one from a file, and `replay` plays it again.
    """

    config: Config
    seed: int
    sheets_given: bool
    events: list[Event] = field(default_factory=list)
    seated: tuple[str, ...] = ()
    """Who played each seat, if that is known."""

    def seen_by(self, seat: int | None) -> list[Event]:
        """The events as one seat saw them, or with None, as a spectator did."""
        return as_seen_by(self.events, seat, self.config)

    def story(
        self, events: list[Event] | None = None, names: Sequence[str] | None = None
    ) -> Iterator[str]:
        """The game in words: all of it, or just `events`, such as those that a seat saw."""
        config = self.config
        names = names or config.game.seat_names(config.options.players)
        told = self.events if events is None else events
        return config.game.narrate(told, config.options, config.scenario, names)

    def save(self, path: str | Path) -> None:
        """Write JSON Lines. The scenario is included, so the file needs no other."""
        config = self.config
        options = config.options.model_dump(mode="json")
        header = Header(
            format=FORMAT,
            game=config.game.name,
            env=config.game.env_name,
            options={**options, "scenario": Path(options["scenario"]).name},
            seed=self.seed,
            sheets_given=self.sheets_given,
            scenario=config.scenario.model_dump(mode="json"),
            seated=self.seated,
        )
        first = header.model_dump(exclude_defaults=True)
        lines = (json.dumps(line) + "\n" for line in (first, *self.events))
        write_whole(user_path(path), "".join(lines).encode())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `save` or an environment's `save_record` wrote."""
        text = read_text(user_path(path), MAX_RECORD_BYTES)
        lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
        with within(path):
            header = Header.checked(_json_object(*next(lines)), "the header")
            config = header.config()
            events = [_event(number, line) for number, line in lines]
        return cls(config, header.seed, header.sheets_given, events, header.seated)


def as_seen_by(events: list[Event], seat: int | None, config: Config) -> list[Event]:
    redact, options = config.game.redact, config.options
    return [
        seen
        for event in events
        if event["event"] != "moves" and (seen := redact(event, seat, options)) is not None
    ]


def _json_object(number: int, line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise JohnvilleError(
            f"line {number} is not a JSON object. "
            "The file is cut off or damaged, or is not a game record."
        )
    return value


def _event(number: int, line: str) -> Event:
    event = _json_object(number, line)
    if "event" not in event:
        raise JohnvilleError(f"line {number} is not an event. A file holds one game's record.")
    return event
