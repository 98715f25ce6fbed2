"""The scenario and the options, and how they enter a game's state."""

from typing import Annotated, Literal

from pydantic import Field

from johnville.engine.jumble.state import KINDS, MOST_LOTS, Jumble
from johnville.engine.options import BaseScenario, NameOrPath, Options
from johnville.engine.schema import Count, Name, Schema, position_of
from johnville.engine.seats import MAX_SEATS


class Scenario(BaseScenario):
    kinds: Annotated[tuple[Name, ...], Field(min_length=KINDS, max_length=KINDS)]


class JumbleOptions(Options):
    players: Annotated[Count, Field(ge=2, le=MAX_SEATS)] = 4
    scenario: NameOrPath = "village"
    reward: Literal["win", "points"] = "win"
    lots: Annotated[Count, Field(ge=1, le=MOST_LOTS)] = 12


class GivenSheet(Schema):
    collects: Name
    event: str | None = None
    seat: int | None = None


def configure(game: Jumble, options: JumbleOptions, scenario: Scenario) -> None:
    game.setup.players, game.setup.lots = options.players, options.lots
    game.setup.pays_points = options.reward == "points"


def give_sheet(
    game: Jumble, seat: int, given: object, options: JumbleOptions, scenario: Scenario
) -> None:
    sheet = GivenSheet.checked(given, f"the sheet of seat {seat}")
    game.given_sheets[seat] = position_of("kind", sheet.collects, scenario.kinds)
