"""A suite's leaderboard as a table, and any table as Markdown."""

from johnville.arena.report.wording import TextTable
from johnville.arena.suite import Leaderboard
from johnville.arena.text import for_markdown
from johnville.envs.game import find_game


def leaderboard_table(board: Leaderboard) -> TextTable:
    places, entries = 3 if find_game(board.game).cooperative else 2, board.entries
    rows = [
        [
            entry.agent,
            f"{entry.score.mean:.3f} ±{entry.score.margin:.3f}",
            *([] if entry.cross_play is None else [f"{entry.cross_play.mean:.3f}"]),
            *(f"{part.mean:.{places}f}" for part in entry.parts.values()),
        ]
        for entry in entries
    ]
    marks = [
        [
            f"Mark: {x.name}",
            *(f"{figure:.3f}" for figure in (x.score, x.cross_play) if figure is not None),
            *(f"{part:.{places}f}" for part in x.parts.values()),
        ]
        for x in board.marks
    ]
    suite = f"Suite {board.suite} ({board.status}){', quick form' * board.quick}"
    title = f"{suite}, digest {board.digest}, {entries[0].games:,} games an agent."
    overall = ["Score", *["cross-play"] * (entries[0].cross_play is not None)]
    return TextTable(title, ["Agent", *overall, *entries[0].parts], marks + rows)


def as_markdown(table: TextTable) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(map(for_markdown, cells))} |"

    rule = "|---" + "|--:" * (len(table.headings) - 1) + "|"
    return "\n".join(
        [for_markdown(table.title), "", line(table.headings), rule, *map(line, table.rows)]
    )
