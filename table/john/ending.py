"""How a game of Everyone is John ended, and how each score adds up."""

from collections.abc import Sequence

from johnville.engine.events import Event
from johnville.engine.john.view import OwnSheet
from johnville.engine.prose import counted, listed
from johnville.table.game.screens import Outcome, Score

_ENDINGS = {
    "spent": "The Voices ran out of Willpower, and John fell asleep.",
    "time": "The GM called time.",
    "death": "John died.",
}


def outcome_of(end: Event, sheets: Sequence[OwnSheet], names: Sequence[str]) -> Outcome:
    winners = end["winners"]
    scores: list[Score] = [
        {
            "seat": seat,
            "score": sheet.points,
            "won": seat in winners,
            "facts": secrets_of(sheet),
            "working": [_working(sheet)],
        }
        for seat, sheet in enumerate(sheets)
    ]
    who = listed([names[seat] for seat in winners]) or "Nobody"
    forfeit = "" if winners else " By the house rule, no points count."
    return {
        "title": f"{who} {'share the win' if len(winners) > 1 else 'wins'}",
        "ending": _ENDINGS[end["reason"]] + forfeit,
        "tags": [],
        "unit": "points",
        "scores": scores,
    }


def secrets_of(sheet: OwnSheet) -> list[tuple[str, str]]:
    obsession = f"{sheet.obsession} (level\N{NO-BREAK SPACE}{sheet.level})"
    return [("Obsession", obsession), ("Skills", ", ".join(sheet.skills))]


def _working(sheet: OwnSheet) -> str:
    times = counted(sheet.points // sheet.level, "fulfilment")
    return f"{times} \N{MULTIPLICATION SIGN} level {sheet.level} = {counted(sheet.points, 'point')}"
