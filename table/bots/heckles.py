"""Idle bots' remarks on what has just happened. They read only what is public."""

import random
from collections.abc import Sequence
from typing import Any

from johnville.table.bots.personalities import personality_of
from johnville.table.game.feed import Line
from johnville.table.game.play import Play
from johnville.table.rooms.commands import BotHeckle

HECKLE_CHANCE = 0.35

_LINES_BETWEEN_HECKLES = 4
_MISHAPS = ("hurt", "wound", "scrape", "knocked_out", "setback")


def heckle_on(play: Play[Any], start: int, chance: random.Random) -> BotHeckle | None:
    """Perhaps a remark on the lines from `start`."""
    lately = play.feed.latest(None, _LINES_BETWEEN_HECKLES)
    occasion = _occasion(play.feed.seen_by(None, start))
    is_too_soon = any(line["kind"] == "heckle" for line in lately)
    if not occasion or is_too_soon or play.game.is_over or chance.random() > HECKLE_CHANCE:
        return None
    kind, target = occasion
    remarks = [
        BotHeckle(seat=seat, text=text)
        for seat, person in enumerate(play.people)
        if person.kind == "bot" and seat not in (target, play.game.active)
        for text in getattr(personality_of(person), kind)
        if text not in play.feed.said
    ]
    return chance.choice(remarks) if remarks else None


def _occasion(lines: Sequence[Line]) -> tuple[str, int | None] | None:
    """The kind of heckle that suits the latest news, and whom that befell."""
    for line in reversed(lines):
        if line["kind"] in _MISHAPS:
            return "on_mishap", line.get("seat")
        if "good" in line:
            return "on_success" if line["good"] else "on_failure", line.get("seat")
        if line["kind"] in ("control", "initiative"):
            return "on_takeover", None
    return None
