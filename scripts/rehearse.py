"""`johnville rehearse`."""

from dataclasses import asdict
from typing import Annotated

import typer

from johnville.scripts.common import Game, Seed, Settings, options_from, out, print_json, run


def rehearse(
    game: Game,
    scenes: Annotated[
        list[str],
        typer.Option(
            "--scene", help="A scene, in one line. Repeat it for more.", show_default=False
        ),
    ],
    turns: Annotated[int, typer.Option(min=1, max=200, help="Turns in each scene.")] = 3,
    personality: Annotated[str | None, typer.Option(help="A bot's name, such as Marge.")] = None,
    obsession: Annotated[str | None, typer.Option(help="For a Voice, in place of a deal.")] = None,
    abilities: Annotated[
        list[str] | None,
        typer.Option("--ability", help="For an Intern: what suits the scene. Repeatable."),
    ] = None,
    difficulty: Annotated[str, typer.Option(help="novice, regular or champion.")] = "champion",
    settings: Settings = None,
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the turns as JSON.")] = False,
) -> None:
    """Hear what a bot would do in scenes of your own."""
    from johnville.engine.prose import listed
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config
    from johnville.table.bots.rehearsal import Rehearsal

    config, seed = Config.for_table(game, options_from(settings)), seed_or_new(seed)
    rehearsal = Rehearsal(
        config,
        seed,
        difficulty=difficulty,
        personality=personality,
        obsession=obsession,
        abilities=abilities or (),
    )
    taken = list(rehearsal.turns(scenes, turns))
    sheet = dict(rehearsal.sheet["facts"])
    if as_json:
        heading = {"seed": seed, "bot": rehearsal.name, "sheet": sheet}
        return print_json({**heading, "turns": list(map(asdict, taken))})
    out.print(
        ". ".join([rehearsal.name, *(f"{x}: {y}" for x, y in sheet.items())]), style="magenta"
    )
    for number, turn in enumerate(taken):
        if number % turns == 0:
            things = listed([f"{x['name']} ({x['kind']})" for x in turn.things]) or "nothing"
            out.print(f"\n{scenes[turn.scene]}", style="bold")
            out.print(f"The bot sees {things}.", style="dim")
        out.print(f"{rehearsal.name}: {turn.says}")
        if aside := turn.whispers or (turn.skill and f"It uses {turn.skill}."):
            out.print(f"  To the GM: {aside}", style="dim")
    out.print(f"\nSeed {seed}.", style="dim")


if __name__ == "__main__":
    run([rehearse])
