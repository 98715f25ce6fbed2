"""Scoring beliefs against the true sheets, and fitting the weights of their features."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.beliefs import (
    MAX_WEIGHT,
    behaviour_of,
    foremost,
    hedged,
    modelled,
    weighed_by,
)
from johnville.agents.lineup import Lineup, recording
from johnville.agents.readable import Wrapper, decide
from johnville.arena.numbers_file import save_numbers
from johnville.arena.stats.intervals import Estimate, mean_of
from johnville.engine.errors import JohnvilleError
from johnville.engine.seeds import spawn
from johnville.engine.structs import Flags, Ints
from johnville.engine.unknowns import Probabilities, Unknown
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions

BIN_EDGES = (0, 0.02, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95, 1)

_SAMPLED_SHARE = 1 / 32
_GAMES_A_GROUP = 10
_SHRINKAGE = 1.0

# No sheet is shown as an event until these are over.
_PICKING = ("choosing", "passions", "talents")


class Sample(NamedTuple):
    """One secret as a seat saw it at one decision, by the rules alone, and the truth."""

    group: int
    """A few games among the same agents. Only different groups are independent."""

    unknown: Unknown
    features: Probabilities
    truth: int


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    claims: int
    believed: float
    true: float


@dataclass(frozen=True)
class Score:
    """Log losses are in nats, and their intervals are over groups."""

    question: str
    guesses: int
    prior_loss: Estimate
    rules_loss: Estimate
    loss: Estimate
    bins: list[Bin]
    """Of every answer that was neither proven nor ruled out."""


class _Observer(Wrapper):
    """Notes what its agent could believe at a random share of its decisions."""

    def __init__(
        self, inner: agents.Agent, note: Callable[[BatchedState, Decisions], None]
    ) -> None:
        super().__init__(inner)
        self._note = note

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        self._note(tables, rows)
        return decide(self.inner, tables, rows)


def collect(
    config: Config,
    opponents: Sequence[str],
    games: int,
    seed: int,
    on_progress: Callable[[int], None],
) -> list[Sample]:
    """Play `games` games, with seats drawn from `opponents` afresh for each group."""
    dice, found = np.random.default_rng(spawn(seed, "glimpses")), list[Sample]()
    loaded, start = [agents.load(name, config.game.name) for name in opponents], 0
    reseed_all(loaded, seed)

    def note(tables: BatchedState, rows: Decisions) -> None:
        for row in np.flatnonzero(dice.random(len(rows.table)) < _SAMPLED_SHARE):
            found.extend(_samples_at(tables, int(rows.table[row]), int(rows.seat[row]), start))

    watched = [_Observer(agent, note) for agent in loaded]
    for start in range(0, games, _GAMES_A_GROUP):
        tables = BatchedState(
            recording(config), min(_GAMES_A_GROUP, games - start), skips_forced=True
        )
        tables.reset(spawn(seed, f"games from {start}").item())
        drawn = dice.integers(len(watched), size=tables.players)
        Lineup(DecisionBuffer(tables), [watched[each] for each in drawn]).play()
        on_progress(start + tables.count)
    if len({each.group for each in found}) < 2:
        raise JohnvilleError("too few decisions were seen to judge by. Play more games.")
    return found


def _samples_at(tables: BatchedState, table: int, seat: int, group: int) -> Iterator[Sample]:
    game, view = tables.config.game, tables.view(table, seat)
    if view.phase in _PICKING:
        return
    behaviour, unknowns = behaviour_of(game.name), foremost(view, game.unknowns_of(view))
    sheets = {x["seat"]: x for x in tables.record(table).events if x["event"] == "sheet"}
    for unknown, features in zip(unknowns, behaviour.features_in(view, unknowns), strict=True):
        truth = behaviour.case_of(view, unknown, sheets[unknown.seat])
        yield Sample(group, unknown, features, truth)


def fit(samples: Sequence[Sample]) -> Probabilities:
    """The weights that make the truths likeliest, drawn a little towards 0."""
    traits = samples[0].unknown.cases.traits
    by_rules = np.array([each.unknown.probabilities for each in samples])
    features, truths = np.array([each.features for each in samples]), [x.truth for x in samples]
    true_cases = np.arange(len(truths)), truths

    def loss_and_slope(weights: Probabilities) -> tuple[float, Probabilities]:
        probabilities = modelled(by_rules, traits, features, weights)
        believed = hedged(probabilities[true_cases], by_rules[true_cases])
        loss = -np.log(believed).sum()
        # The model answers for a guess only as far as the belief rests on it.
        share = 1 - hedged(np.zeros(len(truths)), by_rules[true_cases]) / believed
        slope = np.einsum("g,gt,gts->s", share, probabilities @ traits - traits[truths], features)
        penalty = _SHRINKAGE * weights
        return (loss + penalty @ weights / 2) / len(truths), (slope + penalty) / len(truths)

    start = np.zeros(features.shape[2])
    bounds = [(-MAX_WEIGHT, MAX_WEIGHT)] * len(start)
    weights: Probabilities = minimize(loss_and_slope, start, jac=True, bounds=bounds, tol=1e-6).x
    return weights.round(3)


def save_weights(game: str, weights: Probabilities, description: str, path: Path) -> None:
    named = dict(zip(behaviour_of(game).features, weights.tolist(), strict=True))
    save_numbers(path, description, weights=named)


def score(samples: Sequence[Sample], weights: Probabilities) -> list[Score]:
    questions = dict.fromkeys(name for each in samples for name in each.unknown.cases.facets)
    return [
        _score(name, [x for x in samples if name in x.unknown.cases.facets], weights)
        for name in questions
    ]


def _score(question: str, samples: Sequence[Sample], weights: Probabilities) -> Score:
    cases, groups = samples[0].unknown.cases, np.array([each.group for each in samples])
    answers, answer_of_case = cases.facets[question]
    is_true = np.eye(len(answers), dtype=np.bool_)[answer_of_case[[x.truth for x in samples]]]

    def by_answer(probabilities: Iterator[Probabilities]) -> Probabilities:
        return np.array([np.bincount(answer_of_case, each, len(answers)) for each in probabilities])

    believed = by_answer(weighed_by(x.unknown, x.features, weights).probabilities for x in samples)
    stages = (
        by_answer(cases.prior for _ in samples),
        by_answer(each.unknown.probabilities for each in samples),
        believed,
    )
    prior, rules, loss = (mean_of(-np.log(each[is_true]), groups) for each in stages)
    is_open = (stages[1] > 0) & ((stages[1] > 0).sum(axis=1, keepdims=True) > 1)
    return Score(
        question, len(samples), prior, rules, loss, _bins(believed[is_open], is_true[is_open])
    )


def _bins(believed: Probabilities, is_true: Flags) -> list[Bin]:
    place = np.digitize(believed, BIN_EDGES[1:-1])
    return [
        Bin(low, high, int(inside.sum()), believed[inside].mean(), is_true[inside].mean())
        for index, (low, high) in enumerate(pairwise(BIN_EDGES))
        if (inside := place == index).any()
    ]
