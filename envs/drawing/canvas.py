"""The colours, which are those of game night's screens, and smooth shapes to paint with them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from johnville.engine.tableau import Label
from johnville.envs.drawing.lettering import Style, fitted, ink_of, width_of

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

NIGHT, PANEL, RAISED, LINE = (21, 19, 31), (33, 30, 48), (47, 43, 68), (69, 64, 96)
INK, FAINT, DIM, ACCENT = (244, 240, 232), (180, 174, 203), (132, 126, 158), (255, 195, 92)
TONES = {"plain": FAINT, "good": (139, 224, 164), "bad": (255, 156, 148), "secret": (213, 179, 255)}
SEAT_COLOURS = (
    *((255, 179, 107), (124, 199, 255), (255, 154, 193), (165, 226, 127)),
    *((195, 166, 255), (255, 226, 122), (114, 227, 214), (255, 149, 133)),
)

LABEL_HEIGHT, LABEL_ROW = 24, 28
_LABEL, _LABEL_PADDING, _LABEL_GAP = Style(15, is_bold=True), 9, 6
_SHORTEST_CUT = 150
_SAMPLES = 8


def mixed(under: Colour, over: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


def width_of_labels(labels: Sequence[Label]) -> int:
    widths = (width_of(x.text, _LABEL) + 2 * _LABEL_PADDING + _LABEL_GAP for x in labels)
    return sum(widths) - _LABEL_GAP


class Canvas:
    """Shapes are placed by their left and top, and text by its left and its middle."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width, height), NIGHT)

    def pixels(self) -> Pixels:
        return np.asarray(self._image)

    def box(self, x: int, y: int, width: int, height: int, colour: Colour, radius: int) -> None:
        radius, right, bottom = min(radius, width // 2, height // 2), x + width, y + height
        self._image.paste(colour, (x + radius, y, right - radius, bottom))
        self._image.paste(colour, (x, y + radius, right, bottom - radius))
        places = [(a, b) for b in (y, bottom - radius) for a in (x, right - radius)]
        for place, corner in zip(places, _corners(radius), strict=False):
            self._image.paste(colour, place, corner)

    def panel(
        self, x: int, y: int, width: int, height: int, highlight: Colour | None = None
    ) -> Colour:
        """Returns the colour of its face."""
        if highlight is None:
            self.box(x, y, width, height, PANEL, 14)
            return PANEL
        self.box(x, y, width, height, highlight, 14)
        self.box(x + 2, y + 2, width - 4, height - 4, RAISED, 12)
        return RAISED

    def disc(self, x: int, y: int, size: int, colour: Colour) -> None:
        self.box(x, y, size, size, colour, size)

    def ring(self, x: int, y: int, size: int, colour: Colour, inside: Colour) -> None:
        self.disc(x, y, size, colour)
        self.disc(x + 2, y + 2, size - 4, inside)

    def text(
        self, x: int, y: int, text: str, style: Style, colour: Colour, room: int | None = None
    ) -> int:
        """Returns the x at which it ends. With `room`, it is cut to that width."""
        text = text if room is None else fitted(text, style, room)
        if text:
            mask, left, top = ink_of(text, style)
            self._image.paste(colour, (x + left, y + top + round(0.36 * style.size)), mask)
        return x + width_of(text, style)

    def centred(self, x: int, y: int, text: str, style: Style, colour: Colour) -> None:
        self.text(x - width_of(text, style) // 2, y, text, style, colour)

    def labels(
        self, x: int, y: int, labels: Sequence[Label], room: int, rows: int = 1, on: Colour = PANEL
    ) -> None:
        """As many as fit, and then a count of the others."""
        rest = list(labels)
        for row in range(rows):
            shown, rest = _row_of(rest, room, is_last=row == rows - 1)
            left = x
            for text, tone in shown:
                width = width_of(text, _LABEL) + 2 * _LABEL_PADDING
                self.box(left, y, width, LABEL_HEIGHT, LINE if on == RAISED else RAISED, 12)
                self.text(left + _LABEL_PADDING, y + LABEL_HEIGHT // 2, text, _LABEL, TONES[tone])
                left += width + _LABEL_GAP
            y += LABEL_ROW


def _row_of(labels: list[Label], room: int, is_last: bool) -> tuple[list[Label], list[Label]]:
    """One row, and the labels left over. Only its first is ever cut, to let in what must follow."""
    for count in range(len(labels), 0, -1):
        (first, *others), rest = labels[:count], labels[count:]
        others += [Label(f"{len(rest)} more")] if is_last and rest else []
        over = width_of_labels([first, *others]) - room
        if over <= 0:
            return [first, *others], rest
        width = width_of(first.text, _LABEL) - over
        if count == 1 or (is_last and width >= _SHORTEST_CUT):
            return [first._replace(text=_cut(first.text, width)), *others], rest
    return [], []


def _cut(text: str, width: int) -> str:
    """A number at the end stays, as in "Animal Han… +2"."""
    start, _, last = text.rpartition(" ")
    if not (start and last.lstrip("+-").isdigit()):
        return fitted(text, _LABEL, width)
    return f"{fitted(start, _LABEL, width - width_of(f' {last}', _LABEL))} {last}"


@cache
def _corners(radius: int) -> list[Image.Image]:
    """Pillow's own curves are jagged, so these are drawn large and reduced."""
    if not radius:
        return []
    large = Image.new("L", (2 * radius * _SAMPLES,) * 2)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), 255)
    disc = large.reduce(_SAMPLES)
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]
