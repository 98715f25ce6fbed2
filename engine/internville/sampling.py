"""Whole states of Internville that agree with one view."""

from collections.abc import Sequence

import numpy as np

from johnville.engine.internville import boss
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.state import Internville
from johnville.engine.internville.view import PHASES, InternvilleView
from johnville.engine.kernel import entry, kernel
from johnville.engine.seeds import spawn
from johnville.engine.structs import Array, Ints, blank
from johnville.engine.unknowns import States, Unknown, fill_in, open_question, public_state


def sample_states(
    view: InternvilleView, unknowns: Sequence[Unknown], count: int, seed: int
) -> States:
    dice = np.random.default_rng(seed)
    secrets = np.zeros((count, view.options.players, len(SECRETS)), np.int64)
    for secret, name in SECRETS.items():
        for unknown in unknowns:
            if name in unknown.cases.facets:
                secrets[:, unknown.seat, secret] = unknown.draw(dice, count)
    games, series = blank(Internville, count), spawn(seed, "sampled streams")[0]
    _fill_in(public_state(Internville, view), secrets, open_question(view, PHASES), series, games)
    return games


@entry
def _fill_in(
    known: Array[Internville],
    secrets: Ints,
    question: tuple[int, int, int],
    series: np.uint64,
    games: Array[Internville],
) -> None:
    fill_in(known, secrets, question, series, games, known[0].setup.players, _write, boss.reopen)


@kernel
def _write(game: Internville, secrets: Ints, phase: int) -> None:
    for seat in range(game.setup.players):
        for secret in range(2):
            game.sheets[seat].secrets[secret] = secrets[seat, secret]
