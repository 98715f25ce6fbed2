"""What the table needs to know of each game, beyond its rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from johnville.agents.improv.intern import InternBot
from johnville.agents.improv.player import HostedBot
from johnville.agents.improv.voice import VoiceBot
from johnville.engine.errors import JohnvilleError, require, unknown
from johnville.engine.hosted.game import HostedGame
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.john.hosted import game as john
from johnville.engine.options import BaseScenario
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.table.game.console import Console
from johnville.table.game.corrections import Corrections
from johnville.table.game.guide import Lesson, Role
from johnville.table.game.house_rules import HouseRule, spelt
from johnville.table.game.presenter import Presenter
from johnville.table.game.retelling import Retelling
from johnville.table.internville import guide as internville_guide
from johnville.table.internville.console import InternvilleConsole
from johnville.table.internville.corrections import InternvilleCorrections
from johnville.table.internville.presenter import HostedInternvillePresenter, InternvillePresenter
from johnville.table.internville.retelling import InternvilleRetelling
from johnville.table.john import guide as john_guide
from johnville.table.john.console import JohnConsole
from johnville.table.john.corrections import JohnCorrections
from johnville.table.john.lobby import sheet_suggestions
from johnville.table.john.presenter import HostedJohnPresenter, JohnPresenter
from johnville.table.john.retelling import JohnRetelling


@dataclass(frozen=True)
class TableGame:
    name: str
    title: str
    gm: str
    presenter: type[Presenter[Any]]
    hosted_game: Callable[..., HostedGame[Any]]
    hosted_presenter: type[Presenter[Any]]
    console: type[Console[Any]]
    corrections: type[Corrections[Any]]
    bot: type[HostedBot[Any]]
    retelling: type[Retelling]
    lessons: Callable[..., dict[Role, Lesson]]
    """From the options, the scenario, whether a person runs the game, and any table rules."""

    hosted_options: dict[str, Any]
    usual_length: int
    house_rules: dict[str, HouseRule]
    """The options that a host may set in the lobby."""

    table_rules: dict[str, HouseRule] = field(default_factory=dict)
    """House rules that only a human GM's game has. Each is off unless it is switched on."""

    hosted_defaults: dict[str, Any] = field(default_factory=dict)
    """Where people read the book otherwise than the environments do."""

    sheet_suggestions: Callable[[Any, dict[str, Any]], dict[str, Any]] | None = None
    """From a scenario and house rules, if the players write sheets in a human GM's lobby."""

    @property
    def least_players(self) -> int:
        return int(_option_schemas(self.name)["players"]["ge"])

    def guide(
        self, config: Config, is_hosted: bool, table_rules: dict[str, bool]
    ) -> dict[str, Any]:
        """How to play each role under these options, and what each house rule is set to."""
        rules = [
            {
                **rule._asdict(),
                "value": spelt(getattr(config.options, key, table_rules.get(key, False))),
            }
            for key, rule in self._rules_on_offer(is_hosted).items()
        ]
        lessons = self.lessons(config.options, config.scenario, is_hosted, **table_rules)
        return {"title": self.title, "lessons": lessons, "house_rules": rules}

    def _rules_on_offer(self, has_gm: bool) -> dict[str, HouseRule]:
        return self.house_rules | (self.table_rules if has_gm else {})

    def check_house_rules(self, chosen: dict[str, Any]) -> None:
        for key, value in chosen.items():
            if key in self.table_rules:
                require(isinstance(value, bool), f"bad house rule: {key}: should be true or false.")
            elif key not in self.house_rules:
                raise unknown("house rule", key, [*self.house_rules, *self.table_rules])
        find_game(self.name).options.checked(self.rules_for(chosen, False)[0], "bad house rule")

    def rules_for(
        self, chosen: dict[str, Any], has_gm: bool
    ) -> tuple[dict[str, Any], dict[str, bool]]:
        """A lobby's house rules, as the game's options and the table's own."""
        options = {key: value for key, value in chosen.items() if key not in self.table_rules}
        if not has_gm:
            return options, {}
        own = {key: value for key, value in chosen.items() if key in self.table_rules}
        return self.hosted_defaults | options | self.hosted_options, own

    def house_rule_menu(self, scenario: BaseScenario, has_gm: bool) -> list[dict[str, Any]]:
        options, _ = self.rules_for({}, has_gm)
        menu, usual = [], Config.of(self.name, options, scenario).options
        for key, rule in self._rules_on_offer(has_gm).items():
            schema = _option_schemas(self.name).get(key, {"type": "boolean"})
            if schema["type"] == "integer":
                choices = list(range(schema["ge"], schema["le"] + 1))
            else:
                choices = schema.get("enum", [False, True])
            values = {"choices": choices, "words": list(map(spelt, choices))}
            menu.append(
                {"key": key, **rule._asdict(), **values, "usual": getattr(usual, key, False)}
            )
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
        JohnCorrections,
        VoiceBot,
        JohnRetelling,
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
                "John's death always ends the game, and with Yes it leaves no winner.",
            ),
        },
        table_rules={
            "obsession_per_level": HouseRule(
                "One obsession for each level",
                "With Yes, every Voice has three obsessions: an easy one for 1 point, a risky one "
                "for 2 and an absurd one for 3.",
            )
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
        InternvilleCorrections,
        InternBot,
        InternvilleRetelling,
        internville_guide.lessons,
        hosted_options={},
        hosted_defaults={"untrained_setback": "choice"},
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
