"""A game under a human GM, told to an agent in the terms of the environments.

Such a game's own scenario and events hold what people wrote, and so their secrets.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from johnville.agents.improv.player import HostedBot
from johnville.engine.events import Event, Kind
from johnville.engine.session import Entry
from johnville.engine.view import SeatView
from johnville.envs.config import Config

_OTHER_OPEN_EVENTS = ("described", "move_on")


class Retelling:
    kinds: ClassVar[Mapping[int, Kind]]

    def __init__(self, config: Config, bot: HostedBot[Any]) -> None:
        self.config, self.bot, self.game, self.seat = config, bot, bot.game, bot.seat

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
