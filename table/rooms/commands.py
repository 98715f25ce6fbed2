"""Everything that can happen in a room. A room is nothing but these, applied in order."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from johnville.engine import moves
from johnville.engine.john.hosted.sheets import Level, WrittenSheet
from johnville.engine.messages import Message
from johnville.engine.moves import Length, Line, Seat, Tagged
from johnville.engine.schema import Count, Name, text_of_at_most
from johnville.table.game.people import Difficulty
from johnville.table.rooms.limits import MAX_NAME

Way = Literal["phones", "paper", "auto"]
Nickname = Annotated[str, text_of_at_most(MAX_NAME)]


class Command(Message):
    tag: ClassVar[str] = "do"


class Internal(Command):
    """Only the server gives these. They hold all that it drew or decided, for the replay."""


def parse(message: dict[str, Any], *, trusted: bool = False) -> Command:
    return Command.parse(message, barred=() if trusted else (Internal,))


class Open(Internal):
    game: str
    way: Way
    usual_rules: dict[str, Any] = Field(default_factory=dict)
    """The house rules that it has unless they are changed, where a new room's would differ."""


class Join(Internal):
    name: Nickname
    token_hash: str


class Begin(Internal):
    seed: int
    options: dict[str, Any]
    scenario: dict[str, Any]
    length: Count
    table_rules: dict[str, bool] = Field(default_factory=dict)


class BotMove(Internal):
    move: Tagged[moves.SeatMove]


class BotHeckle(Internal):
    seat: Seat
    text: str
    outlasts_mends: bool = False


class TimeUp(Internal):
    pass


class Rekey(Internal):
    """A person goes on from a new device, and the old one is shut out."""

    person: Count
    token_hash: str
    torn_sheets: tuple[Count, ...] = ()


class TakeOver(Internal):
    person: Count
    torn_sheets: tuple[Count, ...] = ()


class Fleeting(Command):
    """These are not stored, since they change nothing that should outlast the server."""


class AskForChair(Fleeting):
    pass


class AnswerPetition(Fleeting):
    """From its own asker, this withdraws it, unless it brings the number that was printed."""

    petition: Name
    agrees: bool = False
    pin: Name | None = None


class Writing(Fleeting):
    """Whether the sender has a sheet's form open."""

    is_open: bool


class Hosting(Command):
    """Only the host gives these."""


class Configure(Hosting):
    game: Name
    scenario: Name | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict)
    timer: Annotated[Count, Field(ge=0, le=300)] = 0
    length: Length | None = None


class ChangeSettings(Hosting):
    """A request for only these changes, which the server turns into a `Configure`."""

    changes: dict[str, Any] = Field(default_factory=dict)
    house_rules: dict[str, Any] = Field(default_factory=dict)

    def made_to(self, settings: Configure) -> Configure:
        is_same_game = self.changes.get("game", settings.game) == settings.game
        kept = settings.model_dump(include=None if is_same_game else {"timer"})
        rules = kept.get("house_rules", {}) | self.house_rules
        return Configure.checked(kept | self.changes | {"house_rules": rules}, "the settings")


class SetWay(Hosting):
    way: Way


class HandOver(Hosting):
    person: Count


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


class UseAgent(Hosting):
    """The same, for one of the agents that the server was started with. `agent` is its label."""

    person: Count
    agent: Name


class Kick(Hosting):
    person: Count


class GiveSeat(Hosting):
    person: Count
    seat: Seat


class Start(Hosting):
    """A request, which the server turns into a `Begin`."""

    anyway: bool = False
    """Even though somebody is writing a sheet."""


class NextGame(Hosting):
    pass


class WriteSheet(Command):
    person: Count
    sheet: WrittenSheet


class SetLevel(Hosting):
    """Move a written obsession to another level."""

    person: Count
    old: Level
    new: Level


class SendBack(Hosting):
    """Ask for a written sheet to be changed. Until it is, it does not count."""

    person: Count
    note: Line | None = None


class Leave(Command):
    pass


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
    text: Line


class Answer(Command):
    turn: Count
    seat: Seat
    value: Count | None = None
    text: Name | None = None


class Ruling(Hosting):
    """What a human GM or Boss taps. One that names an earlier turn is stale."""

    turn: Count


class Rule(Ruling):
    move: Tagged[moves.Ruling]


class Undo(Ruling):
    pass


class Mend(Ruling):
    """Change an entry of the game's log, or with no move take it out. A respelling names none."""

    entry: Count = 0
    move: Tagged[moves.Move] | None = None
    rewinds: bool = False
