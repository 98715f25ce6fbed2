"""Measuring, wrapping and setting text. Most text lasts many frames, so all of it is cached."""

from bisect import bisect
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from johnville import configs

_OWN_FONTS = {
    False: str(configs.FOLDER / "fonts" / "Inter-Regular.otf"),
    True: str(configs.FOLDER / "fonts" / "Inter-SemiBold.otf"),
}
# Ours has the Latin, Greek and Cyrillic letters. Pillow looks for these among the system's fonts.
_SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "FreeSerif.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf"),
)
_NARROWEST_LETTER = 3
_NO_LETTER = "\U0010ffff"


class Style(NamedTuple):
    size: int
    is_bold: bool = False


class Ink(NamedTuple):
    """A line of text as a mask, and the mask's place from the start of the line's baseline."""

    mask: Image.Image
    left: int
    top: int


@lru_cache(8192)
def width_of(text: str, style: Style) -> int:
    return round(_font_for(text, style).getlength(text))


@lru_cache(1024)
def ink_of(text: str, style: Style) -> Ink:
    size = style.size
    mask = Image.new("L", (width_of(text, style) + size, 2 * size))
    left, top = size // 2, size * 3 // 2
    ImageDraw.Draw(mask).text((left, top), text, 255, _font_for(text, style), "ls")
    return Ink(mask, -left, -top)


@lru_cache(1024)
def fitted(text: str, style: Style, width: int) -> str:
    """On one line, and cut short if need be."""
    text = " ".join(text.split())
    if width_of(text, style) <= width:
        return text
    return f"{text[: _letters_within(text, style, width - width_of('…', style))].rstrip()}…"


@lru_cache(1024)
def wrapped(text: str, style: Style, width: int, most_lines: int = 99) -> tuple[str, ...]:
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) < most_lines - 1:
        end = _letters_within(rest, style, width)
        # Some languages have no spaces, and a name may be longer than a line.
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return (*lines, fitted(rest, style, width)) if rest else tuple(lines)


def _letters_within(text: str, style: Style, width: int) -> int:
    """At least one."""
    font, most = _font_for(text, style), min(len(text), max(width // _NARROWEST_LETTER, 1))

    def length(count: int) -> int:
        return round(font.getlength(text[:count]))

    return most if length(most) <= width else 1 + bisect(range(2, most), width, key=length)


def _font_for(text: str, style: Style) -> ImageFont.FreeTypeFont:
    name = _OWN_FONTS[style.is_bold]
    if not text.isascii() and _lacking(name, text):
        name = min((name, *_system_fonts()), key=lambda each: _lacking(each, text))
    return _font(name, style.size)


def _lacking(font: str, text: str) -> int:
    return sum(_shape(font, letter) == _shape(font, _NO_LETTER) for letter in set(text) - {" "})


@lru_cache(16384)
def _shape(font: str, letter: str) -> bytes:
    """A font draws every letter that it lacks as the same box."""
    return bytes(_font(font, 12).getmask(letter))


@cache
def _system_fonts() -> list[str]:
    found = []
    for name in _SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, size)
