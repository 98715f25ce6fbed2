"""The moves of one game that people play: a seat's, and the rulings that every GM has."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field, PlainSerializer

from johnville.engine.errors import require
from johnville.engine.messages import Message
from johnville.engine.scenes import Things
from johnville.engine.schema import Count, Name, text_of_at_most
from johnville.engine.seats import MAX_SEATS

MAX_LINE = 240

Line = Annotated[str, text_of_at_most(MAX_LINE)]
Seat = Annotated[Count, Field(ge=0, lt=MAX_SEATS)]
Length = Annotated[Count, Field(ge=1, le=200)]


class Move(Message):
    tag: ClassVar[str] = "is"


def parse_move(given: object) -> Any:
    require(isinstance(given, dict | Move), "a move should be a JSON object.")
    return Move.parse(given) if isinstance(given, dict) else given


_Kind = TypeVar("_Kind", bound=Move)

Tagged = Annotated[_Kind, BeforeValidator(parse_move), PlainSerializer(Move.as_message)]
"""A field that holds any subclass of a move, and names it in JSON."""


class SeatMove(Move):
    seat: Seat
    words: str = ""
    """What the seat says aloud with it. No rule reads them."""


class Answer(SeatMove):
    """To the open round: one of the choices offered, or a secret in the seat's own words."""

    choice: Count | None = None
    text: Name | None = None


class Declare(SeatMove):
    """What the active seat tries. A person just says it aloud, so the GM need not wait for this."""

    aim: Literal["step", "deed", "leave", "ask", "hang_back"]
    """A step of a Voice's obsession, any other deed, going elsewhere, a question, or nothing."""

    skill: str | None = None
    deed: str | None = None
    template: str | None = None
    """The bare deed, and what it was made from, so that bots can avoid both from then on."""

    slot: Annotated[Count, Field(ge=0)] = 0
    """Which of its obsessions a Voice has in mind, if it has several."""


class Ruling(Move):
    """What a GM or Boss decides."""

    is_aside: ClassVar[bool] = False
    """Whether it leaves the open round as it is."""


class Die(Ruling):
    face: Annotated[Count, Field(ge=1, le=6)]


class Expect(Ruling):
    """How many deeds or encounters the game will have, roughly. Bots pace themselves by it."""

    is_aside: ClassVar[bool] = True
    length: Length


class Tally(Ruling):
    """A change to one seat's sheet, which leaves standing all that has been played."""

    is_aside: ClassVar[bool] = True
    seat: Seat


class CallTime(Ruling):
    pass


class NotHere(Ruling):
    """The deed that was declared cannot be done in this scene. It costs the seat nothing."""


class Description(Ruling):
    text: Line | None = None
    things: Things | None = None
    """None until they have been read from the text."""


class Scene(Description):
    """Where play now is. A seat that had declared a deed is asked again."""


class Respell(Move):
    """A word on a seat's sheet, put right wherever it was used. It mends, and is never logged."""

    seat: Seat
    old: Name
    new: Name
