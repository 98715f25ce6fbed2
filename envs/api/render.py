"""A board and the latest lines of the story, as text."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from johnville.engine.board import Board, Tag
from johnville.engine.prose import last_lines

_RECENT_LINES = 6


def print_story(lines: Sequence[str]) -> None:
    if lines:
        # A pipe on Windows has an encoding that lacks most of the world's letters.
        console = Console()
        encoded = "\n".join(lines).encode(console.encoding, "replace")
        console.print(Text(encoded.decode(console.encoding)))


def as_text(title: str, board: Board, names: Sequence[str], story: Sequence[str]) -> str:
    buffer = io.StringIO()
    console = Console(file=buffer, width=100, color_system=None, force_jupyter=False)
    console.print(Text(f"{title}\n{board['scene']}\n{_status(board)}"))
    for index, (heading, *rows) in enumerate(_tables(board, names)):
        table = Table("", *heading, box=box.SIMPLE_HEAD, pad_edge=False)
        for number, row in enumerate(rows):
            table.add_row(">" if (index, number) == (0, board["active"]) else "", *map(Text, row))
        if rows:
            console.print(table)
    console.print(Text("\n".join(last_lines(story, _RECENT_LINES))))
    return "".join(f"{line.rstrip()}\n" for line in buffer.getvalue().splitlines())


def _status(board: Board) -> str:
    return " · ".join(filter(None, [board["status"], _joined(board["tags"])]))


def _tables(board: Board, names: Sequence[str]) -> list[list[list[str]]]:
    """The seats, and what is on offer. The first row of each names its columns."""
    cards = board["cards"]
    unit = next((card["unit"] for card in cards if card["unit"]), "")
    labels = list(dict.fromkeys(label for card in cards for label, _ in card["facts"]))
    seats = [["Seat", unit, *labels, ""]]
    for name, card in zip(names, cards, strict=False):
        facts = (dict(card["facts"]).get(label, "-") for label in labels)
        seats.append([name, card["figure"], *facts, _joined(card["tags"])])
    return [seats, [["On offer"], *([_joined(x.get("tags", []))] for x in board["offers"])]]


def _joined(tags: list[Tag]) -> str:
    return ", ".join(tag["text"] for tag in tags)
