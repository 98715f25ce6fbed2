"""`johnville watch`."""

from pathlib import Path
from typing import Annotated

import typer

from johnville.engine.errors import require, whole_number
from johnville.scripts.common import Game, Seed, Settings, options_from, out, run
from johnville.scripts.results import print_troubles
from johnville.scripts.stories import Gif, Pace, Seat, display_names, draw, new_gif, play_one, tell


def watch(
    game: Game,
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            help="The first takes one seat, and the others share the rest.",
            show_default="the styles",
        ),
    ] = None,
    seat: Seat = None,
    pace: Pace = 0,
    beliefs: Annotated[
        bool, typer.Option("--beliefs", help="Also tell what each seat comes to believe.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(help="Write the game's record to a new file.")
    ] = None,
    gif: Gif = None,
    settings: Settings = None,
    seed: Seed = None,
) -> None:
    """Have agents play one game, and tell its story."""
    from johnville.engine.files import new_file

    file, picture = save and new_file(save), new_gif(gif)
    is_shared = file and picture and file.resolve() == picture.resolve()
    require(not is_shared, "--save and --gif each need a file of their own.")
    record, order, warnings = play_one(game, agents or [], options_from(settings), seed)
    if seat is not None:
        whole_number("--seat", seat, 0, len(order) - 1)
    if file:
        record.save(file)
    draw(record, picture, display_names(order), seat)
    tell(record, display_names(order), seat, pace, beliefs)
    out.print(f"\nSeed {record.seed}.", style="dim")
    print_troubles(warnings, [])


if __name__ == "__main__":
    run([watch])
