"""A game under the simulated GM or Boss, played a move at a time."""

from dataclasses import replace

from johnville.engine.moves import Answer, Move
from johnville.engine.session import Entry, Session, Situation
from johnville.engine.tape import take_unread
from johnville.engine.view import SeatView
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState


class SimulatedGame(Session):
    """Every seat is asked, even one with a single choice. The seed and the answers give all."""

    def __init__(self, config: Config, seed: int) -> None:
        recorded = replace(config, adapter=config.adapter.model_copy(update={"record": True}))
        self._spec, self._tables = config.game, BatchedState(recorded, 1, skips_forced=False)
        super().__init__(self._tables.games, config.options, config.scenario)
        self._tables.keep_history(1)
        self._tables.reset(seed)
        self._told: list[list[list[int]]] = []
        self._events_read, self._dice = 0, self.state.core.dice
        self._log_entry(None, Situation(self.phase, self.active))

    def apply(self, move: Move, *, is_stored: bool = False) -> None:
        assert isinstance(move, Answer)
        self._require_offered(move)
        assert move.choice is not None
        situation, dice = Situation(self.phase, self.active), int(self._dice.state)
        self._tables.play_seat(move.seat, self._spec.actions.first.item(self.phase) + move.choice)
        self._log_entry(move, situation, None if dice == self._dice.state else dice)

    def view(self, seat: int | None) -> SeatView:
        view = self._spec.viewing.view_of(self.states, seat, self.options, self.scenario)
        return (
            view if seat is None else view.observing(self._tables.observe_seat(seat)["observation"])
        )

    def told(self, since: int) -> list[list[int]]:
        return [row for rows in self._told[since:] for row in rows]

    def view_with_events(self, seat: int) -> SeatView:
        return self._tables.view(0, seat)

    def _log_entry(self, move: Move | None, situation: Situation, dice: int | None = None) -> None:
        recorded = self._tables.event_log(0).events()
        events = recorded[self._events_read :]
        self._events_read = len(recorded)
        self.events += events
        self._told.append(take_unread(self.state.core.log.tape))
        self.log.append(Entry(len(self.log), move, situation, events, dice=dice))
