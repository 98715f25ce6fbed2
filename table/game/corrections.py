"""What a GM can put right: the entries that they made, and the tallies and words on the sheets.

None of it is sent with a room's updates. The GM's page asks for it, a page of entries at a time.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, TypedDict

from johnville.engine.hosted import mending
from johnville.engine.hosted.game import ROLL, ROLL_OFF
from johnville.engine.moves import (
    CallTime,
    Die,
    Expect,
    Move,
    NotHere,
    Respell,
    Ruling,
    Scene,
    Tally,
)
from johnville.engine.session import Entry
from johnville.table.game.console import Control, Field, Game, as_mend, control, scene_field
from johnville.table.game.hosted import HostedPlay

PAGE = 30


class Section(TypedDict):
    title: str
    controls: list[Control]


class Entries(TypedDict):
    sections: list[Section]
    """The latest first."""

    before: int | None
    """What to ask for next, if there are earlier ones."""


def row(label: str, move: Move, *fields: Field, **more: Any) -> Control:
    return control(label, "main", move, fields=list(fields), **more)


def number(key: str, label: str, least: int, most: int) -> Field:
    return {"kind": "number", "key": key, "label": label, "range": (least, most)}


def with_text(label: str, text: str | None) -> str:
    return f"{label}: {text}" if text else label


class Corrections(ABC, Generic[Game]):
    def __init__(self, play: HostedPlay) -> None:
        self._play, self.names = play, play.names
        self.game: Game = play.console.game

    @abstractmethod
    def _chapters(self) -> Iterator[str]:
        """For each entry of the log, the part of the evening that it belongs to."""

    @abstractmethod
    def _entry(self, entry: Entry) -> Control:
        """One that the games do not have in common."""

    @abstractmethod
    def _tallies(self, legal: Tally) -> list[Control]: ...

    @abstractmethod
    def _word(self, seat: int, word: str) -> tuple[str, bool]:
        """What a word on a sheet is, and whether it is secret."""

    def entries(self, before: int | None = None) -> Entries:
        listed = [
            (chapter, entry)
            for at, (chapter, entry) in enumerate(zip(self._chapters(), self.game.log, strict=True))
            if (before is None or entry.number < before) and self._is_listed(at, entry)
        ]
        page = listed[-PAGE:][::-1]
        sections: list[Section] = [
            {"title": chapter, "controls": [self._any_entry(entry) for _, entry in own]}
            for chapter, own in groupby(page, itemgetter(0))
        ]
        return {"sections": sections, "before": page[-1][1].number if len(listed) > PAGE else None}

    def sheets(self) -> list[Section]:
        sections: list[Section] = [{"title": name, "controls": []} for name in self.names]
        for ruling in self.game.legal():
            if isinstance(ruling, Tally):
                sections[ruling.seat]["controls"] += self._tallies(ruling)
        for seat, section in enumerate(sections):
            section["controls"] += [self._spelling(seat, x) for x in self.game.own_words(seat)]
        return sections

    def _is_listed(self, position: int, entry: Entry) -> bool:
        is_own = self._play.was_entered_by_gm(entry) and not isinstance(entry.move, Expect)
        return is_own and not mending.is_sealed(self.game, position)

    def _any_entry(self, entry: Entry) -> Control:
        match entry.move, entry.situation.die:
            case Die(face=face) as move, (str(purpose), seat):
                whose = "The nap" if seat is None else f"{self.names[seat]}'s"
                what = {ROLL: "die", ROLL_OFF: "die in the roll-off"}.get(purpose, "die")
                field: Field = {"kind": "die", "key": "face", "label": "It really showed"}
                found = row(f"{whose} {what}: {face}", move, field)
            case Scene(text=text) as move, _:
                found = row(with_text("Scene", text), move, scene_field("What is there?"))
            case NotHere() as move, _:
                found = row(f"Not here, to {self.names[entry.situation.active]}", move)
            case CallTime() as move, _:
                found = row("End game", move, removal="Play on")
            case _:
                found = self._entry(entry)
        if isinstance(entry.move, Ruling) and not isinstance(entry.move, Die):
            found.setdefault("removal", "Take it out")
        return as_mend(found, entry, rewinds=False) | {"submit": "Put it right"}

    def _spelling(self, seat: int, word: str) -> Control:
        (what, is_secret), move = self._word(seat, word), Respell(seat=seat, old=word, new=word)
        field: Field = {"kind": "text", "key": "new", "label": "Spelt rightly", "is_required": True}
        found = row(
            f"Respell the {what} “{word}”",
            move,
            field,
            title=f"Respell {self.names[seat]}'s {what}",
            hint="It changes on every screen, and all through the story.",
            submit="Put it right",
            is_secret=is_secret,
            is_covered=is_secret,
        )
        found["command"]["do"] = "mend"
        return found
