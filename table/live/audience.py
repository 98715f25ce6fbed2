"""The screens that watch one room, and what each is sent."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import NamedTuple

from johnville.engine.errors import require
from johnville.table import views
from johnville.table.game.feed import Bookmark
from johnville.table.game.people import Person
from johnville.table.rooms import limits
from johnville.table.rooms.room import Room
from johnville.table.storage.writer import Receipt


class Reply(NamedTuple):
    request: str | None
    refusal: str | None
    receipt: Receipt | None
    """For a move that the room took, which the disk may still refuse."""


@dataclass(eq=False)
class Screen:
    """One connection. It is sent the latest state when it can take it, so none can lag."""

    person: int | None
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[Reply] = field(default_factory=list)
    bookmark: Bookmark = field(default_factory=Bookmark)


class Audience:
    def __init__(self, has_model: bool) -> None:
        self._has_model = has_model
        self._screens: set[Screen] = set()
        self._public: str | None = None

    @property
    def has_screens(self) -> bool:
        return bool(self._screens)

    def attach(self, person: Person | None) -> Screen:
        screen = Screen(person.id if person else None)
        alike = sum(other.person == screen.person for other in self._screens)
        most = limits.MAX_TABS if person else limits.MAX_SCREENS
        require(alike < most, "too many screens are open. Close one.")
        self._screens.add(screen)
        self.refresh()
        return screen

    def detach(self, screen: Screen) -> None:
        self._screens.discard(screen)
        self.refresh()

    def refresh(self) -> None:
        self._public = None
        for screen in self._screens:
            screen.is_stale.set()

    def update_for(self, screen: Screen, room: Room, **notices: object) -> str | None:
        """What a screen shows, as a JSON object. None once its person has been removed."""
        person = None if screen.person is None else room.people.get(screen.person)
        if screen.person is not None and not (person and person.token_hash):
            return None
        if self._public is None:
            online = {x.person for x in self._screens}
            self._public = json.dumps(views.public_view(room, online, self._has_model))
        play, seat = room.play, room.seat_of(person)
        if play is None:
            screen.bookmark = Bookmark()
        kept, lines = screen.bookmark.catch_up(play.feed, seat) if play else (0, [])
        you = views.private_view(room, person)
        own = {"you": you, "lines_kept": kept, "lines": lines, **notices}
        return f'{{"room": {self._public}, {json.dumps(own)[1:]}'
