"""What a seat should believe: the rules' own deductions, weighed by a fitted model of behaviour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from johnville import configs
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.events import Event
from johnville.engine.files import Format1, read_toml
from johnville.engine.schema import Schema, Text
from johnville.engine.seeds import seed_or_new
from johnville.engine.structs import Floats, Masks
from johnville.engine.unknowns import Probabilities, States, Unknown
from johnville.engine.view import SeatView
from johnville.envs.core.batched_state import MAX_TABLES
from johnville.envs.game import game_of, optional_part

MAX_WEIGHT = 20

# The share of players whose habits say nothing. So a bluff can never rule the truth out.
_UNMODELLED_SHARE = 0.1

# For one trait, in log odds. It keeps the exponential finite.
_MOST_EVIDENCE = 100.0


@dataclass(frozen=True)
class Behaviour:
    """What a game's `agents.<game>.likelihood_features` provides."""

    features: Sequence[str]
    features_in: Callable[[Any, Sequence[Unknown]], list[Probabilities]]
    """For each unknown, [traits, features]: how strongly each feature points at each trait."""

    case_of: Callable[[Any, Unknown, Event], int]
    """The case that a `sheet` event shows to be the true one."""


class WeightsFile(Schema):
    format: Format1
    description: Text
    weights: dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]]


def beliefs_of(view: SeatView, weights: Probabilities | None = None) -> list[Unknown]:
    """What a seat should believe about each secret, worked out from its `view` alone.

    It returns a belief for each rival's sheet in John, and for each Passion and Talent in
    Internville. `weights`, from `read_weights`, replace the shipped model of how players behave.
    """
    return weighed_by_behaviour(view, game_of(view).unknowns_of(view), weights)


def weighed_by_behaviour(
    view: SeatView, unknowns: Sequence[Unknown], weights: Probabilities | None = None
) -> list[Unknown]:
    game = game_of(view)
    weights = shipped_weights(game.name) if weights is None else weights
    features = behaviour_of(game.name).features_in(view, unknowns)
    return [weighed_by(*each, weights) for each in zip(unknowns, features, strict=True)]


def weighed_by(unknown: Unknown, features: Probabilities, weights: Probabilities) -> Unknown:
    as_modelled = modelled(unknown.probabilities, unknown.cases.traits, features, weights)
    return replace(unknown, probabilities=hedged(as_modelled, unknown.probabilities))


def modelled(
    by_rules: Probabilities, traits: Probabilities, features: Probabilities, weights: Probabilities
) -> Probabilities:
    """The probabilities if the player behaves as fitted. It takes one unknown, or a stack."""
    evidence = (features @ weights).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE) @ traits.T
    probabilities: Probabilities = np.exp(evidence, out=evidence)
    probabilities *= by_rules
    probabilities /= probabilities.sum(axis=-1, keepdims=True)
    return probabilities


def hedged(as_modelled: Probabilities, by_rules: Probabilities) -> Probabilities:
    return as_modelled + _UNMODELLED_SHARE * (by_rules - as_modelled)


def sample_states(view: SeatView, count: int, seed: int | None = None) -> States:
    """Draw `count` whole states that agree with `view` (determinizations), as a structured array.

    Each state is drawn as often as the view's seat believes in it.
    """
    count = whole_number("count", count, 1, MAX_TABLES)
    return game_of(view).sample_states(view, beliefs_of(view), count, seed_or_new(seed))


def arrays_of(view: SeatView, unknowns: Sequence[Unknown]) -> tuple[Floats, Masks]:
    """The seat's observation and mask, which are the same in any state that agrees with `view`."""
    game = game_of(view)
    assert view.seat is not None
    seen = np.empty(game.observation.size, np.float32)
    mask = np.empty(len(game.actions.names), np.int8)
    game.observe_seat(game.sample_states(view, unknowns, 1, 0), view.seat, seen, mask)
    return seen, mask


def foremost(view: SeatView, unknowns: Sequence[Unknown]) -> list[Unknown]:
    """Those that a seat plays to find out: its own if it does not know them, or else all."""
    return [unknown for unknown in unknowns if unknown.seat == view.seat] or list(unknowns)


def behaviour_of(game: str) -> Behaviour:
    module = f"johnville.agents.{game}.likelihood_features"
    features = optional_part(module, f"{game} has no model of beliefs, which this needs.")
    behaviour: Behaviour = features.BEHAVIOUR
    return behaviour


@cache
def shipped_weights(game: str) -> Probabilities:
    return read_weights(game, configs.FOLDER / game / "beliefs.toml")


def read_weights(game: str, path: Path) -> Probabilities:
    """Read a file like `configs/GAME/beliefs.toml`, and return its weights for `beliefs_of`."""
    features, weights = behaviour_of(game).features, read_toml(WeightsFile, path).weights
    if set(weights) != set(features):
        raise JohnvilleError(f"{path}: the weights for {game} should be {', '.join(features)}.")
    return np.array([weights[feature] for feature in features])
