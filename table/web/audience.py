"""The screens that watch one room, and what each is sent."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any

from johnville.table import limits, views
from johnville.table.feed import Bookmark
from johnville.table.people import Person
from johnville.table.refusals import require
from johnville.table.room import Room


@dataclass(eq=False)
class Screen:
    """One connection. It is sent the latest state when it can take it, so none can lag."""

    person: int | None
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[dict[str, Any]] = field(default_factory=list)
    bookmark: Bookmark = field(default_factory=Bookmark)


class Audience:
    def __init__(self, has_model: bool) -> None:
        self._has_model = has_model
        self._screens: set[Screen] = set()
        self._public: str | None = None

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
        """All that a screen is sent, as JSON. None once its person has been removed."""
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
        you, replies, screen.replies = views.private_view(room, person), screen.replies, []
        own = {"you": you, "lines_kept": kept, "lines": lines, "replies": replies, **notices}
        return f'{{"room": {self._public}, {json.dumps(own)[1:]}'
