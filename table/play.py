"""One game in a room. By itself it is run by the simulated GM or Boss."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from johnville.agents.base import Agent
from johnville.engine.core import OVER
from johnville.engine.events import MOVES, ROW_WIDTH, Event
from johnville.engine.prose import listed
from johnville.engine.seats import members_of
from johnville.engine.structs import record_at
from johnville.envs.config import Config
from johnville.envs.layout import Layout
from johnville.envs.recorder import Teller
from johnville.envs.tables import Tables
from johnville.table.commands import Answer
from johnville.table.feed import SPOKEN, Feed
from johnville.table.people import Person
from johnville.table.refusals import STALE, require
from johnville.table.screens import Board, Card, Outcome, Prompt
from johnville.table.tape import Tape

Drawn = TypeVar("Drawn")

_space_of = cache(Layout.space)


@dataclass(frozen=True)
class Seating:
    config: Config
    seed: int
    people: list[Person]
    first_turn: int
    real_dice: bool
    length: int
    """What a human GM expects: deeds, or encounters."""

    tape: Tape


class Play(ABC):
    auction: ClassVar[int]
    """The phase of sealed bids."""

    acting: ClassVar[int]
    """The phase in which a seat says what it tries."""

    sealed_phases: ClassVar[tuple[int, ...]]

    def __init__(self, seating: Seating) -> None:
        self.config, self.people = seating.config, seating.people
        self.scenario: Any = self.config.scenario
        self.names = [person.name for person in self.people]
        self.turn = seating.first_turn
        """Goes up whenever what may be done changes. Moves name it, so late ones are known."""

        self.events: list[Event] = []
        self._by_kind: defaultdict[str, list[Event]] = defaultdict(list)
        self.feed = Feed()
        self._drawn: dict[object, Any] = {}
        self.tables = Tables(self.config, 1, skips_forced=False)
        self.game = record_at(self.tables.games)
        self.now, self._log = self.game.core.now, self.game.core.log
        self._log.recording = True
        self._tape = seating.tape
        self._tape.run(self.tables.games, lambda: self.tables.reset(seating.seed))
        self._set_up(seating)
        self._teller = Teller(self._narrated_config(), self.names)
        self.feed.add("intro", " ".join(filter(None, self._teller.tell())))
        self._collect()

    @abstractmethod
    def board(self) -> Board:
        """What everyone may see."""

    @abstractmethod
    def own_card(self, seat: int) -> Card | None:
        """The seat's own sheet, with what only it may see."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """The reveal, once the game is over."""

    @abstractmethod
    def _question(self, seat: int) -> Prompt | None: ...

    @property
    def is_over(self) -> bool:
        return bool(self.now.phase == OVER)

    @property
    def waiting(self) -> list[int]:
        return members_of(self.now.waiting)

    @property
    def is_sealed(self) -> bool:
        return self.now.phase in self.sealed_phases

    @property
    def is_picking(self) -> bool:
        """Whether the round picks secrets for others to guess."""
        return False

    def offered(self, seat: int) -> list[int]:
        return members_of(self.now.offered[seat])

    def prompt(self, seat: int) -> Prompt | None:
        is_asked = seat in self.waiting
        return self.drawn(("prompt", seat), lambda: self._question(seat)) if is_asked else None

    def bot_prompt(self, seat: int) -> Prompt | None:
        """A waiting seat's prompt, even where a human would just speak up."""
        return self.prompt(seat)

    def move_name(self, choice: int) -> str:
        """As the game's actions name it, though a human GM's naps can take a bid past them."""
        actions = self.config.game.actions
        first = actions.first.item(self.now.phase)
        verb, _, number = actions.names[first].partition("_")
        return f"{verb}_{choice}" if number == "0" else actions.names[first + choice]

    def payoffs(self) -> list[float]:
        """All that each seat has earned so far."""
        return list(self.game.core.paid[: len(self.people)].tolist())

    def story(self, seat: int | None, without: tuple[str, ...] = ()) -> list[str]:
        """The lines that stand, as one seat or a spectator has read them, but for some kinds."""
        return [
            f"{self.names[x['seat']]}: {x['text']}" if x["kind"] in SPOKEN else x["text"]
            for x in self.feed.seen_by(seat)
            if x["kind"] not in without
        ]

    def drawn(self, key: object, draw: Callable[[], Drawn]) -> Drawn:
        """A piece of a screen, kept until `redraw`. Most moves only seal a bid, and change few."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        return cast(Drawn, self._drawn[key])

    def redraw(self) -> None:
        self._drawn.clear()

    def cue(self, seat: int) -> str:
        """What to tell a player who has nothing to tap."""
        return ""

    def is_hosts_to_answer(self, seat: int) -> bool:
        return self.people[seat].kind == "paper" and not self.people[seat].away

    @property
    def awaits_bots_die(self) -> bool:
        return False

    def due_bots(self) -> list[int]:
        return [seat for seat in self.waiting if self.people[seat].is_bot_run]

    def answer(self, answer: Answer) -> None:
        prompt = self.prompt(answer.seat) if answer.turn == self.turn else None
        require(prompt, STALE)
        if answer.text is not None:
            require(prompt and prompt.get("writable"), "pick one of the choices.")
            self._write_in(answer.seat, answer.text)
        else:
            self.choose(answer.seat, answer.value)

    def choose(self, seat: int, choice: int | None, words: str = "") -> None:
        require(seat in self.waiting, STALE)
        require(choice in self.offered(seat), "that is not one of the choices.")
        assert choice is not None
        is_last = self.waiting == [seat]
        self._seal(seat, choice, words)
        self._collect()
        self._drawn.pop(("card", seat), None)
        if is_last:
            self.turn += 1
            self.redraw()

    def run_out_of_time(self) -> None:
        late = self.waiting
        self.feed.add("room", f"Time is up for {listed([self.names[seat] for seat in late])}.")
        for seat in late:
            self.choose(seat, self.offered(seat)[0])

    def decide(self, seat: int, agent: Agent) -> int:
        """An agent's choice. It is shown the seat's observation, and nothing else."""
        seen = self.tables.observe_seat(seat)
        # A human GM can go beyond what any agent was trained on, as with a tenth nap.
        space = _space_of(self.config.game.observation)
        observation = seen["observation"].clip(space.low, space.high)
        action = agent.act(observation[np.newaxis], seen["action_mask"][np.newaxis])[0]
        return int(action - self.config.game.actions.first[self.now.phase])

    def deed_of(self, seat: int, choice: int) -> tuple[str, str] | None:
        """If a bot must say this choice aloud: the kind of line, and the deed to put in it."""
        return None

    def events_of(self, kind: str) -> Sequence[Event]:
        return self._by_kind[kind]

    def seen_by(self, seat: int | None, events: Sequence[Event]) -> list[Event]:
        redact, options = self.config.game.redact, self.config.options
        return [seen for event in events if (seen := redact(event, seat, options))]

    def _set_up(self, seating: Seating) -> None:  # noqa: B027
        """Change the freshly dealt game, before anything is told."""

    def _narrated_config(self) -> Config:
        return self.config

    def _seal(self, seat: int, choice: int, words: str) -> None:
        if words:
            self.feed.add("speech", words, seat)
        action = self.config.game.actions.first.item(self.now.phase) + choice
        self._tape.run(self.tables.games, lambda: self.tables.play_seat(seat, action))

    def _write_in(self, seat: int, text: str) -> None:
        raise NotImplementedError

    def _collect(self) -> None:
        """Turn the rows that the kernels left into events, and those into lines."""
        rows = iter(self._log.cells.reshape(-1, ROW_WIDTH)[: self._log.rows].tolist())
        self._log.rows = 0
        for row in rows:
            if row[0] == MOVES:
                next(rows)
            else:
                self._note(self.config.game.decode(row, rows, self.events, self.scenario))

    def _note(self, event: Event) -> None:
        self.events.append(event)
        self._by_kind[event["event"]].append(event)
        for public in self.seen_by(None, [event]):
            for text in self._words_for(public):
                line = self.feed.add(public["event"], text, public.get("seat"))
                if "die" in public:
                    line["die"] = public["die"]
                if public["event"] in ("roll", "job"):
                    line["good"] = public.get("success") or public.get("outcome") == "success"

    def _forget_events_from(self, start: int) -> None:
        while len(self.events) > start:
            self._by_kind[self.events.pop()["event"]].pop()

    def _words_for(self, event: Event) -> list[str]:
        return list(filter(None, self._teller.tell(event)))
