"""The example of recurrent PPO. `./run examples` checks that it beats `naive`."""

import importlib.util
from pathlib import Path

import numpy as np
import pytest
import torch

PATH = Path(__file__).parents[3] / "examples" / "recurrent_ppo.py"


@pytest.fixture
def example():
    spec = importlib.util.spec_from_file_location(PATH.stem, PATH)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.TABLES, module.ROLLOUT, module.MINIBATCHES = 4, 800, 1
    return module


def test_whole_trajectories_replay_the_memories_that_acted(game, example):
    """So no memory leaks between seats or games, and none is lost between rollouts."""
    checked = []

    def compare(actor, critic, optimizer, trajectories):
        for each in trajectories:
            length, blank = torch.tensor([len(each.action)]), torch.zeros(1, example.MEMORY)
            log_probs = actor(each.observation, each.action_mask, length, blank)[0].detach()
            chosen = log_probs[np.arange(len(each.action)), each.action]
            np.testing.assert_allclose(chosen, each.extras["log_prob"], atol=1e-5)
        checked.extend(trajectories)
        return really(actor, critic, optimizer, trajectories)

    class Opinionated(example.Actor):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            torch.nn.init.normal_(self.logits.weight)

    really, example.update = example.update, compare
    example.Actor, example.LEARNING_RATE = Opinionated, 0.0
    example.train(game, 2400, seed=0)
    assert len(checked) > 2 * 4 * example.TABLES


def test_advantages_stop_at_the_end_of_each_trajectory(example):
    example.GAE_LAMBDA = 0.5
    found = example.advantages_of([0, 1, 2], [0.1, 0.4, 0.5], torch.tensor([2, 1]))
    assert found.tolist() == pytest.approx([0.3 + 0.6 / 2, 0.6, 1.5])
