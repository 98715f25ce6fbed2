"""A room while the server runs: its commands, and the bots and the timer that add their own."""

import asyncio
import logging
import random
import time
from collections import defaultdict
from contextlib import suppress

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.prose import listed
from johnville.table.bots.controller import BotController
from johnville.table.bots.guests import Guests
from johnville.table.bots.heckles import heckle_on
from johnville.table.game.people import Person
from johnville.table.live.asked_seats import RoomAccess
from johnville.table.live.audience import Audience, Screen
from johnville.table.live.empty_purses import EmptyPurses
from johnville.table.live.guards import Bucket, hash_of
from johnville.table.live.guest_seats import GuestSeats
from johnville.table.live.model_seats import ModelSeats, stand_in_notice
from johnville.table.live.petitions import Petitions
from johnville.table.live.slices import Slices
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms.room import Room
from johnville.table.storage.journal import Journal, saved
from johnville.table.storage.writer import Receipt

_log = logging.getLogger(__name__)


class LiveRoom:
    retry_seconds = 5

    def __init__(
        self,
        journal: Journal,
        chance: random.Random,
        bot_pause: float,
        slices: Slices,
        chat: Chat | None = None,
        guests: Guests | None = None,
    ) -> None:
        self.code, self._journal, self.slices = journal.code, journal, slices
        self._guests = guests or Guests()
        self._chance, self.bots, self.bot_pause = (
            chance,
            BotController(chance, bool(chat), self._guests),
            bot_pause,
        )
        self._models = ModelSeats(self._access(), chat) if chat else None
        self._guest_seats = GuestSeats(self._access())
        self.audience = Audience(bool(chat), self._guests)
        self._heckles: defaultdict[int, Bucket] = defaultdict(lambda: Bucket(limits.HECKLES))
        self._asks: defaultdict[int, Bucket] = defaultdict(lambda: Bucket(limits.PETITIONS))
        self.petitions = Petitions(self.code, lambda: self.room, self.audience, self._give)
        self._purses = EmptyPurses(lambda: self.room, self.audience.presence, self._give)
        self._writers: set[int] = set()
        self._leavers: set[int | None] = set()
        self._bot_call: asyncio.TimerHandle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timed_turn: int | None = None
        journal.on_rollback = self._start_over

    @property
    def room(self) -> Room:
        return self._journal.room

    @property
    def receipt(self) -> Receipt | None:
        return self._journal.receipt

    @property
    def is_in_use(self) -> bool:
        is_saving = self.receipt is not None and not self.receipt.is_settled.is_set()
        return is_saving or self.audience.has_screens or self.petitions.has_any

    async def saved(self) -> None:
        """Wait until the room as it stands is on the disk, or refuse. Nothing is told sooner."""
        await saved(self.receipt)

    def _access(self) -> RoomAccess:
        calls = (lambda: self.room.play), self.commit_quietly, self.play_on
        return RoomAccess(self.code, self.bots, *calls, self.bot_pause, self.retry_seconds)

    def holder_of(self, token: str) -> Person | None:
        hashed = hash_of(token)
        return next((x for x in self.room.people.values() if x.token_hash == hashed), None)

    async def prepare(self, actor: int | None, command: do.Command) -> None:
        """Await this just before `submit`, so that a long correction holds up no other room."""
        if isinstance(command, do.Mend):
            room = self.room
            with suppress(Exception):  # `submit` will meet it again, and knows what to do.
                await self.slices.run(room.prepare(actor, room.completed(command), is_stored=False))

    def submit(self, actor: int | None, command: do.Command, request: str | None = None) -> None:
        """It holds once it is `saved`. A repeat of a request does nothing."""
        if self._journal.has(actor, request):
            return
        if actor is not None and self._take_request(actor, command):
            return self.audience.refresh()
        if isinstance(command, do.Start):
            require(self.room.host and actor == self.room.host.id, "only the host can do that.")
            writers = listed([x.name for x in self._those_writing])
            require(command.anyway or not writers, f"a sheet is still being written by {writers}.")
            command = self.room.beginning(self._chance.getrandbits(64))
        if isinstance(command, do.UseModel):
            require(self._models, "this server was started with no language model.")
        if isinstance(command, do.UseAgent):
            is_offered = command.agent in self._guests.of(self.room.game.name)
            require(is_offered, "this server does not offer that agent for this game.")
        if isinstance(command, do.Heckle) and actor is not None:
            require(self._heckles[actor].take(), "give the others a moment.")
        self._commit(actor, self.room.completed(command), request)
        if isinstance(command, do.Begin):
            self._writers.clear()
        if isinstance(command, do.WriteSheet):
            self._writers.discard(command.person)
        if isinstance(command, do.Leave):
            self._leavers.add(actor)
        if isinstance(command, do.Answer) and actor is not None:
            self._purses.note(actor, command)
        self.play_on()

    def _take_request(self, actor: int, command: do.Command) -> bool:
        """Whether it is one that stores nothing, for now at least."""
        match command:
            case do.Writing(is_open=is_open):
                (self._writers.add if is_open and not self.room.play else self._writers.discard)(
                    actor
                )
            case do.AnswerPetition():
                self.petitions.answer(actor, command)
            case do.AskForChair():
                require(self._asks[actor].take(), "give the others a moment.")
                self.petitions.ask_for_chair(actor)
            # With no GM the host is a rival, who could seat a second device of their own.
            case do.GiveSeat() if self.room.way == "auto" and self.room.is_a_persons_seat(
                command.seat
            ):
                self.petitions.ask_for_seat(actor, command)
            case _:
                return False
        return True

    @property
    def _those_writing(self) -> list[Person]:
        return [x for x in self.room.seats if x.id in self._writers]

    def _give(self, command: do.Command, actor: int | None = None) -> None:
        self.commit_quietly(command, actor)
        self.play_on()

    def _commit(self, actor: int | None, command: do.Command, request: str | None = None) -> None:
        play = self.room.play
        lines = len(play.feed.lines) if play else 0
        try:
            self._journal.commit(actor, command, request)
        except JohnvilleError:
            if self._journal.trouble:
                self.audience.refresh()
            raise
        self.audience.refresh()
        if play and (heckle := heckle_on(play, lines)):
            if not (self._models and self.bots.is_models(play, heckle.seat)):
                self.commit_quietly(heckle)
            elif self._heckles[play.people[heckle.seat].id].take():
                self._models.heckle(play, heckle)

    def commit_quietly(self, command: do.Command, actor: int | None = None) -> bool:
        """For the server's own commands, whose failure is no player's fault."""
        try:
            self._commit(actor, command)
        except JohnvilleError as error:
            if not self._journal.trouble:
                _log.warning("Room %s: %s", self.code, error)
            return False
        return True

    def play_on(self) -> None:
        """Bots seal at once, before any human can. Their open moves wait, so as to be read."""
        while (play := self.room.play) and play.is_sealed and self.bots.due_agents(play):
            if not self.commit_quietly(self.bots.move(play)):
                break
        if play and self.bots.is_due(play) and not self._bot_call:
            self._bot_call = asyncio.get_running_loop().call_later(self.bot_pause, self._move_bot)
        self._keep_up()

    def _keep_up(self) -> None:
        if self._models:
            self._models.keep_up()
        self._guest_seats.keep_up()
        self._purses.keep_up()
        self._set_timer()

    def _start_over(self) -> None:
        """The disk refused some moves, and the room has been rebuilt without them."""
        self.audience.refresh()
        if self._bot_call:
            self._bot_call.cancel()
        self._bot_call = asyncio.get_running_loop().call_later(self.bot_pause, self._move_bot)
        self._keep_up()

    def _move_bot(self) -> None:
        self._bot_call, play = None, self.room.play
        if play and self.bots.is_due(play) and not self.commit_quietly(self.bots.move(play)):
            self._bot_call = asyncio.get_running_loop().call_later(
                self.retry_seconds, self._move_bot
            )
        else:
            self.play_on()

    def _set_timer(self) -> None:
        play, seconds = self.room.play, self.room.settings.timer
        is_timed = seconds and self.room.way != "paper"
        turn = (
            play.turn if is_timed and play and play.game.phase == play.presenter.auction else None
        )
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

    def update_for(self, screen: Screen) -> str | None:
        left = self._timer and round(self._timer.when() - time.monotonic(), 1)
        trouble, host = self._journal.trouble, self.room.host
        if host and screen.person == host.id:
            notices = stand_in_notice(self.room.play, self._models), self._guest_seats.notice()
            trouble = trouble or " ".join(filter(None, notices)) or None
        seat = self.room.seat_of(self.room.people.get(screen.person or 0))
        return self.audience.update_for(
            screen,
            self.room,
            is_excused=self._purses.bids_for(seat),
            seconds_left=left,
            trouble=trouble,
            petitions=self.petitions.seen_by(screen.person),
            writers=[x.id for x in self._those_writing],
        )

    def why_shut_out(self, screen: Screen) -> str:
        person = self.room.people.get(screen.person or 0)
        if person and person.token_hash:
            return "You have gone on from another device."
        return "You have left." if screen.person in self._leavers else "The host has removed you."

    def close(self) -> None:
        self._journal.on_rollback = lambda: None
        self.petitions.close()
        self._purses.close()
        self._guest_seats.close()
        for call in filter(None, (self._bot_call, self._timer)):
            call.cancel()
        if self._models:
            self._models.close()
