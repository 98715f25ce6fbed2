"""The GM's console: a control for each ruling that is legal now. The pages can draw any."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NotRequired, TypedDict, TypeVar

from johnville.engine.hosted import mending
from johnville.engine.hosted.game import ROLL, ROLL_OFF, HostedGame
from johnville.engine.moves import CallTime, Description, Die, Expect, Move, NotHere, Ruling, Tally
from johnville.engine.prose import listed
from johnville.engine.session import Entry
from johnville.table.game.people import Person

Game = TypeVar("Game", bound=HostedGame[Any])

Place = Literal["form", "dice", "main", "seats", "more", "results", "footer"]


class Option(TypedDict):
    value: Any
    label: str
    secret: NotRequired[str]
    """Shown under the label, while the GM has the screen alone."""

    seat: NotRequired[int]
    key: NotRequired[str]
    """For a pick among several lists: its own, in place of the field's."""

    on_for: NotRequired[dict[str, Any]]
    """For a flag: it is set when the text of another field, `key`, becomes one of `values`."""


class Field(TypedDict):
    kind: Literal["text", "pick", "picks", "flags", "scene", "presets", "number", "die"]
    """`flags` sets one key for each option, `scene` sets `text` and `things`, and an option of
    `presets` sets the other fields."""

    label: str
    key: NotRequired[str]
    options: NotRequired[list[Option]]
    suggestions: NotRequired[Sequence[str]]
    is_required: NotRequired[bool]
    is_writable: NotRequired[bool]
    """Whether the GM may add options in their own words."""

    columns: NotRequired[int]
    range: NotRequired[tuple[int, int]]
    """The least and most of a number."""

    added_to: NotRequired[int]
    """For a number that is a change: the secret tally that it changes."""


class Confirmation(TypedDict):
    question: str
    detail: str
    yes: str
    if_any: NotRequired[list[str]]
    """It is asked only if one of these flags is set."""


class Control(TypedDict):
    label: str
    place: Place
    """A `form` is open on the console. Any other control that has fields opens a dialog."""

    command: dict[str, Any]
    """What a tap sends. The fields start from its `move`, and change it."""

    is_primary: NotRequired[bool]
    is_secret: NotRequired[bool]
    """Whether its being there would tell an onlooker something."""

    title: NotRequired[str]
    hint: NotRequired[str]
    submit: NotRequired[str]
    fields: NotRequired[list[Field]]
    confirm: NotRequired[Confirmation]
    face: NotRequired[int]
    draft: NotRequired[str]
    """What is typed or marked is kept for as long as a control has this name."""

    with_form: NotRequired[bool]
    """Whether it sends what the open form holds too."""

    secret: NotRequired[str]
    """In a list: shown after the label, while the GM has the screen alone."""

    is_covered: NotRequired[bool]
    """Whether the values in its form would tell an onlooker something."""

    removal: NotRequired[str]
    """The label of a button that sends its command with no move."""


class Note(TypedDict):
    kind: Literal["hint", "whisper"]
    text: str
    secret: NotRequired[str]


class Panel(TypedDict):
    title: str
    notes: list[Note]
    controls: list[Control]


ENDS_GAME: Confirmation = {
    "question": "End the game?",
    "detail": "Every secret is revealed.",
    "yes": "End it",
}


def control(label: str, place: Place, move: Move, **more: Any) -> Control:
    command = {"do": "rule", "move": {"is": move.kind, **move.model_dump(mode="json")}}
    return {"label": label, "place": place, "command": command, **more}  # type: ignore[typeddict-item]


def pick(key: str, label: str, labels: Mapping[Any, str]) -> Field:
    options: list[Option] = [{"value": value, "label": text} for value, text in labels.items()]
    return {"kind": "pick", "key": key, "label": label, "options": options}


def as_mend(ruled: Control, entry: Entry, *, rewinds: bool) -> Control:
    mend = {"do": "mend", "entry": entry.number, "rewinds": rewinds}
    return ruled | {"command": ruled["command"] | mend}


def scene_field(label: str) -> Field:
    return {"kind": "scene", "label": label}


class Console(ABC, Generic[Game]):
    length_unit: ClassVar[str]
    lengths: ClassVar[tuple[int, ...]]
    interruptions: ClassVar[tuple[type[Ruling], ...]]
    """The rulings that stay on the console while a bot is thinking, besides the footer's."""

    def __init__(self, game: Game, names: Sequence[str], people: Sequence[Person]) -> None:
        self.game, self.names, self._people = game, names, people

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _control(self, ruling: Ruling) -> Control | None:
        """None for a ruling that would make no sense on the screen just now."""

    @abstractmethod
    def _amendment(self, rolled: Entry) -> Control:
        """To change the ruling on the latest roll."""

    @abstractmethod
    def _notes(self) -> list[Note]: ...

    @classmethod
    def length_options(cls, current: int) -> list[Option]:
        lengths = sorted({*cls.lengths, current})
        return [{"value": x, "label": f"About {x} {cls.length_unit}"} for x in lengths]

    def text_of(self, description: Description) -> str:
        """The words from which its things are read."""
        return description.text or ""

    def panel(self, is_bots_move: bool) -> Panel:
        game = self.game
        urgent: tuple[type[Ruling], ...] = (*self.interruptions, Expect, CallTime)
        kept = urgent if is_bots_move else (Ruling,)
        legal = (x for x in game.legal() if isinstance(x, kept) and not isinstance(x, Tally))
        controls = [x for x in map(self._any_control, legal) if x]
        if rolled := mending.last_rolled(game):
            controls.append(as_mend(self._amendment(rolled), rolled, rewinds=True))
        if mending.last_undoable(game):
            controls.insert(0, {"label": "Undo", "place": "footer", "command": {"do": "undo"}})
        panel: Panel = {"title": "", "notes": [], "controls": controls}
        if is_bots_move or game.is_over:
            return panel
        if game.notes.die:
            return panel | {"title": self._die_title()}
        return panel | {"title": self._title(), "notes": self._notes()}

    @property
    def _name(self) -> str:
        return self.names[self.game.active]

    @property
    def _is_bots_turn(self) -> bool:
        return self._people[self.game.active].is_bot_run

    @property
    def _aim(self) -> str | None:
        declared = self.game.notes.declared
        return str(declared.aim) if declared else None

    def _any_control(self, ruling: Ruling) -> Control | None:
        match ruling:
            case Die(face=face):
                return control(f"Die: {face}", "dice", ruling, face=face)
            case NotHere() if self._aim == "ask":
                return control("Answered aloud", "main", ruling)
            case NotHere():
                return control("Not here", "more", ruling)
            case Expect() if self.game.is_over:
                return None
            case Expect(length=length):
                options = self.length_options(length)
                field = {
                    "kind": "pick",
                    "key": "length",
                    "label": "Expected length",
                    "options": options,
                }
                hint = "Bots pace themselves by this. The game ends when you or the rules say so."
                return control("Pace", "footer", ruling, hint=hint, fields=[field])
            case CallTime():
                ending = control("End game", "footer", ruling, confirm=ENDS_GAME)
                return self._control(ruling) or ending
            case _:
                return self._control(ruling)

    def _die_title(self) -> str:
        die = self.game.notes.die
        if die.purpose == ROLL_OFF:
            bid = self.game.view(die.seat).sealed
            tied = listed([self.names[seat] for seat in die.tied])
            return f"{tied} tie at {bid}. {self.names[die.seat]}'s die:"
        if die.purpose == ROLL:
            return f"{self.names[die.seat]}'s die:"
        return "A dull stretch. Your die for the nap:"
