"""What the table needs to know of each game, beyond its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from johnville.engine.errors import JohnvilleError
from johnville.engine.options import BaseScenario
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.table.hosted import Hosted
from johnville.table.internville.hosted import HostedInternville
from johnville.table.internville.play import InternvillePlay
from johnville.table.john.hosted import HostedJohn
from johnville.table.john.play import JohnPlay
from johnville.table.john.sheets import suggestions_from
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

    sheet_suggestions: Callable[[Any], dict[str, Any]] | None = None
    """From a scenario, if under a human GM the players write their sheets in the lobby."""

    @property
    def least_players(self) -> int:
        return int(_option_schemas(self.name)["players"]["ge"])

    def house_rule_menu(self, scenario: BaseScenario) -> list[dict[str, Any]]:
        menu, usual = [], Config.of(self.name, {}, scenario).options
        for key, label in self.house_rules.items():
            schema = _option_schemas(self.name)[key]
            if schema["type"] == "integer":
                choices = list(range(schema["ge"], schema["le"] + 1))
            else:
                choices = schema.get("enum", [False, True])
            menu.append(
                {"key": key, "label": label, "choices": choices, "usual": getattr(usual, key)}
            )
        return menu


TABLE_GAMES = {
    "john": TableGame(
        "john",
        "Everyone is John",
        "GM",
        JohnPlay,
        HostedJohn,
        hosted_options={"gm": "freeform", "sheets": "dealt"},
        length_unit="deeds",
        usual_length=36,
        house_rules={
            "open_willpower": "Everyone sees all Willpower",
            "nobody_bids": "If nobody bids",
            "death_forfeits": "Nobody wins if John dies",
        },
        sheet_suggestions=suggestions_from,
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
    if (known := find_game(name).name) not in TABLE_GAMES:
        raise JohnvilleError(f"{known} has no game-night table.")
    return TABLE_GAMES[known]


@cache
def _option_schemas(game: str) -> dict[str, Any]:
    return dict(find_game(game).options.model_json_schema()["properties"])
