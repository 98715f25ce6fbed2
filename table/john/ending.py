"""How a game of Everyone is John ended, and how each score adds up."""

from collections.abc import Sequence
from typing import NamedTuple

from johnville.engine.events import Event
from johnville.engine.john.view import OwnSheet
from johnville.engine.prose import counted, listed
from johnville.table.game.screens import Outcome, Score

_ENDINGS = {
    "spent": "The Voices ran out of Willpower, and John fell asleep.",
    "time": "The GM called time.",
    "death": "John died.",
}


class Held(NamedTuple):
    """One of a Voice's obsessions."""

    name: str
    level: int
    times: int


def outcome_of(
    end: Event, sheets: Sequence[OwnSheet], held: Sequence[Sequence[Held]], names: Sequence[str]
) -> Outcome:
    winners = end["winners"]
    scores: list[Score] = [
        {
            "seat": seat,
            "score": sheet.points,
            "won": seat in winners,
            "facts": secrets_of(sheet, held[seat]),
            "working": [*map(_working, held[seat]), *_total(held[seat])],
        }
        for seat, sheet in enumerate(sheets)
    ]
    who = listed([names[seat] for seat in winners]) or "Nobody"
    forfeit = "" if winners else " By a house rule, that leaves no winner."
    return {
        "title": f"{who} {'share the win' if len(winners) > 1 else 'wins'}",
        "ending": _ENDINGS[end["reason"]] + forfeit,
        "tags": [],
        "unit": "points",
        "scores": scores,
    }


def secrets_of(sheet: OwnSheet, held: Sequence[Held]) -> list[tuple[str, str]]:
    obsessions = [("Obsession", f"{x.name} (level\N{NO-BREAK SPACE}{x.level})") for x in held]
    by_level = [(f"Level {x.level}", x.name) for x in held]
    return [*(by_level if len(held) > 1 else obsessions), ("Skills", ", ".join(sheet.skills))]


def _working(held: Held) -> str:
    times, points = counted(held.times, "fulfilment"), counted(held.times * held.level, "point")
    return f"{times} \N{MULTIPLICATION SIGN} level {held.level} = {points}"


def _total(held: Sequence[Held]) -> list[str]:
    points = [each.times * each.level for each in held]
    total = f"{' + '.join(map(str, points))} = {counted(sum(points), 'point')}"
    return [total] if len(held) > 1 else []
