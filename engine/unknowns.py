"""A secret as probabilities over its cases, and what games need to put a state together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from johnville.engine.core import MAX_ROUNDS, AnyGame, Game, start_next_game
from johnville.engine.kernel import template
from johnville.engine.rounds import NO_CHOICE, seal
from johnville.engine.structs import Array, Ints, blank, copy_struct, dtype_of, struct_at
from johnville.engine.view import SeatView

Probabilities = NDArray[np.float64]
States = NDArray[np.void]
"""Whole structs of a game, as `BatchedState.games` holds them."""


class Facet(NamedTuple):
    """One question about a secret, such as which obsession it has."""

    answers: tuple[str, ...]
    answer_of_case: Ints


@dataclass(frozen=True, eq=False)
class Cases:
    """All that one secret can be."""

    prior: Probabilities
    traits: Probabilities
    """[cases, traits]: 1 where a case has a trait. Evidence speaks for or against traits."""

    facets: Mapping[str, Facet]


@dataclass(frozen=True, eq=False)
class Unknown:
    """One secret of one seat, as somebody sees it."""

    seat: int
    cases: Cases
    probabilities: Probabilities

    def weighed(self, likelihood: Probabilities) -> Self:
        weights = self.probabilities * likelihood
        return replace(self, probabilities=weights / weights.sum())

    def chances_of(self, facet: str) -> dict[str, float]:
        """The probability of each answer to one question, such as "obsession" or "talent"."""
        answers, answer_of_case = self.cases.facets[facet]
        totals = np.bincount(answer_of_case, self.probabilities, len(answers))
        return dict(zip(answers, totals.tolist(), strict=True))

    def draw(self, dice: np.random.Generator, count: int) -> Ints:
        return self._cumulative.searchsorted(dice.random(count), side="right")

    @cached_property
    def _cumulative(self) -> Probabilities:
        """Search draws from one belief many times, and `choice` would sum it anew for each."""
        totals = self.probabilities.cumsum()
        cumulative: Probabilities = totals / totals[-1]
        return cumulative


def public_state(struct: type[Game], view: SeatView) -> States:
    """One struct that holds what all can see, and zeros elsewhere."""
    state = blank(struct)
    for name, digits in view.packed.items():
        content = np.frombuffer(bytes.fromhex(digits), np.uint8)
        start = dtype_of(struct).fields[name][1]  # type: ignore[index]
        state.view(np.uint8)[start : start + len(content)] = content
    return state


@lru_cache(maxsize=16)
def unpacked(struct: type, digits: str) -> Any:
    """One of a view's packed fields, as a struct that cannot be written to."""
    return struct_at(np.frombuffer(bytes.fromhex(digits), dtype_of(struct)))


def open_question(view: SeatView, phases: Mapping[int, str]) -> tuple[int, int, int]:
    """The view's phase, its seat and that seat's sealed answer, as kernels number them."""
    phase = next(number for number, name in phases.items() if name == view.phase)
    return phase, view.seat or 0, NO_CHOICE if view.sealed is None else view.sealed


@template
def fill_in(
    known: Array[AnyGame],
    secrets: Any,
    question: tuple[int, int, int],
    series: np.uint64,
    games: Array[AnyGame],
    players: int,
    take_secrets: Callable[[AnyGame, Any, int], None],
    reopen: Callable[[AnyGame, int], None],
) -> None:
    """Make each game the known one, with its own row of `secrets` and streams of its own."""
    phase, seat, sealed = question
    for table in range(len(games)):
        game = games[table]
        copy_struct(known[0], game)
        core = game.core
        core.players, core.skips_forced, core.max_rounds = players, True, MAX_ROUNDS
        core.series, core.games = series, table + 1
        start_next_game(core)
        take_secrets(game, secrets[table], phase)
        reopen(game, phase)
        if sealed != NO_CHOICE:
            seal(core.now, seat, sealed)
