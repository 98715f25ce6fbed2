"""Where each part of a frame goes. A part is drawn again only when it changes."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil

from johnville.engine.prose import last_lines
from johnville.engine.tableau import Tableau, plain_tableau
from johnville.engine.view import SeatView
from johnville.envs.drawing import panels
from johnville.envs.drawing.canvas import ACCENT, INK, TONES, Canvas, Pixels
from johnville.envs.drawing.seats import seat_card
from johnville.envs.game import GameSpec

WIDTH, HEIGHT = 1280, 720

_MARGIN, _GAP, _COLUMNS = 24, 12, 4
_INNER = WIDTH - 2 * _MARGIN
# From the top of the frame.
_HEADER, _TRACK, _SCENE, _STATUS, _SEATS, _FOOT = 8, 54, 62, 276, 318, HEIGHT - 16
_DIE_WIDTH = 299
_MOST_LINES = 9

Placed = tuple[int, int, Pixels]


def frame_of(game: GameSpec, view: SeatView, names: Sequence[str], story: Sequence[str]) -> Pixels:
    """A new array of `HEIGHT` by `WIDTH` by 3. It shows only what the view and the story tell."""
    tableau = game.illustrate(view, plain_tableau(view, game.board_of(view, names), names))
    frame = _background().copy()
    for x, y, part in _parts(tableau, story):
        frame[y : y + part.shape[0], x : x + part.shape[1]] = part
    return frame


def _parts(tableau: Tableau, story: Sequence[str]) -> Iterator[Placed]:
    seats = tableau.seats
    cast = tuple((x, n) for n, seat in enumerate(seats) for x in (seat.called, seat.name))
    heading = tableau.game, tableau.title, tableau.labels
    yield _MARGIN, _HEADER, panels.header(*heading, _INNER, _TRACK - _HEADER)
    yield _MARGIN, _TRACK, panels.track(tableau.track, _INNER, 4)
    yield from _stage(tableau)
    yield _MARGIN, _STATUS, panels.status(tableau.status, cast, _INNER, _SEATS - _STATUS)

    height = 128 if len(seats) <= _COLUMNS else 222
    for number, (x, y, *size) in enumerate(_grid(len(seats), _SEATS, height)):
        yield x, y, seat_card(number, seats[number], *size)

    top, roll = _SEATS + height + _GAP, tableau.roll
    roller = "" if not roll or roll.seat is None else seats[roll.seat].called
    yield _MARGIN, top, panels.die(roll, roller, _DIE_WIDTH, _FOOT - top)
    lines = last_lines(story, _MOST_LINES)
    left = _MARGIN + _DIE_WIDTH + _GAP
    yield left, top, panels.story(lines, cast, WIDTH - _MARGIN - left, _FOOT - top)


def _stage(tableau: Tableau) -> Iterator[Placed]:
    heading, detail, offers = tableau.scene, tableau.detail, tableau.offers
    if tableau.result or not offers:
        colour = INK
        if tableau.result:
            heading, tone = tableau.result
            colour = ACCENT if tone == "good" else TONES[tone]
        top = _SCENE + 12
        yield _MARGIN, top, panels.banner(heading, detail, colour, _INNER, _STATUS - top)
        return
    height = 96 if detail else 70
    yield _MARGIN, _SCENE, panels.scene(heading, detail, _INNER, height)
    cells = _grid(len(offers), _SCENE + height, _STATUS - _SCENE - height)
    for offer, (x, y, *size) in zip(offers, cells, strict=True):
        yield x, y, panels.offer_card(offer, *size)


def _grid(count: int, top: int, height: int) -> Iterator[tuple[int, int, int, int]]:
    """The left, top, width and height of each cell, in as few rows as will do."""
    rows = ceil(count / _COLUMNS)
    columns, gap = ceil(count / rows), 8
    across, down = (_INNER + _GAP) // columns, (height + gap) // rows
    for cell in range(count):
        row, column = divmod(cell, columns)
        yield _MARGIN + column * across, top + row * down, across - _GAP, down - gap


@cache
def _background() -> Pixels:
    return Canvas(WIDTH, HEIGHT).pixels()
