"""A comparison in words and figures."""

from johnville.arena.report.wording import TextTable
from johnville.arena.sweep.comparison import Comparison
from johnville.arena.text import printable


def seeds_table(comparison: Comparison) -> TextTable:
    """A row for each group, and below it a row for each of its seeds."""
    figure = ("{:.1%}" if comparison.is_win_share else "{:.3f}").format
    rows = []
    for group in comparison.groups:
        score, seeds = group.score, str(len(group.runs))
        ends = [figure(end) for end in (score.low, score.high) if end is not None]
        interval = " to ".join(ends) or "none: one seed"
        rows.append([group.name, seeds, f"{group.decisions:,}", figure(score.mean), interval])
        for run in group.runs:
            name = f"  seed {run.seed}: {printable(run.folder)}"
            rows.append([name, "", f"{run.decisions:,}", figure(run.score), ""])
    title = f"{comparison.measure} of each final policy {comparison.company}"
    return TextTable(title, ["Group", "Seeds", "Decisions", "Score", "95% interval"], rows)


def method(comparison: Comparison) -> str:
    games = min(run.games for group in comparison.groups for run in group.runs)
    sentences = [f"Each run played {games:,} new games."]
    if any(len(group.runs) > 1 for group in comparison.groups):
        sentences.append("An interval is Student's t across the seeds.")
    shares = {group.fair_share for group in comparison.groups}
    if len(shares) == 1 and (share := shares.pop()):
        sentences.append(f"A fair share is {share:.1%}.")
    return " ".join(sentences)
