"""A game that is over, kept as its reveal and its story once the room has moved on."""

from dataclasses import dataclass
from typing import Any, Self

from johnville.table.game.feed import Line, as_text, footnote_of
from johnville.table.game.play import Play
from johnville.table.game.screens import Outcome


@dataclass(frozen=True)
class FinishedGame:
    game: str
    title: str
    names: list[str]
    outcome: Outcome
    lines: list[Line]

    @classmethod
    def of(cls, title: str, play: Play[Any]) -> Self:
        return cls(
            play.config.game.name,
            f"{title}: {play.config.scenario.title}",
            list(play.names),
            play.outcome(),
            play.feed.seen_by(None),
        )

    def recap(self) -> str:
        """As plain text: the reveal, then the story. Each working is indented under its line."""
        outcome = self.outcome
        about = [outcome["ending"], *(tag["text"] for tag in outcome["tags"])]
        lines = [self.title, "", outcome["title"], *map(_indented, about), ""]
        for score in outcome["scores"]:
            lines.append(f"{self.names[score['seat']]} ({outcome['unit']}: {score['score']})")
            lines += [f"  {label}: {text}" for label, text in score["facts"]]
            lines += map(_indented, score["working"])
        lines.append("")
        for line in self.lines:
            lines.append(as_text(line, self.names))
            if footnote := footnote_of(line, self.names):
                lines.append(_indented(footnote))
        return "\n".join(lines) + "\n"


def _indented(text: str) -> str:
    return f"    {text}"
