"""A room's open requests for a name, the chair or a seat. Only one that is granted is stored."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable
from typing import Any

from johnville.engine.errors import JohnvilleError, require
from johnville.table.live.audience import Audience
from johnville.table.live.consent import Ballot, Petition, Wish, circumstances, stage_of
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.rooms.room import Room

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_CLOSED = "that request is no longer open."


class Petitions:
    def __init__(
        self,
        code: str,
        room: Callable[[], Room],
        audience: Audience,
        grant: Callable[[do.Command], None],
    ) -> None:
        self._code, self._room, self._audience, self._grant = code, room, audience, grant
        self._open: list[Petition] = []
        self._tick: asyncio.TimerHandle | None = None

    @property
    def has_any(self) -> bool:
        return bool(self._open)

    def claim(self, person: int, token_hash: str) -> Petition:
        owner = self._room().people.get(person)
        require(owner and owner.kind != "bot", "that person is not in the room.")
        assert owner
        news = f"a new device says that it is {owner.name}'s"
        return self._file(do.Rekey(person=person, token_hash=token_hash), person, None, news)

    def ask_for_chair(self, asker: int) -> None:
        room = self._room()
        require(room.host and room.host.id != asker, "you are the host already.")
        assert room.host
        news = f"{room.people[asker].name} asks to take over from {room.host.name}"
        self._file(do.TakeOver(person=asker), room.host.id, asker, news)

    def ask_for_seat(self, asker: int, wish: do.GiveSeat) -> None:
        room = self._room()
        require(room.play, "no game is being played.")
        require(room.host and room.host.id == asker, "only the host can do that.")
        taker, owner = room.check_gift(wish.person, wish.seat), room.seats[wish.seat]
        self._file(wish, owner.id, asker, f"{taker.name} is to have {owner.name}'s seat")

    def of_device(self, token_hash: str) -> Petition | None:
        claims = ((x, x.wish) for x in self._standing() if isinstance(x.wish, do.Rekey))
        return next((x for x, wish in claims if wish.token_hash == token_hash), None)

    def answer(self, person: int, answer: do.AnswerPetition) -> None:
        petition = next((x for x in self._standing() if x.id == answer.petition), None)
        require(petition, _CLOSED)
        assert petition
        if person == petition.asker:
            return (
                self.withdraw(petition) if answer.pin is None else self.vouch(petition, answer.pin)
            )
        require(self._is_asked(person, petition), _CLOSED)
        if answer.agrees:
            petition.agreed.add(person)
        else:
            petition.refused_by = self._room().people[person].name
        self._settle()

    def vouch(self, petition: Petition, pin: str) -> None:
        require(petition.tries_left, "too many wrong numbers. Cancel, and ask again.")
        digits = "".join(pin.split()).encode(errors="replace")
        if not secrets.compare_digest(digits, petition.pin.encode()):
            petition.tries_left -= 1
            raise JohnvilleError("that is not the number that the server printed.")
        petition.is_vouched_for = True
        self._settle()

    def withdraw(self, petition: Petition) -> None:
        self._open.remove(petition)
        self._audience.refresh()

    def seen_by(self, person: int | None) -> list[dict[str, Any]]:
        return [
            self.view(x) | {"is_mine": x.asker == person, "is_for_mine": x.owner == person}
            for x in (self._standing() if person else ())
            if x.asker == person or self._is_asked(person, x)
        ]

    def view(self, petition: Petition) -> dict[str, Any]:
        room, ballot = self._room(), self._ballot(petition)
        is_counting_down = ballot.has_backing and not petition.refused_by
        return {
            "id": petition.id,
            "kind": petition.wish.kind,
            "mark": petition.mark,
            "owner": ballot.owner.name,
            "taker": room.people[petition.wish.person].name,
            "is_gms": ballot.owner is room.host and room.way != "auto",
            "is_in_play": stage_of(room) == "play",
            "asked": [x.name for x in ballot.asked if self._audience.presence.is_online(x)],
            "refused_by": petition.refused_by,
            "seconds": math.ceil(ballot.seconds_to_wait) if is_counting_down else None,
        }

    def close(self) -> None:
        if self._tick:
            self._tick.cancel()

    def _ballot(self, petition: Petition) -> Ballot:
        return Ballot(petition, self._room(), self._audience.presence)

    def _is_asked(self, person: int | None, petition: Petition) -> bool:
        return not petition.refused_by and any(x.id == person for x in self._ballot(petition).asked)

    def _file(self, wish: Wish, owner: int, asker: int | None, news: str) -> Petition:
        petition = Petition(wish, owner, asker, circumstances(self._room(), owner, asker))
        self._open = [x for x in self._standing() if asker is None or x.asker != asker]
        # A person has one at most, but anybody with the code can make claims.
        claims = [x for x in self._open if x.asker is None]
        if asker is None and len(claims) >= limits.MAX_CLAIMS:
            self._open.remove(min(claims, key=lambda x: not x.refused_by))
        self._open.append(petition)
        self._settle()
        if petition in self._open:
            advice = "If it is right, and nobody there can agree, give them this number"
            pin = f"{petition.pin[:4]} {petition.pin[4:]}"
            _log.warning(
                "Room %s, request %s: %s. %s: %s", self._code, petition.mark, news, advice, pin
            )
        return petition

    def _standing(self) -> list[Petition]:
        room, oldest = self._room(), time.monotonic() - limits.PETITION_SECONDS
        return [
            x
            for x in self._open
            if x.asked_at > oldest
            and x.circumstances == circumstances(room, x.owner, x.asker)
            and x.wish.person in room.people
        ]

    def _settle(self) -> None:
        self.close()
        while won := next((x for x in self._standing() if self._ballot(x).is_granted), None):
            self._open.remove(won)
            self._grant(self._ballot(won).command)
        self._open = self._standing()
        self._audience.refresh()
        if self._open:
            self._tick = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._settle)
