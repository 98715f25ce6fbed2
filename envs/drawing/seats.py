"""A seat's card."""

from functools import lru_cache

from johnville.engine.tableau import Bid, Meter, Seat
from johnville.envs.drawing.canvas import (
    ACCENT,
    DIM,
    FAINT,
    INK,
    LABEL_ROW,
    LINE,
    NIGHT,
    SEAT_COLOURS,
    TONES,
    Canvas,
    Colour,
    Pixels,
)
from johnville.envs.drawing.lettering import Style, width_of

_PADDING, _BADGE, _COIN, _PIP = 12, 26, 28, 18
_NAME, _SMALL, _FIGURE = Style(20, is_bold=True), Style(15), Style(22, is_bold=True)
_NUMERAL = Style(16, is_bold=True)
# So many pips get a row of their own, where they line up from card to card.
_LONG_METER = 8


@lru_cache(64)
def seat_card(number: int, seat: Seat, width: int, height: int) -> Pixels:
    """Its rows are the name and bid, any caption, the figure and its pips, and the labels."""
    card, room = Canvas(width, height), width - 2 * _PADDING
    colour, ink = (DIM, DIM) if seat.standing == "out" else (SEAT_COLOURS[number], INK)
    face = card.panel(0, 0, width, height, {"active": colour, "winner": ACCENT}.get(seat.standing))
    slack = 4 if height > 120 else 0
    y, right = 21 + slack, width - _PADDING

    card.disc(_PADDING, y - _BADGE // 2, _BADGE, colour)
    mark = "★" if seat.standing == "winner" else str(number)
    card.centred(_PADDING + _BADGE // 2, y, mark, _NUMERAL, NIGHT)
    left = _PADDING + _BADGE + 8
    stop = _bid(card, right, y, seat.bid, colour, face) - 8 if seat.bid else right
    end = card.text(left, y, seat.called, _NAME, colour, stop - left) + 8
    if seat.character and stop - end > 40:
        card.text(end, y + 2, seat.name, _SMALL, DIM, stop - end)

    if seat.caption:
        y += 23 + slack
        card.text(_PADDING, y, seat.caption, _SMALL, FAINT, room)
    y += (21 if seat.caption else 32) + slack
    end = card.text(_PADDING, y, seat.figure, _FIGURE, ink, room) + 6
    end = card.text(end, y + 2, seat.unit, _SMALL, FAINT, right - end) + 12
    if meter := seat.meter:
        if meter.room >= _LONG_METER and not (seat.caption and seat.labels):
            end, y = _PADDING, y + 26 + slack
        _pips(card, end, y, right - end, meter, colour, face)

    y += 13 + slack
    card.labels(_PADDING, y, seat.labels, room, (height - y) // LABEL_ROW, face)
    return card.pixels()


def _bid(card: Canvas, right: int, y: int, bid: Bid, colour: Colour, face: Colour) -> int:
    """Returns the x at which it starts."""
    left, (rim, amount) = right - _COIN, (DIM, "?") if bid.amount is None else (colour, bid.amount)
    card.ring(left, y - _COIN // 2, _COIN, rim, colour if bid.has_won else face)
    card.centred(left + _COIN // 2, y, str(amount), _NUMERAL, NIGHT if bid.has_won else INK)
    left -= width_of("bid", _SMALL) + 6
    card.text(left, y + 1, "bid", _SMALL, FAINT)
    return left


def _pips(
    card: Canvas, x: int, y: int, room: int, meter: Meter, colour: Colour, face: Colour
) -> None:
    """If they would be too small to count, the figure must do."""
    step = min(_PIP, room // max(meter.room, 1))
    colour, size = colour if meter.tone == "plain" else TONES[meter.tone], step * 7 // 9
    for pip in range(meter.room if step >= _PIP // 2 else 0):
        place = x + pip * step, y - size // 2, size
        if meter.sure <= pip < meter.possible:
            card.ring(*place, colour, face)
        else:
            card.disc(*place, colour if pip < meter.sure else LINE)
