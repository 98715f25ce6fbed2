"""`johnville replay`."""

from pathlib import Path
from typing import Annotated

import typer

from johnville.engine.errors import within
from johnville.scripts.common import out, run
from johnville.scripts.stories import Pace, Seat, tell


def replay(
    file: Annotated[Path, typer.Argument(help="A game's record, as `watch --save` writes it.")],
    seat: Seat = None,
    pace: Pace = 0,
) -> None:
    """Play a recorded game again, check that it comes out the same, and tell its story."""
    from johnville.envs.records import Record
    from johnville.envs.replay import replay as play_again

    record = Record.load(file)
    with within(file):
        env = play_again(record)
    tell(env.tables.record(0), env.possible_agents, seat, pace)
    if env.agents:
        out.print("\nThe record stops here, before the end of the game.")


if __name__ == "__main__":
    run([replay])
