"""A bot's turn under a human GM: what it has to go on, and the deed that its choice becomes."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from johnville.agents.improv.deeds import Deed, Improviser
from johnville.engine.hosted.game import HostedGame
from johnville.engine.moves import Answer, Declare
from johnville.engine.scenes import Thing
from johnville.engine.view import SeatView

Game = TypeVar("Game", bound=HostedGame[Any])

# For a GM who describes scenes only aloud. Nearly any scene has these.
_UNSEEN = (
    Thing(name="the nearest stranger", kind="person"),
    Thing(name="the biggest thing in sight", kind="object"),
    Thing(name="this place", kind="place"),
)


class Idea(NamedTuple):
    move: Declare
    """It has no words yet."""

    frames: str
    """Which of a personality's lists puts that in a sentence."""


class HostedBot(ABC, Generic[Game]):
    skills_are_secret: ClassVar[bool] = False

    def __init__(
        self,
        game: Game,
        seat: int,
        is_minding: bool,
        chance: random.Random,
        templates_used: Collection[str],
        deeds_said: Collection[str],
    ) -> None:
        """It `is_minding` a sheet that is, or was, a person's."""
        self.game, self.seat, self.is_minding = game, seat, is_minding
        self._chance, self._used = chance, templates_used
        self._improviser = Improviser(chance, used=templates_used, said=deeds_said)

    @staticmethod
    def is_left_to_gm(game: Any, seat: int, is_bot: bool) -> bool:
        """Whether the game asks a seat for something that only the GM can give."""
        return False

    @abstractmethod
    def states(self) -> NDArray[np.void]:
        """A copy of the game from which the seat's observation is made."""

    def view(self) -> SeatView:
        """The same, for a player that reads words."""
        return self.game.view(self.seat)

    @abstractmethod
    def choices(self) -> list[str]:
        """What it may try on its turn, in the order of that observation's mask."""

    @abstractmethod
    def _idea(self, choice: int) -> Idea: ...

    def pick_in_own_words(self) -> Answer | None:
        """A secret, where nothing on the setting's list will do."""
        return None

    def idea(self, choice: int) -> Idea:
        if self.needs_scene:
            return self._said("ask", "asks", self._improviser.question(()))
        return self._idea(choice)

    @property
    def needs_scene(self) -> bool:
        """It asks once. If the GM only answers aloud, it makes do with what any scene has."""
        return not (self.known_things() or self.game.notes.has_asked)

    @property
    def challenge(self) -> str | None:
        """The words of what the GM has sprung on it. They are empty if it was only said aloud."""
        return None

    @property
    def authored_step(self) -> str | None:
        """Its next step as the scenario has it, unless its sheet is a person's."""
        return None

    @property
    def things(self) -> tuple[Thing, ...]:
        return self.known_things() or _UNSEEN

    def known_things(self) -> tuple[Thing, ...]:
        return tuple(self.game.notes.things)

    def _said(self, aim: str, frames: str, deed: Deed) -> Idea:
        fields = {"deed": deed.text, "skill": deed.skill, "template": deed.template}
        return Idea(Declare.model_validate({"seat": self.seat, "aim": aim, **fields}), frames)
