"""A benchmark suite's file: reading it, and freezing it with digests of all that sets a score."""

from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self

import tomli_w
from pydantic import BeforeValidator, Field, FiniteFloat

from johnville import agents
from johnville.agents import strangers
from johnville.agents.lineup import play_games
from johnville.agents.network import NetworkAgent
from johnville.agents.recurrent import RecurrentAgent
from johnville.arena.run.checkpoint import digest_of
from johnville.arena.run.plan import Limits, Matchup, Plan, require_room
from johnville.engine.errors import JohnvilleError, require, unknown, within
from johnville.engine.files import (
    MAX_TOML_BYTES,
    Format1,
    find_config,
    read_text,
    read_toml,
    refuse_mangled_path,
    shipped,
    user_path,
    write_whole,
)
from johnville.engine.generated import PREFIX, generated_number
from johnville.engine.prose import listed
from johnville.engine.schema import Count, Name, Schema, name_key, require_distinct
from johnville.envs.config import Config
from johnville.envs.game import find_game

DEFAULT_SUITE = "v1"

SELF_PLAY = "self-play"
QUICK_DIVISOR = 20

# With fewer, an interval is mostly its allowance for one surprising deal.
_LEAST_QUICK_DEALS = 25
_TELLTALE_GAMES = 64

_NameOrPath = Annotated[Name, BeforeValidator(refuse_mangled_path)]


class Settings(Schema):
    format: Format1
    name: Annotated[Name, Field(description="The suite's name on the leaderboard")]
    seed: Annotated[Count, Field(ge=0, lt=2**63, description="The seed of all its deals")]
    deals: Annotated[
        Count,
        Field(
            ge=2,
            le=10**7,
            description="The number of deals for each scenario and each number of seats",
        ),
    ]
    scenarios: Annotated[
        tuple[_NameOrPath, ...],
        Field(
            min_length=1, max_length=32, description="Up to 32 scenarios, as shipped names or paths"
        ),
    ]
    players: Annotated[
        tuple[Count, ...],
        Field(min_length=1, max_length=8, description="The numbers of seats to play with"),
    ]
    opponents: Annotated[
        tuple[_NameOrPath, ...],
        Field(
            max_length=32,
            description="Up to 32 agents: shipped names, strangers, or paths of styles or "
            "networks. With none, Internville scores self-play alone.",
        ),
    ]
    seats: Annotated[
        tuple[Count, ...],
        Field(
            min_length=1,
            max_length=7,
            description="How many seats the agent takes among each opponent. Each number is "
            "played, and they count alike.",
        ),
    ] = (1,)
    options: Annotated[
        dict[str, str | int | bool], Field(description="The game's other options")
    ] = Field(default_factory=dict)
    marks: Annotated[
        dict[Name, dict[str, FiniteFloat]],
        Field(
            description="Known scores to show above the agents. Each has a figure for each "
            "heading of the leaderboard, such as `self-play` and `among naive`."
        ),
    ] = Field(default_factory=dict)
    digests: dict[str, str] | None = None
    """A suite that has them is frozen."""


@dataclass(frozen=True)
class Suite:
    game: str
    path: Path
    settings: Settings
    scenarios: dict[str, list[Config]]
    """Each at every seat count."""

    opponents: dict[str, str | Path]

    @classmethod
    def read(cls, game: str, name_or_path: str | Path) -> Self:
        """A path in the file starts from the file's own folder."""
        game = find_game(game).name
        path = find_config(game, "suite", name_or_path)
        settings = read_toml(Settings, path)
        with within(path):
            for key in {"scenario", "players"} & settings.options.keys():
                raise JohnvilleError(f"options: {key} comes from the list above. Leave it out.")
            scenarios = [_scenario(game, name, path.parent) for name in settings.scenarios]
            opponents = [_opponent(game, name, path.parent) for name in settings.opponents]
            require_distinct("scenario", (label for label, _ in scenarios))
            require_distinct("opponent", (label for label, _ in opponents))
            require_distinct("seat count", map(str, settings.players))
            require_distinct("number of the agent's seats", map(str, settings.seats))
            configs = {
                label: [_config(game, settings, source, seats) for seats in settings.players]
                for label, source in scenarios
            }
            suite = cls(game, path, settings, configs, dict(opponents))
            for config, seats in product(suite.configs, settings.seats):
                require_room(config, seats)
            require(suite.parts, "opponents: name at least one.")
            for name, figures in settings.marks.items():
                require(
                    figures.keys() == set(suite.parts),
                    f"marks: {name} should have one figure each for {listed(suite.parts)}.",
                )
        return suite

    @property
    def parts(self) -> list[str]:
        """A leaderboard's headings: any self-play, and then each opponent."""
        among = (f"among {label}" for label in self.opponents)
        return [*[SELF_PLAY] * find_game(self.game).cooperative, *among]

    def quick(self) -> Self:
        """The same, with a fraction of the deals."""
        whole = self.settings.deals
        deals = min(whole, max(whole // QUICK_DIVISOR, _LEAST_QUICK_DEALS))
        fewer = self.settings.model_copy(update={"deals": deals})
        return replace(self, settings=fewer)

    @property
    def configs(self) -> list[Config]:
        return [config for configs in self.scenarios.values() for config in configs]

    def digests(self) -> dict[str, str]:
        """As things stand today."""
        facts = {"rules": self._telltale("random")}
        for label, (config, *_) in self.scenarios.items():
            facts[f"scenario {label}"] = config.scenario.model_dump()
        for label, source in self.opponents.items():
            facts[f"opponent {label}"] = self._telltale(source)
        return self.digests_of_settings() | {key: digest_of(fact) for key, fact in facts.items()}

    def digests_of_settings(self) -> dict[str, str]:
        """Those that take no games to find, and the only ones in which the quick form differs."""
        settings = self.settings.model_dump(exclude={"digests", "marks"})
        if self.settings.seats == (1,):  # Left unsaid, so that suites without the key stay frozen.
            del settings["seats"]
        # As they were understood, however they were typed.
        options = self.configs[0].options.model_dump(include=set(self.settings.options))
        settings.update(options=options, scenarios=[*self.scenarios], opponents=[*self.opponents])
        return {"settings": digest_of(settings), "deals": digest_of(self._blocks())}

    def freeze(self) -> str:
        """Add today's digests to the file. Returns the digest that its leaderboards will show."""
        if self.settings.digests is not None:
            raise JohnvilleError(
                f"{self.path} is frozen already. For a new version, copy it without [digests]."
            )
        digests, text = self.digests(), read_text(self.path, MAX_TOML_BYTES).rstrip()
        write_whole(self.path, f"{text}\n\n{tomli_w.dumps({'digests': digests})}".encode())
        return digest_of(digests)

    def _blocks(self) -> list[tuple[int, int]]:
        lone = [Matchup(self.configs[0], "", "")]
        plan = Plan(self.game, [], lone, self.settings.seed, Limits(deals=self.settings.deals))
        return [(piece.deals, plan.seed_of(piece)) for piece in plan.pieces(0, 0, ())]

    def _telltale(self, source: str | Path) -> Any:
        """A script's results, which move with its code and with the rules, or a network's weights.

        A network's results would not do, since its arithmetic differs a little between processors.
        """
        agent = agents.load(source, self.game, seed=0)
        if isinstance(agent, NetworkAgent | RecurrentAgent):
            layers = [*agent.layers, *getattr(agent, "extra", ())]
            return [array.tolist() for layer in layers for array in layer]
        played = (
            play_games(config, [agent] * config.options.players, _TELLTALE_GAMES, 0)
            for config in self.configs
        )
        return [(x.reward.round(6).tolist(), x.cores["rounds"].tolist()) for x in played]


def _scenario(game: str, name: str, folder: Path) -> tuple[str, str | Path]:
    if (number := generated_number(name)) is not None:
        return f"{PREFIX}{number}", f"{PREFIX}{number}"
    path = find_config(game, "scenario", name)
    is_shipped = path in shipped(game, "scenario").values()
    return (path.stem, path.stem) if is_shipped else (name, folder / path)


def _opponent(game: str, name: str, folder: Path) -> tuple[str, str | Path]:
    """Never a module or a server, so that playing a stranger's suite runs and sends nothing."""
    known, path = agents.names(game), folder / user_path(name)
    if name_key(name) in known:
        return name_key(name), name_key(name)
    if strangers.NAME.fullmatch(name):
        return name, name
    if ":" in path.name or not (path.suffix or path.is_dir()):
        raise unknown("opponent", name, known)
    return name, path


def _config(game: str, settings: Settings, scenario: str | Path, seats: int) -> Config:
    options = {**settings.options, "scenario": scenario, "players": seats}
    return Config.of_rules(game, options, on_illegal="raise")
