"""What each game draws and says on the screens. It only reads the engine's views."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from johnville.engine.board import Board, Card, Choice
from johnville.engine.events import Event
from johnville.engine.prose import listed
from johnville.engine.session import Entry, Session
from johnville.table.game.screens import Outcome, Prompt

Game = TypeVar("Game", bound=Session)

Narrator = Callable[[Event], list[str]]


class Presenter(ABC, Generic[Game]):
    auction: ClassVar[int]
    """The phase of sealed bids."""

    acting: ClassVar[int]
    """The phase in which a seat says what it tries."""

    picking: ClassVar[tuple[int, ...]] = ()
    """The phases that pick secrets for others to guess."""

    sealed: ClassVar[tuple[int, ...]]
    offers_title: ClassVar[str] = "On offer"

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self.names = game, names

    @abstractmethod
    def board(self) -> Board:
        """What everyone may see."""

    @abstractmethod
    def own_card(self, seat: int) -> Card | None:
        """The seat's own sheet, with what only it may see."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """The reveal, once the game is over."""

    @abstractmethod
    def prompt(self, seat: int) -> Prompt:
        """The question for a seat that the game is waiting for."""

    @abstractmethod
    def secrets_near(self, seat: int) -> list[str]:
        """The secrets that a line spoken for the seat must not give away."""

    def secret_cards(self) -> list[Card]:
        """Every sheet, for a human GM alone."""
        return []

    @abstractmethod
    def offers(self, seat: int) -> list[Choice]:
        """The board's offers, marked with what the seat's own sheet makes of them."""

    @abstractmethod
    def working(self, event: Event, entry: Entry) -> str | None:
        """How a roll's total was reached, for whoever saw the event like this."""

    @abstractmethod
    def bids(self, event: Event) -> tuple[list[int | None], int] | None:
        """If the event ends an auction: each seat's bid, and the winner."""

    def hindsight(self, event: Event) -> str | None:
        """What all may read of a secret event, once the game is over."""
        return None

    def cue(self, seat: int) -> str:
        """What to tell a player who has nothing to tap."""
        return ""

    def is_known_to_be_broke(self, seat: int) -> bool:
        """Whether everybody can tell that the seat has nothing to bid."""
        return False

    def payoffs(self) -> list[float]:
        """All that each seat has earned so far."""
        return list(self.game.state.core.paid[: len(self.names)].tolist())

    def public_lines(self, event: Event, narrate: Narrator) -> list[str]:
        """For an event as a spectator saw it. `narrate` gives the environments' words for it."""
        return narrate(event)

    def private_lines(self, event: Event) -> dict[int, str]:
        """For the seats that alone are told of an event."""
        return {}


def described(event: Event) -> str:
    """A GM's scene, whether it was typed or tapped."""
    return str(event["text"] or (event["things"] and f"Here: {listed(event['things'])}.") or "")


def refused(event: Event, names: Sequence[str]) -> list[str]:
    """A question that the GM answered aloud leaves no line."""
    return [] if event["aim"] == "ask" else [f"Not here. {names[event['seat']]} thinks again."]
