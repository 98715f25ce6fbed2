"""One game in a room: who sits at it, whose turn it is, and the story that is told of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import Agent
from johnville.engine.errors import require
from johnville.engine.events import Event
from johnville.engine.moves import Answer, Move, Ruling, SeatMove
from johnville.engine.prose import listed
from johnville.engine.session import Entry
from johnville.engine.structs import Floats, Masks
from johnville.envs.config import Config
from johnville.envs.recording.recorder import Narrator
from johnville.table.game.auctions import bids_shown
from johnville.table.game.feed import Feed, Line, Origin, as_text
from johnville.table.game.people import Person
from johnville.table.game.presenter import Game, Presenter
from johnville.table.game.screens import Outcome, Prompt

Drawn = TypeVar("Drawn")


class Play(Generic[Game]):
    def __init__(
        self, config: Config, presenter: Presenter[Game], people: list[Person], first_turn: int
    ) -> None:
        self.config, self.presenter, self.people = config, presenter, people
        self.game, self.names = presenter.game, presenter.names
        self.turn = first_turn
        """Goes up whenever what may be done changes. Moves name it, so late ones are known."""

        self.feed, self._drawn = Feed(), dict[object, Any]()
        self._narrator = Narrator(replace(config, scenario=self.game.scenario), self.names)
        self._words: dict[tuple[int, str], list[str]] = {}
        self._characters: dict[int, str] = {}
        intro = " ".join(filter(None, self._narrator.tell()))
        self.feed.add({"kind": "intro", "text": intro}, Origin(0, False))
        self._tell(self.game.log[0])

    @property
    def is_sealed(self) -> bool:
        return self.game.phase in self.presenter.sealed

    def is_hosts_to_answer(self, seat: int) -> bool:
        return self.people[seat].kind == "paper" and not self.people[seat].away

    def due_bots(self) -> list[int]:
        return [seat for seat in self.game.waiting if self.people[seat].is_bot_run]

    @property
    def awaits_bots_die(self) -> bool:
        return False

    def prompt(self, seat: int) -> Prompt | None:
        if seat not in self.game.waiting:
            return None
        return self.drawn(("prompt", seat), lambda: self.presenter.prompt(seat))

    def observe(self, seat: int) -> tuple[Floats, Masks]:
        """All that an agent in the seat is shown: its observation and its mask."""
        spec = self.config.game
        observation = np.empty(spec.observation.size, np.float32)
        mask = np.empty(len(spec.actions.names), np.int8)
        spec.observe_seat(self.states_for(seat), seat, observation, mask)
        # A human GM can go beyond what any agent was trained on, as with a tenth nap.
        return observation.clip(*spec.observation.limits), mask

    def choice_of(self, agent: Agent, seat: int) -> int:
        observation, mask = self.observe(seat)
        action = agent.act(observation[np.newaxis], mask[np.newaxis])[0]
        return int(action - self.config.game.actions.first[self.game.phase])

    def story(self, seat: int | None, without: tuple[str, ...] = ()) -> list[str]:
        """As one seat or a spectator has read it, but for some kinds of line."""
        return [as_text(x, self.names) for x in self.feed.seen_by(seat) if x["kind"] not in without]

    def outcome(self) -> Outcome:
        return self.drawn("outcome", self.presenter.outcome)

    def drawn(self, key: object, draw: Callable[[], Drawn]) -> Drawn:
        """A piece of a screen, kept until `redraw`. Most moves only seal a bid, and change few."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        return cast(Drawn, self._drawn[key])

    def redraw(self) -> None:
        self._drawn.clear()

    def apply(self, move: Move, *, is_stored: bool = False) -> None:
        told, others_wait = len(self.game.log), len(self.game.waiting) > 1
        stood = self.game.phase, self.game.active
        self.game.apply(move, is_stored=is_stored)
        for entry in self.game.log[told:]:
            self._tell(entry)
        if isinstance(move, SeatMove) and others_wait:
            self._drawn.pop(("card", move.seat), None)
        else:
            # An aside leaves the turn, so that bids stay sealed and nobody else can tell.
            is_aside = isinstance(move, Ruling) and move.is_aside
            self.turn += not (is_aside and stood == (self.game.phase, self.game.active))
            self.redraw()

    def run_out_of_time(self) -> None:
        late = self.game.waiting
        require(late, "nobody is late.")
        self.remark("room", f"Time is up for {listed([self.names[seat] for seat in late])}.")
        for seat in late:
            self.apply(Answer(seat=seat, choice=self.game.offered(seat)[0]))

    def remark(self, kind: str, text: str, seat: int | None = None, *, stays: bool = True) -> None:
        """Add a line that is no move. Unless it `stays`, it goes if the latest move is mended."""
        line: Line = {"kind": kind, "text": text}
        origin = Origin(self.game.log[-1].number, stays)
        self.feed.add(line if seat is None else line | {"seat": seat}, origin)

    def states_for(self, seat: int) -> NDArray[np.void]:
        """The game as an agent in the seat knows it."""
        return self.game.states

    def _tell(self, entry: Entry) -> None:
        move, origin = entry.move, Origin(entry.number, False)
        if isinstance(move, SeatMove) and move.words:
            self.feed.add({"kind": "speech", "text": move.words, "seat": move.seat}, origin)
        for event in entry.events:
            for line in self._lines_of(event, entry):
                self.feed.add(line, origin)
        self.feed.reveal(self.game.is_over)

    def _lines_of(self, event: Event, entry: Entry) -> Iterator[Line]:
        presenter, redact, options = self.presenter, self.config.game.redact, self.config.options
        public, narrate = redact(event, None, options), partial(self._narrate, entry.number)
        for text in presenter.public_lines(public, narrate) if public else ():
            line = _line(event, text)
            if auction := presenter.bids(event):
                line["bids"] = bids_shown(self.game, entry, *auction)
            if public and (working := presenter.working(public, entry)):
                line["working"], roller = working, event["seat"]
                own = presenter.working(redact(event, roller, options) or public, entry)
                if own and own != working:
                    yield line | {"working": own, "only": roller}
                    line["not_for"] = roller
            yield line
        for seat, text in presenter.private_lines(event).items():
            yield {"kind": "secret", "text": text, "only": seat}
        if hindsight := presenter.hindsight(event):
            yield {"kind": "hindsight", "text": hindsight, "is_hindsight": True}

    def _narrate(self, entry: int, event: Event) -> list[str]:
        """What is told again after a mend keeps its words, though the narrator varies them."""
        lines = list(filter(None, self._narrator.tell(event)))
        if event["event"] == "sheet" and "name" in event:
            self._characters[event["seat"]] = event["name"]
        # The words name who was there, and a mend may have changed that.
        return self._words.setdefault((entry, repr((event, self._characters))), lines)


def _line(event: Event, text: str) -> Line:
    line: Line = {"kind": event["event"], "text": text}
    if "seat" in event:
        line["seat"] = event["seat"]
    if "die" in event:
        line["die"] = event["die"]
    if event["event"] in ("roll", "job"):
        line["good"] = event.get("success") or event.get("outcome") == "success"
    return line
