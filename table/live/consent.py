"""Whose consent it takes for a seat or a room to change hands."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Literal

from johnville.table.game.people import Person
from johnville.table.live.presence import Presence
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms.room import Room

Wish = do.Rekey | do.TakeOver | do.GiveSeat
Stage = Literal["lobby", "play", "reveal"]


def _digits(count: int) -> str:
    return str(secrets.randbelow(10**count)).zfill(count)


@dataclass(eq=False)
class Petition:
    wish: Wish
    owner: int
    """Whose name, chair or seat is wanted."""

    asker: int | None
    """None for a new device, which is nobody yet."""

    circumstances: object
    """Consent holds only while these do."""

    id: str = field(default_factory=lambda: secrets.token_hex(6))
    mark: str = field(default_factory=lambda: _digits(3))
    """Shown on both ends, so that a friend's request can be told from a stranger's."""

    pin: str = field(default_factory=lambda: _digits(8))
    """Printed by the server. Whoever runs that can read every secret from its disk anyway."""

    tries_left: int = limits.PIN_TRIES
    is_vouched_for: bool = False
    agreed: set[int] = field(default_factory=set)
    refused_by: str | None = None
    asked_at: float = field(default_factory=time.monotonic)


def stage_of(room: Room) -> Stage:
    return "lobby" if not room.play else "reveal" if room.play.game.is_over else "play"


def circumstances(room: Room, owner: int, asker: int | None) -> object:
    concerned = [room.host, room.people.get(owner), room.people.get(asker or 0)]
    return stage_of(room), room.way, [x and (x.id, x.kind, x.token_hash) for x in concerned]


class Ballot:
    """A petition, as the room stands just now."""

    def __init__(self, petition: Petition, room: Room, presence: Presence) -> None:
        self._petition, self._room, self._presence = petition, room, presence
        self.owner = room.people[petition.owner]
        self._is_in_play = stage_of(room) == "play"
        self._hosts_secrets = self._is_in_play and room.way != "auto"
        self._asker_plays = any(x.id == petition.asker for x in room.seats)

    @property
    def _arbiter(self) -> Person | None:
        """A host who is nobody's rival may say alone who a player is."""
        is_impartial = self._room.way != "auto" or not self._is_in_play
        is_claim = isinstance(self._petition.wish, do.Rekey) and self.owner is not self._room.host
        return self._room.host if is_claim and is_impartial else None

    @property
    def _shows_nothing(self) -> bool:
        is_takeover = isinstance(self._petition.wish, do.TakeOver)
        return is_takeover and self._asker_plays and not self._hosts_secrets

    @property
    def _least_backers(self) -> int:
        """One player could make a claim to a rival's seat, and then agree to it."""
        is_rivals = self.owner in self._room.seats and self.owner.kind != "bot"
        return 2 if is_rivals and self._is_in_play and not self._shows_nothing else 1

    @property
    def _others(self) -> list[Person]:
        humans = [x for x in self._room.seats if x.kind != "bot"]
        others = [x for x in humans if x is not self.owner and x.id != self._petition.asker]
        if self._is_in_play and self._room.way == "auto":
            # Whoever a rival has seated may be that rival's second device.
            others = [x for x in others if x.id not in self._room.latecomers]
        if self._shows_nothing:
            is_gm_to_be = not self._room.play and self._room.way != "auto"
            return [x for x in others if is_gm_to_be and x.written]
        return others

    @property
    def asked(self) -> list[Person]:
        """Those whose answer counts, and is still to come."""
        arbiter = self._arbiter
        is_arbiters = arbiter and self._presence.is_online(arbiter)
        others = [] if is_arbiters or self._count()[1] < self._least_backers else self._others
        people = {x.id: x for x in (self.owner, arbiter, *others) if x and x.token_hash}
        return [x for x in people.values() if x.id not in self._petition.agreed]

    @property
    def seconds_to_wait(self) -> float:
        """Until nobody who is asked can still be expected to answer."""
        waited = time.monotonic() - self._petition.asked_at
        lefts = [
            limits.ANSWER_SECONDS - waited
            if self._presence.is_online(x)
            else limits.RETURN_SECONDS - self._presence.seconds_gone(x)
            for x in self.asked
        ]
        return max([0, *lefts])

    @property
    def is_decreed(self) -> bool:
        """By one whose word is enough."""
        deciders = {x.id for x in (self.owner, self._arbiter) if x}
        return self._petition.is_vouched_for or bool(deciders & self._petition.agreed)

    @property
    def has_backing(self) -> bool:
        """Whether it would be granted, if those who have not answered never do."""
        backers, voters = self._count()
        is_unanimous = self._least_backers <= backers == voters
        is_unopposed = is_unanimous and not self._presence.is_online(self.owner)
        return self._shows_nothing or is_unopposed or (backers >= 2 and 2 * backers > voters)

    @property
    def is_granted(self) -> bool:
        if self.is_decreed or self._petition.refused_by:
            return self.is_decreed
        backers, voters = self._count()
        is_plain = 2 <= backers == voters and not any(map(self._presence.is_online, self.asked))
        return self.has_backing and (is_plain or not self.seconds_to_wait)

    @property
    def command(self) -> do.Command:
        """In a lobby, a sheet is torn up before it is shown to anyone without its writer's say."""
        wish, room = self._petition.wish, self._room
        is_gms_word = room.way != "auto" and room.host and room.host.id in self._petition.agreed
        is_owners = self._petition.is_vouched_for or self.owner.id in self._petition.agreed
        if isinstance(wish, do.GiveSeat) or room.play or is_gms_word or is_owners:
            return wish
        shown = room.seats if self.owner is room.host else [self.owner]
        unsaid = [x.id for x in shown if x.written and x.id not in self._petition.agreed]
        torn = [x for x in unsaid if x != self._petition.asker]
        return wish.model_copy(update={"torn_sheets": tuple(torn)})

    def _count(self) -> tuple[int, int]:
        backers = sum(x.id in self._petition.agreed for x in self._others)
        return backers + self._asker_plays, len(self._others) + self._asker_plays
