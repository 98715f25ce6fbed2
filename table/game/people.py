"""Who is in a room."""

from dataclasses import dataclass
from typing import Literal

from johnville.engine.john.hosted.sheets import WrittenSheet

Difficulty = Literal["novice", "regular", "champion"]


@dataclass
class Person:
    id: int
    name: str
    kind: Literal["phone", "paper", "bot"]
    """With a device of their own, with the GM typing for them, or not human."""

    token_hash: str | None = None
    difficulty: Difficulty = "regular"
    sheet: WrittenSheet | None = None
    sent_back: WrittenSheet | None = None
    sheet_note: str = ""
    """What the GM has done to their sheet, or wants of it."""

    away: bool = False
    uses_model: bool = False
    agent: str | None = None
    """The label of the server's agent that plays for this bot, if one does."""

    shares: bool = False
    """Whether they have agreed that their games may be exported."""

    @property
    def is_bot_run(self) -> bool:
        return self.kind == "bot" or self.away

    @property
    def written(self) -> WrittenSheet | None:
        """Their sheet, whether or not it has been sent back."""
        return self.sheet or self.sent_back

    def hand_in(self, sheet: WrittenSheet | None) -> None:
        self.sheet, self.sent_back, self.sheet_note = sheet, None, ""
