"""What the table needs to know of each game, beyond its rules."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from johnville.engine.files import read_toml, shipped
from johnville.engine.options import BaseScenario
from johnville.envs.game import find_game
from johnville.table.hosted import Hosted
from johnville.table.internville.hosted import HostedInternville
from johnville.table.internville.play import InternvillePlay
from johnville.table.john.hosted import HostedJohn
from johnville.table.john.play import JohnPlay
from johnville.table.play import Play


@dataclass(frozen=True)
class TableGame:
    name: str
    title: str
    gm: str
    simulated: type[Play]
    hosted: type[Hosted]
    hosted_options: dict[str, Any]
    length_unit: str
    usual_length: int
    house_rules: dict[str, str]
    """The options that a host may set in the lobby, each with its label."""

    @property
    def least_players(self) -> int:
        return int(_option_schemas(self.name)["players"]["ge"])

    @property
    def usual_scenario(self) -> str:
        return str(_option_schemas(self.name)["scenario"]["default"])

    def house_rule_menu(self) -> list[dict[str, Any]]:
        menu = []
        for key, label in self.house_rules.items():
            schema = _option_schemas(self.name)[key]
            if schema["type"] == "integer":
                choices = list(range(schema["ge"], schema["le"] + 1))
            else:
                choices = schema.get("enum", [False, True])
            menu.append(
                {"key": key, "label": label, "choices": choices, "usual": schema["default"]}
            )
        return menu


_GAMES = {
    "john": TableGame(
        "john",
        "Everyone is John",
        "GM",
        JohnPlay,
        HostedJohn,
        hosted_options={"gm": "freeform"},
        length_unit="deeds",
        usual_length=36,
        house_rules={
            "open_willpower": "Everyone sees all Willpower",
            "nobody_bids": "If nobody bids",
            "death_forfeits": "Nobody wins if John dies",
        },
    ),
    "internville": TableGame(
        "internville",
        "Internville",
        "Boss",
        InternvillePlay,
        HostedInternville,
        hosted_options={},
        length_unit="encounters",
        usual_length=6,
        house_rules={
            "mode": "Mode",
            "initiative": "Who goes first",
            "same_letter": "Secrets share a letter",
            "untrained_setback": "An untrained setback",
            "extra_hard_up_to": "Fails Extra Hard up to",
            "replacements": "Spare Interns per seat",
        },
    ),
}


def table_game(name: str) -> TableGame:
    return _GAMES[find_game(name).name]


@cache
def scenarios_of(game: str) -> dict[str, BaseScenario]:
    """Only shipped ones: a page can never name a file."""
    schema = find_game(game).scenario
    return {name: read_toml(schema, path) for name, path in shipped(game, "scenario").items()}


@cache
def _option_schemas(game: str) -> dict[str, Any]:
    return dict(find_game(game).options.model_json_schema()["properties"])
