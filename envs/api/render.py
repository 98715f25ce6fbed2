"""A board and the latest lines of the story, as text or as a picture."""

import io
import textwrap
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from johnville.engine.board import Board, Tag

WIDTH, HEIGHT = 960, 544

_RECENT_LINES = 6
_MARGIN, _LINE = 24, 25
_PAPER, _PANEL, _INK, _FAINT, _ACCENT = "#1b1d2a", "#272a3d", "#ecebe4", "#9a9db3", "#f2b84b"


def print_story(lines: Sequence[str]) -> None:
    if lines:
        Console().print(Text("\n".join(lines)))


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
    console.print(Text("\n".join(_recent(story))))
    return "".join(f"{line.rstrip()}\n" for line in buffer.getvalue().splitlines())


def as_picture(
    title: str, board: Board, names: Sequence[str], story: Sequence[str]
) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, 8), title, _ACCENT, _font(24))
    for top, line in ((38, board["scene"]), (58, _status(board))):
        pen.text((_MARGIN, top), _fitted(line, WIDTH - 2 * _MARGIN), _FAINT, _font(15))

    tables = _tables(board, names)
    needs = [_column_widths(table) for table in tables]
    gaps = _MARGIN * (len(needs) + 1)
    scale, left = (WIDTH - gaps) / sum(map(sum, needs)), float(_MARGIN)
    for index, (table, widths) in enumerate(zip(tables, needs, strict=True)):
        scaled = [width * scale for width in widths]
        _draw_table(pen, table, scaled, left, board["active"] if index == 0 else None)
        left += sum(scaled) + _MARGIN

    wrapped = [part for line in _recent(story) for part in textwrap.wrap(line, 115)]
    for number, line in enumerate(wrapped[-7:]):
        pen.text((_MARGIN, 352 + number * _LINE), line, _INK, _font(16))
    return np.array(image)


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


def _draw_table(
    pen: ImageDraw.ImageDraw,
    table: list[list[str]],
    widths: list[float],
    left: float,
    active_row: int | None,
) -> None:
    top = 84
    pen.rounded_rectangle((left, top, left + sum(widths), top + 10 * _LINE), 8, _PANEL)
    for number, row in enumerate(table, start=-1):
        colour = _FAINT if number < 0 else _ACCENT if number == active_row else _INK
        x, y = left + 12, top + 12 + (number + 1) * _LINE
        for cell, width in zip(row, widths, strict=True):
            pen.text((x, y), _fitted(cell, width - 16), colour, _font(15))
            x += width


def _column_widths(table: list[list[str]]) -> list[float]:
    return [max(map(_font(15).getlength, column)) + 28 for column in zip(*table, strict=True)]


def _fitted(text: str, width: float) -> str:
    measure = _font(15).getlength
    if len(text) <= 4 or measure(text) <= width:
        return text
    kept = bisect(range(2, len(text)), width, key=lambda n: measure(f"{text[:n]}...")) + 1
    return f"{text[:kept]}..."


def _recent(story: Sequence[str]) -> list[str]:
    return [*islice(filter(None, reversed(story)), _RECENT_LINES)][::-1]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
