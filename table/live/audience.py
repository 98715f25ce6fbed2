"""The screens that watch one room, and what each is sent."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import NamedTuple

from johnville.engine.errors import require
from johnville.table import views
from johnville.table.bots.guests import Guests
from johnville.table.game.feed import Bookmark
from johnville.table.game.people import Person
from johnville.table.live.presence import Presence
from johnville.table.rooms import limits
from johnville.table.rooms.room import Room
from johnville.table.storage.writer import Receipt

_EXCUSED = "You have nothing to bid, so 0 is bid for you. The others just see you thinking."


class Reply(NamedTuple):
    request: str | None
    refusal: str | None
    receipt: Receipt | None
    """For a move that the room took, which the disk may still refuse."""


@dataclass(eq=False)
class Screen:
    """One connection. It is sent the latest state when it can take it, so none can lag."""

    person: int | None
    token_hash: str | None
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[Reply] = field(default_factory=list)
    bookmark: Bookmark = field(default_factory=Bookmark)

    def is_shut_out_of(self, room: Room) -> bool:
        """Its person has gone, or has moved to another device."""
        person = room.people.get(self.person or 0)
        return self.person is not None and not (person and person.token_hash == self.token_hash)


class Audience:
    def __init__(self, has_model: bool, guests: Guests) -> None:
        self._has_model, self._guests = has_model, guests
        self._screens: set[Screen] = set()
        self._public: str | None = None
        self.presence = Presence()

    @property
    def has_screens(self) -> bool:
        return bool(self._screens)

    def attach(self, person: Person | None) -> Screen:
        screen = Screen(person.id, person.token_hash) if person else Screen(None, None)
        alike = self.presence.pages_of(screen.token_hash)
        most = limits.MAX_TABS if person else limits.MAX_SCREENS
        require(alike < most, "too many screens are open. Close one.")
        self._screens.add(screen)
        self.presence.arrive(screen.token_hash)
        self.refresh()
        return screen

    def detach(self, screen: Screen) -> None:
        self._screens.remove(screen)
        self.presence.leave(screen.token_hash)
        self.refresh()

    def refresh(self) -> None:
        self._public = None
        for screen in self._screens:
            screen.is_stale.set()

    def update_for(
        self, screen: Screen, room: Room, *, is_excused: bool = False, **notices: object
    ) -> str | None:
        """What a screen shows, as a JSON object. None once it is shut out."""
        if screen.is_shut_out_of(room):
            return None
        person = None if screen.person is None else room.people[screen.person]
        if self._public is None:
            online = {x.id for x in room.people.values() if self.presence.is_online(x)}
            agents = list(self._guests.of(room.game.name))
            self._public = json.dumps(views.public_view(room, online, self._has_model, agents))
        play, seat = room.play, room.seat_of(person)
        if play is None:
            screen.bookmark = Bookmark()
        kept, lines = screen.bookmark.catch_up(play.feed, seat) if play else (0, [])
        you = views.private_view(room, person)
        if you and is_excused:
            you |= {"prompts": [], "cue": _EXCUSED, "is_cue_secret": True}
        own = {"you": you, "lines_kept": kept, "lines": lines, **notices}
        return f'{{"room": {self._public}, {json.dumps(own)[1:]}'
