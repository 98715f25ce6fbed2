"""`johnville play`."""

import math
from contextlib import closing
from typing import Annotated

import typer

from johnville.scripts.common import AgentTimeout, Game, Seed, Settings, options_from, out, run
from johnville.scripts.stories import Pace


def play(
    game: Game,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", help="A human player. Repeat it to share the keyboard."),
    ] = None,
    difficulty: Annotated[str, typer.Option(help="novice, regular or champion.")] = "regular",
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent", help="Have this agent play the bots' seats. Repeat it to share them."
        ),
    ] = None,
    agent_timeout: AgentTimeout = 10,
    pace: Pace = 0.3,
    settings: Settings = None,
    seed: Seed = None,
) -> None:
    """Play in the terminal, with bots in the other seats and a simulated GM."""
    from johnville.engine.kernel_runner import Runner, using
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config
    from johnville.table.bots.guests import Guests
    from johnville.table.terminal import Terminal

    config, seed = Config.of_rules(game, options_from(settings)), seed_or_new(seed)
    with closing(Guests.loaded(agents or [], [config.game.name], agent_timeout)) as guests:
        terminal = Terminal(out, pace if out.is_terminal else 0)
        # However long the game, a person is slower than the interpreter.
        with using(Runner(allowance=math.inf)):
            terminal.run(config, names or ["Human"], difficulty, seed, guests)
    out.print(f"Seed {seed}.", style="dim")


if __name__ == "__main__":
    run([play])
