"""The sheets that are written in a lobby, and what a GM may do with them there."""

from typing import Any

from johnville.engine.errors import require
from johnville.table.game.people import Person
from johnville.table.rooms.commands import SendBack, SetLevel


def review(person: Person, command: SetLevel | SendBack) -> None:
    sheet = person.sheet
    require(sheet, f"{person.name} has handed in no sheet.")
    assert sheet
    if isinstance(command, SetLevel):
        person.sheet = sheet.with_level(command.old, command.new)
        name = next(each.name for each in sheet.obsessions if each.level == command.old)
        person.sheet_note = f"The GM has made “{name}” level {command.new}."
    else:
        person.sheet, person.sent_back = None, sheet
        person.sheet_note = f"The GM has sent it back. {command.note or ''}".strip()


def shown(person: Person) -> dict[str, Any] | None:
    """For its writer and the GM alone."""
    sheet = person.written
    about = {"note": person.sheet_note, "is_sent_back": person.sheet is None}
    return sheet.model_dump() | about if sheet else None
