"""The files that a match is asked to write. They are checked before any game is played."""

import csv
import io
from pathlib import Path

from johnville.arena.report.page import page_of
from johnville.arena.results import FORMAT, Match
from johnville.arena.run.plan import Plan
from johnville.arena.text import for_spreadsheet
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import new_file, write_whole

_COLUMNS = "format game seed agent among games mean low high variance_removed failure"


class ReportError(JohnvilleError):
    """A report could not be written. The match, which may have taken hours, is still here."""

    def __init__(self, message: str, match: Match) -> None:
        super().__init__(message)
        self.match = match


class Reports:
    def __init__(
        self, html: str | Path | None, table: str | Path | None, checkpoint: Path | None
    ) -> None:
        self._html, self._csv = (None if x is None else new_file(x) for x in (html, table))
        paths = [path.resolve() for path in (self._html, self._csv, checkpoint) if path]
        if len(set(paths)) < len(paths):
            raise JohnvilleError("the page, the CSV and the checkpoint each need their own file.")

    def write(self, match: Match, plan: Plan) -> None:
        try:
            if self._csv:
                write_whole(new_file(self._csv), csv_of(match).encode())
            if self._html:
                page = page_of(match, plan)
                write_whole(new_file(self._html), page.encode())
        except JohnvilleError as error:
            raise ReportError(str(error), match) from None


def csv_of(match: Match) -> str:
    """A row for each matchup, then one for each entrant that failed."""
    text, run = io.StringIO(), (FORMAT, match.game, match.seed)
    writer = csv.writer(text)
    writer.writerow(_COLUMNS.split())
    for each in match.matchups:
        names, score = map(for_spreadsheet, (each.agent, each.among)), each.score
        figures = each.games, score.mean, score.low, score.high, score.variance_removed
        writer.writerow((*run, *names, *figures, ""))
    for failure in match.failures:
        writer.writerow((*run, for_spreadsheet(failure.agent), *[""] * 6, failure.reason))
    return text.getvalue()
