"""`johnville arena`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Column, Table

from johnville.scripts.common import (
    AsJson,
    Game,
    Seed,
    Settings,
    options_from,
    out,
    print_json,
    progress_bar,
    run,
)

if TYPE_CHECKING:
    from johnville.arena.match import Match, Standing


def arena(
    game: Game,
    agents: Annotated[list[str], typer.Argument(help="Names, run folders or module:attribute.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10_000,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Compare agents on the same deals.

    In John the first takes one seat, and the others (or `naive`) fill the rest.
    In Internville each plays as a team of itself.
    """
    from johnville.arena.match import play_match

    with progress_bar() as bar:
        task = bar.add_task("Playing", total=games, note="")
        options = options_from(settings)
        match = play_match(
            game, agents, games, seed, options, lambda n: bar.update(task, completed=n)
        )
    if as_json:
        return print_json(asdict(match))
    table = standings_table(match, "Agent", "Seats")
    for standing in match.standings:
        table.add_row(standing.agent, str(standing.seats), *figures(match, standing))
    out.print(table)
    out.print(f"{match.games:,} games, seed {match.seed}. {fair_share(match)}".strip())


def standings_table(match: "Match", *leading: str) -> Table:
    reward = match.options["reward"]
    measure = "Win share" if reward == "win" else f"Mean {reward} reward"
    right = (Column(heading, justify="right") for heading in (measure, "95% interval"))
    left = (Column(heading, overflow="fold") for heading in leading)
    return Table(*left, *right, box=box.SIMPLE_HEAD)


def figures(match: "Match", standing: "Standing") -> tuple[str, str]:
    form = ".1%" if match.options["reward"] == "win" else ".3f"
    return f"{standing.mean:{form}}", f"{standing.low:{form}} to {standing.high:{form}}"


def fair_share(match: "Match") -> str:
    is_win = match.options["reward"] == "win"
    return f"A fair share is {1 / match.options['players']:.1%}." if is_win else ""


if __name__ == "__main__":
    run([arena])
