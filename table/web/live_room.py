"""A room while the server runs: its log, its bots, its timer, and the screens that watch it."""

import asyncio
import json
import logging
import random
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table import limits, views
from johnville.table.bots.troupe import Troupe
from johnville.table.commands import require
from johnville.table.people import Person
from johnville.table.room import Room
from johnville.table.web.guards import Bucket, hash_of
from johnville.table.web.model_seats import ModelSeats
from johnville.table.web.store import Entry, Store

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Screen:
    """One connection. It is sent the latest state when it can take it, so none can lag."""

    person: int | None
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[dict[str, Any]] = field(default_factory=list)
    feed: tuple[object, int | None] | None = None
    lines_sent: int = 0


class LiveRoom:
    retry_seconds = 5

    def __init__(
        self,
        code: str,
        store: Store,
        chance: random.Random,
        bot_pause: float,
        chat: Chat | None = None,
    ) -> None:
        self.code, self._store = code, store
        self._chance, self.troupe, self.bot_pause = chance, Troupe(chance, bool(chat)), bot_pause
        self._models = ModelSeats(self, chat) if chat else None
        self.screens: set[Screen] = set()
        self._heckles: defaultdict[int, Bucket] = defaultdict(lambda: Bucket(limits.HECKLES))
        self._public: str | None = None
        self._bot_call: asyncio.TimerHandle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timed_turn: int | None = None
        self._replay()

    def _replay(self) -> None:
        opening, *entries = self._store.entries(self.code)
        assert isinstance(opening.command, do.Open)
        self.room = Room(opening.command)
        for entry in entries:
            self.room.apply(entry.actor, entry.command)
        self._entries = len(entries) + 1
        self._requests = {(entry.actor, entry.request) for entry in entries if entry.request}

    def holder_of(self, token: str) -> Person | None:
        hashed = hash_of(token)
        return next((x for x in self.room.people.values() if x.token_hash == hashed), None)

    def submit(self, actor: int | None, command: do.Command, request: str | None = None) -> None:
        """Returns only once the command is in the log. A repeat of a request does nothing."""
        if (actor, request) in self._requests:
            return
        if isinstance(command, do.Start):
            require(self.room.host and actor == self.room.host.id, "only the host can do that.")
            command = self.room.beginning(self._chance.getrandbits(64))
        if isinstance(command, do.UseModel):
            require(self._models, "this server was started with no language model.")
        if isinstance(command, do.Heckle) and actor is not None:
            require(self._heckles[actor].take(), "give the others a moment.")
        self._commit(Entry(actor, command, request))
        self.play_on()

    def _commit(self, entry: Entry) -> None:
        require(self._entries < limits.MAX_ENTRIES, "this room is full up. Open a new one.")
        play = self.room.play
        lines = len(play.feed.lines) if play else 0
        try:
            self.room.apply(entry.actor, entry.command)
            self._store.append(self.code, self._entries, entry)
        except JohnvilleError:
            raise
        except Exception as error:
            _log.exception("Room %s could not take a %s", self.code, entry.command.kind)
            self._replay()
            cause = (
                f"could not be saved ({error})" if isinstance(error, sqlite3.Error) else "failed"
            )
            raise JohnvilleError(f"that move {cause}. The game stands as before it.") from None
        self._entries += 1
        if entry.request:
            self._requests.add((entry.actor, entry.request))
        self.refresh()
        if play and (heckle := self.troupe.heckle(play, lines)):
            if not (self._models and self.troupe.is_models(play, heckle.seat)):
                self.commit_quietly(heckle)
            elif self._heckles[play.people[heckle.seat].id].take():
                self._models.heckle(play, heckle)

    def commit_quietly(self, command: do.Command) -> bool:
        """For the server's own commands, whose failure is no player's fault."""
        try:
            self._commit(Entry(None, command))
        except JohnvilleError as error:
            _log.warning("Room %s: %s", self.code, error)
            return False
        return True

    def play_on(self) -> None:
        """Bots seal at once, before any human can. Their open moves wait, so as to be read."""
        while (play := self.room.play) and play.is_sealed and self.troupe.due_agents(play):
            if not self.commit_quietly(self.troupe.move(play)):
                break
        if play and self.troupe.is_due(play) and not self._bot_call:
            self._bot_call = asyncio.get_running_loop().call_later(self.bot_pause, self._move_bot)
        if self._models:
            self._models.keep_up()
        self._set_timer()

    def _move_bot(self) -> None:
        self._bot_call, play = None, self.room.play
        if play and self.troupe.is_due(play) and not self.commit_quietly(self.troupe.move(play)):
            self._bot_call = asyncio.get_running_loop().call_later(
                self.retry_seconds, self._move_bot
            )
        else:
            self.play_on()

    def _set_timer(self) -> None:
        play, seconds = self.room.play, self.room.settings.timer
        is_timed = seconds and self.room.way != "paper"
        turn = play.turn if is_timed and play and play.now.phase == play.auction else None
        if turn == self._timed_turn:
            return
        if self._timer:
            self._timer.cancel()
        self._timed_turn, self._timer = turn, None
        if turn is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._run_out_of_time)

    def _run_out_of_time(self) -> None:
        self._timed_turn = self._timer = None
        self.commit_quietly(do.TimeUp())
        self.play_on()

    def attach(self, person: Person | None) -> Screen:
        screen = Screen(person.id if person else None)
        alike = sum(other.person == screen.person for other in self.screens)
        most = limits.MAX_TABS if person else limits.MAX_SCREENS
        require(alike < most, "too many screens are open. Close one.")
        self.screens.add(screen)
        self.refresh()
        return screen

    def detach(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self.refresh()

    def refresh(self) -> None:
        self._public = None
        for screen in self.screens:
            screen.is_stale.set()

    def update_for(self, screen: Screen) -> str | None:
        """All that a screen is sent, as JSON. None once its person has been removed."""
        room, play = self.room, self.room.play
        person = None if screen.person is None else room.people.get(screen.person)
        if screen.person is not None and not (person and person.token_hash):
            return None
        if self._public is None:
            online = {x.person for x in self.screens}
            self._public = json.dumps(views.public_view(room, online, bool(self._models)))
        seat = room.seat_of(person)
        feed = (play.feed.edition, seat) if play else None
        start = screen.lines_sent if feed == screen.feed else 0
        own = {
            "you": views.private_view(room, person),
            "lines": play.feed.seen_by(seat, start) if play else [],
            "fresh_feed": start == 0,
            "seconds_left": self._timer and round(self._timer.when() - time.monotonic(), 1),
            "replies": screen.replies,
        }
        screen.feed, screen.lines_sent = feed, len(play.feed.lines) if play else 0
        screen.replies = []
        return f'{{"room": {self._public}, {json.dumps(own)[1:]}'

    def close(self) -> None:
        for call in filter(None, (self._bot_call, self._timer)):
            call.cancel()
        if self._models:
            self._models.close()
