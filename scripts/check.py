"""`johnville check`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Column, Table
from rich.text import Text

from johnville.scripts.common import (
    AsJson,
    Seed,
    Settings,
    options_from,
    out,
    print_json,
    progress_bar,
    run,
)

if TYPE_CHECKING:
    from johnville.arena.health.check import Health
    from johnville.arena.health.figures import Figure


def check(
    scenario: Annotated[str, typer.Argument(help="A shipped name or a TOML file, of either game.")],
    agent: Annotated[
        str | None, typer.Option(help="Who plays it.", show_default="the best shipped agent")
    ] = None,
    games: Annotated[int, typer.Option(help="How many games each figure rests on.")] = 20_000,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 if a figure is out of range.")
    ] = False,
    game: Annotated[
        str | None, typer.Option(help="For generated:N, which both games have.")
    ] = None,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Validate a scenario, and measure whether it makes a good game."""
    from johnville.arena.health.check import check_scenario

    with progress_bar() as bar:
        task, options = bar.add_task("Playing", total=games, note=""), options_from(settings)
        health = check_scenario(
            scenario, agent, games, seed, options, lambda n: bar.update(task, completed=n), game
        )
    if as_json:
        print_json(asdict(health))
    else:
        _print(health)
    if strict and not health.healthy:
        raise typer.Exit(1)


def _print(health: "Health") -> None:
    out.print(f"{health.title} is a valid scenario for {health.game}.")
    numbers = (Column(heading, justify="right") for heading in ("Measured", "±95%", "Good range"))
    table = Table("Figure", *numbers, "", box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 0, 0, 1))
    for figure in health.figures:
        measured = ("never" if x is None else f"{x:.1%}" for x in (figure.value, figure.margin))
        verdict = Text("ok", "green") if figure.healthy else Text("OUT", "bold red")
        good = _good_range(figure)
        table.add_row(figure.label, *measured, good, verdict if good else "")
    out.print(table)
    for figure in health.figures:
        if figure.advice:
            out.print(f"{figure.label}: {figure.advice}")
    outside = sum(not figure.healthy for figure in health.figures)
    out.print(
        f"Outside their good range: {outside or 'none'}. {health.agent} in self-play, "
        f"{health.options['players']} seats, {health.games:,} games, seed {health.seed}."
    )
    if health.replies:
        out.print(f"{health.agent}: {health.replies}")


def _good_range(figure: "Figure") -> str:
    least, most = (x if x is None else f"{100 * x:.3g}%" for x in (figure.least, figure.most))
    if least and most:
        return least if least == most else f"{least} to {most}"
    return f"{least} or more" if least else f"up to {most}" if most else ""


if __name__ == "__main__":
    run([check])
