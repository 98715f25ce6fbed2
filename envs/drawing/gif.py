"""A recorded game as an animated GIF."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from johnville.engine.files import user_path, write_whole
from johnville.envs.drawing import canvas
from johnville.envs.drawing.canvas import Pixels, mixed
from johnville.envs.drawing.frame import frame_of
from johnville.envs.recording.recorder import Narrator
from johnville.envs.records import Record
from johnville.envs.replay import rounds_of

_LINES_AT_ONCE = 3
_LETTERS_A_SECOND = 30
_LEAST_SECONDS, _MOST_SECONDS, _SECONDS_AT_THE_END = 1.0, 8.0, 4.0
_UNCHANGED, _RUN = 255, 32

Shot = tuple[Pixels, float]
"""A frame, and its seconds."""


def save_gif(
    record: Record, path: str | Path, names: Sequence[str] | None = None, seat: int | None = None
) -> None:
    """Draw each round of a game as a spectator saw it, or as `seat` did."""
    write_whole(user_path(path), b"".join(_encoded(_shots(record, names, seat))))


def _shots(record: Record, names: Sequence[str] | None, seat: int | None) -> Iterator[Shot]:
    """Each stays long enough for its new lines to be read."""
    game = record.config.game
    names = names or game.seat_names(record.config.options.players)
    narrator, story, events_told = Narrator(record.config, names), list[str](), 0
    for env in rounds_of(record):
        view = env.view(seat)
        news = [line for line in narrator.tell(*view.events[events_told:]) if line]
        events_told = len(view.events)
        for start in range(0, len(news) or 1, _LINES_AT_ONCE):
            lines = news[start : start + _LINES_AT_ONCE]
            story += lines
            frame = frame_of(game, view, names, story)
            seconds = sum(map(len, lines)) / _LETTERS_A_SECOND
            yield frame, min(max(seconds, _LEAST_SECONDS), _MOST_SECONDS)
    yield frame, _SECONDS_AT_THE_END


def _encoded(shots: Iterable[Shot]) -> Iterator[bytes]:
    """Each frame holds only what changed. `Image.save` would keep all the frames in memory."""
    before = None
    for frame, seconds in shots:
        image = Image.fromarray(frame).quantize(palette=_palette(), dither=Image.Dither.NONE)
        now = np.asarray(image)
        if before is None:
            yield from GifImagePlugin.getheader(image, info={"loop": 0})[0]
            box = 0, 0, *image.size
        else:
            box = Image.fromarray(now != before).getbbox() or (0, 0, 1, 1)
            image.paste(_UNCHANGED, mask=Image.fromarray(_in_same_runs(now, before)))
        timing = {"duration": round(1000 * seconds), "transparency": _UNCHANGED, "disposal": 1}
        yield from GifImagePlugin.getdata(image.crop(box), box[:2], **timing)
        before = now
    yield b";"


def _in_same_runs(now: Pixels, before: Pixels) -> NDArray[np.bool_]:
    """Lone pixels that happen to stay the same compress worse than the new text around them."""
    is_same = (now == before).reshape(len(now), -1, _RUN).all(axis=2)
    return np.repeat(is_same, _RUN, axis=1)


@cache
def _palette() -> Image.Image:
    """Each colour, and a few steps towards it for smooth edges. More would only swell the file."""
    grounds = canvas.NIGHT, canvas.PANEL, canvas.RAISED, canvas.LINE
    inks = canvas.INK, canvas.DIM, canvas.ACCENT, *canvas.TONES.values(), *canvas.SEAT_COLOURS
    steps = [mixed(canvas.PANEL, ink, share) for ink in inks for share in (0.25, 0.5, 0.75, 1)]
    colours = [*grounds, *steps]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*colours, *[canvas.NIGHT] * (256 - len(colours)))])
    return palette
