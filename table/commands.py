"""Everything that can happen in a room. A room is nothing but these, applied in order."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, ConfigDict, Field

from johnville.engine.errors import unknown
from johnville.engine.internville.state import MAX_JOBS, MAX_PENALTY
from johnville.engine.john.state import MAX_LEVEL
from johnville.engine.schema import Count, Name, Schema, tidy
from johnville.engine.seats import MAX_SEATS
from johnville.table.limits import MAX_NAME, MAX_SPEECH
from johnville.table.refusals import require


def _text_of_at_most(length: int) -> AfterValidator:
    """Stray spaces and decomposed accents do not count toward the length."""

    def check(text: str) -> str:
        tidied = tidy(text)
        require(len(tidied) <= length, f"should have at most {length} characters.")
        return tidied

    return AfterValidator(check)


Way = Literal["phones", "paper", "auto"]
Difficulty = Literal["novice", "regular", "champion"]
Nickname = Annotated[str, _text_of_at_most(MAX_NAME)]
Speech = Annotated[str, _text_of_at_most(MAX_SPEECH)]
Seat = Annotated[Count, Field(ge=0, lt=MAX_SEATS)]
Length = Annotated[Count, Field(ge=1, le=200)]

_KINDS: dict[str, type["Command"]] = {}


class Command(Schema):
    """Messages and the log name a command by its class, so renaming one needs a new schema."""

    model_config = ConfigDict(defer_build=False)

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
        _KINDS[cls.kind] = cls

    def as_message(self) -> dict[str, Any]:
        return {"do": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


class Internal(Command):
    """Only the server gives these. They hold all that it drew or decided, for the replay."""


def parse(message: dict[str, Any], *, trusted: bool = False) -> Command:
    fields = dict(message)
    name = fields.pop("do", None)
    kind = _KINDS.get(name) if isinstance(name, str) else None
    if kind is None or kind.__subclasses__() or (issubclass(kind, Internal) and not trusted):
        raise unknown("command", name, ())
    return kind.checked(fields, kind.kind)


class Open(Internal):
    game: str
    way: Way


class Join(Internal):
    name: Nickname
    token_hash: str


class Begin(Internal):
    seed: int
    options: dict[str, Any]
    scenario: dict[str, Any]
    length: Count


class BotAnswer(Internal):
    seat: Seat
    value: int
    words: str = ""


class BotHeckle(Internal):
    seat: Seat
    text: str


class TimeUp(Internal):
    pass


class Hosting(Command):
    """Only the host gives these."""


class Configure(Hosting):
    game: Name
    scenario: Name | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict)
    timer: Annotated[Count, Field(ge=0, le=300)] = 0
    length: Length | None = None


class AddBot(Hosting):
    name: Nickname
    difficulty: Difficulty = "regular"


class AddPlayer(Hosting):
    name: Nickname


class SetDifficulty(Hosting):
    person: Count
    difficulty: Difficulty


class UseModel(Hosting):
    """Have the server's language model play a bot's seat, until a difficulty is set again."""

    person: Count


class Kick(Hosting):
    person: Count


class GiveSeat(Hosting):
    person: Count
    seat: Seat


class Start(Hosting):
    """A request, which the server turns into a `Begin`."""


class NextGame(Hosting):
    pass


class Sheet(Schema):
    skills: Annotated[tuple[Name, ...], Field(min_length=2, max_length=3)]
    obsession: Name
    level: Annotated[Count, Field(ge=1, le=MAX_LEVEL)]


class WriteSheet(Command):
    person: Count
    sheet: Sheet


class StepAway(Command):
    person: Count
    away: bool


class Share(Command):
    """Whether a person's games may be exported."""

    person: Count
    agrees: bool


class TakeChair(Command):
    person: Count
    accept: bool


class Heckle(Command):
    text: Speech


class Answer(Command):
    turn: Count
    seat: Seat
    value: Count | None = None
    text: Name | None = None


class Ruling(Hosting):
    """What a human GM or Boss taps. One that names an earlier turn is stale."""

    turn: Count


class Undo(Ruling):
    pass


class Die(Ruling):
    face: Annotated[Count, Field(ge=1, le=6)]


class Expect(Ruling):
    length: Length


class CallTime(Ruling):
    pass


class Scene(Ruling):
    text: Speech | None = None


class Challenge(Ruling):
    pass


class Roll(Ruling):
    skilled: bool
    amend: bool = False


class CloseDeed(Ruling):
    fulfilled: Annotated[tuple[Seat, ...], Field(max_length=MAX_SEATS)] = ()
    hurt: bool = False
    knocked_out: bool = False
    dull: bool = False
    fatal: bool = False
    time_called: bool = False


class Unfulfil(Ruling):
    """Take back the points of a fulfilment that was marked by mistake, however long ago."""

    seat: Seat


class Encounter(Ruling):
    name: Name | None = None
    suits: Annotated[tuple[Name, ...], Field(max_length=MAX_JOBS)] = ()


class LoneJob(Ruling):
    seat: Seat


class Job(Ruling):
    training: Name
    passion: bool = False
    talent: bool = False
    penalty: Annotated[Count, Field(ge=0, le=MAX_PENALTY)] = 0
    amend: bool = False


class NoRoll(Ruling):
    hangs_back: bool = False


class CloseEncounter(Ruling):
    result: Literal["overcome", "avoided", "lost"]
