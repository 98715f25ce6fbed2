"""`johnville arena`."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from johnville.scripts.common import (
    AsJson,
    Game,
    Seed,
    Settings,
    options_from,
    out,
    print_json,
    run,
)
from johnville.scripts.results import (
    AGENT_HELP,
    Checkpoint,
    Ray,
    Timeout,
    Workers,
    playing,
    print_table,
    print_troubles,
)

if TYPE_CHECKING:
    from johnville.arena.results import Match


def arena(
    game: Game,
    agents: Annotated[list[str], typer.Argument(help=AGENT_HELP, show_default=False)],
    games: Annotated[int | None, typer.Option(help="How many games to play in all.")] = None,
    precision: Annotated[
        float | None,
        typer.Option(
            help="Play until every 95% interval is plus or minus this.",
            show_default="0.01, unless --games is given",
        ),
    ] = None,
    seats: Annotated[
        int, typer.Option(help="How many seats an agent takes at a table of another.")
    ] = 1,
    html: Annotated[Path | None, typer.Option(help="Write a web page to this new file.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the matchups to this new file.")] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save every game's record in this new folder.")
    ] = None,
    checkpoint: Checkpoint = None,
    workers: Workers = None,
    ray: Ray = None,
    timeout: Timeout = 30,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Compare agents on the same deals.

    Each sits at a table of each other, in every seat. In a team game each also plays as a team.
    A lone agent meets `naive`.
    """
    from johnville.arena.match import play_match
    from johnville.arena.report.files import ReportError

    try:
        with playing(checkpoint) as on_progress:
            match = play_match(
                game,
                agents,
                games,
                seed,
                options_from(settings),
                seats=seats,
                precision=precision,
                timeout=timeout,
                workers=workers,
                ray=ray,
                checkpoint=checkpoint,
                html=html,
                csv=csv,
                record=record,
                on_progress=on_progress,
            )
    except ReportError as error:
        with suppress(typer.Exit):
            _print(error.match, as_json)
        raise
    _print(match, as_json)


def _print(match: "Match", as_json: bool) -> None:
    from johnville.arena.report import wording

    if as_json:
        print_json(asdict(match))
    elif match.standings:
        print_table(wording.standings_table(match))
        print_table(wording.matchups_table(match))
        out.print(f"{wording.verdict(match)} {wording.method(match)}".strip())
        for name, counts in match.replies.items():
            if counts.decisions and not counts.fallbacks:
                out.print(f"{name}: {counts}")
    print_troubles(match.warnings, match.failures)


if __name__ == "__main__":
    run([arena])
