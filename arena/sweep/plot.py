"""The picture of a comparison: a panel for each logged score, and a line for each group."""

import io
import textwrap
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, PercentFormatter

from johnville.arena.sweep.comparison import Comparison, Curve, GroupResult
from johnville.engine.files import write_whole
from johnville.engine.prose import counted

_COLOURS = 10
_DASHES = ("-", "--", ":", "-.")
_LEGEND_LETTERS = 100
_LEGEND_LINE_INCHES = 0.22


def save_plot(comparison: Comparison, path: Path) -> None:
    picture = io.BytesIO()
    # A `$` in a user's name must not begin a formula.
    with matplotlib.rc_context({"text.parse_math": False, "text.usetex": False}):
        figure_of(comparison).savefig(picture, format=path.suffix[1:], dpi=150)
    write_whole(path, picture.getvalue())


def figure_of(comparison: Comparison) -> Figure:
    groups = comparison.groups
    names = [_legend_entry(group) for group in groups]
    height = 4.2 + _LEGEND_LINE_INCHES * sum(name.count("\n") + 1 for name in names)
    figure = Figure(figsize=(10, height), layout="constrained")
    labels = list(dict.fromkeys(label for group in groups for label in group.curves))
    panels = figure.subplots(1, len(labels), sharey=True, squeeze=False)[0]
    lines = {}
    for axes, label in zip(panels, labels, strict=True):
        for number, group in enumerate(groups):
            if label in group.curves:
                lines[names[number]] = _draw(axes, group.curves[label], number)
        axes.set(title=label, xlabel="decisions of training")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel(comparison.measure.lower())
    if comparison.is_win_share:
        panels[0].yaxis.set_major_formatter(PercentFormatter(1))
    figure.suptitle(f"{comparison.game}: the mean across seeds, with its 95% interval")
    figure.legend(list(lines.values()), list(lines), loc="outside lower center", frameon=False)
    return figure


def _draw(axes: Axes, curve: Curve, number: int) -> Line2D:
    colour, dashes = f"C{number % _COLOURS}", _DASHES[number // _COLOURS % len(_DASHES)]
    lows = [score.low for score in curve.scores if score.low is not None]
    highs = [score.high for score in curve.scores if score.high is not None]
    if lows:
        axes.fill_between(curve.decisions, lows, highs, color=colour, alpha=0.18, linewidth=0)
    means = [score.mean for score in curve.scores]
    return axes.plot(curve.decisions, means, color=colour, linestyle=dashes, marker=".")[0]


def _legend_entry(group: GroupResult) -> str:
    """Letters that the font lacks are spelt out, or they would all be the same empty box."""
    font = get_font(findfont(FontProperties()))
    name = "".join(x if font.get_char_index(ord(x)) else ascii(x)[1:-1] for x in group.name)
    seeds = counted(len(group.runs), "seed") + ", no interval" * (group.score.low is None)
    return textwrap.fill(f"{name} ({seeds})", _LEGEND_LETTERS)
