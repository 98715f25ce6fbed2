"""A game under a human GM, told to an agent in the terms of the environments.

Such a game numbers things in its own way, and its scenario and events hold what people wrote.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from johnville.agents.improv.player import HostedBot
from johnville.engine.events import Event, Kind
from johnville.engine.session import Entry
from johnville.engine.view import SeatView
from johnville.envs.config import Config

_OTHER_OPEN_EVENTS = ("described", "move_on")


class Retelling(ABC):
    kinds: ClassVar[Mapping[int, Kind]]

    def __init__(self, config: Config, bot: HostedBot[Any]) -> None:
        self.config, self.bot, self.game, self.seat = config, bot, bot.game, bot.seat

    @abstractmethod
    def numbers_in(self, event: Event) -> dict[str, int]:
        """By name, the values of its row of history that an environment would give otherwise."""

    def view(self) -> SeatView:
        """Without the GM's own bookkeeping, such as tallies, whose effects are in the fields."""
        known = {*(kind.name for kind in self.kinds.values()), *_OTHER_OPEN_EVENTS}
        redact, options = self.config.game.redact, self.game.options
        events = [
            self._as_heard(seen, entry)
            for entry in self.game.log
            for event in entry.events
            if event["event"] in known and (seen := redact(event, self.seat, options))
        ]
        return replace(self.bot.view(), scenario=self.config.scenario, events=events, packed={})

    def _as_heard(self, event: Event, entry: Entry) -> Event:
        return event
