"""The whole game tree of the `tiny` preset, listed by the engine's own kernels."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from johnville.engine.john.scenario import Scenario
from johnville.engine.seats import members_of
from johnville.engine.structs import Floats, Masks
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState

PRESET = "tiny"
CHANCE, END = -1, -2

# A move rolls two dice at most, unless a roll-off ties. That only repeats it, so ties are dropped.
_THROWS = np.array(list(product(range(6), repeat=2)), np.int8)


class Move(NamedTuple):
    seat: int
    action: int
    throw: int
    """A row of `_THROWS` that gives the move's outcome."""


@dataclass(frozen=True)
class Situation:
    """All that a Voice knows at a decision: an information set, with perfect recall."""

    seat: int
    text: str
    observation: Floats
    action_mask: Masks
    deal: int
    moves: tuple[Move, ...]
    """With `deal`, one way to get here."""


@dataclass
class Node:
    actor: int
    """A seat, CHANCE or END."""

    children: dict[int, "Node"] = field(default_factory=dict)
    probabilities: dict[int, float] = field(default_factory=dict)
    situation: int = -1
    payoffs: tuple[float, ...] = ()


class _Outcome(NamedTuple):
    chance: float
    throw: int
    position: bytes | tuple[float, ...]
    """A table's state, or the payoffs of a finished game."""


class Tree:
    """Throws with the same effect are one branch: with equal skills, a die's face tells nothing."""

    def __init__(self) -> None:
        self.config = Config.of("john", {"scenario": PRESET, "on_illegal": "raise"})
        scenario = self.config.scenario
        assert isinstance(scenario, Scenario)
        self._skills = scenario.skills
        wishes = [each.name for each in scenario.obsessions if each.level == 1]
        self.deals = list(product(wishes, repeat=2))
        self.situations: list[Situation] = []
        self._numbers: dict[str, int] = {}
        self._tables = BatchedState(self.config, len(_THROWS), skips_forced=True)
        self._states = self._tables.as_bytes()
        self._known_outcomes: dict[tuple[bytes, int], list[_Outcome]] = {}
        self._known_questions: dict[bytes, tuple[int, bool, Floats, Masks]] = {}

        self.root = Node(CHANCE)
        for deal in range(len(self.deals)):
            self._deal(self._tables, deal)
            self.root.probabilities[deal] = 1 / len(self.deals)
            self.root.children[deal] = self._grow(self._positions()[0], deal, (), "")
        self._known_outcomes.clear()
        self._known_questions.clear()

    def replay(self, situation: Situation, tables: BatchedState) -> None:
        """Bring a lone table to a situation."""
        self._deal(tables, situation.deal)
        for move in situation.moves:
            tables.cores["dice"]["scripted"] = 2
            tables.cores["dice"]["script"][:, :2] = _THROWS[move.throw]
            tables.play_seat(move.seat, move.action)
            # A table that records leaves a forced move open when its log is full.
            while forced := members_of(tables.waiting[0] & tables.cores["now"]["forced"][0]):
                tables.play_seat(forced[0], tables.observe_seat(forced[0])["action_mask"].argmax())

    def _deal(self, tables: BatchedState, deal: int) -> None:
        sheets = [{"skills": self._skills, "obsession": wish} for wish in self.deals[deal]]
        tables.reset(0, {"sheets": sheets})

    def _grow(
        self, position: bytes | tuple[float, ...], deal: int, moves: tuple[Move, ...], told: str
    ) -> Node:
        """`told` is the public history. A first sealed bid joins it only with the second."""
        if isinstance(position, tuple):
            return Node(END, payoffs=position)
        seat, closes_round, observation, mask = self._question(position)
        public, _, sealed = told.partition("|")
        text = f"voice_{seat} wants {self.deals[deal][seat]!r};{public}"
        if text not in self._numbers:
            self._numbers[text] = len(self.situations)
            self.situations.append(Situation(seat, text, observation, mask, deal, moves))
        node = Node(seat, situation=self._numbers[text])
        known = self.situations[node.situation].observation
        assert known.tobytes() == observation.tobytes(), "the GM told something that `told` lacks"
        for action in mask.nonzero()[0].tolist():
            said = f" {seat}:{self.config.game.actions.names[action]}"
            outcomes, fork = self._outcomes(position, seat, action), Node(CHANCE)
            for number, (chance, throw, after) in enumerate(outcomes):
                luck = f" (luck {number})" if len(outcomes) > 1 else ""
                now_told = f"{public}{sealed}{said}{luck}" if closes_round else f"{public}|{said}"
                made = (*moves, Move(seat, action, throw))
                fork.probabilities[number] = chance
                fork.children[number] = self._grow(after, deal, made, now_told)
            node.children[action] = fork if len(outcomes) > 1 else fork.children[0]
        return node

    def _question(self, position: bytes) -> tuple[int, bool, Floats, Masks]:
        if position not in self._known_questions:
            self._states[0] = np.frombuffer(position, np.uint8)
            seat, *later = members_of(self._tables.waiting[0])
            seen = self._tables.observe_seat(seat)
            self._known_questions[position] = (
                seat,
                not later,
                seen["observation"],
                seen["action_mask"],
            )
        return self._known_questions[position]

    def _outcomes(self, position: bytes, seat: int, action: int) -> list[_Outcome]:
        """Make a move once for each throw, and group the results."""
        if (position, action) not in self._known_outcomes:
            tables, dice = self._tables, self._tables.cores["dice"]
            self._states[:] = np.frombuffer(position, np.uint8)
            tables.done[:], tables.reward[:] = False, 0
            dice["scripted"], dice["script"][:, :2] = 2, _THROWS
            rows = np.arange(len(_THROWS))
            tables.play(rows, np.full_like(rows, seat), np.full_like(rows, action))
            settled, after = np.flatnonzero(dice["state"] == 0).tolist(), self._positions()
            groups: dict[bytes | tuple[float, ...], list[int]] = {}
            for throw in settled:
                groups.setdefault(after[throw], []).append(throw)
            self._known_outcomes[position, action] = [
                _Outcome(len(throws) / len(settled), throws[0], result)
                for result, throws in groups.items()
            ]
        return self._known_outcomes[position, action]

    def _positions(self) -> list[bytes | tuple[float, ...]]:
        tables = self._tables
        tables.cores["dice"] = 0
        ends = zip(self._states, tables.done.tolist(), tables.reward.tolist(), strict=True)
        return [tuple(paid) if done else state.tobytes() for state, done, paid in ends]


def is_tiny(config: Config) -> bool:
    """Whether these are the preset's very rules."""
    preset = Config.of("john", {"scenario": PRESET})
    options = config.options.model_copy(update={"scenario": PRESET})
    return (options, config.scenario) == (preset.options, preset.scenario)


@cache
def tiny_tree() -> Tree:
    return Tree()
