"""What a room's log holds: each accepted command, as text that names nothing inside the engine."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from johnville.engine.errors import JohnvilleError
from johnville.table.rooms.commands import Command, Open, parse
from johnville.table.rooms.room import Room
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage import migration

FORMAT = 2


class UnreadableError(JohnvilleError):
    """Its message is a bare cause with no path, so that a page may show it."""


class Entry(NamedTuple):
    actor: int | None
    command: dict[str, Any]
    request: str | None = None
    """The sender's name for its message, by which a repeat is known."""

    digest: int | None = None
    """Of what the simulated GM did in reply. A replay must do the same, or the room is refused."""

    format: int = FORMAT

    @classmethod
    def of(
        cls, room: Room, actor: int | None, command: Command, request: str | None = None
    ) -> Self:
        """For the command that the room has just taken."""
        return cls(actor, command.as_message(), request, room.digest)

    @classmethod
    def opening(cls, command: Open) -> Self:
        return cls(None, command.as_message())

    @classmethod
    def from_text(cls, text: str) -> Self:
        fields = {"format": 1, **json.loads(text)}
        if fields["format"] > FORMAT:
            raise UnreadableError("a later release has played in it")
        if fields["format"] == 1:
            # It kept the engine's state as well, which the seed and the commands give again.
            fields.pop("changes", None)
        if unknown := fields.keys() - cls._fields:
            raise UnreadableError(
                f"a move has the field {min(unknown)!r}, which this release lacks"
            )
        return cls(**fields)

    def as_text(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"))

    def opened(self, registry: ScenarioRegistry | None = None) -> Room:
        usual = {"usual_rules": migration.USUAL_RULES} if self.format == 1 else {}
        opening = parse(self.command | usual, trusted=True)
        assert isinstance(opening, Open)
        return Room(opening, registry)

    def replayed(self, room: Room) -> Iterator[Command]:
        """Yields each of today's commands that it stands for, just before the room takes it."""
        commands = (
            migration.upgraded(self.command, room.play)
            if self.format == 1
            else [parse(self.command, trusted=True)]
        )
        for command in commands:
            yield command
            room.replay(self.actor, command)
        if self.digest not in (None, room.digest):
            raise UnreadableError("this release would not play its game as it was played")
