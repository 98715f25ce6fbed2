"""A match in words and figures, shared by the terminal and the web page."""

from dataclasses import dataclass

from johnville.arena.results import Match
from johnville.arena.stats.intervals import Estimate

_MOST_NAMED_COLUMNS, _LONGEST_HEADING = 6, 20


@dataclass(frozen=True)
class TextTable:
    title: str
    headings: list[str]
    rows: list[list[str]]
    """The first column holds names, and the others figures."""


def measure(match: Match) -> str:
    return "Win share" if match.fair_share else f"Mean {match.options['reward']} reward"


def figure(match: Match, value: float) -> str:
    return f"{value:.1%}" if match.fair_share else f"{value:.3f}"


def with_margin(match: Match, estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    return f"{figure(match, estimate.mean)} ±{figure(match, estimate.margin).removesuffix('%')}"


def is_cooperative(match: Match) -> bool:
    return any(each.agent == each.among for each in match.matchups)


def _seats(match: Match) -> str:
    return "one seat" if match.seats == 1 else f"{match.seats} seats"


def standings_table(match: Match) -> TextTable:
    standings = match.standings
    columns = {
        "Agent": [each.agent for each in standings],
        "Self-play" if is_cooperative(match) else measure(match): [
            with_margin(match, each.score) for each in standings
        ],
        "Behind by": [with_margin(match, each.behind) for each in standings],
        "Rating": [
            f"{each.rating.mean:+.0f} ±{each.rating.margin:.0f}" if each.rating else ""
            for each in standings
        ],
        f"In {_seats(match)}": [with_margin(match, each.in_one_seat) for each in standings],
        "Cost of mixing": [with_margin(match, each.mixing_cost) for each in standings],
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    return TextTable("Standings", list(used), [list(x) for x in zip(*used.values(), strict=True)])


def meanings(match: Match) -> dict[str, str]:
    """Of each column that the standings may have."""
    earned = "The share of games won" if match.fair_share else "The mean reward"
    return {
        measure(match): f"{earned} by one copy of the agent, when it has {_seats(match)} at a "
        "table of another agent, averaged over the others.",
        "Self-play": "The mean reward of a whole team of the agent.",
        "Behind by": "The gap to the first agent, measured deal by deal. "
        "If the gap is larger than its ±, it is unlikely to be luck.",
        "Rating": "A strength on the Elo scale, fitted to all the matchups. The mean is 0.",
        f"In {_seats(match)}": f"The agent's mean reward in {_seats(match)} of each agent's team, "
        "its own too.",
        "Cost of mixing": "How far teams that mix the agent with another fall below the mean of "
        "the two's self-play. Private conventions raise it.",
    }


def is_crowded(match: Match) -> bool:
    """Whether the names would not fit across the top of the matchups."""
    names = [standing.agent for standing in match.standings]
    return len(names) > _MOST_NAMED_COLUMNS or any(len(x) > _LONGEST_HEADING for x in names)


def matchups_table(match: Match) -> TextTable:
    names = rows = columns = [standing.agent for standing in match.standings]
    if is_crowded(match):
        columns = [f"{place}." for place in range(1, len(names) + 1)]
        rows = [f"{place} {name}" for place, name in zip(columns, names, strict=True)]
    cells = {(each.agent, each.among): with_margin(match, each.score) for each in match.matchups}
    who = "one agent (row)" if match.seats == 1 else f"an agent (row) in each of {_seats(match)}"
    return TextTable(
        f"{measure(match)} of {who} at a table of another (column)",
        ["", *columns],
        [
            [row, *(cells.get((agent, among), "") for among in names)]
            for row, agent in zip(rows, names, strict=True)
        ],
    )


def verdict(match: Match) -> str:
    if len(match.standings) < 2:
        return ""
    first, second, *_ = match.standings
    lead = with_margin(match, second.behind)
    if second.behind and second.behind.low > 0:
        return f"{first.agent} is ahead of {second.agent} by {lead}."
    return f"These games cannot tell {first.agent} from {second.agent}: the lead is {lead}."


def method(match: Match) -> str:
    sentences = [
        f"{match.games:,} games on {match.deals:,} deals, seed {match.seed}.",
        "± is the 95% interval.",
    ]
    if match.fair_share:
        sentences.append(f"A fair share is {match.fair_share:.1%}.")
    if match.variance_removed is not None:
        removed = match.variance_removed
        change = f"removed {removed:.0%} of" if removed >= 0 else f"added {-removed:.0%} to"
        what = "the gaps between teams" if is_cooperative(match) else "the matchups"
        sentences.append(f"Duplicate play {change} the variance of {what}.")
    return " ".join(sentences)
