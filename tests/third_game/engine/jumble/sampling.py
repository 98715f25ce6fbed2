"""What a buyer cannot know, and whole states that agree with what it does."""

from collections.abc import Iterator, Sequence

import numpy as np

from johnville.engine.events import Event
from johnville.engine.jumble import rules
from johnville.engine.jumble.state import KINDS, Jumble
from johnville.engine.jumble.view import PHASES, JumbleView
from johnville.engine.kernel import entry, kernel, uncompiled
from johnville.engine.seeds import spawn
from johnville.engine.structs import Array, Ints, blank
from johnville.engine.unknowns import (
    Cases,
    Facet,
    States,
    Unknown,
    fill_in,
    open_question,
    public_state,
)


def unknowns_of(view: JumbleView) -> list[Unknown]:
    facets = {"collects": Facet(view.scenario.kinds, np.arange(KINDS))}
    cases = Cases(np.full(KINDS, 1 / KINDS), np.eye(KINDS), facets)
    return [Unknown(x, cases, cases.prior) for x in range(view.options.players) if x != view.seat]


def sales_of(view: JumbleView) -> Iterator[tuple[int, Event]]:
    """Each sale so far, after the kind of its lot."""
    lots = (view.scenario.kinds.index(x["kind"]) for x in view.events if x["event"] == "lot")
    return zip(lots, (x for x in view.events if x["event"] == "sale"), strict=False)


def sample_states(view: JumbleView, unknowns: Sequence[Unknown], count: int, seed: int) -> States:
    kinds, dice = view.scenario.kinds, np.random.default_rng(seed)
    secrets = np.zeros((count, view.options.players, 2), np.int64)
    collects, points = secrets[..., 0], secrets[..., 1]
    collects[:] = kinds.index(view.collects or kinds[0])
    for unknown in unknowns:
        collects[:, unknown.seat] = unknown.draw(dice, count)
    for lot, sale in sales_of(view):
        winner = sale["winner"]
        points[:, winner] += uncompiled(rules.worth)(collects[:, winner] == lot)
    games, series = blank(Jumble, count), spawn(seed, "sampled streams")[0]
    _fill_in(public_state(Jumble, view), secrets, open_question(view, PHASES), series, games)
    return games


@entry
def _fill_in(
    known: Array[Jumble],
    secrets: Ints,
    question: tuple[int, int, int],
    series: np.uint64,
    games: Array[Jumble],
) -> None:
    players = known[0].setup.players
    fill_in(known, secrets, question, series, games, players, _write, rules.open_phase)


@kernel
def _write(game: Jumble, secrets: Ints, phase: int) -> None:
    for seat in range(game.setup.players):
        game.buyers[seat].collects = secrets[seat, 0]
        game.buyers[seat].points = secrets[seat, 1]
