"""Reordering `agents` or `possible_agents` moves nothing from one seat to another."""

from collections import Counter

import numpy as np
import pytest

from support.games import FACTS
from support.play import Chooser, ignore_illegal, module_of


def play_aec(env, meddle):
    env.reset(seed=0)
    meddle(env)
    choose, steps = Chooser(), []
    for agent in env.agent_iter(5000):
        seen, reward, terminated, *_ = env.last()
        if not terminated:
            steps.append((agent, seen, dict(env.rewards)))
        else:
            steps[0][2][f"{agent} at the end"] = reward
        env.step(None if terminated else choose(seen["action_mask"], int(agent[-1])))
    return steps


def play_parallel(env, meddle):
    seen, _ = env.reset(seed=0)
    meddle(env)
    choose, steps = Chooser(), []
    while env.agents and len(steps) < 5000:
        actions = {x: choose(seen[x]["action_mask"], int(x[-1])) for x in seen}
        if len(steps) % 2:
            actions = {agent: np.int8(action) for agent, action in actions.items()}
        if len(steps) == 4:
            actions[min(seen)] = len(env.action_names) - 1
        steps.append(env.step(actions))
        seen = steps[-1][0]
    return steps


def play_text(env, meddle):
    _, infos = env.reset(seed=0)
    meddle(env)
    steps, turns = [], Counter()
    while env.agents and len(steps) < 5000:
        turns.update(infos.keys())
        legal = {agent: info["legal"] for agent, info in infos.items()}
        steps.append(env.step({x: legal[x][turns[x] % len(legal[x])] for x in legal}))
        infos = steps[-1][4]
    return steps


@ignore_illegal
@pytest.mark.parametrize("attribute", ["agents", "possible_agents"])
@pytest.mark.parametrize(
    ("make", "play"), [("env", play_aec), ("parallel_env", play_parallel), ("text_env", play_text)]
)
def test_a_reversed_list_changes_nothing(game, make, play, attribute):
    def played(meddle):
        return play(getattr(module_of(game), make)(reward=FACTS[game].rewards[1]), meddle)

    expected = played(lambda env: None)
    np.testing.assert_equal(played(lambda env: getattr(env, attribute).reverse()), expected)
