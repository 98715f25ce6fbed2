"""What every environment of one table offers besides playing: records, views and pictures."""

from pathlib import Path
from typing import Any

import gymnasium

from johnville.engine.errors import JohnvilleError
from johnville.engine.events import Event
from johnville.engine.schema import position_of
from johnville.engine.structs import Floats
from johnville.engine.view import SeatView
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.layout import Layout


class OneTable:
    tables: BatchedState
    render_mode: str | None

    def _sit_at(self, tables: BatchedState) -> None:
        self.tables = tables
        self.render_mode = tables.config.adapter.render_mode
        self.action_names = tables.game.actions.names
        self._lines_printed = 0

    @property
    def feature_names(self) -> list[str]:
        """The name of each entry of the observation."""
        return list(self.layout.names)

    @property
    def layout(self) -> Layout:
        """Of the observation. `layout.named(observation)` gives its entries by name."""
        config = self.tables.config
        return config.game.layout(config.adapter.observation)

    def state(self) -> Floats:
        """Everything, secrets and sealed bids included: for centralised critics, not players."""
        state: Floats = self.tables.state()[0]
        return state

    def record(self) -> list[Event]:
        """The current game's events, with all secrets."""
        return self.tables.record(0).events

    def save_record(self, path: str | Path) -> None:
        """Write the current game to a file, which `Record.load` reads."""
        self.tables.record(0).save(path)

    def view(self, seat: int | str | None) -> SeatView:
        """What a seat knows, by number or name. None gives a spectator's view."""
        return self.tables.view(0, self._seat_number(seat) if isinstance(seat, str) else seat)

    def render(self) -> Any:
        """Show the game as a spectator sees it, with no secrets."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode: human, ansi or rgb_array.")
            return None
        tables, story = self.tables, self.tables.event_log(0).story(None)
        names = tables.game.seat_names(tables.players)
        # Rich and Pillow would slow every import.
        if self.render_mode == "rgb_array":
            from johnville.envs.drawing.frame import frame_of

            return frame_of(tables.game, tables.view(0, None), names, story)
        from johnville.envs.api import render

        if self.render_mode == "human":
            render.print_story(story[self._lines_printed :])
            self._lines_printed = len(story)
            return None
        view = tables.view(0, None)
        return render.as_text(view.scenario.title, tables.game.board_of(view, names), names, story)

    def close(self) -> None:
        """There is nothing to release."""

    def _show_new_game(self) -> None:
        self._lines_printed = 0
        if self.render_mode == "human":
            self.render()

    def no_game_error(self) -> JohnvilleError:
        self.tables.require_started()
        return JohnvilleError("the game is over: call reset() to start another.")

    def _seat_number(self, name: str) -> int:
        return position_of("seat", name, self.tables.game.seat_names(self.tables.players))
