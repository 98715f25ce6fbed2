"""The parts of a frame around the seats: the header, the scene, the offers, the die, the story."""

import re
from functools import lru_cache
from itertools import pairwise

from johnville.engine.board import Tone
from johnville.engine.tableau import Label, Offer, Roll
from johnville.envs.drawing.canvas import (
    ACCENT,
    DIM,
    FAINT,
    INK,
    LABEL_HEIGHT,
    LABEL_ROW,
    NIGHT,
    PANEL,
    RAISED,
    SEAT_COLOURS,
    TONES,
    Canvas,
    Colour,
    Pixels,
    width_of_labels,
)
from johnville.envs.drawing.lettering import Style, width_of, wrapped

Cast = tuple[tuple[str, int], ...]
"""Each name that the story may use, and its seat."""

_MOST_STAGES, _DIE = 60, 84
_STORY, _STORY_LEADING = Style(19), 26
# By face, the pips' places in a grid of three by three.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@lru_cache(4)
def header(game: str, title: str, labels: tuple[Label, ...], width: int, height: int) -> Pixels:
    canvas, middle = Canvas(width, height), height // 2
    room = min(width_of_labels(labels), width // 2)
    canvas.labels(width - room, middle - LABEL_HEIGHT // 2, labels, room)
    end = canvas.text(0, middle, game, Style(24, is_bold=True), ACCENT) + (14 if game else 0)
    canvas.text(end, middle + 1, title, Style(20), FAINT, width - room - end - 16)
    return canvas.pixels()


@lru_cache(4)
def track(stages: tuple[Tone | None, ...], width: int, height: int) -> Pixels:
    canvas, count = Canvas(width, height), min(len(stages), _MOST_STAGES) or 1
    edges = [number * (width + 4) // count for number in range(count + 1)]
    for number, (left, right) in enumerate(pairwise(edges)):
        tone = stages[number * len(stages) // count] if stages else None
        canvas.box(left, 0, right - left - 4, height, TONES[tone] if tone else RAISED, 2)
    return canvas.pixels()


@lru_cache(4)
def scene(heading: str, detail: str, width: int, height: int) -> Pixels:
    canvas, large = Canvas(width, height), Style(28, is_bold=True)
    if width_of(heading, large) > width:
        large = Style(22, is_bold=True)
    lines = [(x, large, INK) for x in wrapped(heading, large, width, 1 if detail else 2)]
    lines += [(x, Style(17), FAINT) for x in wrapped(detail, Style(17), width, 2)]
    _stack(canvas, lines, is_centred=False)
    return canvas.pixels()


@lru_cache(4)
def banner(heading: str, detail: str, colour: Colour, width: int, height: int) -> Pixels:
    """A scene with nothing on offer, or the result."""
    canvas, large, room = Canvas(width, height), Style(46, is_bold=True), width - 80
    canvas.panel(0, 0, width, height)
    if width_of(heading, large) > room:
        large = Style(30, is_bold=True)
    lines = [(x, large, colour) for x in wrapped(heading, large, room, 2 if detail else 4)]
    lines += [(x, Style(22), FAINT) for x in wrapped(detail, Style(22), room, 2)]
    _stack(canvas, lines, is_centred=True)
    return canvas.pixels()


@lru_cache(32)
def offer_card(offer: Offer, width: int, height: int) -> Pixels:
    card, room = Canvas(width, height), width - 24
    taker = None if offer.taken_by is None else SEAT_COLOURS[offer.taken_by]
    face = card.panel(0, 0, width, height, taker)
    if height < 80:
        card.text(12, 16, offer.text, Style(16), INK, room)
        card.labels(10, height - LABEL_HEIGHT - 4, offer.labels, room, on=face)
        return card.pixels()
    rows = 1 + (width_of_labels(offer.labels) > room)
    foot = height - 5 - rows * LABEL_ROW
    for number, line in enumerate(wrapped(offer.text, Style(18), room, (foot - 9) // 22)):
        card.text(12, 20 + 22 * number, line, Style(18), INK)
    card.labels(10, foot, offer.labels, room + 4, rows, face)
    return card.pixels()


@lru_cache(16)
def status(text: str, cast: Cast, width: int, height: int) -> Pixels:
    canvas, style = Canvas(width, height), Style(20, is_bold=True)
    for line in wrapped(text, style, width, 1):
        _with_names(canvas, 0, height - 19, line, style, INK, cast)
    return canvas.pixels()


@lru_cache(8)
def die(roll: Roll | None, roller: str, width: int, height: int) -> Pixels:
    canvas, size = Canvas(width, height), _DIE
    canvas.panel(0, 0, width, height)
    if roll is None:
        top = (height - size - 32) // 2
        _die_face(canvas, (width - size) // 2, top, 5, RAISED, PANEL)
        canvas.centred(width // 2, top + size + 22, "No roll yet", Style(18), DIM)
        return canvas.pixels()

    colour = INK if roll.verdict.tone == "plain" else TONES[roll.verdict.tone]
    colour, ink = (DIM, DIM) if roll.is_past else (colour, INK)
    left, top = 18, (height - size - 40) // 2
    _die_face(canvas, left, top, roll.face, colour, NIGHT)
    canvas.text(left, top + size + 26, roll.verdict.text, Style(24, True), colour, width - 2 * left)
    left += size + 16
    room, seat = width - left - 10, DIM if roll.seat is None else SEAT_COLOURS[roll.seat]
    canvas.text(left, top + 14, roller, Style(19, True), DIM if roll.is_past else seat, room)
    canvas.text(left, top + 42, roll.subject, Style(18), ink, room)
    canvas.text(left, top + 70, roll.working, Style(18), DIM if roll.is_past else FAINT, room)
    return canvas.pixels()


@lru_cache(2)
def story(lines: tuple[str, ...], cast: Cast, width: int, height: int) -> Pixels:
    """As many whole lines as fit, with the newest at the foot and the brightest."""
    canvas, free = Canvas(width, height), (height - 16) // _STORY_LEADING
    canvas.panel(0, 0, width, height)
    top, rows = (height - (free - 1) * _STORY_LEADING) // 2, list[tuple[str, Colour]]()
    for age, line in enumerate(reversed(lines)):
        parts = wrapped(line, _STORY, width - 40, free)
        if len(rows) + len(parts) > free:
            break
        rows[:0] = [(part, FAINT if age else INK) for part in parts]
    for number, (row, colour) in enumerate(rows):
        _with_names(canvas, 20, top + number * _STORY_LEADING, row, _STORY, colour, cast)
    return canvas.pixels()


def _die_face(canvas: Canvas, x: int, y: int, face: int, colour: Colour, pips: Colour) -> None:
    canvas.box(x, y, _DIE, _DIE, colour, 16)
    for place in map(int, _PIPS[face]):
        canvas.disc(x + 12 + place % 3 * 22, y + 12 + place // 3 * 22, 16, pips)


def _stack(canvas: Canvas, lines: list[tuple[str, Style, Colour]], is_centred: bool) -> None:
    heights = [round(1.3 * style.size) for _, style, _ in lines]
    y = (canvas.height - sum(heights)) // 2
    for (text, style, colour), height in zip(lines, heights, strict=True):
        x = (canvas.width - width_of(text, style)) // 2 if is_centred else 0
        canvas.text(x, y + height // 2, text, style, colour)
        y += height


def _with_names(
    canvas: Canvas, x: int, y: int, text: str, style: Style, colour: Colour, cast: Cast
) -> None:
    seats = dict(cast)
    longest_first = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    for run in re.split(rf"(?<!\w)({longest_first})(?!\w)", text):
        x = canvas.text(x, y, run, style, SEAT_COLOURS[seats[run]] if run in seats else colour)
