"""Who is in a room, who sits where, and who runs it."""

from typing import Any

from johnville.engine.errors import require
from johnville.engine.schema import name_key
from johnville.engine.seats import MAX_SEATS
from johnville.table.game.people import Person
from johnville.table.rooms.commands import Way
from johnville.table.rooms.limits import MAX_PEOPLE


class Roster:
    def __init__(self, way: Way) -> None:
        self.way = way
        self.people: dict[int, Person] = {}
        self.seats: list[Person] = []
        self.host: Person | None = None
        self.chair_offers: list[Person] = []
        self.latecomers: set[int] = set()
        """Those who were given their seats during this game."""

        self.saw_secrets: set[int] = set()
        """Those who have been the GM of this game, or were while its sheets lay written."""

        self._joined = 0
        self._sheet_readers: dict[int, set[int]] = {}
        self._vacated: set[int] = set()
        """The bots that were people when this game began."""

    def seat_of(self, person: Person | None) -> int | None:
        return next((seat for seat, sitter in enumerate(self.seats) if sitter is person), None)

    def rivals_who_read(self, writer: Person) -> list[Person]:
        """Those who were the GM while a sheet lay written, and have since taken a seat."""
        return [x for x in self.seats if x.id in self._sheet_readers.get(writer.id, ())]

    def _note_readers(self) -> None:
        known = self._sheet_readers
        gm = {self.host.id} if self.host and self.way != "auto" else set()
        self._sheet_readers = {x.id: known.get(x.id, set()) | gm for x in self.seats if x.written}

    def _start_afresh(self) -> None:
        """For a new game."""
        self.chair_offers, self.latecomers, self._vacated = [], set(), set()
        readers = self._sheet_readers.values() if self.way != "auto" else ()
        self.saw_secrets = set().union(*readers)

    def is_a_persons_seat(self, seat: int) -> bool:
        """Whether its secrets are, or were, a human's."""
        return any(x.kind != "bot" or x.id in self._vacated for x in self.seats[seat : seat + 1])

    def check_gift(self, number: int, seat: int) -> Person:
        person = self._person(number)
        require(person not in self.seats and person is not self.host, "that is not a spectator.")
        require(seat < len(self.seats) and self.seats[seat].is_bot_run, "no bot has that seat.")
        require(self.seats[seat] is not self.host, "the host's seat is kept for the host.")
        return person

    def _person(self, number: int) -> Person:
        require(number in self.people, "that person is not in the room.")
        return self.people[number]

    def _acting_for(self, by: Person | None, number: int) -> Person:
        person = self._person(number)
        require(by is person or (by is self.host and person.kind == "paper"), "that is not yours.")
        return person

    def _admit(self, name: str, **details: Any) -> Person:
        require(len(self.people) < MAX_PEOPLE, f"a room holds only {MAX_PEOPLE} people.")
        require(name_key(name), "that name has nothing to show.")
        taken = {name_key(person.name) for person in self.people.values()}
        require(name_key(name) not in taken, f"someone here is already called {name}.")
        self._joined += 1
        person = self.people[self._joined] = Person(self._joined, name, **details)
        self.host = self.host or (person if person.kind == "phone" else None)
        return person

    def _add_seat(self, name: str, **details: Any) -> None:
        require(len(self.seats) < MAX_SEATS, f"the table has only {MAX_SEATS} seats.")
        self.seats.append(self._admit(name, **details))

    def _seat_newcomers(self) -> None:
        for person in () if self.way == "paper" else self.people.values():
            plays = person is not self.host or self.way == "auto"
            if plays and person not in self.seats and len(self.seats) < MAX_SEATS:
                self.seats.append(person)

    def _remove(self, person: Person) -> None:
        del self.people[person.id]
        self.seats[:] = [other for other in self.seats if other is not person]
        self.chair_offers = [other for other in self.chair_offers if other is not person]

    def _give_seat(self, person: Person, seat: int) -> None:
        self.check_gift(person.id, seat)
        del self.people[self.seats[seat].id]
        self.seats[seat] = person
        self.latecomers.add(person.id)

    def _set_way(self, way: Way) -> None:
        assert self.host
        players = [x for x in self.seats if x is not self.host]
        has_space = way != "auto" or len(players) < MAX_SEATS
        require(has_space, "every seat is taken, and you would need one. Remove somebody first.")
        if way != "auto":
            self.seats[:] = players
        for person in (x for x in players if x.kind != "bot"):
            person.kind = "paper" if way == "paper" else "phone"
        self.way, self.chair_offers = way, []

    def _pass_chair(self, person: Person, *, is_in_play: bool) -> None:
        """A GM has no seat. In a game, a bot takes it."""
        require(person.token_hash, f"{person.name} has no device in this room.")
        require(person is not self.host, f"{person.name} is the host already.")
        seat = self.seat_of(person)
        if seat is not None and self.way != "auto":
            self.seats[seat : seat + 1] = [self._stand_in_for(person)] if is_in_play else []
            person.kind, person.away = "phone", False
            person.hand_in(None)
        if is_in_play and self.host and self.way != "auto":
            self.saw_secrets.add(self.host.id)
        self.host, self.chair_offers = person, []

    def _stand_in_for(self, person: Person) -> Person:
        name, taken = person.name, {name_key(x.name) for x in self.people.values()}
        while name_key(name) in taken:
            name += "'s bot"
        self._joined += 1
        self.people[self._joined] = Person(self._joined, name, "bot")
        return self.people[self._joined]

    def _offer_chair(self, scores: dict[int, int]) -> None:
        humans = {seat: x for seat, x in scores.items() if self.seats[seat].kind != "bot"}
        self.chair_offers = [self.seats[x] for x in humans if humans[x] == max(humans.values())]

    def _answer_chair_offer(self, person: Person, accept: bool) -> None:
        require(person in self.chair_offers, "the chair is not on offer to you.")
        self.chair_offers = [] if accept else [x for x in self.chair_offers if x is not person]
        assert self.host
        if accept and person.kind == "paper":
            # The one device stays the GM's, so the two just change places at it.
            self.host.name, person.name = person.name, self.host.name
            person.hand_in(None)
            person.shares, person.token_hash = False, None
        elif accept:
            self.seats.remove(person)
            self.host, self.way = person, "phones"
