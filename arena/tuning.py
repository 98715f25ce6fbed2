"""Searching for the heuristic's best numbers, by differential evolution."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.optimize import differential_evolution

from johnville import agents
from johnville.agents.base import reseed_all
from johnville.agents.catalogue import read_style, scripts_of
from johnville.agents.lineup import first_seat_payoffs
from johnville.agents.scripted import ScriptedAgent
from johnville.engine.files import shipped
from johnville.engine.schema import Schema
from johnville.envs.config import Config

ITSELF = "itself"

_CANDIDATES_PER_NUMBER = 2
_FIRST_SPREAD = 0.12


def tune(
    config: Config,
    opponents: Sequence[str],
    games: int,
    generations: int,
    seed: int,
    on_generation: Callable[[Schema, float], None],
) -> None:
    """Maximise the mean reward among each of `opponents`, starting from the shipped `heuristic`."""
    game, scripts = config.game, scripts_of(config.game)
    limits = scripts.style.model_json_schema()["properties"]
    others = [None if name == ITSELF else agents.load(name, game.name) for name in opponents]

    def style_of(numbers: np.ndarray) -> Schema:
        return scripts.style(**dict(zip(limits, numbers.round(3).tolist(), strict=True)))

    def loss(numbers: np.ndarray) -> float:
        candidate, total = ScriptedAgent(game, seed, scripts.heuristic, style_of(numbers)), 0.0
        for other in others:
            # All candidates meet the same deals and dice, so that luck cancels.
            reseed_all([candidate, other or candidate], seed)
            total += first_seat_payoffs(config, candidate, other or candidate, games, seed).mean()
        return -total / len(others)

    def report(intermediate_result: Any) -> None:
        on_generation(style_of(intermediate_result.x), -intermediate_result.fun)

    start = list(read_style(game, shipped(game.name, "style")["heuristic"]).model_dump().values())
    bounds = np.array([(limit["minimum"], limit["maximum"]) for limit in limits.values()])
    # Candidates from all over the ranges would take most of the search to catch up with it.
    spread = _FIRST_SPREAD * np.ptp(bounds, axis=1)
    shape = _CANDIDATES_PER_NUMBER * len(start), len(start)
    differential_evolution(
        loss,
        bounds,
        x0=start,
        init=np.random.default_rng(seed).normal(start, spread, shape),
        strategy="currenttobest1bin",
        maxiter=generations,
        tol=0,
        polish=False,
        rng=seed,
        callback=report,
    )
