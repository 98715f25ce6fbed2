"""What the commands that tell a game's story share."""

import re
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from johnville.engine.errors import JohnvilleError, whole_number
from johnville.scripts.common import out

if TYPE_CHECKING:
    from johnville.envs.records import Record

_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red", "bright_cyan", "bright_magenta")

Pace = Annotated[float, typer.Option(min=0, max=60, help="Seconds between lines.")]
Seat = Annotated[int | None, typer.Option(help="Tell only what this seat saw.")]
Gif = Annotated[
    Path | None,
    typer.Option(help="Draw the game into a new GIF file, as a spectator or --seat saw it."),
]


def new_gif(name: Path | None) -> Path | None:
    from johnville.engine.files import new_file

    if name and name.suffix.lower() != ".gif":
        raise JohnvilleError(f"--gif takes the name of a file that ends in .gif, not {name}.")
    return name and new_file(name)


def draw(record: "Record", file: Path | None, names: Sequence[str], seat: int | None) -> None:
    if file:
        from johnville.engine.files import new_file
        from johnville.envs.drawing.gif import save_gif

        # The name may have been taken since, as by a --save that differs only in its capitals.
        save_gif(record, new_file(file), names, seat)


def play_one(
    game: str, entrants: Sequence[str], options: dict[str, Any], seed: int | None
) -> tuple["Record", list[str], list[str]]:
    """The game, who sat where, and a warning for each seat at which a bot stood in."""
    from johnville import agents
    from johnville.agents.base import reseed_all
    from johnville.agents.lineup import play_games, seat_order
    from johnville.agents.llm.agent import LlmAgent
    from johnville.agents.llm.stand_in import STAND_IN, WithStandIn
    from johnville.engine.files import shipped
    from johnville.engine.seeds import seed_or_new
    from johnville.envs.config import Config

    config = Config.of_rules(game, options, record=True, on_illegal="raise")
    players, seed = config.options.players, seed_or_new(seed)
    styles = shipped(config.game.name, "style")
    order = seat_order(entrants or list(islice(cycle(styles), players)), players)
    seated = [
        WithStandIn(agent, agents.load(STAND_IN, game)) if isinstance(agent, LlmAgent) else agent
        for agent in (agents.load(name, game) for name in order)
    ]
    reseed_all(seated, seed)
    record = play_games(config, seated, 1, seed).record(0)
    warnings = [
        f"{name} did not always choose for itself. {agent.account}"
        for name, agent in zip(display_names(order), seated, strict=True)
        if isinstance(agent, WithStandIn) and agent.account
    ]
    return record, order, warnings


def display_names(order: Sequence[str]) -> list[str]:
    kinds = [re.match("search(?=[@:])|llm(?=:.*@)", name) for name in order]
    named = (
        kind[0] if kind else x.rpartition(":")[2] for kind, x in zip(kinds, order, strict=True)
    )
    short = [Path(name).absolute().stem.capitalize() for name in named]
    return [name if short.count(name) == 1 else f"{name} {seat}" for seat, name in enumerate(short)]


def tell(
    record: "Record",
    names: Sequence[str],
    seat: int | None = None,
    pace: float = 0,
    beliefs: bool = False,
) -> None:
    from johnville.agents.belief_annotations import Line, annotated_story

    seen = None if seat is None else record.seen_by(whole_number("--seat", seat, 0, len(names) - 1))
    lines = (
        annotated_story(record, names, seat) if beliefs else map(Line, record.story(seen, names))
    )
    for line in lines:
        text = Text(f"    [{line.text}]", style="dim") if line.is_annotation else Text(line.text)
        for name, colour in zip(names, _COLOURS, strict=False):
            text.highlight_regex(rf"\b{re.escape(name)}\b", f"bold {colour}")
        out.print(text)
        time.sleep(pace)
