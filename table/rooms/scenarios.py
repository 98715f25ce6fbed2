"""The scenarios that a lobby offers. A page picks one by its name here, and never names a file."""

from collections.abc import Iterable
from functools import cache

from johnville.engine.errors import require
from johnville.engine.files import read_toml, shipped
from johnville.engine.options import BaseScenario
from johnville.envs.config import Config
from johnville.envs.game import find_game


class ScenarioRegistry:
    def __init__(self, hosts_own: Iterable[Config] = ()) -> None:
        self._own: dict[str, dict[str, BaseScenario]] = {}
        for config in hosts_own:
            own, title = self._own.setdefault(config.game.name, {}), config.scenario.title
            require(title not in own, f"{config.options.scenario}: two scenarios have its title.")
            # By title, so that a stored lobby finds it again after the file has moved.
            own[title] = config.scenario

    def of(self, game: str) -> dict[str, BaseScenario]:
        """By name, and led by the one that a new room starts with."""
        own = self._own.get(game, {})
        return own | {k: x for k, x in _shipped(game).items() if not own.keys() & {k, x.title}}


@cache
def _shipped(game: str) -> dict[str, BaseScenario]:
    spec, paths = find_game(game), shipped(game, "scenario")
    usual = spec.options.model_fields["scenario"].default
    return {name: read_toml(spec.scenario, paths[name]) for name in dict.fromkeys([usual, *paths])}
