"""A driver for each use of one table. All replay one game, so choosing moves costs nothing."""

import copy
import io
import math
import pickle
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from benchmarks.speed.drivers import Case, Driver, Probe
from johnville import agents
from johnville.agents.solo import SoloEnv
from johnville.envs.core.layout import WAIT
from johnville.envs.records import Record
from johnville.envs.replay import replay

Script = list[dict[str, Any]]

_SEARCHED_MOVES = 8


def _script(case: Case) -> Script:
    """The first seat does the least that is something, and the rest nothing, so games last."""
    env, script = case.make("parallel_env"), []
    seen = env.reset(case.seed)[0]
    while env.agents:
        legal = {agent: x["action_mask"].nonzero()[0].tolist() for agent, x in seen.items()}
        script.append({x: legal[x][:2][-1 if x == env.agents[0] else 0] for x in legal})
        seen = env.step(script[-1])[0]
    return script


def _play(env: Any, seed: int, script: Script, then: Callable[[Any], object] = id) -> int:
    with redirect_stdout(io.StringIO()):
        env.reset(seed)
        for actions in script:
            env.step(actions)
            then(env)
    return len(script)


def _aec(case: Case) -> Driver:
    env = case.make("env")
    actions = [x for step in _script(case) for x in step.values() if x != WAIT]

    def drive() -> int:
        env.reset(case.seed)
        for action in actions:
            env.last()
            env.step(action)
        return len(actions)

    return drive


def _parallel(case: Case, then: Callable[[Any], object] = id, **adapter: Any) -> Driver:
    return partial(_play, case.make("parallel_env", **adapter), case.seed, _script(case), then)


def _text(case: Case) -> Driver:
    env = case.make("text_env", patience=0, on_illegal="raise")
    replies = [
        {agent: f"My move is {env.action_names[x]}." for agent, x in step.items()}
        for step in _script(case)
    ]
    return partial(_play, env, case.seed, replies)


def _gymnasium(case: Case) -> Driver:
    env = SoloEnv(case.game, **case.options)

    def drive() -> int:
        steps, over, (_, info) = 0, False, env.reset()
        while not over:
            _, _, over, _, info = env.step(info["action_mask"].argmax())
            steps += 1
        return steps

    env.reset(seed=case.seed)
    return drive


def _late(call: Callable[[Any], object], case: Case, **adapter: Any) -> Driver:
    """Times `call` just before the end of the game, when the record is at its longest."""
    env = case.make("parallel_env", **adapter)
    _play(env, case.seed, _script(case)[:-1])
    return _counting(partial(call, env), 1)


def _search(case: Case) -> Driver:
    """Some moves are clear and cost little, so it is asked at several, all through the game."""
    env = case.make("parallel_env", record=True)
    search: Any = agents.load("search", case.game, case.seed)
    env.reset(case.seed)
    views = []
    for actions in _script(case):
        if actions[env.agents[0]] != WAIT:
            views.append(env.view(0))
        env.step(actions)
    sample = views[:: math.ceil(len(views) / _SEARCHED_MOVES)]
    return lambda: len(list(map(search.choose, sample)))


def _finished(call: Callable[[Record], object], case: Case) -> Driver:
    env = case.make("parallel_env", record=True)
    steps = _play(env, case.seed, _script(case))
    return _counting(partial(call, env.tables.record(0)), steps)


def _save_and_load(case: Case) -> Driver:
    path = case.folder / "record.jsonl"

    def there_and_back(record: Record) -> None:
        record.save(path)
        Record.load(path)

    return _finished(there_and_back, case)


def _make_generated(case: Case) -> Driver:
    cases = (replace(case, options={**case.options, "scenario": f"generated:{n}"}) for n in count())
    return _counting(lambda: next(cases).make("parallel_env"), 1)


def _counting(call: Callable[[], object], work: int) -> Driver:
    def drive() -> int:
        call()
        return work

    return drive


PROBES: dict[str, Probe] = {
    "AEC": _aec,
    "Parallel": _parallel,
    "Parallel, state": partial(_parallel, then=lambda env: env.state()),
    "Parallel, recorded": partial(_parallel, record=True),
    "Parallel, view": partial(_parallel, then=lambda env: env.view(0), record=True),
    "Parallel, human": partial(_parallel, render_mode="human"),
    "text": _text,
    "Gymnasium": _gymnasium,
    "save and load": _save_and_load,
    "replay": partial(_finished, replay),
    "ansi": partial(_late, lambda env: env.render(), render_mode="ansi"),
    # After each step, since a frame that has not changed is mostly cached.
    "rgb_array": partial(_parallel, then=lambda env: env.render(), render_mode="rgb_array"),
    "deepcopy": partial(_late, copy.deepcopy, record=True),
    "pickle": partial(_late, lambda env: pickle.loads(pickle.dumps(env)), record=True),
    "make": lambda case: _counting(partial(case.make, "parallel_env"), 1),
    "make, generated": _make_generated,
    "search": _search,
}
