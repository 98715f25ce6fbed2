"""What the table needs to know of each game, beyond its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from johnville.agents.improv.intern import InternBot
from johnville.agents.improv.player import HostedBot
from johnville.agents.improv.voice import VoiceBot
from johnville.engine.errors import JohnvilleError
from johnville.engine.hosted.game import HostedGame
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.john.hosted import game as john
from johnville.engine.options import BaseScenario
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.table.game.console import Console
from johnville.table.game.guide import Lesson, Role
from johnville.table.game.house_rules import HouseRule, spelt
from johnville.table.game.presenter import Presenter
from johnville.table.internville import guide as internville_guide
from johnville.table.internville.console import InternvilleConsole
from johnville.table.internville.presenter import HostedInternvillePresenter, InternvillePresenter
from johnville.table.john import guide as john_guide
from johnville.table.john.console import JohnConsole
from johnville.table.john.presenter import HostedJohnPresenter, JohnPresenter, sheet_suggestions


@dataclass(frozen=True)
class TableGame:
    name: str
    title: str
    gm: str
    presenter: type[Presenter[Any]]
    hosted_game: Callable[..., HostedGame[Any]]
    hosted_presenter: type[Presenter[Any]]
    console: type[Console[Any]]
    bot: type[HostedBot[Any]]
    lessons: Callable[[Any, Any, bool], dict[Role, Lesson]]
    """From the options, the scenario, and whether a person runs the game."""

    hosted_options: dict[str, Any]
    usual_length: int
    house_rules: dict[str, HouseRule]
    """The options that a host may set in the lobby."""

    sheet_suggestions: Callable[[Any], dict[str, Any]] | None = None
    """From a scenario, if under a human GM the players write their sheets in the lobby."""

    @property
    def least_players(self) -> int:
        return int(_option_schemas(self.name)["players"]["ge"])

    def guide(self, config: Config, is_hosted: bool) -> dict[str, Any]:
        """How to play each role under these options, and what each house rule is set to."""
        rules = [
            {**rule._asdict(), "value": spelt(getattr(config.options, key))}
            for key, rule in self.house_rules.items()
        ]
        lessons = self.lessons(config.options, config.scenario, is_hosted)
        return {"title": self.title, "lessons": lessons, "house_rules": rules}

    def house_rule_menu(self, scenario: BaseScenario) -> list[dict[str, Any]]:
        menu, usual = [], Config.of(self.name, {}, scenario).options
        for key, rule in self.house_rules.items():
            schema = _option_schemas(self.name)[key]
            if schema["type"] == "integer":
                choices = list(range(schema["ge"], schema["le"] + 1))
            else:
                choices = schema.get("enum", [False, True])
            values = {"choices": choices, "words": list(map(spelt, choices))}
            menu.append({"key": key, **rule._asdict(), **values, "usual": getattr(usual, key)})
        return menu


TABLE_GAMES = {
    "john": TableGame(
        "john",
        "Everyone is John",
        "GM",
        JohnPresenter,
        john.HostedJohn,
        HostedJohnPresenter,
        JohnConsole,
        VoiceBot,
        john_guide.lessons,
        hosted_options=john.OPTIONS,
        usual_length=36,
        house_rules={
            "open_willpower": HouseRule(
                "Everyone sees all Willpower",
                "With Yes, every Voice's Willpower is on show; with No, you can only guess how "
                "much a rival started with.",
            ),
            "nobody_bids": HouseRule(
                "If nobody bids",
                "When every bid is 0, all the Voices roll off for John, or else the Voice in "
                "control stays.",
            ),
            "death_forfeits": HouseRule(
                "Nobody wins if John dies",
                "John's death always ends the game, and with Yes no points count after it.",
            ),
        },
        sheet_suggestions=sheet_suggestions,
    ),
    "internville": TableGame(
        "internville",
        "Internville",
        "Boss",
        InternvillePresenter,
        HostedInternville,
        HostedInternvillePresenter,
        InternvilleConsole,
        InternBot,
        internville_guide.lessons,
        hosted_options={},
        usual_length=6,
        house_rules={
            "mode": HouseRule(
                "Mode",
                "An Extra Hard Failure is always a Strike in Dangerous, never one in Growth, and "
                "usually your choice in Standard.",
            ),
            "initiative": HouseRule(
                "Who goes first",
                "With Bid, the most eager Intern opens each encounter; with Cycle, you take turns.",
            ),
            "same_letter": HouseRule(
                "Secrets share a letter",
                "With Yes, an Intern's Talent starts with the same letter as its Passion.",
            ),
            "untrained_setback": HouseRule(
                "An untrained setback",
                "To Fail Extra Hard at something new is a Strike, or with Choice you may make it "
                "a Weakness.",
            ),
            "extra_hard_up_to": HouseRule(
                "Fails Extra Hard up to",
                "A total from 3 up to this number Fails Extra Hard, so a higher one is harsher.",
            ),
            "replacements": HouseRule(
                "Spare Interns per seat",
                "When your Intern is out, a new one with a blank sheet joins the next encounter, "
                "this many times.",
            ),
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
