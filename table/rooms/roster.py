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
        self._joined = 0

    def seat_of(self, person: Person | None) -> int | None:
        return next((seat for seat, sitter in enumerate(self.seats) if sitter is person), None)

    def _person(self, number: int) -> Person:
        require(number in self.people, "that person is not in the room.")
        return self.people[number]

    def _acting_for(self, by: Person | None, number: int) -> Person:
        person = self._person(number)
        require(by is (self.host if person.kind == "paper" else person), "that is not yours.")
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
        require(person not in self.seats and person is not self.host, "that is not a spectator.")
        require(seat < len(self.seats) and self.seats[seat].is_bot_run, "no bot has that seat.")
        require(self.seats[seat] is not self.host, "the host's seat is kept for the host.")
        del self.people[self.seats[seat].id]
        self.seats[seat] = person

    def _offer_chair(self, scores: dict[int, int]) -> None:
        humans = {seat: x for seat, x in scores.items() if self.seats[seat].kind != "bot"}
        self.chair_offers = [self.seats[x] for x in humans if humans[x] == max(humans.values())]

    def _answer_chair_offer(self, person: Person, accept: bool) -> None:
        require(person in self.chair_offers, "the chair is not on offer to you.")
        self.chair_offers = [] if accept else [x for x in self.chair_offers if x is not person]
        assert self.host
        if accept and person.kind == "paper":
            # The one device stays the GM's, so the two just change places at it.
            self.host.name, person.name, person.sheet = person.name, self.host.name, None
            person.shares = False
        elif accept:
            self.seats.remove(person)
            self.host, self.way = person, "phones"
