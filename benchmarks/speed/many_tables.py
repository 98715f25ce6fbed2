"""A driver for each use of many tables, under random legal play. The unit is a decision."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.speed.drivers import Case, Driver, Probe, batch_driver, settled
from johnville import agents
from johnville.agents.solo import SoloVectorEnv

# One of each kind: a style costs what `heuristic` does, and a level what `regular` does.
_AGENTS = ("random", "naive", "heuristic", "champion", "regular")
_SCENARIOS = 64


def _mixed(case: Case) -> Driver:
    """The case's own scenario, in turn with generated ones."""
    others = (f"generated:{number}" for number in range(_SCENARIOS - 1))
    options = case.config.options
    mixed = {**case.options, "players": options.players, "scenario": [options.scenario, *others]}
    return batch_driver(replace(case, options=mixed))


def _gymnasium(case: Case) -> Driver:
    env = SoloVectorEnv(case.tables, case.game, **case.options)
    bot, (seen, info) = agents.load("random", case.game, case.seed), env.reset(seed=case.seed)

    def step() -> int:
        nonlocal seen, info
        seen, *_, info = env.step(bot.act(seen, info["action_mask"]))
        return case.tables

    return settled(step, case.tables)


def _vec_env(case: Case) -> Driver:
    from johnville.agents.training.vec_env import SoloVecEnv

    env: Any = SoloVecEnv(case.game, case.tables, **case.options)
    env.seed(case.seed)
    bot, seen = agents.load("random", case.game, case.seed), env.reset()

    def step() -> int:
        nonlocal seen
        seen = env.step(bot.act(seen, env.action_masks()))[0]
        return case.tables

    return settled(step, case.tables)


def _of_tables(call: Callable[[Any], object], case: Case) -> Driver:
    env = case.make("batch_env", tables=case.tables)
    env.reset(case.seed)

    def drive() -> int:
        call(env)
        return case.tables

    return drive


def _act(name: str, case: Case) -> Driver:
    """On as many rows as the case has tables, taken from games at every stage."""
    env, bot = case.make("batch_env", tables=512), agents.load(name, case.game, case.seed)
    turn = env.reset(case.seed)
    for _ in range(100):
        turn = env.step(bot.act(turn.observation, turn.action_mask))
    rows = [x.take(range(case.tables), axis=0, mode="wrap") for x in turn[:2]]
    return settled(lambda: len(bot.act(*rows)), case.tables)


ENVIRONMENTS: dict[str, Probe] = {
    "batch": batch_driver,
    "batch, recorded": partial(batch_driver, record=True),
    "batch, history": partial(batch_driver, observation="history"),
    "batch, both": partial(batch_driver, observation="both"),
    "batch, 64 scenarios": _mixed,
    "Gymnasium vector": _gymnasium,
    "VecEnv": _vec_env,
}
PROBES: dict[str, Probe] = {
    **ENVIRONMENTS,
    "batch state": partial(_of_tables, lambda env: env.state()),
    "batch deepcopy": partial(_of_tables, copy.deepcopy),
    **{name: partial(_act, name) for name in _AGENTS},
}
