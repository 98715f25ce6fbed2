"""`johnville replay`."""

from pathlib import Path
from typing import Annotated

import typer

from johnville.engine.errors import within
from johnville.scripts.common import out, run
from johnville.scripts.stories import Gif, Pace, Seat, draw, new_gif, tell


def replay(
    file: Annotated[Path, typer.Argument(help="A game's record, as `watch --save` writes it.")],
    seat: Seat = None,
    pace: Pace = 0,
    gif: Gif = None,
) -> None:
    """Play a recorded game again, check that it comes out the same, and tell its story."""
    from johnville.envs.records import Record
    from johnville.envs.replay import replay as play_again

    record, picture = Record.load(file), new_gif(gif)
    with within(file):
        env = play_again(record)
    draw(record, picture, env.possible_agents, seat)
    tell(env.tables.record(0), env.possible_agents, seat, pace)
    if env.agents:
        out.print("\nThe record stops here, before the end of the game.")


if __name__ == "__main__":
    run([replay])
