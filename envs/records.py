"""A game's record: collected from the kernels, filtered for a seat, saved and loaded."""

import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from johnville.engine.errors import JohnvilleError, shown, within
from johnville.engine.events import MOVES, ROW_WIDTH, Event
from johnville.engine.files import Format1, read_text, user_path, write_whole
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.schema import Count, Schema
from johnville.engine.structs import Flags
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.envs.layout import WAIT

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
    """One game, finished or not, with all its secrets."""

    config: Config
    seed: int
    sheets_given: bool
    events: list[Event] = field(default_factory=list)
    seated: tuple[str, ...] = ()
    """Who played each seat, if that is known."""

    def seen_by(self, seat: int | None) -> list[Event]:
        """The events as one seat saw them, or with None, as a spectator did."""
        redact, options = self.config.game.redact, self.config.options
        seen = (redact(event, seat, options) for event in self.events if event["event"] != "moves")
        return [event for event in seen if event is not None]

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
        text = read_text(user_path(path), MAX_RECORD_BYTES)
        lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
        with within(path):
            header = Header.checked(_json_object(*next(lines)), "the header")
            config = header.config()
            events = [_event(number, line) for number, line in lines]
        return cls(config, header.seed, header.sheets_given, events, header.seated)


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


class Recorder:
    """Keeps each table's current game, and the one before it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._current: dict[int, Record] = {}
        self._previous: dict[int, Record] = {}

    def begin(self, games: NDArray[np.void], which: Flags) -> None:
        cores = games["core"]
        for table in np.flatnonzero(which).tolist():
            if table in self._current:
                self._previous[table] = self._current[table]
            seed, given = cores["seed"].item(table), cores["sheets_given"].item(table)
            self._current[table] = Record(self._config, seed, given)
        self.collect(games)

    def collect(self, games: NDArray[np.void]) -> None:
        spec, scenario = self._config.game, self._config.scenario
        logs = games["core"]["log"]
        counts, cells = logs["rows"], logs["cells"]
        for table in counts.nonzero()[0].tolist():
            events = self._current[table].events
            rows = iter(cells[table].reshape(-1, ROW_WIDTH)[: counts[table]].tolist())
            for row in rows:
                if row[0] == MOVES:
                    events.append(self._moves(row[1], next(rows)))
                else:
                    events.append(spec.decode(row, rows, events, scenario))
        counts.fill(0)

    def record(self, table: int, previous: bool) -> Record:
        if previous and table not in self._previous:
            raise JohnvilleError(f"table {table} is still playing its first game.")
        record = (self._previous if previous else self._current)[table]
        # A deep copy at a tenth of `deepcopy`'s cost, which every view pays.
        return replace(record, events=pickle.loads(pickle.dumps(record.events)))

    def _moves(self, phase: int, choices: list[int]) -> Event:
        actions = self._config.game.actions
        first = actions.first.item(phase)
        names = [
            actions.names[WAIT if choice == NO_CHOICE else first + choice]
            for choice in choices[: self._config.options.players]
        ]
        return {"event": "moves", "actions": names}
