"""`johnville suite`."""

from dataclasses import asdict
from typing import Annotated

import typer

from johnville.engine.errors import JohnvilleError
from johnville.scripts.common import AsJson, Game, out, print_json, run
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


def suite(
    game: Game,
    agents: Annotated[
        list[str] | None, typer.Argument(help=AGENT_HELP, show_default="the shipped agents")
    ] = None,
    version: Annotated[
        str | None,
        typer.Option(
            help="v1, John's strangers, Internville's conventions or signals, or a TOML file.",
            show_default="v1",
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Play a twentieth of the deals (25 at least).")
    ] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the leaderboard as Markdown.")
    ] = False,
    freeze: Annotated[
        bool,
        typer.Option("--freeze", help="Play nothing, and write digests into the suite's file."),
    ] = False,
    checkpoint: Checkpoint = None,
    workers: Workers = None,
    ray: Ray = None,
    timeout: Timeout = 30,
    as_json: AsJson = False,
) -> None:
    """Score agents on the game's fixed benchmark, so that different people's scores compare."""
    from johnville.arena.report.leaderboard import as_markdown, leaderboard_table
    from johnville.arena.run.runner import Execution
    from johnville.arena.suite import play_suite
    from johnville.arena.suite_file import DEFAULT_SUITE, Suite

    version = version or DEFAULT_SUITE
    if freeze:
        if agents or quick:
            raise JohnvilleError("--freeze plays nothing, so name no agents and leave out --quick.")
        chosen = Suite.read(game, version)
        digest = chosen.freeze()
        if as_json:
            return print_json({"file": str(chosen.path), "digest": digest})
        return out.print(f"Froze {chosen.path}, with the digest {digest}.", soft_wrap=True)
    with playing(checkpoint) as on_progress:
        how = Execution(workers, ray, checkpoint, on_progress)
        board = play_suite(game, agents or [], version, timeout, how, quick)
    if as_json:
        print_json(asdict(board))
    elif board.entries and markdown:
        print(as_markdown(leaderboard_table(board)))
    elif board.entries:
        print_table(leaderboard_table(board))
    print_troubles(board.warnings, board.failures)


if __name__ == "__main__":
    run([suite])
