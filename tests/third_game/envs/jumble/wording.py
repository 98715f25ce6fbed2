"""A sale for a reader."""

from collections.abc import Sequence

from johnville.engine.jumble.options import JumbleOptions
from johnville.engine.jumble.view import JumbleView
from johnville.envs.text.prompts import Move


def rules(options: JumbleOptions) -> str:
    return f"Bid for {options.lots} lots. One of your kind is worth 3 points, and any other 1."


def shows_one_board(options: JumbleOptions) -> bool:
    return True


def sheet(view: JumbleView, names: Sequence[str]) -> list[str]:
    return [f"You collect {view.collects}."]


def task(view: JumbleView, names: Sequence[str]) -> str:
    return "How many coins do you bid?"


def move(view: JumbleView, name: str) -> Move:
    return Move(name)
